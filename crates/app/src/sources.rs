//! Anything that yields strokes, and perhaps sound, over time.

mod audio;
mod beams;
mod cues;
mod drawing;
mod framing;
mod host;
mod lines;
mod live;
mod paced;
mod recordable;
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
pub use live::{ChildProgram, Mame, Pipe};
pub use paced::Paced;
pub use recordable::Recordable;
pub use scope::Scope;
pub use source::Source;
pub use tape::TapeSource;
pub use ticker::Ticker;
pub use time::{Flicks, SECOND, TICK, flicks, seconds};
