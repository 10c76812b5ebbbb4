//! Notes of unfinished work, which a later run takes up if this one is cut off.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A folder with a file for each piece of work.
#[derive(Clone, Debug)]
pub struct Journal {
    folder: PathBuf,
}

/// A piece of work that this process has in hand. If it is dropped, a later run finds the work.
#[derive(Debug)]
pub struct JournalEntry {
    path: PathBuf,
    /// The system releases the lock on this however the process ends.
    _locked: File,
}

impl Journal {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn add(&self, work: &impl Serialize) -> Result<JournalEntry> {
        fs_err::create_dir_all(&self.folder)?;
        let mut file =
            tempfile::Builder::new().prefix("").suffix(".json").tempfile_in(&self.folder)?;
        file.as_file().lock()?;
        file.write_all(&serde_json::to_vec(work)?)?;
        file.as_file().sync_all()?;
        let (locked, path) = file.keep()?;
        Ok(JournalEntry { path, _locked: locked })
    }

    /// Takes over the work that no running process has in hand.
    pub fn take_abandoned<T: DeserializeOwned>(&self) -> Vec<(JournalEntry, T)> {
        let take = |path: PathBuf| {
            let locked = File::open(&path).ok()?;
            locked.try_lock().ok()?;
            let work = serde_json::from_reader(&locked).ok()?;
            // Its owner may have finished it between our opening it and getting the lock.
            path.exists().then_some((JournalEntry { path, _locked: locked }, work))
        };
        let files = self.folder.read_dir().into_iter().flatten().flatten();
        files.filter_map(|file| take(file.path())).collect()
    }
}

impl JournalEntry {
    /// Removes the note, because the work is done.
    pub fn finish(self) {
        // A note that stays only makes a later run check the work again.
        fs_err::remove_file(&self.path).ok();
    }
}
