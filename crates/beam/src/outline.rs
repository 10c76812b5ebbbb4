//! Shapes that figures share.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec2;

use crate::stroke::Stroke;

/// A shape about its own origin. Clones share its strokes.
///
/// Only the strokes' ends and the dots' times count: a figure's pose gives the rest.
#[derive(Clone, Debug)]
pub struct Outline {
    strokes: Arc<[Stroke]>,
    radius: f32,
}

impl Outline {
    /// Straight lines from each point to the next.
    pub fn polyline(points: &[Vec2]) -> Self {
        points.windows(2).map(|ends| Stroke::line(ends[0], ends[1])).collect()
    }

    /// Straight lines from each corner to the next, and from the last back to the first.
    pub fn polygon(corners: &[Vec2]) -> Self {
        let next = corners.iter().cycle().skip(1);
        corners.iter().zip(next).map(|(&from, &to)| Stroke::line(from, to)).collect()
    }

    /// A polygon with enough sides to stay within a fifth of a unit of the circle.
    pub fn circle(centre: Vec2, radius: f32) -> Self {
        let sides = (5.0 * radius.sqrt()).ceil().max(8.0) as u32;
        let corner = |n: u32| centre + radius * Vec2::from_angle(TAU * n as f32 / sides as f32);
        Self::polygon(&(0..sides).map(corner).collect::<Vec<_>>())
    }

    /// A curve from the first point to the last, pulled towards the others (a quadratic B-spline).
    pub fn curve(guides: &[Vec2]) -> Self {
        if guides.len() < 3 {
            return Self::polyline(guides);
        }
        let mut points = vec![guides[0]];
        for (n, bend) in guides.windows(3).enumerate() {
            let from = points[points.len() - 1];
            let to = if n + 3 == guides.len() { bend[2] } else { bend[1].midpoint(bend[2]) };
            // Enough steps to stay within a fifth of a unit of the curve.
            let bulge = bend[1].distance(from.midpoint(to));
            let steps = (1.15 * bulge.sqrt()).ceil().max(1.0) as u32;
            points.extend((1..=steps).map(|step| {
                let t = step as f32 / steps as f32;
                from.lerp(bend[1], t).lerp(bend[1].lerp(to, t), t)
            }));
        }
        Self::polyline(&points)
    }

    /// The strokes, in the order that they are drawn.
    pub fn strokes(&self) -> &[Stroke] {
        &self.strokes
    }

    /// The distance from the origin to the furthest point.
    pub fn radius(&self) -> f32 {
        self.radius
    }
}

impl FromIterator<Stroke> for Outline {
    fn from_iter<I: IntoIterator<Item = Stroke>>(strokes: I) -> Self {
        let strokes: Arc<[Stroke]> = strokes.into_iter().collect();
        let ends = strokes.iter().flat_map(|stroke| [stroke.from, stroke.to]);
        let radius = ends.map(Vec2::length).fold(0.0, f32::max);
        Self { strokes, radius }
    }
}

impl PartialEq for Outline {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.strokes, &other.strokes) || self.strokes == other.strokes
    }
}
