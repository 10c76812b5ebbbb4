//! The garden's bounds.

use glam::{Vec2, vec2};

/// The corners of the air that the firefly can reach.
pub const AIR: [Vec2; 2] = [vec2(24.0, 76.0), vec2(1000.0, 690.0)];
/// The height of the bough.
pub const BOUGH: f32 = 705.0;
