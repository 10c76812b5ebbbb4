//! A short message at the foot of the picture.

use super::{BRIGHT, LETTERING, lettering};
use crate::beam::{Align, Scene};

/// Characters a line, and the most lines.
const WIDTH: usize = 72;
const LINES: usize = 5;
const FADE_SECONDS: f32 = 0.4;

#[derive(Debug, Default)]
pub struct Notice {
    lines: Vec<String>,
    seconds: f32,
}

impl Notice {
    /// Shows `text` for long enough to read it.
    pub fn tell(&mut self, text: &str) {
        self.lines =
            textwrap::wrap(text, WIDTH).into_iter().take(LINES).map(String::from).collect();
        self.seconds = 1.8 + text.len() as f32 / 25.0;
    }

    /// Shows `text` until the next notice.
    pub fn warn(&mut self, text: &str) {
        self.tell(text);
        self.seconds = f32::INFINITY;
    }

    /// Whether a notice is showing that will go by itself.
    pub fn is_fading(&self) -> bool {
        self.seconds > 0.0 && self.seconds.is_finite()
    }

    pub fn draw(&mut self, scene: &mut Scene, elapsed: f32) {
        self.seconds -= elapsed;
        if self.seconds <= 0.0 {
            return;
        }
        let height = if self.lines.iter().all(|line| line.len() < 24) { 22.0 } else { 13.0 };
        let light = (self.seconds / FADE_SECONDS).min(1.0);
        scene.thing(LETTERING + 4);
        for (n, line) in self.lines.iter().rev().enumerate() {
            scene.write(
                line,
                Align::Centre,
                lettering(512.0, 74.0 + 22.0 * n as f32, height).lit(BRIGHT, light),
            );
        }
    }
}
