//! What a session asks the desktop to do.

use std::path::{Path, PathBuf};

use halation_games::Tick;
use halation_games::sound::Cues;
use halation_monitor::Preset;
use serde::{Deserialize, Serialize};

use crate::cabinet::{Board, Records, Score, Settings};
use crate::export::Format;

#[derive(Debug)]
pub enum Effect {
    /// Plays one tick's sounds.
    Play(Box<Cues>),
    /// Gives the monitor this preset.
    ShowPreset(Box<Preset>),
    /// Fills the display of that name, or any if the name is empty. `None` goes back to a window.
    SetFullscreen(Option<String>),
    /// Saves the next picture.
    Screenshot(PathBuf),
    File(FileJob),
    Preset(PresetCommand),
    Recorder(RecorderCommand),
    MakeVideo(VideoJob),
    CancelVideo,
    /// Says something on standard error.
    Report(String),
    Quit,
}

#[derive(Debug)]
pub enum FileJob {
    SaveSettings(Box<Settings>),
    /// A game has started. The score says whose it is, and on which tape.
    BeginGame(Board, Score),
    EndGame {
        tape: String,
        placed: Option<(Board, Score)>,
    },
    AddRecords(Records),
    /// Lists the games' tapes, and the recordings in this folder.
    ListReplays(PathBuf),
    OpenTape(PathBuf),
    DeleteTape {
        path: PathBuf,
        has_score: bool,
    },
}

#[derive(Debug)]
pub enum PresetCommand {
    /// Moves this far along the cycle.
    Step(isize),
    /// Saves a preset that was tuned from `origin`. With no name, one is made from that.
    Save { name: Option<String>, origin: String, preset: Box<Preset> },
}

#[derive(Debug)]
pub enum RecorderCommand {
    /// A tick to tape. A pause is left out of clips.
    Tick {
        tick: Box<Tick>,
        is_pause: bool,
    },
    /// The preset of the ticks that follow.
    Preset(Box<Preset>),
    /// Tapes the game that starts with the next tick.
    StartGame(PathBuf),
    EndGame,
    StartRecording(VideoJob),
    StopRecording,
    /// Saves what has just been shown.
    SaveClip(VideoJob),
}

impl RecorderCommand {
    /// Tapes a copy of a tick.
    pub fn tick(tick: &Tick, is_pause: bool) -> Self {
        let mut copy = Box::<Tick>::default();
        copy.copy_from(tick);
        Self::Tick { tick: copy, is_pause }
    }
}

/// A tape, and the video to make of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VideoJob {
    pub tape: PathBuf,
    /// The file to make, whose extension gives its format. It is the tape itself if that is all.
    pub output: PathBuf,
    /// The width and height, in pixels.
    pub size: [u32; 2],
    pub fps: f64,
    /// Whether another format will do, if ffmpeg cannot make this one.
    pub may_change_format: bool,
}

impl VideoJob {
    /// A video of the size and rate in the settings, with its tape beside it under the same name.
    pub fn new(output: &Path, settings: &Settings) -> Self {
        let (size, fps) = match Format::of(output) {
            Some(Format::Gif) => (Format::Gif.default_size(), Format::Gif.default_fps()),
            _ => (settings.video_size, settings.video_rate.into()),
        };
        let is_tape = Format::of(output) == Some(Format::Tape);
        Self {
            tape: if is_tape { output.into() } else { output.with_extension("tape") },
            output: output.into(),
            size: size.into(),
            fps,
            may_change_format: true,
        }
    }
}
