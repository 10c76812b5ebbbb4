//! Tapes: each tick's figures and cues, the presets in use, and the controls that made them.
//! `docs/tapes.md` gives the bytes.

mod block;
mod chunk;
mod format;
mod format1;
mod packing;
mod reader;
mod strokes;
mod verify;
mod writer;

pub use format::MAX_LOOSE_STROKES;
pub use reader::Reader;
pub use verify::{Verified, verify};
pub use writer::Writer;
