//! Outlines and colours that every game may use.

use std::sync::LazyLock;

use glam::{Vec3, vec3};
use halation_beam::Sheet;

/// Simple outlines: `line` (one unit along x), `dot`, `ring` (of radius 20), `burst` (debris within
/// a radius of 10) and `stars` (a sky for the standard field).
pub static SHAPES: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../../assets/shapes.txt")));

/// The colour of scores and titles.
pub const GOLD: Vec3 = vec3(1.0, 0.68, 0.12);
/// The colour of hints and stars.
pub const SKY: Vec3 = vec3(0.4, 0.62, 1.0);
