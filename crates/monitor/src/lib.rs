//! A vector monitor on wgpu: a display list goes in, and a picture of the tube comes out.
//!
//! A [`Monitor`] draws with your own device and encoder, and an [`Offscreen`] returns pixels. A
//! [`Preset`] holds the look. `docs/monitor.md` describes the physics and the pipeline.

#![warn(missing_docs, clippy::missing_errors_doc, clippy::missing_panics_doc)]

mod beam;
mod channels;
mod composite;
mod composite_inputs;
mod context;
mod deflection;
mod distortion;
mod encoding;
mod error;
mod face;
mod glow;
mod gpu;
mod join;
mod lit_tiles;
mod monitor;
mod offscreen;
mod overlay;
mod phosphor;
mod picture;
pub mod preset;
mod readback;
mod resources;
mod stopwatch;
mod sweep;
mod tile_set;
mod tracer;
mod tube;
mod uniforms;
mod vertices;
mod viewport;

pub use encoding::Encoding;
pub use error::GpuError;
pub use face::{Face, Rotation};
pub use gpu::{Gpu, WANTED_FEATURES};
pub use monitor::Monitor;
pub use offscreen::Offscreen;
pub use overlay::Overlay;
pub use picture::Picture;
pub use preset::{Preset, PresetError};
pub use readback::Readback;
pub use resources::render_texture;
pub use stopwatch::{PassTime, Stopwatch};
pub use viewport::Viewport;
