//! A file that takes its name only once it is whole.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::{TempDir, TempPath};

pub struct Draft {
    /// Beside the destination, so that the move is a rename. It goes when the draft does.
    folder: TempDir,
    destination: PathBuf,
    force: bool,
}

impl Draft {
    /// Fails now, before any long work, if the file could not be published.
    pub fn new(destination: &Path, force: bool) -> Result<Self> {
        Self::check(destination, force)?;
        let destination = std::path::absolute(destination)?;
        let beside = destination.parent().unwrap_or(&destination);
        ensure!(beside.is_dir(), "there is no folder {}; make it first", beside.display());
        let folder = TempDir::with_prefix_in(".halation-", beside).map_err(|error| {
            anyhow!(
                "cannot write in {} ({}); choose another folder",
                beside.display(),
                error.kind()
            )
        })?;
        Ok(Self { folder, destination, force })
    }

    pub fn check(destination: &Path, force: bool) -> Result<()> {
        let name = destination.display();
        ensure!(!destination.is_dir(), "{name} is a folder; give a file's name");
        ensure!(
            force || !destination.exists(),
            "{name} exists; choose another name, or add --force"
        );
        Ok(())
    }

    /// A place for working files.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Where to write.
    pub fn path(&self) -> PathBuf {
        self.folder().join("draft")
    }

    pub fn publish(self) -> Result<()> {
        fs_err::OpenOptions::new().write(true).open(self.path())?.sync_all()?;
        let draft = TempPath::try_from_path(self.path())?;
        let moved = match self.force {
            true => draft.persist(&self.destination),
            false => draft.persist_noclobber(&self.destination),
        };
        moved
            .map_err(|failed| failed.error)
            .with_context(|| format!("cannot write {}", self.destination.display()))
    }
}
