//! The time that sources count in.

use std::ops::Range;

use halation_games::{TICK_RATE, Tick};

/// Time in whole steps that divide every common frame and sample rate, so that nothing drifts.
pub type Flicks = u64;

pub const SECOND: Flicks = 705_600_000;
/// One tick of a game.
pub const TICK: Flicks = SECOND / TICK_RATE as Flicks;
/// One sample of a tick's recorded sound.
pub(super) const SAMPLE: Flicks = TICK / Tick::SAMPLES as Flicks;

/// The numbers of the ticks that start within a span.
pub(super) fn ticks_in(span: &Range<Flicks>) -> Range<u64> {
    span.start.div_ceil(TICK)..span.end.div_ceil(TICK)
}

/// The nearest time to a number of seconds.
pub fn flicks(seconds: f64) -> Flicks {
    (seconds * SECOND as f64).round() as Flicks
}

/// A span's length in seconds.
pub fn seconds(span: &Range<Flicks>) -> f64 {
    (span.end - span.start) as f64 / SECOND as f64
}
