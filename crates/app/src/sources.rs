//! Anything that yields strokes, and perhaps sound, over time.

mod audio;
mod beams;
mod drawing;
mod framing;
mod host;
mod paced;
mod pipe;
mod scope;
mod source;
pub(crate) mod svg;
mod tape;
mod ticker;
mod time;

pub use beams::Beams;
pub use drawing::Drawing;
pub use framing::{Fit, Framing, Layout};
pub use host::{Host, Signal};
pub use paced::Paced;
pub use pipe::Pipe;
pub use scope::Scope;
pub use source::Source;
pub use tape::TapeSource;
pub use ticker::Ticker;
pub use time::{Flicks, SECOND, TICK, flicks, seconds};
