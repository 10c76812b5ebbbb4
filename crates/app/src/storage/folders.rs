//! Where things are kept on this platform.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::journal::Journal;
use crate::cabinet::Settings;
use crate::presets::PresetStore;

/// The folder for recordings and screenshots, within the platform's own.
const OUTPUT_FOLDER: &str = "Halation";

#[derive(Clone, Debug)]
pub struct Folders {
    home: PathBuf,
    /// config.toml.
    pub config: PathBuf,
    /// scores.toml.
    pub scores: PathBuf,
    /// The folder with the tape of every game that is played.
    pub tapes: PathBuf,
}

impl Folders {
    /// Halation's own folders.
    pub fn halation() -> Result<Self> {
        Self::new("halation")
    }

    /// The folders of the program of that name.
    pub fn new(name: &str) -> Result<Self> {
        const NO_HOME: &str = "there is no home folder; set HOME";
        let config = dirs::config_dir().context(NO_HOME)?.join(name);
        let data = dirs::data_dir().context(NO_HOME)?.join(name);
        Ok(Self::within(dirs::home_dir().context(NO_HOME)?, &config, &data))
    }

    /// Keeps settings and presets in `config`, and scores and tapes in `data`.
    pub fn within(home: PathBuf, config: &Path, data: &Path) -> Self {
        Self {
            home,
            config: config.join("config.toml"),
            scores: data.join("scores.toml"),
            tapes: data.join("tapes"),
        }
    }

    pub fn presets(&self) -> PresetStore {
        PresetStore { folder: self.config.with_file_name("presets") }
    }

    /// The journal of one kind of unfinished work.
    pub fn journal(&self, kind: &str) -> Journal {
        Journal::new(self.scores.with_file_name("pending").join(kind))
    }

    pub fn videos(&self, settings: &Settings) -> PathBuf {
        self.output(&settings.videos, dirs::video_dir().unwrap_or(self.home.join("Videos")))
    }

    pub fn pictures(&self, settings: &Settings) -> PathBuf {
        self.output(&settings.pictures, dirs::picture_dir().unwrap_or(self.home.join("Pictures")))
    }

    /// A chosen folder is taken from the home folder, with or without `~`.
    fn output(&self, chosen: &str, platform_folder: PathBuf) -> PathBuf {
        if chosen.is_empty() {
            return platform_folder.join(OUTPUT_FOLDER);
        }
        let chosen = Path::new(chosen);
        self.home.join(chosen.strip_prefix("~").unwrap_or(chosen))
    }
}
