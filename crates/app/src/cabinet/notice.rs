//! A short message at the foot of the picture.

use std::collections::VecDeque;

use glam::vec2;

use super::{BRIGHT, lettering, panels};
use halation_beam::{Align, DisplayList, Scene};

/// Characters a line, and the most lines.
const WIDTH: usize = 72;
const LINES: usize = 7;
const FADE_SECONDS: f32 = 0.4;

#[derive(Debug, Default)]
pub struct Notice {
    lines: Vec<String>,
    seconds: f32,
    waiting: VecDeque<String>,
}

impl Notice {
    /// Shows `text` for long enough to read it.
    pub fn tell(&mut self, text: &str) {
        self.lines =
            textwrap::wrap(text, WIDTH).into_iter().take(LINES).map(String::from).collect();
        self.seconds = 1.8 + text.len().min(WIDTH * LINES) as f32 / 25.0;
    }

    /// Shows `text` once the notices before it have been read.
    pub fn queue(&mut self, text: String) {
        self.waiting.truncate(3);
        self.waiting.push_back(text);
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

    /// Draws the notice, and dims what it covers of `picture`.
    pub fn draw(&mut self, scene: &mut Scene, picture: &mut DisplayList, elapsed: f32) {
        self.seconds -= elapsed;
        if !self.is_fading()
            && let Some(next) = self.waiting.pop_front()
        {
            self.tell(&next);
        }
        if self.seconds <= 0.0 {
            return;
        }
        let longest = self.lines.iter().map(String::len).max().unwrap_or(0);
        let (height, light) =
            (if longest < 28 { 20.0 } else { 13.0 }, (self.seconds / FADE_SECONDS).min(1.0));
        let (half, top) = (0.45 * height * longest as f32, 86.0 + 22.0 * self.lines.len() as f32);
        panels::shade(picture, [vec2(512.0 - half, 80.0), vec2(512.0 + half, top)], light);
        for (n, line) in self.lines.iter().rev().enumerate() {
            scene.write(
                line,
                Align::Centre,
                lettering(512.0, 86.0 + 22.0 * n as f32, height).lit(BRIGHT, light),
            );
        }
    }
}
