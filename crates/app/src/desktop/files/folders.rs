//! Where things are kept on this platform.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use crate::cabinet::{Records, Replay, Settings};
use crate::presets::PresetStore;

/// The most bytes of recent tapes, not counting those behind a score.
const BUDGET: u64 = 100 << 20;
/// The most tapes that the menu offers.
const REPLAYS: usize = 200;

#[derive(Clone, Debug)]
pub struct Folders {
    home: PathBuf,
    pub config: PathBuf,
    pub scores: PathBuf,
    /// The recent ones.
    pub tapes: PathBuf,
}

/// A folder's tapes with their sizes, the newest first.
fn tapes_in(folder: &Path) -> Vec<(SystemTime, u64, PathBuf)> {
    let about = |entry: std::fs::DirEntry| {
        let about = entry.metadata().ok()?;
        entry.path().extension()?.eq_ignore_ascii_case("tape").then_some((
            about.modified().ok()?,
            about.len(),
            entry.path(),
        ))
    };
    let mut tapes: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().filter_map(about).collect();
    tapes.sort_by(|a, b| b.cmp(a));
    tapes
}

impl Folders {
    /// The folders of the program of that name.
    pub fn new(name: &str) -> Result<Self> {
        let found = || {
            Some((dirs::home_dir()?, dirs::config_dir()?.join(name), dirs::data_dir()?.join(name)))
        };
        let (home, config, data) = found().context("there is no home folder; set HOME")?;
        Ok(Self {
            home,
            config: config.join("config.toml"),
            scores: data.join("scores.toml"),
            tapes: data.join("tapes"),
        })
    }

    pub fn shelf(&self) -> PresetStore {
        PresetStore { folder: self.config.with_file_name("presets") }
    }

    pub fn videos(&self, settings: &Settings) -> PathBuf {
        self.output(&settings.videos, || dirs::video_dir().unwrap_or(self.home.join("Videos")))
    }

    pub fn pictures(&self, settings: &Settings) -> PathBuf {
        self.output(&settings.pictures, || {
            dirs::picture_dir().unwrap_or(self.home.join("Pictures"))
        })
    }

    /// A chosen folder is taken from the home folder, with or without `~`.
    fn output(&self, chosen: &str, usual: impl FnOnce() -> PathBuf) -> PathBuf {
        match Path::new(chosen) {
            _ if chosen.is_empty() => usual().join("Halation"),
            path => self.home.join(path.strip_prefix("~").unwrap_or(path)),
        }
    }

    /// The recent tapes and those saved in `videos`, the newest first.
    pub fn replays(&self, videos: &Path) -> Vec<Replay> {
        let mut tapes = [tapes_in(&self.tapes), tapes_in(videos)].concat();
        tapes.sort_by(|a, b| b.cmp(a));
        let replay = |(made, _, path): (SystemTime, u64, PathBuf)| {
            let made = jiff::ZonedDateTime::try_from(made).ok()?;
            // Our own names start with the time, and a recording's ends with the program's.
            let stem = path.file_stem()?.to_string_lossy();
            let name = match stem.trim_start_matches(|it: char| it.is_ascii_digit() || it == '-') {
                "" => &stem,
                "halation" => "recording",
                name => name,
            };
            Some(Replay {
                time: made.strftime("%Y-%m-%d %H:%M").to_string(),
                name: name.into(),
                path,
            })
        };
        tapes.into_iter().take(REPLAYS).filter_map(replay).collect()
    }

    /// Removes the oldest recent tapes that are over the budget, but never the newest.
    pub fn prune(&self, records: &Records) -> Result<()> {
        let is_kept = |path: &Path| records.score_on(path).is_some();
        let mut total = 0;
        for (n, (_, size, path)) in
            tapes_in(&self.tapes).into_iter().filter(|(.., path)| !is_kept(path)).enumerate()
        {
            total += size;
            if total > BUDGET && n > 0 {
                fs_err::remove_file(path)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cabinet::Score;

    #[test]
    fn pruning_takes_the_oldest_over_the_budget_but_none_behind_a_score() {
        let folder = tempfile::tempdir().unwrap();
        let folders = Folders { tapes: folder.path().into(), ..Folders::new("test").unwrap() };
        for (age, name) in (0..).zip(["a.tape", "b.tape", "c.tape", "best.tape", "notes.txt"]) {
            let file = std::fs::File::create(folder.path().join(name)).unwrap();
            file.set_len(BUDGET * 2 / 5).unwrap();
            file.set_modified(SystemTime::now() - std::time::Duration::from_secs(age)).unwrap();
        }
        let score = Score { tape: "best.tape".into(), ..Default::default() };
        folders
            .prune(&Records { scores: [("x".into(), vec![score])].into(), ..Default::default() })
            .unwrap();
        let left = ["a.tape", "b.tape", "c.tape", "best.tape", "notes.txt"]
            .map(|name| folder.path().join(name).exists());
        assert_eq!(left, [true, true, false, true, true]);
    }
}
