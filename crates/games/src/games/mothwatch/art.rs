//! Mothwatch's colours, which both its rules' effects and its drawing use.

use glam::{Vec3, vec3};

use super::creature::Kind;

pub fn color(kind: Kind) -> Vec3 {
    match kind {
        Kind::Moth => vec3(0.72, 0.5, 1.0),
        Kind::Midge => vec3(0.3, 0.85, 1.0),
        Kind::Beetle => vec3(0.05, 1.0, 0.8),
        Kind::Spider => vec3(1.0, 0.12, 0.7),
        Kind::Bat => vec3(1.0, 0.1, 0.14),
    }
}
