//! Rubble's outlines and colours, and the ids of the things that are always there.

use std::sync::LazyLock;

use glam::{Vec3, vec3};
use halation_beam::Sheet;

pub static ART: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../../../assets/rubble.txt")));

pub const HULL: Vec3 = vec3(1.0, 0.78, 0.1);
pub const EXHAUST: Vec3 = vec3(1.0, 0.3, 0.04);
pub const STONE: Vec3 = vec3(0.62, 0.6, 1.0);
pub const MOLTEN: Vec3 = vec3(1.0, 0.42, 0.1);
pub const CRYSTAL: Vec3 = vec3(0.1, 1.0, 0.8);
pub const HOSTILE: Vec3 = vec3(1.0, 0.1, 0.36);
pub const POWER: Vec3 = vec3(0.4, 1.0, 0.15);
pub const ENERGY: Vec3 = vec3(0.25, 0.6, 1.0);

pub const BACKDROP_ID: u32 = 1;
pub const SIGHT_ID: u32 = 2;
pub const TUGS_LEFT_ID: u32 = 3;
pub const GAUGE_ID: u32 = 4;
pub const NOTES_ID: u32 = 5;
pub const GRAZE_ID: u32 = 6;
