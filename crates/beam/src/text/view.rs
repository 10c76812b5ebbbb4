//! The mapping from a writer's own coordinates to the field.

use glam::{DVec2, Vec2};

use super::words::MAX_COORDINATE;
use crate::field::FIELD;

/// The least that a view may be wide or high, in the writer's units.
const MIN_SIDE: f64 = 1e-9;
/// The most that one side of a field that a view has shaped may be longer than the other.
const MAX_ASPECT: f32 = 4.0;

/// The rectangle of the writer's coordinates that covers the field.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    bottom_left: DVec2,
    /// A negative side turns that axis around.
    size: DVec2,
}

impl View {
    pub fn new(bottom_left: DVec2, top_right: DVec2) -> Result<Self, String> {
        let size = top_right - bottom_left;
        if size.abs().min_element() < MIN_SIDE {
            return Err("a view needs a width and a height; give two opposite corners".into());
        }
        Ok(Self { bottom_left, size })
    }

    /// A field of the view's shape, as high as the standard one so that lines are as bright.
    pub fn field(self) -> Vec2 {
        let aspect = (self.size.x / self.size.y).abs() as f32;
        Vec2::new(FIELD.y * aspect.clamp(MAX_ASPECT.recip(), MAX_ASPECT), FIELD.y)
    }

    /// Where a point of the writer's is on a field.
    pub fn place(self, point: DVec2, field: Vec2) -> Vec2 {
        let place = (point - self.bottom_left) / self.size * field.as_dvec2();
        place.map(|at| at.clamp(-MAX_COORDINATE, MAX_COORDINATE)).as_vec2()
    }

    /// A height of the writer's, in a field's units.
    pub fn height(self, height: f64, field: Vec2) -> f32 {
        (height / self.size.y.abs() * f64::from(field.y)).min(MAX_COORDINATE) as f32
    }
}
