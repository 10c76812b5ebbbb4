//! A hidden folder for files that are still being written.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use tempfile::TempDir;

const PREFIX: &str = ".halation-";
/// The file that marks a folder as ours. It is locked for as long as its process lives.
const LOCK: &str = "halation.lock";

/// It is removed when it is dropped or, after a kill, when the next one is made beside it.
pub struct WorkFolder {
    // Windows cannot remove an open file, so this is dropped before the folder.
    _lock: File,
    folder: TempDir,
}

impl WorkFolder {
    /// Makes a folder beside `destination`, so that moving a file there is a rename.
    pub fn beside(destination: &Path) -> Result<Self> {
        let destination = std::path::absolute(destination)?;
        let parent = destination.parent().unwrap_or(&destination);
        ensure!(parent.is_dir(), "there is no folder {}; make it first", parent.display());
        remove_abandoned(parent);
        Self::create_in(parent).map_err(|error| {
            let cause = error.kind();
            anyhow!("cannot write in {} ({cause}); choose another folder", parent.display())
        })
    }

    fn create_in(parent: &Path) -> std::io::Result<Self> {
        let folder = TempDir::with_prefix_in(PREFIX, parent)?;
        // The mark gets its name only once it is locked, so a live folder never looks abandoned.
        let unnamed = folder.path().join("lock");
        let lock = File::create(&unnamed)?;
        if lock.try_lock().is_ok() {
            std::fs::rename(unnamed, folder.path().join(LOCK))?;
        }
        Ok(Self { _lock: lock, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Removes the work folders of processes that were killed.
fn remove_abandoned(parent: &Path) {
    for entry in parent.read_dir().into_iter().flatten().flatten() {
        let has_prefix = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes());
        if has_prefix && is_unlocked(&entry.path().join(LOCK)) {
            // One that cannot be removed now is tried again next time.
            std::fs::remove_dir_all(entry.path()).ok();
        }
    }
}

fn is_unlocked(lock: &Path) -> bool {
    File::options().write(true).open(lock).is_ok_and(|file| file.try_lock().is_ok())
}
