//! `halation mame`

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::play::WindowArguments;
use crate::desktop::Show;
use crate::sources;

#[derive(Args)]
#[command(after_help = "C inserts a coin, and Enter starts. Halation has no ROMs and fetches none.

Examples:
  halation mame asteroid
  halation mame --preset worn llander -- -rompath ~/roms")]
pub struct Mame {
    /// asteroid, astdelux, llander, omegrace or one of their clones
    #[arg(value_name = "NAME", value_parser = short_name)]
    machine: String,
    /// Options for MAME itself
    #[arg(value_name = "MAME'S OPTIONS", last = true)]
    options: Vec<OsString>,
    /// MAME's program [default: mame on the PATH]
    #[arg(long = "mame", value_name = "PATH")]
    program: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArguments,
}

/// MAME would take some other characters as wildcards.
fn short_name(name: &str) -> Result<String, &'static str> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    if name.is_empty() || !name.chars().all(is_allowed) {
        return Err("use MAME's short name for the machine, such as asteroid");
    }
    Ok(name.to_ascii_lowercase())
}

impl Mame {
    pub fn run(self) -> Result<()> {
        let mame = sources::Mame::start(self.program.as_deref(), &self.machine, &self.options)?;
        self.window.launch(Show::Source { source: Box::new(mame), title: self.machine }, None)
    }
}
