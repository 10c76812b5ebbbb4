//! Tennis's colours, which both its rules' effects and its drawing use.

use glam::{Vec3, vec3};

use crate::kit::GOLD;

pub const SIDES: [Vec3; 2] = [vec3(0.2, 0.8, 1.0), vec3(1.0, 0.25, 0.5)];

pub fn bell_color(bell: usize, bells: usize) -> Vec3 {
    let along = bell as f32 / (bells - 1) as f32;
    vec3(1.0, 0.25, 0.1)
        .lerp(GOLD, (2.0 * along).min(1.0))
        .lerp(SIDES[0], (2.0 * along - 1.0).max(0.0))
}
