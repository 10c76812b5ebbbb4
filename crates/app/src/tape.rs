//! Tapes: each tick's figures and cues, the presets in use, and the controls that made them.
//! `docs/formats.md` gives the bytes.

mod piece;
mod reader;
mod reel;
mod verify;
mod writer;

pub use reader::Reader;
pub use verify::{Verified, verify};
pub use writer::Writer;

use halation_games::TICK_RATE;

const MAGIC: &[u8; 8] = b"HALATAPE";
const VERSION: u8 = 1;

/// Ticks in one piece: under a second, which is the most that a kill may lose.
const REEL: usize = 50;
const MAX_TICKS: u32 = 24 * 3600 * TICK_RATE;
const MAX_FIGURES: usize = 4096;
/// In all of a tape's outlines, and in one tick's figures.
const MAX_STROKES: usize = 500_000;
