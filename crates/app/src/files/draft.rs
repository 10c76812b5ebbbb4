//! A file that takes its name only once it is whole.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use super::work_folder::WorkFolder;

/// Dropping a draft discards it, and leaves its destination as it was.
pub struct Draft {
    folder: WorkFolder,
    destination: PathBuf,
    /// Whether an existing file may be replaced.
    force: bool,
}

impl Draft {
    /// Fails now, before any long work, if the file could not be published.
    pub fn new(destination: &Path, force: bool) -> Result<Self> {
        Self::check(destination, force)?;
        let folder = WorkFolder::beside(destination)?;
        Ok(Self { folder, destination: std::path::absolute(destination)?, force })
    }

    /// Fails if something is in the way of a file at `destination`.
    pub fn check(destination: &Path, force: bool) -> Result<()> {
        let name = destination.display();
        ensure!(!destination.is_dir(), "{name} is a folder; give a file's name");
        ensure!(
            force || !destination.exists(),
            "{name} exists; choose another name, or add --force"
        );
        Ok(())
    }

    /// Where to write.
    pub fn path(&self) -> PathBuf {
        self.folder.path().join("draft")
    }

    /// Gives the finished file its name.
    pub fn publish(self) -> Result<()> {
        publish(&self.path(), &self.destination, self.force)
    }
}

/// Moves a finished file to its destination in one step. Only `force` lets it replace another.
pub fn publish(file: &Path, destination: &Path, force: bool) -> Result<()> {
    fs_err::OpenOptions::new().write(true).open(file)?.sync_all()?;
    let file = TempPath::try_from_path(file)?;
    let moved = if force { file.persist(destination) } else { file.persist_noclobber(destination) };
    moved
        .map_err(|failure| failure.error)
        .with_context(|| format!("cannot write {}", destination.display()))
}
