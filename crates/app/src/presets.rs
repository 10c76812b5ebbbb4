//! Finding presets by name, and loading them with their overlays.

mod loaded;
mod store;

pub use loaded::LoadedPreset;
pub use store::{PresetSpec, PresetStore, UnknownPreset};
