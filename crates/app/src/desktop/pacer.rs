//! When to draw: once a refresh while anything moves, and seldom once nothing does.

use std::time::{Duration, Instant};

use super::clock::Clock;
use super::governor::Governor;
use crate::sources::Flicks;

/// The frame period where the display does not tell its own.
const DEFAULT_PERIOD: Duration = Duration::from_nanos(16_666_667);
/// The timer runs at this share of the display's period, so that vsync is what sets the pace.
const TIMER_SHARE: f32 = 0.95;
/// A still picture rests once nothing has happened for this long, or for its afterglow if that is
/// longer.
const SETTLING_TIME: Duration = Duration::from_secs(2);
/// How often a resting window looks for something to do.
const RESTING_PERIOD: Duration = Duration::from_millis(50);
/// How often a resting window is drawn, in case another has wiped part of it.
const REPAINT_PERIOD: Duration = Duration::from_secs(5);

pub(super) struct Pacer {
    clock: Clock,
    governor: Governor,
    /// The display's refresh period, if it tells.
    pub period: Option<Duration>,
    frame_start: Instant,
    /// The real time between the start of the frame before and this one's.
    elapsed: Duration,
    /// When the frame after the last one drawn was due.
    due: Instant,
    last_activity: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self {
            clock: Clock::default(),
            governor: Governor::default(),
            period: None,
            frame_start: now,
            elapsed: DEFAULT_PERIOD,
            due: now,
            last_activity: now,
        }
    }

    /// Starts a frame, and returns how much time it shows.
    pub fn begin_frame(&mut self, now: Instant) -> Flicks {
        self.elapsed = now - self.frame_start;
        self.frame_start = now;
        self.clock.step(self.elapsed)
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The share of the window's width that can be drawn in time.
    pub fn scale(&self) -> f32 {
        self.governor.scale()
    }

    /// Notes that the picture is changing, or may be about to.
    pub fn note_activity(&mut self) {
        self.last_activity = self.frame_start;
    }

    /// Whether the picture has stopped changing. `afterglow` is in seconds.
    pub fn is_resting(&self, afterglow: f32) -> bool {
        self.frame_start - self.last_activity
            > SETTLING_TIME.max(Duration::from_secs_f32(afterglow))
    }

    pub fn needs_repaint(&self) -> bool {
        self.frame_start > self.due + REPAINT_PERIOD
    }

    /// Ends a frame that was drawn, and returns when the next is due.
    ///
    /// Vsync paces frames where it works. Where it does not, this stops them from running away.
    pub fn end_drawn_frame(&mut self) -> Instant {
        // Faster displays get what they can, but resolution is given up only to reach 60.
        self.governor.note(self.elapsed, self.period.unwrap_or_default().max(DEFAULT_PERIOD));
        let period = self.period.map_or(DEFAULT_PERIOD, |period| period.mul_f32(TIMER_SHARE));
        self.due = (self.due + period).clamp(self.frame_start, self.frame_start + period);
        self.due
    }

    /// Ends a frame of a window that is resting or hidden, and returns when to look again.
    pub fn end_idle_frame(&mut self, is_moving: bool) -> Instant {
        if self.needs_repaint() {
            self.due = self.frame_start;
        }
        self.frame_start + if is_moving { DEFAULT_PERIOD } else { RESTING_PERIOD }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::sources::seconds;

    const SECONDS: f64 = 120.0;

    /// What the second half of a run came to.
    #[derive(Debug)]
    struct Run {
        fps: f64,
        /// The time that was shown, as a share of real time.
        speed: f64,
        /// The most refreshes from reading the input to showing its frame.
        lag: f64,
        scale: f32,
    }

    /// Runs the pacer against a FIFO swapchain, which shows one queued image at each refresh and
    /// blocks until an image is free. `cost` gives a frame's milliseconds at a scale.
    fn run(hertz: f64, images: usize, cost: impl Fn(f64) -> f64) -> Run {
        let origin = Instant::now();
        let mut pacer = Pacer::new(origin);
        pacer.period = Some(Duration::from_secs_f64(hertz.recip()));
        // The numbers of the refreshes at which the latest frames reach the screen.
        let mut flips = VecDeque::from(vec![0.0_f64; images - 1]);
        let mut now = 0.0;
        let mut result = Run { fps: 0.0, speed: 0.0, lag: 0.0, scale: 1.0 };
        while now < SECONDS {
            let length = pacer.begin_frame(origin + Duration::from_secs_f64(now));
            let done = now + cost(pacer.scale().into()) / 1e3;
            let flip = (done * hertz).ceil().max(flips[images - 2] + 1.0);
            flips.push_back(flip);
            flips.pop_front();
            if now >= SECONDS / 2.0 {
                result.fps += 2.0 / SECONDS;
                result.speed += seconds(&(0..length)) * 2.0 / SECONDS;
                result.lag = result.lag.max(flip - now * hertz);
            }
            // The next image is acquired before the frame ends, as the surface does it.
            let acquired = done.max(flips[0] / hertz);
            now = acquired.max((pacer.end_drawn_frame() - origin).as_secs_f64());
        }
        Run { scale: pacer.scale(), ..result }
    }

    #[test]
    fn a_quick_gpu_gets_every_refresh_at_full_size_and_with_the_least_lag() {
        for hertz in [50.0, 60.0, 144.0, 240.0] {
            for images in [2, 3] {
                let run = run(hertz, images, |_| 2.0);
                assert!((run.fps - hertz).abs() < 0.1, "{hertz} Hz: {run:?}");
                assert!((run.speed - 1.0).abs() < 0.001 && run.scale == 1.0, "{hertz} Hz: {run:?}");
                assert!(run.lag < (images - 1) as f64 + 0.01, "{hertz} Hz: {run:?}");
            }
        }
    }

    #[test]
    fn a_slow_gpu_gives_up_pixels_until_it_keeps_up() {
        for hertz in [50.0, 60.0, 144.0, 240.0] {
            for images in [2, 3] {
                for full_cost in [20.0, 24.0, 28.0, 32.0] {
                    let run = run(hertz, images, |scale| 6.0 + (full_cost - 6.0) * scale * scale);
                    let case = format!("{hertz} Hz, {images} images, {full_cost} ms: {run:?}");
                    assert!(run.fps > 0.93 * hertz.min(60.0), "{case}");
                    assert!((run.speed - 1.0).abs() < 0.001, "{case}");
                }
            }
        }
    }
}
