//! Anything that yields strokes, and perhaps sound, over time.

mod artwork;
mod audio;
mod beams;
mod drawing;
mod paced;
mod pipe;
mod scope;
mod svg;
mod tape;
mod ticker;

use std::ops::Range;

pub use artwork::Artwork;
pub use beams::Beams;
pub use drawing::Drawing;
pub use paced::Paced;
pub use pipe::Pipe;
pub use scope::Scope;
pub use tape::TapeSource;
pub use ticker::Ticker;

use halation_beam::{DisplayList, Scene};
use halation_games::Tick;
use halation_games::{Controls, TICK_RATE};
use halation_monitor::Preset;

/// Time in whole steps that divide every usual frame and sample rate, so that nothing drifts.
pub type Flicks = u64;
pub const SECOND: Flicks = 705_600_000;
pub const TICK: Flicks = SECOND / TICK_RATE as Flicks;

pub fn flicks(seconds: f64) -> Flicks {
    (seconds * SECOND as f64).round() as Flicks
}

pub fn seconds(span: &Range<Flicks>) -> f64 {
    (span.end - span.start) as f64 / SECOND as f64
}

/// Fills `list` with a tick's scene as it stands at a time within that tick.
fn trace_scene(scene: &Scene, at: Flicks, player: &dyn Host, list: &mut DisplayList) {
    let fraction = 1.0 - (at.next_multiple_of(TICK) - at) as f32 / TICK as f32;
    if player.allows_shake() {
        scene.trace(fraction, list)
    } else {
        scene.trace_steady(fraction, list)
    }
}

pub trait Source {
    /// Its own ticks or frames a second.
    fn rate(&self) -> f64 {
        TICK_RATE.into()
    }

    /// `None` if it has no end.
    fn length(&self) -> Option<Flicks> {
        None
    }

    /// Fills `list` with the light of `span`. Any time since the last span ended is skipped.
    fn advance(&mut self, span: Range<Flicks>, player: &mut dyn Host, list: &mut DisplayList);

    /// The preset that it was recorded in at that time.
    fn preset(&mut self, _at: Flicks) -> Option<&Preset> {
        None
    }

    /// Whether it is made of ticks, which is what a tape holds.
    fn has_ticks(&self) -> bool {
        false
    }
}

/// Recorded sound: the left and right sample at a time, for samples taken a period apart. Both are
/// in flicks.
pub type Signal<'a> = &'a dyn Fn(f64, f64) -> [f32; 2];

/// Whoever presses the buttons and hears the sound.
pub trait Host {
    /// Called before each tick.
    fn controls(&mut self) -> Controls {
        Controls::NONE
    }

    /// Whether a game may shake the picture.
    fn allows_shake(&self) -> bool {
        true
    }

    /// Called after each tick, with the time that it starts.
    fn on_tick(&mut self, _at: Flicks, _tick: &Tick) {}

    /// Offers the recorded sound of a span.
    fn on_audio(&mut self, _span: Range<Flicks>, _wave: Signal) {}

    /// Tells of something wrong that does not stop the show.
    fn warn(&mut self, _warning: String) {}
}

/// Nobody at all.
impl Host for () {}
