//! A person's choices.

use super::Bindings;
use halation_games::{GAMES, Variant};
use halation_monitor::preset::BUILT_IN;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub preset: String,
    pub fullscreen: bool,
    /// A monitor's name, or nothing for the one that the window is on.
    pub monitor: String,
    /// Volumes and the sticks' dead zone, in percent.
    pub effects: u8,
    pub music: u8,
    pub dead_zone: u8,
    pub reduced_motion: bool,
    pub adaptive_resolution: bool,
    /// Folders, or nothing for the platform's own.
    pub videos: String,
    pub pictures: String,
    pub bindings: Bindings,
    /// What was last chosen and entered.
    pub variant: Variant,
    pub players: u8,
    pub initials: String,
}

impl Settings {
    pub const WIDEST_DEAD_ZONE: u8 = 90;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            preset: BUILT_IN[0].name.into(),
            fullscreen: true,
            monitor: String::new(),
            effects: 100,
            music: 100,
            dead_zone: 40,
            reduced_motion: false,
            adaptive_resolution: true,
            videos: String::new(),
            pictures: String::new(),
            bindings: Bindings::default(),
            variant: GAMES[0].standard(),
            players: 1,
            initials: "AAA".into(),
        }
    }
}
