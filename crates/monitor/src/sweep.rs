//! One pass of the spot along a line or a circular arc.

use glam::{Vec2, Vec3};

/// A Gaussian's full width at half its peak, in standard deviations.
pub(crate) const FWHM_PER_SIGMA: f32 = 2.3548;
/// A Gaussian's area is its peak times its standard deviation times this, which is √(2π).
pub(crate) const ROOT_TAU: f32 = 2.506_628_3;

/// One pass of the spot at an even pace. Lengths are in tube units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub from: Vec2,
    pub to: Vec2,
    /// The angle through which the path turns, in radians from x towards y. It is 0 for a line,
    /// and at most [`Sweep::MAX_TURN`] either way.
    pub turn: f32,
    /// Each gun's light, summed over the area.
    pub light: Vec3,
    /// The spot's standard deviation.
    pub sigma: f32,
}

impl Sweep {
    /// A little over a third of a circle. A longer arc's quad would be mostly dark.
    pub const MAX_TURN: f32 = 2.2;

    /// The turn of the circular arc through three points.
    pub fn turn_through(from: Vec2, between: Vec2, to: Vec2) -> f32 {
        let first = between - from;
        let second = to - between;
        2.0 * libm::atan2f(first.perp_dot(second), first.dot(second))
    }

    /// The length of the path.
    pub fn length(&self) -> f32 {
        self.from.distance(self.to) / sinc(self.turn / 2.0)
    }

    /// The light on the middle of the path, as a share of white, if it is much longer than the spot.
    pub fn line_brightness(&self) -> f32 {
        self.light.max_element() / (self.length() * self.sigma * ROOT_TAU)
    }

    /// The point at a share of the way along the path.
    pub fn point(&self, share: f32) -> Vec2 {
        // The chord to that point is the whole chord, shortened and turned back.
        let shortening = share * sinc(share * self.turn / 2.0) / sinc(self.turn / 2.0);
        self.from
            + shortening * direction((share - 1.0) * self.turn / 2.0).rotate(self.to - self.from)
    }

    /// The piece between two shares of the way along the path.
    pub fn part(&self, start: f32, end: f32) -> Self {
        Self {
            from: self.point(start),
            to: self.point(end),
            turn: self.turn * (end - start),
            light: self.light * (end - start),
            ..*self
        }
    }

    /// The same arc, moved sideways by `distance` towards the side that a positive turn bends to.
    pub fn moved_sideways(&self, distance: f32) -> Self {
        let normal = distance * (self.to - self.from).normalize_or_zero().perp();
        Self {
            from: self.from + direction(-self.turn / 2.0).rotate(normal),
            to: self.to + direction(self.turn / 2.0).rotate(normal),
            ..*self
        }
    }

    /// The part of a straight sweep that is within `half` of the centre, with its share of the
    /// light.
    pub fn clipped(&self, half: Vec2) -> Option<Self> {
        if self.from.abs().cmple(half).all() && self.to.abs().cmple(half).all() {
            return Some(*self);
        }
        // This is in 64 bits, because the ends may be very far away.
        let from = self.from.as_dvec2();
        let span = self.to.as_dvec2() - from;
        let half = half.as_dvec2();
        let at_low_edges = (-half - from) / span;
        let at_high_edges = (half - from) / span;
        let enter = at_low_edges.min(at_high_edges).max_element().max(0.0);
        let leave = at_low_edges.max(at_high_edges).min_element().min(1.0);
        let point = |share: f64| (from + span * share).clamp(-half, half).as_vec2();
        let inside = Self {
            from: point(enter),
            to: point(leave),
            light: self.light * (leave - enter) as f32,
            ..*self
        };
        (enter < leave && inside.from.is_finite() && inside.to.is_finite()).then_some(inside)
    }
}

/// sin(x) / x by its series, to 1e-5 within half of [`Sweep::MAX_TURN`].
fn sinc(x: f32) -> f32 {
    let square = x * x;
    1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0 - square * (1.0 / 5040.0)))
}

/// The unit vector at an angle within half of [`Sweep::MAX_TURN`]. It is several times quicker than
/// a sine and cosine.
fn direction(angle: f32) -> Vec2 {
    let half_sine = angle / 2.0 * sinc(angle / 2.0);
    Vec2::new(1.0 - 2.0 * half_sine * half_sine, angle * sinc(angle))
}
