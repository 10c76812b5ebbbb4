//! Paths as straight pieces on the page.

use anyhow::{Result, ensure};
use kurbo::{Affine, PathEl, Point, Rect};
use resvg::tiny_skia::{self, PathSegment, Transform};

use super::budget::Budget;

/// The most steps that flattening and clipping may take: a few seconds' work.
const MAX_STEPS: usize = 500_000_000;
const TOO_COMPLEX: &str =
    "its paths, clips and masks take over 500 million steps to trace; simplify them";
/// A point is stored, so it counts for many steps. This allows ten million of them.
const STEPS_PER_POINT: usize = 50;
/// How many tolerances a path may span. Even one curve of that size takes 100,000 pieces.
const MAX_SPAN: f64 = 1e10;

/// The points of one subpath. A closed one ends with its first point.
pub(super) type Polyline = Vec<Point>;

pub(super) struct Flattener {
    /// How far a straight piece may stray from its curve, in page units.
    pub tolerance: f64,
    pub budget: Budget,
}

impl Flattener {
    pub fn new(tolerance: f64) -> Self {
        Self { tolerance, budget: Budget::new(MAX_STEPS, TOO_COMPLEX) }
    }

    pub fn flatten(&self, path: &tiny_skia::Path, to_page: Affine) -> Result<Vec<Polyline>> {
        let bounds = bounds_on_page(path, to_page);
        let has_curves = || {
            path.segments().any(|segment| {
                matches!(segment, PathSegment::QuadTo(..) | PathSegment::CubicTo(..))
            })
        };
        ensure!(
            bounds.size().max_side() < MAX_SPAN * self.tolerance
                || bounds.is_finite() && !has_curves(),
            "a curve reaches a million times further than the drawing; trim it"
        );
        let elements = path.segments().map(|segment| to_page * element(segment));
        let mut polylines: Vec<Polyline> = Vec::new();
        kurbo::flatten(elements.take_while(|_| self.budget.spend(0)), self.tolerance, |piece| {
            self.budget.spend(STEPS_PER_POINT);
            match (piece, polylines.last_mut()) {
                (PathEl::MoveTo(start), _) => polylines.push(vec![start]),
                (PathEl::LineTo(to), Some(polyline)) => polyline.push(to),
                (PathEl::ClosePath, Some(polyline)) => polyline.push(polyline[0]),
                _ => {}
            }
        });
        self.budget.check()?;
        polylines.retain(|polyline| polyline.len() > 1);
        Ok(polylines)
    }
}

/// A box around a path and its control points.
pub(super) fn bounds_on_page(path: &tiny_skia::Path, to_page: Affine) -> Rect {
    to_page.transform_rect_bbox(rect(path.bounds()))
}

pub(super) fn rect(rect: tiny_skia::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}

pub(super) fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

fn element(segment: PathSegment) -> PathEl {
    let point = |point: tiny_skia::Point| Point::new(point.x.into(), point.y.into());
    match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(guide, to) => PathEl::QuadTo(point(guide), point(to)),
        PathSegment::CubicTo(first, second, to) => {
            PathEl::CurveTo(point(first), point(second), point(to))
        }
        PathSegment::Close => PathEl::ClosePath,
    }
}
