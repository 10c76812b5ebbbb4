//! Lowers the resolution a step at a time while frames come late, and raises it when it can.

use std::time::Duration;

/// Each step's share of the width of the one before.
const STEP: f32 = 0.84;
const LOWEST_STEP: u8 = 5;
/// The frames in one judgement, and how many of the slowest are left out of it as hitches.
const BATCH: usize = 40;
const HITCHES: usize = 2;
/// Frames that are on average this much longer than the period are late.
const LATE: f32 = 1.06;
/// Two steps down must save this share of a frame, or the softer picture buys too little.
const WORTHWHILE: f32 = 0.1;
/// Frames that are this near a whole number of periods are probably held to it by vsync.
const NEAR_WHOLE: f32 = 0.02;
/// The judgements to wait before trying another step: at first, and at most.
const SHORTEST_WAIT: u32 = 8;
const LONGEST_WAIT: u32 = 512;
/// The judgements to wait after finding that fewer pixels do not help.
const FUTILE_WAIT: u32 = 1024;

/// A run of steps down, which has not yet reached one that keeps up.
#[derive(Clone, Copy, Debug)]
struct Descent {
    first_step: u8,
    /// How long frames took there.
    first_time: Duration,
}

#[derive(Debug, Default)]
pub(super) struct Governor {
    times: Vec<Duration>,
    step: u8,
    descent: Option<Descent>,
    /// The judgements to let pass before trying a step.
    wait: u32,
    /// How many steps up have had to be taken back in a row.
    failures: u32,
    has_just_risen: bool,
}

impl Governor {
    /// The share of the window's width to draw.
    pub fn scale(&self) -> f32 {
        STEP.powi(self.step.into())
    }

    /// Takes the time from one frame to the next, and the time that it should be.
    pub fn note(&mut self, elapsed: Duration, period: Duration) {
        self.times.push(elapsed);
        if self.times.len() < BATCH {
            return;
        }
        // Under vsync every frame takes whole refreshes, so a median would hide the late ones.
        self.times.sort_unstable();
        self.times.truncate(BATCH - HITCHES);
        let mean = self.times.drain(..).sum::<Duration>() / (BATCH - HITCHES) as u32;
        self.wait = self.wait.saturating_sub(1);
        let has_just_risen = std::mem::take(&mut self.has_just_risen);
        if mean <= period.mul_f32(LATE) {
            self.keep_up(has_just_risen);
        } else if self.descent.is_some() || self.step > 0 || self.wait == 0 || has_just_risen {
            self.fall_behind(mean, period);
        }
    }

    fn keep_up(&mut self, has_just_risen: bool) {
        if self.descent.take().is_some() {
            self.wait = (SHORTEST_WAIT << self.failures.min(16)).min(LONGEST_WAIT);
            self.failures += 1;
        } else if self.step > 0 && self.wait == 0 {
            if has_just_risen {
                self.failures = 0;
            }
            self.step -= 1;
            self.has_just_risen = true;
        }
    }

    fn fall_behind(&mut self, mean: Duration, period: Duration) {
        if let Some(descent) = self.descent.filter(|&descent| self.is_futile(descent, mean, period))
        {
            self.step = descent.first_step;
            self.descent = None;
            self.wait = FUTILE_WAIT;
        } else if self.step < LOWEST_STEP {
            self.descent.get_or_insert(Descent { first_step: self.step, first_time: mean });
            self.step += 1;
        }
    }

    fn is_futile(&self, descent: Descent, mean: Duration, period: Duration) -> bool {
        // Vsync hides every saving until the one that wins a whole refresh.
        let periods = mean.div_duration_f32(period);
        if (periods - periods.round()).abs() < NEAR_WHOLE && self.step < LOWEST_STEP {
            return false;
        }
        let slowdown = mean.div_duration_f32(descent.first_time);
        // The first step also pays for scaling up, so it need only do no harm. On a software
        // renderer that costs more than it saves.
        let has_had_its_chance = self.step >= LOWEST_STEP.min(descent.first_step + 2);
        slowdown > if has_had_its_chance { 1.0 - WORTHWHILE } else { 1.0 + WORTHWHILE }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scale of each frame in ten minutes, where a frame at a scale costs `cost` milliseconds.
    fn scales(governor: &mut Governor, cost: impl Fn(f32) -> f32) -> Vec<f32> {
        let period = Duration::from_micros(16_667);
        let mut frame = || {
            governor
                .note(Duration::from_secs_f32(cost(governor.scale()) / 1e3).max(period), period);
            governor.scale()
        };
        (0..36_000).map(|_| frame()).collect()
    }

    fn share(scales: &[f32], scale: f32) -> f32 {
        scales.iter().filter(|&&shown| (shown - scale).abs() < 0.01).count() as f32
            / scales.len() as f32
    }

    #[test]
    fn it_settles_on_the_largest_size_that_keeps_up_and_recovers() {
        let mut governor = Governor::default();
        assert_eq!(share(&scales(&mut governor, |_| 12.0), 1.0), 1.0);
        assert!(
            share(&scales(&mut governor, |scale| 6.0 + 21.0 * scale * scale), STEP * STEP) > 0.97
        );
        assert_eq!(scales(&mut governor, |_| 12.0).last(), Some(&1.0));
    }

    #[test]
    fn it_keeps_every_pixel_when_fewer_would_not_help() {
        assert!(share(&scales(&mut Governor::default(), |_| 33.3), 1.0) > 0.99);
        let dear_to_enlarge = |scale| if scale == 1.0 { 23.0 } else { 17.0 + 16.0 * scale * scale };
        assert!(share(&scales(&mut Governor::default(), dear_to_enlarge), 1.0) > 0.997);
    }
}
