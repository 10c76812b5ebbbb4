//! Cues, and the synthesizer that plays them. Nothing here touches a device.

mod cue;
mod patch;
mod synth;
mod voice;

pub use cue::{Cue, Cues};
pub use patch::Sound;
#[doc(hidden)]
pub use synth::Synth;
