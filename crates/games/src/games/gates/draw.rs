//! The mountain pass as figures.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2, vec3};
use libm::sinf;

use super::art::SILK;
use super::rules::{CEILING, FLOOR, Gate, Gates, KITE_X};
use crate::kit::{self, GOLD, Ids, SHAPES, SKY};
use halation_beam::{FIELD, Pose, Scene, Sheet};

static ART: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../../../assets/gates.txt")));

const BOUNDS: u32 = 1;
const KITE: u32 = 2;
/// Two copies of a layer of scenery show at once, and the one that comes next needs a new id.
const IDS_A_LAYER: u32 = 3;
const FIRST_LAYER: u32 = 3;
const FIRST_GATE: u32 = Ids::FIRST;

const BAMBOO: Vec3 = vec3(0.35, 1.0, 0.3);
const FLAGS: [Vec3; 4] = [SKY, GOLD, vec3(1.0, 0.25, 0.6), vec3(0.1, 1.0, 0.8)];

/// A layer of scenery, which repeats every field's width.
struct Scenery {
    outline: &'static str,
    /// Its speed as a share of the gates'.
    parallax: f32,
    color: Vec3,
    intensity: f32,
}

const SCENERY: [Scenery; 3] = [
    Scenery { outline: "clouds", parallax: 0.08, color: vec3(0.7, 0.75, 1.0), intensity: 0.09 },
    Scenery { outline: "peaks", parallax: 0.16, color: vec3(0.5, 0.4, 1.0), intensity: 0.13 },
    Scenery { outline: "pines", parallax: 0.45, color: vec3(0.05, 0.8, 0.7), intensity: 0.12 },
];

pub fn pass(game: &Gates, scene: &mut Scene) {
    scene.thing(BOUNDS).draw(&ART["sun"], Pose::at(vec2(800.0, 540.0)).lit(SILK, 0.16));
    for y in [FLOOR, CEILING] {
        scene.draw(&SHAPES["line"], Pose::between(vec2(0.0, y), vec2(FIELD.x, y)).lit(SKY, 0.4));
    }
    for (n, Scenery { outline, parallax, color, intensity }) in (0..).zip(SCENERY) {
        let passed = game.travelled * parallax / FIELD.x;
        for copy in passed as u32..passed as u32 + 2 {
            let pose = Pose::at(vec2((copy as f32 - passed) * FIELD.x, 0.0)).lit(color, intensity);
            scene
                .thing(FIRST_LAYER + IDS_A_LAYER * n + copy % IDS_A_LAYER)
                .draw(&ART[outline], pose);
        }
    }
    for ahead in &game.gates {
        gate(scene.thing(FIRST_GATE + ahead.number), game, ahead);
    }
    kite(scene.thing(KITE), game);
    game.effects.draw(scene);
    match game.streak {
        0 | 1 => kit::score_line(scene, game.score, ""),
        streak => kit::score_line(scene, game.score, format_args!("{streak} CLEAN")),
    }
    if !game.flying {
        kit::banner(scene, "Ready", "Tug the string to set off", 1.0);
    }
}

fn gate(scene: &mut Scene, game: &Gates, gate: &Gate) {
    let light = if gate.number < game.score { 0.3 } else { 0.8 };
    let middle = game.middle(gate);
    let color = FLAGS[gate.number as usize % FLAGS.len()];
    for (side, root) in [(-1.0, FLOOR), (1.0, CEILING)] {
        let tip = vec2(gate.x, middle + side * game.opening);
        let flutter = 0.85 + 0.15 * sinf(game.ticks as f32 * 0.17 + tip.y * 0.01);
        scene
            .draw(&ART["pole"], Pose::between(tip, tip.with_y(root)).lit(BAMBOO, light))
            .draw(&ART["pennant"], Pose::at(tip).stretched(flutter, side).lit(color, 0.6 * light))
            .draw(&SHAPES["dot"], Pose::at(tip).lit(color, 0.6 * light));
    }
    scene.draw(&SHAPES["dot"], Pose::at(vec2(gate.x, middle)).lit(GOLD, 0.04 * light));
}

fn kite(scene: &mut Scene, game: &Gates) {
    let place = vec2(KITE_X, game.height);
    let light = if game.over { 0.3 } else { 1.4 };
    let tilt = if game.over { game.height * 0.04 } else { (0.12 * game.rise).clamp(-0.8, 0.8) };
    scene.draw(&ART["kite"], Pose::at(place).turned(tilt).lit(SILK, light));
    // The tail follows the path that the kite took, with a ripple running down it.
    let mut knot = place - 15.0 * Vec2::from_angle(tilt);
    for (n, &height) in game.wake.iter().enumerate().skip(7).step_by(4) {
        let back = n as f32;
        let ripple = 0.16 * back * sinf(game.ticks as f32 * 0.2 - back * 0.33);
        let next = vec2(KITE_X - 9.0 - 2.3 * back, height + ripple);
        let along = Pose::between(knot, next);
        let fading = light * (0.6 - back / 80.0);
        scene.draw(&SHAPES["line"], along.lit(GOLD, fading));
        if n % 8 == 3 {
            scene.draw(&ART["bow"], Pose::at(next).turned(along.angle).lit(SILK, 1.5 * fading));
        }
        knot = next;
    }
}
