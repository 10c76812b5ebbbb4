//! The time that sources count in.

use std::ops::Range;

use halation_games::TICK_RATE;

/// Time in whole steps that divide every common frame and sample rate, so that nothing drifts.
pub type Flicks = u64;

pub const SECOND: Flicks = 705_600_000;
/// One tick of a game.
pub const TICK: Flicks = SECOND / TICK_RATE as Flicks;

/// The nearest time to a number of seconds.
pub fn flicks(seconds: f64) -> Flicks {
    (seconds * SECOND as f64).round() as Flicks
}

/// A span's length in seconds.
pub fn seconds(span: &Range<Flicks>) -> f64 {
    (span.end - span.start) as f64 / SECOND as f64
}
