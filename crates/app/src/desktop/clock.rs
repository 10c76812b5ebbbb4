//! Turns noisy frame times into the steady time that sources see.

use std::ops::Range;
use std::time::Duration;

use crate::sources::{Flicks, flicks};

/// The most seconds that one frame may cover: at first, and where every frame is that slow. The rest
/// of a stall is dropped.
const CATCH_UP: f64 = 0.1;
const SLOWEST: f64 = 0.25;
/// A frame this many seconds off the usual is a real hitch, not noise.
const NOISE: f64 = 0.004;

#[derive(Debug, Default)]
pub(super) struct Clock {
    now: Flicks,
    /// In seconds: the usual frame, and real time not yet handed out.
    usual: f64,
    owed: f64,
}

impl Clock {
    /// The span that the next frame shows, given the real time since the last.
    pub fn step(&mut self, elapsed: Duration) -> Range<Flicks> {
        let elapsed = elapsed.as_secs_f64().min((2.0 * self.usual).clamp(CATCH_UP, SLOWEST));
        self.usual += 0.05 * (elapsed - self.usual);
        self.owed += elapsed;
        let error = self.owed - self.usual;
        let step = if error.abs() < NOISE { self.usual + 0.1 * error } else { self.owed }.max(1e-6);
        self.owed -= step;
        let start = self.now;
        self.now += flicks(step);
        start..self.now
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sources::seconds;

    #[test]
    fn a_minute_is_a_minute_at_any_refresh_rate() {
        for hz in [30.0, 59.94, 60.0, 144.0, 240.0] {
            let (mut clock, frames) = (Clock::default(), (60.0 * hz) as u32);
            let end = (0..frames)
                .map(|_| clock.step(Duration::from_secs_f64(1.0 / hz)).end)
                .max()
                .unwrap();
            assert!((seconds(&(0..end)) - f64::from(frames) / hz).abs() < 0.005, "{hz} Hz");
        }
    }

    #[test]
    fn a_millisecond_of_noise_barely_shows() {
        let mut clock = Clock::default();
        let wakes: Vec<f64> =
            (0..2000).map(|n| f64::from(n) / 144.0 + f64::from(n * n % 17) / 8e3).collect();
        let steps = wakes
            .windows(2)
            .map(|pair| seconds(&clock.step(Duration::from_secs_f64(pair[1] - pair[0]))));
        let worst = steps.map(|step| (step * 144.0 - 1.0).abs()).collect::<Vec<_>>()[300..]
            .iter()
            .copied()
            .fold(0.0, f64::max);
        assert!(worst < 0.04, "{worst}");
    }

    #[test]
    fn a_machine_that_is_always_slow_keeps_real_time() {
        let mut clock = Clock::default();
        let last = (0..100).map(|_| seconds(&clock.step(Duration::from_millis(200)))).last();
        assert!((last.unwrap() - 0.2).abs() < 0.005);
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        let mut clock = Clock::default();
        assert!(seconds(&clock.step(Duration::from_secs(5))) <= CATCH_UP);
        assert!(seconds(&clock.step(Duration::from_millis(16))) < 0.02);
    }
}
