//! A player's choices.

use glam::{UVec2, uvec2};
use halation_games::Variant;
use halation_monitor::preset::BUILT_IN;

use super::bindings::Bindings;

/// What is made of a recording, besides its tape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VideoFormat {
    Mp4,
    WebM,
    Gif,
    TapeOnly,
}

impl VideoFormat {
    pub const ALL: [Self; 4] = [Self::Mp4, Self::WebM, Self::Gif, Self::TapeOnly];

    /// The file's extension, which is also the format's name in config.toml.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::WebM => "webm",
            Self::Gif => "gif",
            Self::TapeOnly => "tape",
        }
    }
}

/// All that config.toml holds. docs/playing.md describes each value.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub preset: String,
    pub fullscreen: bool,
    /// A display's name, or nothing for the one that the window is on.
    pub monitor: String,
    pub adaptive_resolution: bool,
    pub reduced_motion: bool,
    /// The volume of effects, in percent.
    pub effects: u8,
    /// The volume of music and sound files, in percent.
    pub music: u8,
    pub attract_sound: bool,
    /// How far a stick moves before it counts, in percent.
    pub dead_zone: u8,
    pub video_format: VideoFormat,
    pub video_size: UVec2,
    /// Frames a second.
    pub video_rate: u8,
    /// The folder for recordings, or nothing for the default.
    pub videos: String,
    /// The folder for screenshots, or nothing for the default.
    pub pictures: String,
    pub bindings: Bindings,
    /// The last game, mode and modifiers to be chosen. An unknown game stands for the first.
    pub variant: Variant,
    pub players: u8,
    /// The last initials that player 1 entered.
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
            adaptive_resolution: true,
            reduced_motion: false,
            effects: 100,
            music: 100,
            attract_sound: true,
            dead_zone: 40,
            video_format: VideoFormat::Mp4,
            video_size: uvec2(1920, 1080),
            video_rate: 60,
            videos: String::new(),
            pictures: String::new(),
            bindings: Bindings::default(),
            variant: Variant::default(),
            players: 1,
            initials: "AAA".into(),
        }
    }
}
