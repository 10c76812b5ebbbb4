//! The planet, and three layers of stars that slide past at different speeds.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, vec2, vec3};
use halation_beam::{Outline, Pose, Scene, Stroke};

use super::art::BACKDROP_ID;
use super::space::{FIELD, random_place};
use crate::kit::{Chance, SKY};

struct StarLayer {
    stars: u32,
    /// How fast it slides, as a share of the view's own speed.
    parallax: f32,
    intensity: f32,
}

const LAYERS: [StarLayer; 3] = [
    StarLayer { stars: 34, parallax: 0.025, intensity: 0.2 },
    StarLayer { stars: 18, parallax: 0.06, intensity: 0.38 },
    StarLayer { stars: 9, parallax: 0.12, intensity: 0.7 },
];

/// How the view moves while the tug is at rest, as the ring goes round the planet.
const ORBIT: Vec2 = vec2(1.6, 0.35);
const PLANET_PLACE: Vec2 = vec2(1010.0, 250.0);
const PLANET_RADIUS: f32 = 118.0;
/// How far its rings are tipped towards the viewer, as the ratio of their ellipse's axes.
const TILT: f32 = 0.2;

static STARS: LazyLock<[Outline; 3]> = LazyLock::new(|| {
    let mut chance = Chance::for_looks(7);
    LAYERS.map(|layer| {
        let star = |_| Stroke {
            micros: chance.within(0.8..2.6),
            ..Stroke::dot(random_place(&mut chance) - FIELD.centre())
        };
        (0..layer.stars).map(star).collect()
    })
});

/// An arc of an ellipse about a point on the y axis, in straight pieces.
fn arc(height: f32, axes: Vec2, from: f32, to: f32) -> impl Iterator<Item = Stroke> {
    let pieces = ((to - from) * axes.x.sqrt() * 0.8).ceil() as u32;
    let point = move |n: u32| {
        let angle = from + (to - from) * n as f32 / pieces as f32;
        vec2(0.0, height) + axes * Vec2::from_angle(angle)
    };
    (0..pieces).map(move |n| Stroke::line(point(n), point(n + 1)))
}

static GLOBE: LazyLock<Outline> = LazyLock::new(|| {
    let band = |latitude: f32| {
        let edge = PLANET_RADIUS * Vec2::from_angle(latitude);
        // Each band of cloud ends at the edge of the night side.
        arc(edge.y, edge.x * vec2(1.0, TILT), PI, 1.56 * PI)
    };
    let limb = arc(0.0, Vec2::splat(PLANET_RADIUS), 0.0, TAU);
    limb.chain([-0.62, 0.22, 0.5, 0.86].into_iter().flat_map(band)).collect()
});

static RINGS: LazyLock<Outline> = LazyLock::new(|| {
    let ring = |radius: f32| {
        // The far side is hidden from where it meets the limb.
        let x = PLANET_RADIUS * PLANET_RADIUS / (radius * radius) - TILT * TILT;
        let hidden = libm::asinf((x / (1.0 - TILT * TILT)).sqrt());
        arc(0.0, radius * vec2(1.0, TILT), PI / 2.0 + hidden, 2.5 * PI - hidden)
    };
    [190.0, 236.0, 252.0].into_iter().flat_map(ring).collect()
});

#[derive(Clone, Debug, Default)]
pub struct Backdrop {
    /// Where each layer of stars has slid to.
    offsets: [Vec2; 3],
}

impl Backdrop {
    pub fn tick(&mut self, tug_velocity: Vec2) {
        for (offset, layer) in self.offsets.iter_mut().zip(LAYERS) {
            *offset = FIELD.wrap(*offset - layer.parallax * (ORBIT + tug_velocity));
        }
    }

    pub fn draw(&self, scene: &mut Scene) {
        let planet = Pose::at(PLANET_PLACE).turned(0.3);
        scene.thing(BACKDROP_ID);
        scene.draw(&GLOBE, planet.lit(vec3(0.15, 0.35, 1.0), 0.035));
        scene.draw(&RINGS, planet.lit(vec3(0.7, 0.3, 1.0), 0.018));
        for ((stars, layer), offset) in STARS.iter().zip(LAYERS).zip(self.offsets) {
            scene.draw(stars, Pose::at(offset).lit(SKY, layer.intensity));
        }
    }
}
