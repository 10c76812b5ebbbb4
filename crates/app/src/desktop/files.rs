//! The user's files: settings, scores, presets and tapes.

mod clerk;
pub mod config;
mod folders;
pub mod scores;

use std::path::Path;

use anyhow::{Result, ensure};

pub(super) use clerk::{Clerk, Errand};
pub use folders::Folders;

use crate::files::Draft;
use crate::files::read_text;

const MAX_MEGABYTES: u64 = 4;

/// A stored file's text, or `None` if there is none yet.
fn read(path: &Path) -> Result<Option<String>> {
    let text =
        path.try_exists().unwrap_or(true).then(|| read_text(path, MAX_MEGABYTES)).transpose()?;
    let garbled = text
        .iter()
        .flat_map(|text| text.lines())
        .position(|line| line.contains(['\0', '\u{fffd}']));
    ensure!(garbled.is_none(), "line {}: it is not UTF-8 text", garbled.unwrap_or(0) + 1);
    Ok(text)
}

/// Replaces a file whole with what `change` makes of it, while no other Halation may.
fn update(path: &Path, change: impl FnOnce(Option<String>) -> Result<String>) -> Result<()> {
    fs_err::create_dir_all(path.with_file_name(""))?;
    let lock =
        fs_err::OpenOptions::new().create(true).append(true).open(path.with_file_name(".lock"))?;
    lock.file().lock()?;
    let text = change(read(path)?)?;
    // A link to the file, as from a folder of dotfiles, stays a link.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    ensure!(!path.metadata().is_ok_and(|about| about.permissions().readonly()), "it is read-only");
    let draft = Draft::new(&path, true)?;
    fs_err::write(draft.path(), text)?;
    draft.publish()
}

/// A mistake at a byte of some text, by its line.
fn mistake(text: &str, span: Option<std::ops::Range<usize>>, cause: &str) -> anyhow::Error {
    let before = text.bytes().take(span.map_or(0, |span| span.start));
    anyhow::anyhow!(
        "line {}: {}",
        1 + before.filter(|&byte| byte == b'\n').count(),
        cause.replace('\n', "; ")
    )
}

/// Checks a file's `format`, which is 1 unless it says.
fn check_format(format: Option<&toml_edit::Item>, newest: i64) -> Result<()> {
    match format.map_or(Some(1), toml_edit::Item::as_integer) {
        Some(known @ 1..) if known <= newest => Ok(()),
        Some(newer @ 1..) => {
            anyhow::bail!("this Halation reads formats up to {newest}, not {newer}; update it")
        }
        _ => anyhow::bail!("write `format = {newest}`"),
    }
}
