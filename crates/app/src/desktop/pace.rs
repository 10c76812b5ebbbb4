//! When to draw: once a refresh while anything moves, and seldom once nothing does.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::clock::Clock;
use crate::sources::Flicks;

/// The frame period where the display does not tell its own.
pub(super) const USUAL_PERIOD: Duration = Duration::from_nanos(16_666_667);
/// A still picture rests once nothing has happened for this long, or for its afterglow if that is
/// longer. It is then seldom repainted.
const SETTLE: Duration = Duration::from_secs(2);
const REPAINT: Duration = Duration::from_secs(5);
/// How often a resting or hidden window looks for something to do.
const RESTING_PERIOD: Duration = Duration::from_millis(50);

pub(super) struct Pace {
    clock: Clock,
    /// When this frame started, the next is due, and anything last happened.
    pub started: Instant,
    due: Instant,
    stirred: Instant,
    /// The real time since the frame before.
    pub elapsed: Duration,
    /// The display's own, if it tells.
    pub period: Option<Duration>,
}

impl Pace {
    pub fn new() -> Self {
        let now = Instant::now();
        Self {
            clock: Clock::default(),
            started: now,
            due: now,
            stirred: now,
            elapsed: USUAL_PERIOD,
            period: None,
        }
    }

    /// Starts a frame, and returns the time that it shows.
    pub fn begin(&mut self) -> Range<Flicks> {
        let now = Instant::now();
        self.elapsed = now - std::mem::replace(&mut self.started, now);
        self.clock.step(self.elapsed)
    }

    pub fn stir(&mut self) {
        self.stirred = Instant::now();
    }

    pub fn has_settled(&self, afterglow: f32) -> bool {
        self.stirred.elapsed() > SETTLE.max(Duration::from_secs_f32(afterglow))
    }

    /// When to look again while resting, and whether to repaint now: another window may have wiped
    /// part of this one.
    pub fn rest(&mut self) -> (Instant, bool) {
        let repaint = self.started > self.due + REPAINT;
        if repaint {
            self.due = self.started;
        }
        (self.started + RESTING_PERIOD, repaint)
    }

    /// When the next frame is due. Vsync paces frames where it works; where it does not, this
    /// stops them running away.
    pub fn next(&mut self) -> Instant {
        let period = self.period.map_or(USUAL_PERIOD, |period| period.mul_f32(0.95));
        self.due = (self.due + period).clamp(self.started, self.started + period);
        self.due
    }
}
