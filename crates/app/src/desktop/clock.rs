//! Turns noisy frame times into the steady time that sources see.

use std::time::Duration;

use crate::sources::{Flicks, flicks};

/// The most seconds that one frame may cover. The rest of a stall is dropped.
const CATCH_UP: f64 = 0.1;
/// The same, on a machine where every frame is slow.
const SLOWEST: f64 = 0.25;
/// A frame this many seconds off the typical one is a real hitch, not noise.
const NOISE: f64 = 0.004;
/// The share of its error that the typical frame makes up with each new one.
const SMOOTHING: f64 = 0.05;
/// The share of the time that is owed which a frame makes up.
const REPAYMENT: f64 = 0.1;
const SHORTEST: f64 = 1e-6;

#[derive(Debug, Default)]
pub(super) struct Clock {
    /// The length of a typical frame, in seconds.
    typical: f64,
    /// The real seconds that have not been handed out yet.
    owed: f64,
}

impl Clock {
    /// How much time the next frame shows, given the real time since the last.
    pub fn step(&mut self, elapsed: Duration) -> Flicks {
        let elapsed = elapsed.as_secs_f64().min((2.0 * self.typical).clamp(CATCH_UP, SLOWEST));
        self.typical += SMOOTHING * (elapsed - self.typical);
        self.owed += elapsed;
        let error = self.owed - self.typical;
        let step = if error.abs() < NOISE { self.typical + REPAYMENT * error } else { self.owed };
        let step = step.max(SHORTEST);
        self.owed -= step;
        flicks(step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sources::seconds;

    fn step(clock: &mut Clock, elapsed: f64) -> f64 {
        seconds(&(0..clock.step(Duration::from_secs_f64(elapsed))))
    }

    #[test]
    fn a_minute_is_a_minute_at_any_refresh_rate() {
        for hz in [30.0, 59.94, 60.0, 144.0, 240.0] {
            let mut clock = Clock::default();
            let frames = (60.0 * hz) as u32;
            let shown: f64 = (0..frames).map(|_| step(&mut clock, 1.0 / hz)).sum();
            assert!((shown - f64::from(frames) / hz).abs() < 0.005, "{hz} Hz");
        }
    }

    #[test]
    fn a_millisecond_of_noise_barely_shows() {
        let mut clock = Clock::default();
        let wake = |n: u32| f64::from(n) / 144.0 + f64::from(n * n % 17) / 8e3;
        for n in 0..2000 {
            let shown = step(&mut clock, wake(n + 1) - wake(n));
            assert!(n < 300 || (shown * 144.0 - 1.0).abs() < 0.04, "{shown}");
        }
    }

    #[test]
    fn a_machine_that_is_always_slow_keeps_real_time() {
        let mut clock = Clock::default();
        let steps: Vec<_> = (0..100).map(|_| step(&mut clock, 0.2)).collect();
        assert!((steps[99] - 0.2).abs() < 0.005);
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        let mut clock = Clock::default();
        assert!(step(&mut clock, 5.0) <= CATCH_UP);
        assert!(step(&mut clock, 0.016) < 0.02);
    }
}
