//! SVG, as a tree for overlays and as strokes for the beam.
//!
//! usvg knows little CSS, so a file is first rewritten as plain SVG with every style resolved. That
//! is checked against the limits, and parsed. Its paths are then flattened, cut by their clips and
//! masks, and fitted to a field.

mod attributes;
mod background;
mod budget;
mod cascade;
mod css;
mod document;
mod fit;
mod flatten;
mod fonts;
mod inspect;
mod limits;
mod omissions;
mod paint;
mod pen;
mod region;
mod rewrite;
mod shape;
mod tracer;
mod values;

pub use document::{Document, MAX_MEGABYTES};
pub use fit::fitted_strokes;
