//! A vector monitor in software, and the arcade cabinet around it.
//!
//! Give a [`Monitor`](monitor::Monitor) your own wgpu device, a [`DisplayList`](beam::DisplayList)
//! and a target, or let an [`Offscreen`](monitor::Offscreen) return pixels:
//!
//! ```
//! use halation::beam::{DisplayList, Stroke};
//! use halation::glam::{uvec2, vec2};
//! use halation::monitor::{Encoding, Gpu, Offscreen};
//!
//! let mut list = DisplayList::default();
//! list.strokes.push(Stroke::line(vec2(100.0, 384.0), vec2(924.0, 384.0)));
//!
//! let mut offscreen = Offscreen::new(&Gpu::headless()?, uvec2(640, 480), Encoding::Srgb)?;
//! let picture = offscreen.render(&list, 1.0 / 60.0)?;
//! assert!(picture.bytes[4 * (240 * 640 + 320)] > 100);
//! # Ok::<(), halation::monitor::GpuError>(())
//! ```
//!
//! With `default-features = false` that is all there is. The `cabinet` feature adds `games`, `sound`,
//! the overlays in `monitor::Artwork`, and `play`, which runs your own game with menus, scores,
//! presets and recording.

/// The manual's program is compiled with the tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

pub use {glam, halation_beam as beam, wgpu};

/// The GPU pipeline that turns a display list into a picture of the tube.
pub mod monitor {
    #[cfg(feature = "cabinet")]
    pub use halation_app::presets::{Artwork, ArtworkError};
    pub use halation_monitor::preset::{BUILT_IN, BuiltInPreset, PARAMETERS, Parameter, Value};
    pub use halation_monitor::{
        Encoding, Face, Gpu, GpuError, Monitor, Offscreen, Overlay, Picture, Preset, PresetError,
        Readback, Rotation, Viewport, WANTED_FEATURES,
    };
}

#[cfg(feature = "cabinet")]
use halation_app::{
    desktop::{Launch, Show},
    storage::Folders,
};
#[cfg(feature = "cabinet")]
pub use halation_games::{self as games, sound};

/// Runs your own games in the cabinet, until it is quit. Call it once, from the main thread.
///
/// The window and the attract mode take the first game's name. Settings, scores and tapes are kept
/// apart from Halation's, under that name too.
/// `examples/lander.rs` is a whole game.
#[cfg(feature = "cabinet")]
pub fn play(
    games: &'static [games::Listing],
) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let first = games.first().ok_or("there must be a game")?;
    let folders = Folders::new(&format!("halation-{}", first.name))?;
    Ok(Launch { title: Some(first.name), ..Launch::new(folders, games, Show::Cabinet) }.run()?)
}
