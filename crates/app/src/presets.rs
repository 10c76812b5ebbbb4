//! Finding presets by name, and loading them with their overlays.

mod artwork;
mod follower;
mod loaded;
mod store;

pub use artwork::{Artwork, ArtworkError};
pub use follower::PresetFollower;
pub use loaded::LoadedPreset;
pub use store::{PresetSpec, PresetStore, UnknownPreset, UserPreset};
