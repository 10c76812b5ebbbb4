//! How the latest frames went.

use std::time::Duration;

use glam::UVec2;

/// The frames that each reading covers.
const FRAMES: usize = 120;

#[derive(Default)]
pub struct Statistics {
    times: Vec<Duration>,
    text: String,
}

impl Statistics {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Takes a frame's time since the one before, its number of strokes and its size in pixels.
    pub fn note(&mut self, elapsed: Duration, strokes: usize, size: UVec2) {
        self.times.push(elapsed);
        let count = self.times.len();
        if count < FRAMES && !self.text.is_empty() {
            return;
        }
        self.times.sort_unstable();
        let fps = count as f32 / self.times.iter().sum::<Duration>().as_secs_f32();
        let [median, worst] = [count / 2, count - 1].map(|n| self.times[n].as_secs_f32() * 1e3);
        let UVec2 { x, y } = size;
        self.text =
            format!("{fps:.0} fps  {median:.1} ms  worst {worst:.1}  {strokes} strokes  {x}x{y}");
        self.times.clear();
    }
}
