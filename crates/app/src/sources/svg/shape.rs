//! A filled area with straight edges.

use std::ops::RangeInclusive;

use kurbo::{Affine, Line, Point, Rect};
use resvg::usvg::FillRule;

use super::budget::Budget;
use super::flatten::Polyline;

const MAX_BANDS: usize = 64;

pub(super) struct Shape {
    pub edges: Vec<Line>,
    pub bounds: Rect,
    rule: FillRule,
    /// For each horizontal band of the bounds, the edges that reach into it.
    bands: Vec<Vec<u32>>,
}

impl Shape {
    /// The area inside some polylines, each of which is closed if it is not already.
    pub fn new(polylines: &[Polyline], rule: FillRule) -> Self {
        let mut edges = Vec::new();
        for points in polylines {
            let next = points.iter().cycle().skip(1);
            edges.extend(points.iter().zip(next).map(|(&from, &to)| Line::new(from, to)));
        }
        edges.retain(|edge| edge.p0 != edge.p1);
        let bounds = edges.iter().map(bounds_of).reduce(|all, next| all.union(next));
        let bands = vec![Vec::new(); edges.len().isqrt().clamp(1, MAX_BANDS)];
        let mut shape = Self { edges, bounds: bounds.unwrap_or_default(), rule, bands };
        for (index, edge) in (0..).zip(&shape.edges) {
            for band in shape.bands_across(bounds_of(edge)) {
                shape.bands[band].push(index);
            }
        }
        shape
    }

    pub fn rectangle(rect: Rect, to_page: Affine) -> Self {
        let Rect { x0, y0, x1, y1 } = rect;
        let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)];
        Self::new(&[corners.map(|corner| to_page * Point::from(corner)).into()], FillRule::NonZero)
    }

    pub fn contains(&self, point: Point, budget: &Budget) -> bool {
        if !self.bounds.contains(point) {
            return false;
        }
        let band = &self.bands[self.band_at(point.y)];
        budget.spend(band.len());
        let mut winding = 0;
        for &index in band {
            let Line { p0: from, p1: to } = self.edges[index as usize];
            let side = (to - from).cross(point - from);
            if from.y <= point.y && point.y < to.y && side > 0.0 {
                winding += 1;
            } else if to.y <= point.y && point.y < from.y && side < 0.0 {
                winding -= 1;
            }
        }
        match self.rule {
            FillRule::NonZero => winding != 0,
            FillRule::EvenOdd => winding % 2 != 0,
        }
    }

    /// Adds each edge whose box touches an area, once.
    pub fn edges_near(&self, area: Rect, budget: &Budget, found: &mut Vec<Line>) {
        budget.spend(1);
        if !self.bounds.overlaps(area) {
            return;
        }
        for band in self.bands_across(area) {
            budget.spend(self.bands[band].len());
            let edges = self.bands[band].iter().map(|&index| self.edges[index as usize]);
            found.extend(edges.filter(|edge| {
                let bounds = bounds_of(edge);
                // An edge that spans several bands is taken from the first that it shares.
                bounds.overlaps(area) && self.band_at(bounds.y0.max(area.y0)) == band
            }));
        }
    }

    fn band_at(&self, y: f64) -> usize {
        let share = (y - self.bounds.y0) / self.bounds.height();
        ((share * self.bands.len() as f64) as usize).min(self.bands.len() - 1)
    }

    fn bands_across(&self, area: Rect) -> RangeInclusive<usize> {
        self.band_at(area.y0)..=self.band_at(area.y1)
    }
}

pub(super) fn bounds_of(line: &Line) -> Rect {
    Rect::from_points(line.p0, line.p1)
}
