//! What the beam draws: strokes, display lists, figures, the font, beam text and DVG code.

pub mod dvg;
mod figure;
mod font;
mod outline;
mod stroke;
pub mod text;

pub use figure::{Figure, Id, Pose, Scene};
pub use font::Align;
pub use outline::{Outline, Sheet};
pub use stroke::{DisplayList, FIELD, PERIOD, Stroke};
