//! The area that a scene is drawn in, and distances across it.

use glam::{Vec2, vec2};

/// The size of the default field, in units. The origin is bottom left and y is up.
pub const FIELD: Vec2 = vec2(1024.0, 768.0);

/// A rectangle with its origin at the bottom left, whose opposite edges may be joined.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// Width and height, in units.
    pub size: Vec2,
    /// Whether a thing that leaves by one edge comes back by the opposite one.
    pub wraps: bool,
}

impl Field {
    /// The 4:3 field of size [`FIELD`].
    pub const STANDARD: Self = Self::new(FIELD);

    /// A 16:9 field, as high as the standard one.
    pub const WIDE: Self = Self::new(vec2(FIELD.y * 16.0 / 9.0, FIELD.y));

    /// A field that does not wrap.
    pub const fn new(size: Vec2) -> Self {
        Self { size, wraps: false }
    }

    /// The same field with its opposite edges joined.
    pub const fn wrapping(self) -> Self {
        Self { wraps: true, ..self }
    }

    /// The middle of the field.
    pub fn centre(self) -> Vec2 {
        self.size / 2.0
    }

    /// Brings a point back onto a field that wraps. On any other field the point stays as it is.
    pub fn wrap(self, point: Vec2) -> Vec2 {
        if self.wraps { point.rem_euclid(self.size) } else { point }
    }

    /// The shortest way from one point to another, which may cross the edge of a field that wraps.
    #[inline]
    pub fn offset(self, from: Vec2, to: Vec2) -> Vec2 {
        let direct = to - from;
        if !self.wraps {
            return direct;
        }
        // A cast rounds several times as fast as `round`, and games call this for every pair of things.
        let laps = (direct / self.size + Vec2::splat(0.5).copysign(direct)).as_ivec2();
        direct - laps.as_vec2() * self.size
    }

    /// The length of [`offset`](Self::offset).
    #[inline]
    pub fn distance(self, from: Vec2, to: Vec2) -> f32 {
        self.offset(from, to).length()
    }
}

impl Default for Field {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// Maps one field into the middle of another, as large as fits with its aspect kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    pub scale: f32,
    offset: Vec2,
}

impl Fit {
    pub fn new(inner: Vec2, outer: Vec2) -> Self {
        let scale = (outer / inner).min_element();
        Self { scale, offset: (outer - inner * scale) / 2.0 }
    }

    pub fn apply(self, point: Vec2) -> Vec2 {
        point * self.scale + self.offset
    }
}

impl Default for Fit {
    fn default() -> Self {
        Self { scale: 1.0, offset: Vec2::ZERO }
    }
}
