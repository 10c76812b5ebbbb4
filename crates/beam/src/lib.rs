//! What the beam draws: strokes, display lists, figures, the font, beam text and DVG code.

pub mod dvg;
mod figure;
mod font;
mod outline;
mod stroke;
pub mod text;

#[doc(hidden)]
pub use figure::{Figure, Id};
pub use figure::{Pose, Scene};
pub use font::Align;
pub use outline::{Outline, Sheet};
pub use stroke::{DisplayList, FIELD, PERIOD, Stroke};
