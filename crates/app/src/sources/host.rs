//! What a source needs from whoever plays it.

use std::ops::Range;

use halation_games::{Controls, Tick};

use super::time::Flicks;

/// Recorded sound. Given a time and the period between the listener's samples, both in flicks, it
/// returns the left and right sample.
pub type Signal<'a> = &'a dyn Fn(f64, f64) -> [f32; 2];

/// The window or the export that plays a source: it supplies the controls and takes the sound.
pub trait Host {
    /// Called before each tick.
    fn controls(&mut self) -> Controls {
        Controls::NONE
    }

    /// Whether Start is down, or has been since the last call.
    fn holds_start(&mut self) -> bool {
        false
    }

    /// Whether the sound is off, for a source that plays its own.
    fn is_muted(&self) -> bool {
        false
    }

    /// Whether a game may shake the picture.
    fn allows_shake(&self) -> bool {
        true
    }

    /// Called after each tick, with the time that it starts.
    fn on_tick(&mut self, _at: Flicks, _tick: &Tick) {}

    /// Offers the recorded sound of a span.
    fn on_audio(&mut self, _span: Range<Flicks>, _signal: Signal) {}

    /// Reports a problem that does not stop the source.
    fn warn(&mut self, _warning: String) {}
}

/// A host that presses nothing and ignores everything.
impl Host for () {}
