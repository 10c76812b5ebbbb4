//! The part of a source to export, cut into frames.

use std::ops::Range;

use crate::sources::{Flicks, flicks, seconds};

/// A length typed as 0.0167 means one frame at 60 fps, so this share of a frame is not another.
const SLIVER: f64 = 0.02;

#[derive(Clone, Copy, Debug)]
pub(super) struct Timeline {
    start: Flicks,
    /// No frame goes on past this.
    limit: Flicks,
    pub fps: f64,
    /// At least one.
    pub frames: u64,
}

impl Timeline {
    /// Enough whole frames to cover a range.
    pub fn covering(range: &Range<Flicks>, fps: f64) -> Self {
        let frames = (seconds(range) * fps - SLIVER).ceil() as u64;
        Self { start: range.start, limit: Flicks::MAX, fps, frames: frames.max(1) }
    }

    /// The same, but the last frame is cut off where the range ends.
    pub fn exactly(range: &Range<Flicks>, fps: f64) -> Self {
        Self { limit: range.end, ..Self::covering(range, fps) }
    }

    /// One frame that ends where the range does, so that it is fully lit whatever the range's length.
    pub fn last_frame(range: &Range<Flicks>, fps: f64) -> Self {
        let start = range.end.saturating_sub(flicks(fps.recip()));
        Self { start, limit: range.end, fps, frames: 1 }
    }

    pub fn start(&self) -> Flicks {
        self.start
    }

    /// The time that a frame shows.
    pub fn span(&self, frame: u64) -> Range<Flicks> {
        let edge = |frame| (self.start + self.length_of(frame)).min(self.limit);
        edge(frame)..edge(frame + 1)
    }

    /// How many frames before the first are needed to cover a `length`, as far back as time 0.
    pub fn frames_before(&self, length: Flicks) -> u64 {
        (seconds(&(0..length.min(self.start))) * self.fps).ceil() as u64
    }

    /// The time at which the frame that comes `frames` before the first one starts.
    pub fn time_before(&self, frames: u64) -> Flicks {
        self.start.saturating_sub(self.length_of(frames))
    }

    fn length_of(&self, frames: u64) -> Flicks {
        flicks(frames as f64 / self.fps)
    }
}
