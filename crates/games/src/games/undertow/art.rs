//! Undertow's outlines and colours.

use std::sync::LazyLock;

use glam::{Vec3, vec3};
use halation_beam::{Outline, Sheet};

use super::colony::Kind;

pub static ART: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../../../assets/undertow.txt")));

pub const SHELL: Vec3 = vec3(1.0, 0.42, 0.1);
pub const FOAM: Vec3 = vec3(0.7, 0.95, 1.0);
pub const CORAL: Vec3 = vec3(1.0, 0.22, 0.3);
pub const VENOM: Vec3 = vec3(0.75, 1.0, 0.05);
pub const STEM: Vec3 = vec3(0.35, 0.45, 1.0);

pub fn color(kind: Kind) -> Vec3 {
    match kind {
        Kind::Feeder => vec3(0.1, 0.85, 1.0),
        Kind::Stinger => vec3(0.9, 0.2, 1.0),
        Kind::Bract | Kind::TornBract => vec3(0.1, 1.0, 0.5),
        Kind::Pearl => vec3(1.0, 0.8, 0.35),
    }
}

pub fn outline(kind: Kind) -> &'static Outline {
    &ART[match kind {
        Kind::Feeder => "feeder",
        Kind::Stinger => "stinger",
        Kind::Bract => "bract",
        Kind::TornBract => "torn-bract",
        Kind::Pearl => "pearl",
    }]
}

/// A zooid together with the thread that it hangs by. As one figure, it halves their cost on a tape.
pub fn threaded(kind: Kind) -> &'static Outline {
    static THREADED: LazyLock<[Outline; 5]> = LazyLock::new(|| {
        let with_thread = |kind| ART["thread"].strokes().iter().chain(outline(kind).strokes());
        Kind::ALL.map(|kind| with_thread(kind).copied().collect())
    });
    &THREADED[kind as usize]
}
