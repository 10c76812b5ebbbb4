//! Reading and replacing the TOML files that hold settings and scores.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};

use crate::files::{Draft, read_text};

const MAX_MEGABYTES: u64 = 4;

/// A file's text, or `None` if there is no file yet.
pub(super) fn read(path: &Path) -> Result<Option<String>> {
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Ok(None);
    }
    let text = read_text(path, MAX_MEGABYTES)?;
    if let Some(index) = text.lines().position(|line| line.contains(['\0', '\u{fffd}'])) {
        bail!("line {}: it is not UTF-8 text", index + 1);
    }
    Ok(Some(text))
}

/// A draft that will replace a file, and the lock that keeps other copies of Halation from doing so.
struct Replacement {
    draft: Draft,
    _lock: fs_err::File,
}

impl Replacement {
    fn begin(path: &Path) -> Result<Self> {
        fs_err::create_dir_all(path.with_file_name(""))?;
        // Windows cannot lock a file that is open only for appending.
        let mut options = fs_err::OpenOptions::new();
        let lock =
            options.read(true).append(true).create(true).open(path.with_file_name(".lock"))?;
        lock.file().lock()?;
        // A link to the file, as from a folder of dotfiles, stays a link.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let is_read_only = path.metadata().is_ok_and(|about| about.permissions().readonly());
        ensure!(!is_read_only, "it is read-only");
        Ok(Self { draft: Draft::new(&path, true)?, _lock: lock })
    }
}

/// Replaces a file whole with what `change` makes of its text.
pub(super) fn update(
    path: &Path,
    change: impl FnOnce(Option<String>) -> Result<String>,
) -> Result<()> {
    let replacement = Replacement::begin(path)?;
    fs_err::write(replacement.draft.path(), change(read(path)?)?)?;
    replacement.draft.publish()
}

/// Takes every step of saving a file, except the last one that replaces it.
pub fn check_saving(path: &Path) -> Result<()> {
    Ok(fs_err::write(Replacement::begin(path)?.draft.path(), "\n")?)
}

/// An error that names the line in which some bytes of a text lie.
pub(super) fn error_at(text: &str, bytes: Option<Range<usize>>, cause: &str) -> anyhow::Error {
    let before = text.bytes().take(bytes.map_or(0, |bytes| bytes.start));
    let line = 1 + before.filter(|&byte| byte == b'\n').count();
    anyhow!("line {line}: {}", cause.replace('\n', "; "))
}

/// A file's `format`, which is 1 by default.
pub(super) fn check_format(format: Option<&toml_edit::Item>, newest: i64) -> Result<i64> {
    match format.map_or(Some(1), toml_edit::Item::as_integer) {
        Some(known @ 1..) if known <= newest => Ok(known),
        Some(newer @ 1..) => {
            bail!("this Halation reads formats up to {newest}, not {newer}; update it")
        }
        _ => bail!("write `format = {newest}`"),
    }
}
