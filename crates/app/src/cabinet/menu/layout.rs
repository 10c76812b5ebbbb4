//! Where a page's rows are, for drawing them and for pointing at them.

use std::ops::Range;

use glam::Vec2;

use super::row::Page;
use crate::cabinet::style::{FOOTER_Y, LEFT, RIGHT, Rect};

/// The left edge of the labels, which leaves room for the cursor.
pub const LABEL_X: f32 = LEFT + 28.0;
/// The words in the footer that go back when they are clicked.
pub const BACK_BUTTON: Rect =
    Rect::new(LEFT - 20.0, FOOTER_Y - 20.0, LEFT + 130.0, FOOTER_Y + 26.0);

const LIST: Rect = Rect::new(LEFT, 118.0, RIGHT, 634.0);
/// The rows of the picker and the pause page have something else on their right.
const UNDER_PICKER: Rect = Rect::new(LEFT, 84.0, 440.0, 322.0);
const BESIDE_PICTURE: Rect = Rect::new(LEFT, 118.0, 500.0, 620.0);
/// The least and the most distance between rows.
const TIGHTEST_STEP: f32 = 30.0;
const LOOSEST_STEP: f32 = 52.0;
const BADGE_STEP: f32 = 88.0;

pub struct Layout {
    area: Rect,
    pub step: f32,
    /// The rows that are on screen.
    pub visible: Range<usize>,
}

impl Layout {
    /// Lays out `count` rows. If they do not all fit, they are shown from `first`.
    pub fn new(page: &Page, count: usize, first: usize) -> Self {
        let (area, loosest) = match page {
            Page::Games => (UNDER_PICKER, LOOSEST_STEP),
            Page::Pause { .. } => (BESIDE_PICTURE, LOOSEST_STEP),
            Page::Badges => (LIST, BADGE_STEP),
            Page::Scores { .. } | Page::Replays => (LIST, TIGHTEST_STEP + 4.0),
            _ => (LIST, LOOSEST_STEP),
        };
        let step = (area.size().y / count as f32).floor().clamp(TIGHTEST_STEP, loosest);
        let shown = ((area.size().y / step) as usize).min(count);
        let first = first.min(count - shown);
        Self { area, step, visible: first..first + shown }
    }

    /// The height of the middle of a visible row.
    pub fn middle(&self, row: usize) -> f32 {
        self.area.max.y - self.step * ((row - self.visible.start) as f32 + 0.5)
    }

    /// The height of capitals, which is larger on a page of few rows.
    pub fn text_height(&self) -> f32 {
        if self.step >= LOOSEST_STEP { 20.0 } else { 16.0 }
    }

    pub fn row_at(&self, point: Vec2) -> Option<usize> {
        let row = self.visible.start + ((self.area.max.y - point.y) / self.step) as usize;
        (self.area.contains(point) && self.visible.contains(&row)).then_some(row)
    }
}
