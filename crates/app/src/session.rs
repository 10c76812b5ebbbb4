//! What a player at the window is doing. [`Event`]s and time go in, and a picture, a [`HudList`] and
//! [`Effect`]s come out. Nothing here touches a window, a device or a file.

mod active_preset;
mod captures;
mod effect;
mod event;
mod host;
mod hud;
mod input;
mod options;
mod playback;
mod state;
#[cfg(test)]
mod tests;

pub use captures::daily_seed;
pub use effect::{Effect, FileJob, PresetCommand, RecorderCommand, VideoJob};
pub use event::{Event, Key, PadEvent, Pointer, PresetEvent, WorkerEvent};
pub use hud::HudList;
pub use options::SessionOptions;
pub use playback::Playback;
pub use state::Session;
