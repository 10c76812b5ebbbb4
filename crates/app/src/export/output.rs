//! The file or numbered files that an export makes, and their drafts.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::format::Format;
use crate::files::{Draft, WorkFolder, publish};

/// A file's name. In a still's, `%d` or `%0Nd` stands for the frame's number.
pub(super) struct Names {
    path: PathBuf,
    pattern: Option<Pattern>,
}

struct Pattern {
    before: String,
    /// The number is padded with zeros to this many digits.
    digits: usize,
    after: String,
}

impl Pattern {
    /// Reads a pattern that starts at a `%` in a name.
    fn at(name: &str, percent: usize) -> Option<Self> {
        let (width, after) = name[percent + 1..].split_once('d')?;
        let digits = match width.strip_prefix('0') {
            Some(digits) => digits.parse::<u8>().ok()?.into(),
            // A name such as `100%done.png` or `my%20drawing.png` is only a name.
            None if !width.is_empty() || after.starts_with(char::is_alphabetic) => return None,
            None => 0,
        };
        Some(Self { before: name[..percent].into(), digits, after: after.into() })
    }
}

impl Names {
    pub fn new(path: &Path, format: Format) -> Self {
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let pattern = name.match_indices('%').find_map(|(percent, _)| Pattern::at(name, percent));
        Self { path: path.into(), pattern: pattern.filter(|_| format.is_still()) }
    }

    pub fn is_sequence(&self) -> bool {
        self.pattern.is_some()
    }

    /// How many files hold a number of frames.
    fn count(&self, frames: u64) -> u64 {
        if self.is_sequence() { frames } else { 1 }
    }

    fn nth(&self, number: u64) -> PathBuf {
        match &self.pattern {
            Some(Pattern { before, digits, after }) => {
                self.path.with_file_name(format!("{before}{number:0digits$}{after}"))
            }
            None => self.path.clone(),
        }
    }
}

/// Dropping it discards every draft that has not been published.
pub(super) struct Output {
    names: Names,
    folder: WorkFolder,
    force: bool,
    replaces_files: bool,
}

impl Output {
    /// Fails now, before any long work, if a file could not be published.
    pub fn new(names: Names, frames: u64, force: bool) -> Result<Self> {
        let mut replaces_files = false;
        for number in 0..names.count(frames) {
            let path = names.nth(number);
            Draft::check(&path, force)?;
            replaces_files |= path.exists();
        }
        let folder = WorkFolder::beside(&names.nth(0))?;
        Ok(Self { names, folder, force, replaces_files })
    }

    /// Whether any of its files was there before.
    pub fn replaces_files(&self) -> bool {
        self.replaces_files
    }

    /// Where to write a file, counted from 0. Working files may be put beside it.
    pub fn draft(&self, number: u64) -> PathBuf {
        self.folder.path().join(format!("draft-{number}"))
    }

    /// Says that a frame's own file is written. A new sequence grows as it is made, but an old one
    /// is replaced only once the new one is whole.
    pub fn frame_written(&self, number: u64) -> Result<()> {
        if self.grows() { self.publish_file(number) } else { Ok(()) }
    }

    /// Publishes whatever is still a draft.
    pub fn publish(self, frames: u64) -> Result<()> {
        if self.grows() {
            return Ok(());
        }
        (0..self.names.count(frames)).try_for_each(|number| self.publish_file(number))
    }

    fn grows(&self) -> bool {
        self.names.is_sequence() && !self.replaces_files
    }

    fn publish_file(&self, number: u64) -> Result<()> {
        publish(&self.draft(number), &self.names.nth(number), self.force)
    }
}
