//! Finding the user's MAME, and asking it about a machine.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

/// Debian installs MAME in a folder that is not on every PATH.
const PROGRAMS: [&str; 2] = ["mame", "/usr/games/mame"];
/// MAME's exit status when no machine has the name.
const NO_SUCH_MACHINE: i32 = 5;
/// How `-listxml` names the Digital Vector Generator among a machine's devices.
const DVG_DEVICE: &str = r#"name="dvg""#;

/// The chosen MAME, or else the installed one, if it knows the machine and that has a DVG.
pub(super) fn find_with_dvg<'a>(chosen: Option<&'a Path>, machine: &str) -> Result<&'a Path> {
    let programs = chosen.map_or_else(|| PROGRAMS.map(Path::new).to_vec(), |chosen| vec![chosen]);
    for program in programs {
        let name = program.display();
        let listing = match Command::new(program).args(["-listxml", machine]).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            listing => listing.with_context(|| format!("cannot start {name}"))?,
        };
        ensure!(
            listing.status.code() != Some(NO_SUCH_MACHINE),
            "MAME has no machine called `{machine}`; use its short name, such as asteroid"
        );
        ensure!(listing.status.success(), "`{name} -listxml` failed ({})", listing.status);
        ensure!(
            String::from_utf8_lossy(&listing.stdout).contains(DVG_DEVICE),
            "{machine} has no Digital Vector Generator; Halation shows asteroid, astdelux, \
             llander, omegrace and their clones"
        );
        return Ok(program);
    }
    bail!("MAME was not found; install it, or give the program's path with --mame")
}
