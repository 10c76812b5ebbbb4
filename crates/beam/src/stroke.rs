//! Strokes and display lists: all that the monitor knows.

use glam::{Vec2, Vec3};

use crate::field::{FIELD, Fit};

/// The default time between refreshes, in seconds.
pub const PERIOD: f32 = 1.0 / 60.0;

/// The beam moving from one point to another. Its light is intensity × time, spread evenly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// Where the beam starts, in field units.
    pub from: Vec2,
    /// Where it ends. A dot ends where it starts.
    pub to: Vec2,
    /// Beam strength. 1 is normal and more overdrives.
    pub intensity: f32,
    /// Linear red, green and blue, 0 to 1. A one-colour tube uses the largest.
    pub color: Vec3,
    /// How long the stroke takes, in microseconds.
    pub micros: f32,
}

impl Stroke {
    /// How long a dot rests by default, in microseconds.
    pub const DWELL: f32 = 85.0;

    /// A white line at the default speed of one unit a microsecond.
    pub fn line(from: Vec2, to: Vec2) -> Self {
        Self { from, to, intensity: 1.0, color: Vec3::ONE, micros: from.distance(to) }
    }

    /// A white dot with the default dwell.
    pub fn dot(at: Vec2) -> Self {
        Self { micros: Self::DWELL, ..Self::line(at, at) }
    }

    /// Cuts it down to its part between two corners, and returns whether it has such a part.
    pub fn clip(&mut self, min: Vec2, max: Vec2) -> bool {
        let travel = self.to - self.from;
        let mut inside = 0.0_f32..1.0_f32;
        for axis in 0..2 {
            let start = self.from[axis];
            if travel[axis] != 0.0 {
                let at_min = (min[axis] - start) / travel[axis];
                let at_max = (max[axis] - start) / travel[axis];
                inside.start = inside.start.max(at_min.min(at_max));
                inside.end = inside.end.min(at_min.max(at_max));
            } else if !(min[axis]..=max[axis]).contains(&start) {
                return false;
            }
        }
        if inside != (0.0..1.0) {
            *self = self.part(inside.start, inside.end);
        }
        !inside.is_empty()
    }

    /// The piece between two fractions of the way along.
    pub fn part(&self, start: f32, end: f32) -> Self {
        Self {
            from: self.from.lerp(self.to, start),
            to: self.from.lerp(self.to, end),
            micros: self.micros * (end - start),
            ..*self
        }
    }
}

/// The strokes of one refresh.
#[derive(Clone, Debug, PartialEq)]
pub struct DisplayList {
    /// The size of the drawing area, in units.
    pub field: Vec2,
    /// Seconds between refreshes. A stroke's power is its light divided by this.
    pub period: f32,
    /// The strokes, in the order that they are drawn.
    pub strokes: Vec<Stroke>,
}

impl Default for DisplayList {
    fn default() -> Self {
        Self { field: FIELD, period: PERIOD, strokes: Vec::new() }
    }
}

impl DisplayList {
    /// Empties the list for a new refresh, keeping its memory.
    pub fn reset(&mut self, field: Vec2, period: f32) {
        self.field = field;
        self.period = period;
        self.strokes.clear();
    }

    /// Takes points from another field to this list's, centred and with their aspect kept.
    pub fn fit(&self, field: Vec2) -> impl Fn(Vec2) -> Vec2 + use<> {
        let fit = Fit::new(field, self.field);
        move |point| fit.apply(point)
    }

    /// Adds another list at `share` of its power, centred and fitted to this one's field.
    pub fn mix(&mut self, other: &DisplayList, share: f32) {
        let fit = self.fit(other.field);
        let time = share * self.period / other.period;
        self.strokes.extend(other.strokes.iter().map(|stroke| Stroke {
            from: fit(stroke.from),
            to: fit(stroke.to),
            micros: stroke.micros * time,
            ..*stroke
        }));
    }
}
