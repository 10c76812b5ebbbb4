//! Sounds as data, the cues that ask for them, and the synthesizer that plays them.
//!
//! A game defines each of its sounds as a constant, and cues it from its `tick`:
//!
//! ```
//! use halation_games::sound::{Cues, Layer, Sound, Wave};
//!
//! const ZAP: Sound = Sound::new(&[
//!     Layer::new(Wave::Square { cutoff: 4.0 }, 900.0).gain(0.1).decay(0.06).slide(200.0, 0.05),
//!     Layer::new(Wave::Noise { q: 1.5 }, 3000.0).gain(0.05).decay(0.02),
//! ]);
//!
//! let mut cues = Cues::default();
//! cues.play(ZAP.cue().pan(-0.5));
//! ```

mod cue;
mod layer;
mod oscillator;
mod patch;
mod synth;
mod voice;

pub use cue::{Cue, Cues};
pub use layer::{Layer, Lfo, Slide, Wave};
pub use patch::Sound;
pub use synth::Synth;
