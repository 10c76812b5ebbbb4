//! Naming, listing and pruning tapes.
//!
//! A tape is pruned only if it has been marked as spare, which happens when its game earns no place
//! or its score is pushed off a leaderboard. Nothing else in the folder is ever removed unasked.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use crate::cabinet::Replay;
use crate::tape::Reader;

/// The most bytes of spare tapes that are kept.
pub const SPARE_BUDGET: u64 = 100 << 20;
/// The folder, among the tapes, that has an empty file named after each spare one.
const MARKS: &str = ".spare";

/// A file's name that starts with the local time, to the millisecond so that it is new.
pub fn stamped(name: &str, extension: &str) -> String {
    let time = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S-%3f").to_string();
    format!("{time}-{name}.{extension}")
}

/// A file's name without its extension, and without any time that [`stamped`] put before it.
pub fn title(path: &Path) -> String {
    const STAMP: &str = "0000-00-00-000000-000-";
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_stamp = |start: &str| start.replace(|c: char| c.is_ascii_digit(), "0") == STAMP;
    match stem.split_at_checked(STAMP.len()) {
        Some((start, name)) if is_stamp(start) => name.into(),
        _ => stem.into(),
    }
}

struct TapeFile {
    path: PathBuf,
    modified: SystemTime,
    bytes: u64,
}

/// The tapes in some folders, the newest first.
fn tapes_in(folders: &[&Path]) -> Vec<TapeFile> {
    let entries = folders.iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
    let describe = |path: PathBuf| {
        let about = path.metadata().ok()?;
        let is_tape = path.extension()?.eq_ignore_ascii_case("tape");
        is_tape.then_some(TapeFile { modified: about.modified().ok()?, bytes: about.len(), path })
    };
    let mut tapes: Vec<_> = entries.filter_map(|entry| describe(entry.path())).collect();
    tapes.sort_by_key(|tape| Reverse(tape.modified));
    tapes
}

/// The tapes of games, and the recordings in `videos`, the newest first.
pub fn list(tapes: &Path, videos: &Path) -> Vec<Replay> {
    let replay = |TapeFile { path, modified, .. }| {
        let kind = if path.starts_with(tapes) { "" } else { " (recording)" };
        Some(Replay {
            title: title(&path) + kind,
            time: jiff::ZonedDateTime::try_from(modified).ok()?.strftime("%F %R").to_string(),
            ticks: Reader::open(&path).map_or(0, |tape| tape.ticks()),
            path,
        })
    };
    tapes_in(&[tapes, videos]).into_iter().filter_map(replay).collect()
}

/// Lets a tape be pruned.
pub fn mark_spare(folder: &Path, name: &str) -> Result<()> {
    // The name may come from scores.toml, so it must not lead out of the folder.
    let Some(name) = Path::new(name).file_name() else { return Ok(()) };
    fs_err::create_dir_all(folder.join(MARKS))?;
    Ok(fs_err::write(folder.join(MARKS).join(name), "")?)
}

/// Removes the oldest spare tapes that are over the budget, but never the newest.
pub fn prune(folder: &Path) -> Result<()> {
    let mut kept_bytes = 0;
    for tape in tapes_in(&[folder]) {
        let mark = folder.join(MARKS).join(tape.path.file_name().unwrap_or_default());
        if !mark.exists() {
            continue;
        }
        if kept_bytes > 0 && kept_bytes + tape.bytes > SPARE_BUDGET {
            fs_err::remove_file(tape.path)?;
        }
        kept_bytes += tape.bytes;
    }
    for mark in folder.join(MARKS).read_dir().into_iter().flatten().flatten() {
        if !folder.join(mark.file_name()).exists() {
            fs_err::remove_file(mark.path())?;
        }
    }
    Ok(())
}
