//! Simple polygons, which may be concave, and how to cut one in two.

use glam::Vec2;

use crate::kit::{least, nearest_on_segment};

/// Corners in anticlockwise order.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon(pub Vec<Vec2>);

/// Where a line meets a polygon's boundary.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub point: Vec2,
    /// The edge from this corner to the next.
    edge: usize,
    /// How far along the line it is, in lengths of the line's direction.
    pub along: f32,
}

/// A stretch of a line that is inside a polygon.
#[derive(Clone, Copy, Debug)]
pub struct Chord {
    pub entry: Crossing,
    pub exit: Crossing,
}

impl Chord {
    pub fn distance(&self, point: Vec2) -> f32 {
        point.distance(nearest_on_segment(point, self.entry.point, self.exit.point))
    }
}

impl Polygon {
    pub fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let next = self.0.iter().skip(1).chain(&self.0[..1]);
        self.0.iter().zip(next).map(|(&from, &to)| [from, to])
    }

    pub fn area(&self) -> f32 {
        self.edges().map(|[a, b]| a.perp_dot(b)).sum::<f32>() / 2.0
    }

    pub fn centroid(&self) -> Vec2 {
        self.edges().map(|[a, b]| (a + b) * a.perp_dot(b)).sum::<Vec2>() / (6.0 * self.area())
    }

    /// The moment of inertia about the origin, at a density of 1.
    pub fn inertia(&self) -> f32 {
        let triangle = |[a, b]: [Vec2; 2]| a.perp_dot(b) * (a.dot(a) + a.dot(b) + b.dot(b));
        self.edges().map(triangle).sum::<f32>() / 12.0
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.crossings(point, Vec2::X).filter(|crossing| crossing.along > 0.0).count() % 2 == 1
    }

    /// The point of the boundary that is nearest to a point.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        let candidates = self.edges().map(|[from, to]| nearest_on_segment(point, from, to));
        least(candidates, |near| near.distance_squared(point)).unwrap_or(point)
    }

    /// The distance from a point to the boundary, which is negative inside.
    pub fn clearance(&self, point: Vec2) -> f32 {
        let distance = point.distance(self.nearest(point));
        if self.contains(point) { -distance } else { distance }
    }

    /// Every place where an endless line meets the boundary. There is always an even number.
    fn crossings(&self, origin: Vec2, direction: Vec2) -> impl Iterator<Item = Crossing> {
        self.edges().enumerate().filter_map(move |(edge, [from, to])| {
            let from_side = direction.perp_dot(from - origin);
            let to_side = direction.perp_dot(to - origin);
            ((from_side > 0.0) != (to_side > 0.0)).then(|| {
                let point = from.lerp(to, from_side / (from_side - to_side));
                let along = (point - origin).dot(direction) / direction.length_squared();
                Crossing { point, edge, along }
            })
        })
    }

    /// The first chord along a ray. If the ray starts inside, the chord starts behind it.
    pub fn chord(&self, origin: Vec2, direction: Vec2) -> Option<Chord> {
        // The corners run anticlockwise, so the line leaves by edges that cross it from right to left.
        let is_exit =
            |crossing: &Crossing| direction.perp_dot(self.0[crossing.edge] - origin) <= 0.0;
        let by_distance = |a: &Crossing, b: &Crossing| a.along.total_cmp(&b.along);
        let crossings = || self.crossings(origin, direction);
        let exit = crossings().filter(|it| is_exit(it) && it.along >= 0.0).min_by(by_distance)?;
        let entries = crossings().filter(|it| !is_exit(it) && it.along <= exit.along);
        Some(Chord { entry: entries.max_by(by_distance)?, exit })
    }

    /// Whether a crack from a chord's entry to its exit, by way of `bends`, stays inside.
    pub fn holds_crack(&self, chord: &Chord, bends: &[Vec2]) -> bool {
        // The crack's own ends are on the boundary, so a sliver at each end is not checked.
        const END: f32 = 1e-3;
        let starts = [chord.entry.point].into_iter().chain(bends.iter().copied());
        let ends = bends.iter().copied().chain([chord.exit.point]);
        let is_clear = |(from, to): (Vec2, Vec2)| {
            self.crossings(from, to - from).all(|it| !(END..1.0 - END).contains(&it.along))
        };
        bends.iter().all(|&bend| self.contains(bend)) && starts.zip(ends).all(is_clear)
    }

    /// The pieces to the right and the left of a crack along a chord, by way of `bends`.
    ///
    /// The crack's points are the first corners of each piece.
    pub fn split(&self, chord: &Chord, bends: &[Vec2]) -> [Self; 2] {
        let mut crack = vec![chord.entry.point];
        crack.extend(bends);
        crack.push(chord.exit.point);
        let count = self.0.len();
        let corners = |from: Crossing, to: Crossing| {
            let steps = 1..=(to.edge + count - from.edge) % count;
            steps.map(move |step| self.0[(from.edge + step) % count])
        };
        let right = crack.iter().rev().copied().chain(corners(chord.entry, chord.exit));
        let left = crack.iter().copied().chain(corners(chord.exit, chord.entry));
        [Self(right.collect()), Self(left.collect())]
    }
}
