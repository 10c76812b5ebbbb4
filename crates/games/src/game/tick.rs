//! What one tick leaves behind for the monitor, the speaker and the tape.

use halation_beam::{Scene, Stroke};
use serde::{Deserialize, Serialize};

use super::controls::Controls;
use super::variant::Variant;
use crate::sound::Cues;

/// Ticks a second.
pub const TICK_RATE: u32 = 60;

/// All that decides a game, apart from its controls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameStart {
    /// The game, its mode and its modifiers.
    pub variant: Variant,
    /// The seed of its random numbers.
    pub seed: u64,
    /// The version of its rules, from [`Listing::rules`](crate::Listing::rules).
    pub rules: u32,
}

/// What a game was given on one tick, and its score afterwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TickInput {
    /// The buttons that were down.
    pub controls: Controls,
    /// The score at the end of the tick.
    pub score: u32,
}

/// All that one tick shows, plays and does. A tape is a row of these.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Tick {
    /// What it shows.
    pub scene: Scene,
    /// What it plays.
    pub cues: Cues,
    /// Strokes that belong to no figure, as from a file or another program. They are in the scene's
    /// field, take one tick, and do not glide.
    pub strokes: Vec<Stroke>,
    /// Recorded sound: none, or [`Tick::SAMPLES`] left and right samples.
    pub samples: Vec<[i16; 2]>,
    /// The game that starts with this tick, if any.
    pub start: Option<GameStart>,
    /// What the game was given, unless it stood still, as in a menu.
    pub input: Option<TickInput>,
}

impl Tick {
    /// The samples in one tick of recorded sound, at 48 kHz.
    pub const SAMPLES: usize = 800;

    /// Empties it for the next tick. Its figures can glide from those that it had.
    pub fn begin(&mut self) {
        self.scene.begin();
        self.cues = Cues::default();
        self.strokes.clear();
        self.samples.clear();
        self.start = None;
        self.input = None;
    }

    /// Takes another tick's contents, keeping this one's memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.scene.copy_from(&other.scene);
        self.cues.clone_from(&other.cues);
        self.strokes.clone_from(&other.strokes);
        self.samples.clone_from(&other.samples);
        self.start.clone_from(&other.start);
        self.input = other.input;
    }
}

/// Anything that runs on fixed ticks, such as the cabinet or a game under its autopilot.
pub trait Program {
    /// Moves on by one tick, and fills in `tick`, which has just begun.
    fn tick(&mut self, controls: Controls, tick: &mut Tick);
}
