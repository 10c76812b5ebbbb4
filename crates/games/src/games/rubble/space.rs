//! The field, and what all that moves in it has in common.

use glam::{Vec2, vec2};
use halation_beam::Field;

use crate::kit::{Chance, nearest_on_segment};

pub const FIELD: Field = Field::WIDE.wrapping();

pub fn random_place(chance: &mut Chance) -> Vec2 {
    vec2(chance.within(0.0..FIELD.size.x), chance.within(0.0..FIELD.size.y))
}

/// A random place that is at least `distance` from a point. `distance` must be under 600.
pub fn place_away_from(point: Vec2, distance: f32, chance: &mut Chance) -> Vec2 {
    loop {
        let place = random_place(chance);
        if FIELD.distance(point, place) >= distance {
            return place;
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    pub place: Vec2,
    /// In units a tick.
    pub velocity: Vec2,
}

impl Body {
    pub fn new(place: Vec2, velocity: Vec2) -> Self {
        Self { place: FIELD.wrap(place), velocity }
    }

    pub fn step(&mut self) {
        self.place = FIELD.wrap(self.place + self.velocity);
    }

    /// The shortest way from here to a point.
    pub fn offset(&self, to: Vec2) -> Vec2 {
        FIELD.offset(self.place, to)
    }

    pub fn distance(&self, to: Vec2) -> f32 {
        FIELD.distance(self.place, to)
    }

    /// Whether it came within `radius` of a point during its last step.
    pub fn passed_within(&self, point: Vec2, radius: f32) -> bool {
        let offset = self.offset(point);
        offset.distance(nearest_on_segment(offset, Vec2::ZERO, -self.velocity)) < radius
    }

    /// Which way to send something at `speed` from here, to meet a target that keeps its course.
    pub fn lead(&self, target: Body, speed: f32) -> Vec2 {
        let offset = self.offset(target.place);
        let guess = offset + target.velocity * (offset.length() / speed);
        offset + target.velocity * (guess.length() / speed)
    }
}
