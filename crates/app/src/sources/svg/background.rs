//! Telling a page's background from its art.

use glam::Vec4;
use kurbo::{Point, Rect};

use super::budget::Budget;
use super::shape::Shape;

/// A background reaches to within this share of each side of the page.
const MARGIN: f64 = 0.01;
/// With more fills than this, any new one is taken to lie over one of them.
const MAX_FILLS: usize = 10_000;

/// What is known of the page as its fills are painted.
pub(super) struct Background {
    /// The page without its margins.
    pub inner_page: Rect,
    color: Option<Vec4>,
    /// The bounds of the fills that have been painted over it.
    fills: Vec<Rect>,
}

/// What a fill is to the eye.
pub(super) enum Fill {
    /// It reaches all four corners of the page, so its edges along the page's sides are not art.
    Background,
    /// It lies on the bare background in the same colour, as a plot's axes do.
    Unseen,
    Art,
}

impl Background {
    pub fn new(page: Rect) -> Self {
        let inner_page = page.inflate(-MARGIN * page.width(), -MARGIN * page.height());
        Self { inner_page, color: None, fills: Vec::new() }
    }

    /// Takes the next fill.
    pub fn paint(&mut self, shape: &Shape, color: Vec4, budget: &Budget) -> Fill {
        let Rect { x0, y0, x1, y1 } = self.inner_page;
        let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from);
        if corners.into_iter().all(|corner| shape.contains(corner, budget)) {
            // Only a plain rectangle leaves the whole page in its colour.
            let is_first_plain_one = self.color.is_none() && shape.edges.len() == corners.len();
            if is_first_plain_one {
                self.color = Some(color);
            } else if self.color != Some(color) {
                self.fills.push(shape.bounds);
            }
            return Fill::Background;
        }
        if self.color == Some(color) && !self.has_fill_under(shape.bounds) {
            return Fill::Unseen;
        }
        self.fills.push(shape.bounds);
        Fill::Art
    }

    fn has_fill_under(&self, bounds: Rect) -> bool {
        self.fills.len() > MAX_FILLS || self.fills.iter().any(|fill| fill.overlaps(bounds))
    }
}
