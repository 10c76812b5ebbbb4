//! What a session starts from.

use halation_monitor::Preset;

use super::effect::VideoJob;
use super::playback::Playback;
use crate::cabinet::Cabinet;
use crate::storage::Folders;

pub struct SessionOptions {
    pub cabinet: Cabinet,
    /// Something to show instead of the cabinet. Leaving it quits.
    pub playback: Option<Playback>,
    /// The preset that the cabinet's settings name.
    pub preset: Preset,
    /// Values to set on top of a tape's presets.
    pub overrides: Vec<(String, String)>,
    pub folders: Folders,
    pub is_muted: bool,
    /// A recording to start at once.
    pub recording: Option<VideoJob>,
}
