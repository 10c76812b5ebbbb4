//! Lowers the resolution a step at a time while frames come late, and raises it when it can.

use std::time::Duration;

/// Each step's share of the last one's width, and the most steps.
const STEP: f32 = 0.84;
const STEPS: u8 = 5;
/// Frames in one judgement.
const BATCH: usize = 40;
/// Frames this much longer than the period are late.
const LATE: f32 = 1.12;
/// Two steps down must save this share of a frame, or the softer picture buys too little.
const WORTHWHILE: f32 = 0.1;
/// Judgements to wait before trying a step up: at first, and at most.
const PATIENCE: [u32; 2] = [8, 512];

#[derive(Debug, Default)]
pub(super) struct Governor {
    times: Vec<Duration>,
    step: u8,
    /// The step at which frames began to be late, and how long they took there.
    descent: Option<(u8, Duration)>,
    /// Judgements to let pass, and how many tries have failed in a row.
    wait: u32,
    failures: u32,
    has_just_risen: bool,
}

impl Governor {
    /// The share of the window's width to draw.
    pub fn scale(&self) -> f32 {
        STEP.powi(self.step.into())
    }

    /// Takes the time from one frame to the next.
    pub fn note(&mut self, elapsed: Duration, period: Duration) {
        self.times.push(elapsed);
        if self.times.len() < BATCH {
            return;
        }
        let median = *self.times.select_nth_unstable(BATCH / 2).1;
        self.times.clear();
        self.wait = self.wait.saturating_sub(1);
        let (is_late, has_just_risen) =
            (median > period.mul_f32(LATE), std::mem::take(&mut self.has_just_risen));
        match self.descent {
            _ if !is_late => {
                if self.descent.take().is_some() {
                    self.back_off();
                } else if self.step > 0 && self.wait == 0 {
                    (self.step, self.has_just_risen) = (self.step - 1, true);
                    self.failures *= u32::from(!has_just_risen);
                }
            }
            Some((from, before)) if self.is_futile(from, median.div_duration_f32(before)) => {
                (self.step, self.descent, self.wait) = (from, None, PATIENCE[1]);
            }
            None if self.wait > 0 && self.step == 0 && !has_just_risen => {}
            _ if self.step < STEPS => {
                self.descent = self.descent.or(Some((self.step, median)));
                self.step += 1;
            }
            _ => {}
        }
    }

    /// The first step also pays for scaling up, so it need only do no harm. On a software renderer
    /// that costs more than it saves.
    fn is_futile(&self, from: u8, slowdown: f32) -> bool {
        let has_had_its_chance = self.step >= STEPS.min(from + 2);
        slowdown > if has_had_its_chance { 1.0 - WORTHWHILE } else { 1.0 + WORTHWHILE }
    }

    fn back_off(&mut self) {
        self.wait = (PATIENCE[0] << self.failures.min(16)).min(PATIENCE[1]);
        self.failures += 1;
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
            share(&scales(&mut governor, |scale| 6.0 + 24.0 * scale * scale), STEP * STEP) > 0.97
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
