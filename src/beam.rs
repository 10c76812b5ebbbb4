//! What the beam draws: strokes, display lists, figures, the font and beam text.

mod figure;
mod font;
mod outline;
mod stroke;
pub mod text;

pub use figure::{Figure, Id, Pose, Scene};
pub use font::Align;
pub use outline::{Outline, Sheet};
pub use stroke::{DisplayList, FIELD, PERIOD, Stroke};
