//! A short message at the top of the window.

use std::collections::VecDeque;

use halation_beam::Align;

use super::canvas::Canvas;
use crate::cabinet::style::{BODY, CHOSEN, Rect};

/// The most letters in a line, and the most lines.
const WIDTH: usize = 76;
const LINES: usize = 7;
const MOST_WAITING: usize = 4;
/// How long a notice stays: this long, and longer for each letter.
const BASE_SECONDS: f32 = 1.8;
const LETTERS_A_SECOND: f32 = 25.0;
const FADE_SECONDS: f32 = 0.3;

const TEXT_HEIGHT: f32 = 13.0;
const LINE_STEP: f32 = 23.0;
const PADDING: f32 = 14.0;
/// How far below the top of the window it starts. In play it keeps clear of the score line.
const DROP: f32 = 8.0;
const DROP_IN_PLAY: f32 = 40.0;

#[derive(Debug, Default)]
pub struct Notice {
    lines: Vec<String>,
    /// How many of the lines are the heading, which is the text's first paragraph.
    heading_lines: usize,
    seconds_left: f32,
    waiting: VecDeque<String>,
}

impl Notice {
    /// Shows `text` now, for long enough to read it.
    pub fn show(&mut self, text: &str) {
        let heading = text.lines().next().unwrap_or_default();
        self.heading_lines = textwrap::wrap(heading, WIDTH).len();
        self.lines =
            textwrap::wrap(text, WIDTH).into_iter().take(LINES).map(String::from).collect();
        let letters: usize = self.lines.iter().map(String::len).sum();
        self.seconds_left = BASE_SECONDS + letters as f32 / LETTERS_A_SECOND;
    }

    /// Shows `text` once the notices before it have been read.
    pub fn queue(&mut self, text: String) {
        self.waiting.truncate(MOST_WAITING - 1);
        self.waiting.push_back(text);
    }

    /// Shows `text` until the next notice.
    pub fn hold(&mut self, text: &str) {
        self.show(text);
        self.seconds_left = f32::INFINITY;
    }

    /// Whether a notice is showing that will go by itself.
    pub fn is_timed(&self) -> bool {
        !self.lines.is_empty() && self.seconds_left.is_finite()
    }

    pub fn advance(&mut self, seconds: f32) {
        self.seconds_left -= seconds;
        if self.seconds_left <= 0.0 {
            self.lines.clear();
        }
        if !self.is_timed()
            && let Some(next) = self.waiting.pop_front()
        {
            self.show(&next);
        }
    }

    /// In play it has no panel, so that it hides nothing of the game.
    pub fn draw(&self, canvas: &mut Canvas, is_in_play: bool) {
        let Some(longest) = self.lines.iter().max_by_key(|line| line.len()) else { return };
        let middle = canvas.size.x / 2.0;
        let top = canvas.size.y - if is_in_play { DROP_IN_PLAY } else { DROP };
        let light = (self.seconds_left / FADE_SECONDS).min(1.0);
        let mut y = top - PADDING - TEXT_HEIGHT + LINE_STEP;
        for (n, line) in self.lines.iter().enumerate() {
            y -= LINE_STEP;
            let style = if n < self.heading_lines { CHOSEN } else { BODY };
            let style = style.sized(TEXT_HEIGHT).times(light).aligned(Align::Centre);
            style.write(&mut canvas.scene, line, middle, y);
        }
        if !is_in_play {
            let half = BODY.sized(TEXT_HEIGHT).width(longest) / 2.0 + PADDING;
            canvas.panel(Rect::new(middle - half, y - PADDING, middle + half, top));
        }
    }
}
