//! What the beam draws: strokes, display lists, figures, the font, beam text and DVG code.

#![warn(missing_docs, clippy::missing_errors_doc, clippy::missing_panics_doc)]

pub mod dvg;
mod field;
mod figure;
mod font;
mod outline;
mod pose;
mod scene;
mod sheet;
mod stroke;
pub mod text;

pub use field::{FIELD, Field};
pub use figure::{Figure, Id};
pub use font::Align;
pub use outline::Outline;
pub use pose::Pose;
pub use scene::Scene;
pub use sheet::Sheet;
pub use stroke::{DisplayList, PERIOD, Stroke};
