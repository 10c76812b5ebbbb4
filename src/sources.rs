//! Anything that yields strokes, and perhaps sound, over time.

mod artwork;
mod beams;
mod file;
mod ticker;

use std::ops::Range;

pub use artwork::Artwork;
pub use beams::Beams;
pub use file::read_text;
pub use ticker::Ticker;

use crate::beam::DisplayList;
use crate::games::Controls;
use crate::sound::Cues;

/// Time in whole steps that divide every usual frame and sample rate, so that nothing drifts.
pub type Flicks = u64;
pub const SECOND: Flicks = 705_600_000;

pub fn flicks(seconds: f64) -> Flicks {
    (seconds * SECOND as f64).round() as Flicks
}

pub fn seconds(span: &Range<Flicks>) -> f64 {
    (span.end - span.start) as f64 / SECOND as f64
}

pub trait Source {
    /// Its own ticks or frames a second.
    fn rate(&self) -> f64;

    /// `None` if it has no end.
    fn length(&self) -> Option<Flicks> {
        None
    }

    /// Fills `list` with the light of `span`, which starts where the last one ended.
    fn advance(&mut self, span: Range<Flicks>, player: &mut dyn Player, list: &mut DisplayList);

    /// Stops play, if a person is playing.
    fn pause(&mut self) {}

    fn is_paused(&self) -> bool {
        false
    }
}

/// Whoever presses the buttons and hears the sound. Each method is called once a tick.
pub trait Player {
    fn controls(&mut self) -> Controls {
        Controls::default()
    }

    fn hear(&mut self, _at: Flicks, _cues: &Cues) {}
}

/// Nobody at all.
impl Player for () {}
