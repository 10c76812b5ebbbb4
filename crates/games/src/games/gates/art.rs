//! Gates's colours, which both its rules' effects and its drawing use.

use glam::{Vec3, vec3};

pub const SILK: Vec3 = vec3(1.0, 0.2, 0.12);
