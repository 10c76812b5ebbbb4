//! The stretch of a source to export, cut into frames.

use std::ops::Range;

use crate::sources::{Flicks, SECOND, flicks};

#[derive(Clone, Copy, Debug)]
pub struct Timeline {
    from: Flicks,
    length: Flicks,
    fps: f64,
    /// Frames left out at the start.
    dropped: u64,
}

impl Timeline {
    pub fn new(from: Flicks, length: Flicks, fps: f64) -> Self {
        Self { from, length, fps, dropped: 0 }
    }

    pub fn fps(&self) -> f64 {
        self.fps
    }

    pub(super) fn set_fps(&mut self, fps: f64) {
        self.fps = fps;
    }

    /// Enough frames to cover the length, and at least one.
    pub fn frames(&self) -> u64 {
        // A length typed as 0.0167 means one frame at 60 fps, not a sliver of a second one.
        let frames = (self.length as f64 / SECOND as f64 * self.fps - 0.02).ceil();
        (frames as u64).max(1) - self.dropped
    }

    pub(super) fn keep_last(&mut self) {
        self.dropped += self.frames() - 1;
    }

    pub fn span(&self, frame: u64) -> Range<Flicks> {
        self.start(frame as i64)..self.start(frame as i64 + 1)
    }

    /// The time before the first frame: what lies further back than `memory`, then the rest in frames.
    pub(super) fn lead_in(
        self,
        memory: Flicks,
    ) -> (Range<Flicks>, impl Iterator<Item = Range<Flicks>>) {
        let frames = (memory.min(self.start(0)) as f64 / SECOND as f64 * self.fps).ceil() as i64;
        (
            0..self.start(-frames),
            (-frames..0).map(move |frame| self.start(frame)..self.start(frame + 1)),
        )
    }

    fn start(&self, frame: i64) -> Flicks {
        match (frame + self.dropped as i64) as f64 / self.fps {
            before @ ..0.0 => self.from.saturating_sub(flicks(-before)),
            after => self.from + flicks(after),
        }
    }
}
