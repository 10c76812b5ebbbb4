//! Beam text (`.beams`): display lists as lines of commands. See `docs/formats.md`.

mod frame;
mod reader;
mod view;
mod words;
mod writer;

pub use frame::{Frame, Sound, SoundName};
pub use reader::{MAX_STROKES, Mistake, Reader};
pub use writer::Writer;
