//! Where and how an outline is shown.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec2, Vec3, vec2, vec3};

use crate::field::Field;

/// Steps in one unit of each of a pose's values. Tapes store them, so they never change.
const STEPS: [f32; 9] = [16.0, 16.0, 1024.0, 512.0, 512.0, 512.0, 256.0, 256.0, 256.0];

/// Where and how an outline is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Where the outline's origin lies, in field units.
    pub place: Vec2,
    /// The rotation in radians, anticlockwise.
    pub angle: f32,
    /// The scale along the outline's own axes, before it is rotated.
    pub scale: Vec2,
    /// Beam strength. 1 is normal and more overdrives.
    pub intensity: f32,
    /// Linear red, green and blue, from 0 to 1.
    pub color: Vec3,
}

impl Pose {
    /// A white, upright pose at normal size and intensity.
    pub fn at(place: Vec2) -> Self {
        Self { place, angle: 0.0, scale: Vec2::ONE, intensity: 1.0, color: Vec3::ONE }
    }

    /// Lays an outline's unit x axis from one point to another.
    pub fn between(from: Vec2, to: Vec2) -> Self {
        Self::at(from).turned((to - from).to_angle()).stretched(from.distance(to), 1.0)
    }

    /// Adds a rotation in radians, anticlockwise.
    pub fn turned(self, angle: f32) -> Self {
        Self { angle: self.angle + angle, ..self }
    }

    /// Multiplies the scale on both axes.
    pub fn scaled(self, scale: f32) -> Self {
        self.stretched(scale, scale)
    }

    /// Multiplies the scale on each of the outline's own axes.
    pub fn stretched(self, x: f32, y: f32) -> Self {
        Self { scale: self.scale * vec2(x, y), ..self }
    }

    /// Sets the colour and the intensity.
    pub fn lit(self, color: Vec3, intensity: f32) -> Self {
        Self { color, intensity, ..self }
    }

    /// Each value as a whole number of steps too fine to see, in the order of the fields.
    ///
    /// A scene rounds its poses to these steps, so a tape shows exactly what its game did.
    pub fn to_steps(self) -> [i32; 9] {
        let Self { place, angle, scale, intensity, color } = self;
        let values =
            [place.x, place.y, angle, scale.x, scale.y, intensity, color.x, color.y, color.z];
        std::array::from_fn(|n| (values[n] * STEPS[n]).round() as i32)
    }

    /// The inverse of [`to_steps`](Self::to_steps).
    pub fn from_steps(steps: [i32; 9]) -> Self {
        let [x, y, angle, width, height, intensity, r, g, b] =
            std::array::from_fn(|n| steps[n] as f32 / STEPS[n]);
        Self {
            place: vec2(x, y),
            angle,
            scale: vec2(width, height),
            intensity,
            color: vec3(r, g, b),
        }
    }

    /// The pose a `fraction` of the way to another. It turns, and crosses the field, the short way.
    pub(crate) fn glide(self, to: Self, fraction: f32, field: Field) -> Self {
        let turn = (to.angle - self.angle + PI).rem_euclid(TAU) - PI;
        let place = if field.wraps {
            field.wrap(self.place + field.offset(self.place, to.place) * fraction)
        } else {
            self.place.lerp(to.place, fraction)
        };
        Self {
            place,
            angle: self.angle + turn * fraction,
            scale: self.scale.lerp(to.scale, fraction),
            intensity: self.intensity.lerp(to.intensity, fraction),
            color: self.color.lerp(to.color, fraction),
        }
    }
}
