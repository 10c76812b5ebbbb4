//! What a tape stores, and its limits. Postcard writes these types' fields in order.

use glam::vec2;
use halation_beam::{Field, Stroke};
use halation_games::{GameStart, TICK_RATE};
use serde::{Deserialize, Serialize};

use super::strokes::{SampleColumns, StrokeColumns};

pub(super) const MAGIC: &[u8; 8] = b"HALATAPE";
pub(super) const VERSION: u8 = 2;

/// The most ticks in one block. It is under a second, which is the most that a kill may lose.
pub(super) const BLOCK_TICKS: usize = 50;
pub(super) const MAX_TICKS: u32 = 24 * 3600 * TICK_RATE;
/// The most figures in one tick.
pub(super) const MAX_FIGURES: usize = 4096;
/// The most strokes in one tick's figures, and in all of a tape's outlines.
pub(super) const MAX_STROKES: usize = 500_000;
/// The most strokes in one tick that belong to no figure.
pub const MAX_LOOSE_STROKES: usize = 50_000;
/// A block ends once it has this many loose strokes, which keeps it within a chunk's size.
pub(super) const BLOCK_LOOSE_STROKES: usize = 100_000;
/// The most different sounds on a tape.
pub(super) const MAX_SOUNDS: usize = 20_000;

/// Steps in one field unit of a shake, as for a pose's place.
pub(super) const SHAKE_STEPS: f32 = 16.0;

/// A stroke of an outline: both ends, then its time in microseconds.
pub(super) type StoredStroke = [f32; 5];

pub(super) fn store_stroke(&Stroke { from, to, micros, .. }: &Stroke) -> StoredStroke {
    [from.x, from.y, to.x, to.y, micros]
}

pub(super) fn load_stroke([x, y, to_x, to_y, micros]: StoredStroke) -> Stroke {
    Stroke { micros, ..Stroke::line(vec2(x, y), vec2(to_x, to_y)) }
}

/// A run of ticks that can be played without any earlier one.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct StoredBlock {
    /// The game that starts on the first tick.
    pub start: Option<GameStart>,
    pub field: StoredField,
    pub ticks: Vec<TickHeader>,
    /// Every tick's cues, one tick after another.
    pub cues: Vec<StoredCue>,
    pub figures: StoredFigures,
    /// Every tick's loose strokes, apart from those that repeat the tick before.
    pub strokes: StrokeColumns,
    /// The recorded sound of every tick that has some.
    pub samples: SampleColumns,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct StoredField {
    size: [f32; 2],
    wraps: bool,
}

impl StoredField {
    pub fn new(field: Field) -> Self {
        Self { size: field.size.into(), wraps: field.wraps }
    }

    /// `None` if a side is out of range.
    pub fn load(self) -> Option<Field> {
        let is_valid = self.size.iter().all(|side| (0.001..=1e6).contains(side));
        let field = Field::new(self.size.into());
        is_valid.then_some(if self.wraps { field.wrapping() } else { field })
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct TickHeader {
    pub input: Option<StoredInput>,
    pub cue_count: u8,
    pub figure_count: u16,
    pub shake: [i32; 2],
    /// How many loose strokes it has, or `None` if they are those of the tick before in the block.
    pub stroke_count: Option<u32>,
    pub has_samples: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct StoredInput {
    pub control_bits: u32,
    pub score: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct StoredCue {
    /// The sound's number on the tape.
    pub sound: u32,
    pub voice: u32,
    /// Level, pan and pitch.
    pub steps: [i16; 3],
}

/// Every tick's figures, laid out so that they compress well.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct StoredFigures {
    pub tracks: Vec<Track>,
    /// For each figure, how far its track's number is from the expected one. A tick's first figure is
    /// expected on track 0, and each later one on the track after the previous figure's.
    pub order: Vec<i32>,
    /// For each of a pose's nine values: the residuals of every track, one track after another.
    pub columns: [Vec<i32>; 9],
}

/// One figure's identity, through the ticks of a block in which it appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Track {
    pub thing: u32,
    pub part: u32,
    /// The outline's number on the tape.
    pub outline: u32,
}
