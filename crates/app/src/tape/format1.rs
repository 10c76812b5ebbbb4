//! Reads the blocks of format 1 as those of the current format.
//!
//! Format 1 has no field, shake, voices, loose strokes or samples. It holds no sounds either, but
//! numbers 37 fixed ones.

use halation_beam::Field;
use halation_games::GameStart;
use halation_games::sound::Sound;
use serde::Deserialize;

use super::format::{StoredBlock, StoredCue, StoredField, StoredFigures, StoredInput, TickHeader};

/// The sounds that format 1 refers to. They never change, whatever becomes of the games' own.
pub(super) fn sounds() -> Vec<Sound> {
    serde_json::from_str(include_str!("../../assets/tape-1-sounds.json"))
        .expect("the built-in sounds are valid")
}

#[derive(Deserialize)]
pub(super) struct Block {
    start: Option<GameStart>,
    ticks: Vec<Header>,
    /// Each cue's sound, and its level, pan and pitch.
    cues: Vec<(u8, [i16; 3])>,
    figures: StoredFigures,
}

#[derive(Deserialize)]
struct Header {
    /// The control bits and the score.
    input: Option<(u8, u32)>,
    cue_count: u8,
    figure_count: u16,
}

impl From<Block> for StoredBlock {
    fn from(block: Block) -> Self {
        let header = |Header { input, cue_count, figure_count }| TickHeader {
            input: input.map(|(bits, score)| StoredInput { control_bits: widen(bits), score }),
            cue_count,
            figure_count,
            shake: [0; 2],
            stroke_count: None,
            has_samples: false,
        };
        let cue = |(sound, steps)| StoredCue { sound: u32::from(sound), voice: 0, steps };
        Self {
            start: block.start,
            field: StoredField::new(Field::STANDARD),
            ticks: block.ticks.into_iter().map(header).collect(),
            cues: block.cues.into_iter().map(cue).collect(),
            figures: block.figures,
            ..Self::default()
        }
    }
}

/// The first player's five buttons keep their bits. The second's left and right move to bit 16.
fn widen(bits: u8) -> u32 {
    let first = u32::from(bits & 0b1_1111);
    let second = u32::from(bits >> 5 & 0b11);
    first | second << 16
}
