//! The garden as figures.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2, vec3};
use libm::sinf;

use super::Mothwatch;
use super::creature::{CALLING, Creature, Doing, Kind};
use super::firefly::{MOTE_LIFE, Spark};
use super::lantern::{BOUGH, Lantern};
use super::night::{DAWN, DUSK, Night};
use crate::game::Game;
use crate::kit::{self, GOLD, SHAPES, SKY, fade};
use halation_beam::{Pose, Scene, Sheet};

static ART: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../../../assets/mothwatch.txt")));

/// The ids of things that are always there. Lanterns take a new one each night.
const SCENERY: u32 = 1;
const FIREFLY: u32 = 2;
const BY_NIGHT: [u32; 2] = [3, 4];
pub const FIRST_FREE_ID: u32 = 5;

/// Field units in one unit of a creature's outline.
const LIFE_SIZE: f32 = 1.3;

const LIME: Vec3 = vec3(0.6, 1.0, 0.08);
const PAPER: Vec3 = vec3(1.0, 0.3, 0.05);
const LEAF: Vec3 = vec3(0.04, 1.0, 0.42);

const PLANTS: [(&str, f32, f32, f32); 11] = [
    ("reed", 52.0, 50.0, 1.0),
    ("reed", 84.0, 53.0, -0.75),
    ("grass", 150.0, 55.0, 1.0),
    ("bellflower", 330.0, 39.0, 0.9),
    ("grass", 420.0, 41.0, -0.7),
    ("grass", 590.0, 48.0, 0.8),
    ("bellflower", 680.0, 41.0, -0.7),
    ("grass", 830.0, 39.0, -1.0),
    ("bellflower", 890.0, 47.0, -1.05),
    ("reed", 950.0, 51.0, -1.1),
    ("grass", 985.0, 49.0, 0.7),
];

pub fn garden(game: &Mothwatch, scene: &mut Scene) {
    let time = game.ticks as f32;
    scenery(scene.thing(SCENERY), time);
    scene.thing(BY_NIGHT[game.night.number as usize % 2]);
    sky(scene, game.night);
    for hanging in &game.lanterns {
        lantern(scene, hanging, game.night, time);
    }
    for visitor in &game.creatures {
        creature(scene.thing(visitor.id), visitor);
    }
    for mote in &game.motes {
        let glow = ((MOTE_LIFE - mote.age) as f32 / 120.0).min(1.0)
            * (0.3 + 0.08 * sinf(mote.age as f32 * 0.2));
        let pose = Pose::at(mote.place).lit(GOLD, glow);
        scene.thing(mote.id).draw(&SHAPES["dot"], pose).draw(&SHAPES["ring"], pose.scaled(0.3));
    }
    for thrown in &game.sparks {
        spark(scene.thing(thrown.id), thrown);
    }
    game.effects.draw(scene);
    firefly(scene.thing(FIREFLY), game);
    kit::score_line(scene, game.score, format_args!("NIGHT {}", game.night()));
    if !game.is_over() {
        banner(scene, game.night);
    }
}

fn scenery(scene: &mut Scene, time: f32) {
    let fixed = Pose::at(Vec2::ZERO);
    scene.draw(&ART["ground"], fixed.lit(LEAF, 0.16)).draw(&ART["bough"], fixed.lit(LEAF, 0.13));
    for (plant, x, y, size) in PLANTS {
        let sway = 0.05 * sinf(time * 0.021 + x * 0.006);
        let pose = Pose::at(vec2(x, y)).stretched(size, size.abs()).turned(sway);
        scene.draw(&ART[plant], pose.lit(LEAF, 0.14));
    }
}

/// The moon is the night's clock: it crosses the sky from left to right.
fn sky(scene: &mut Scene, night: Night) {
    let dark = fade(night.clock, 0, DAWN + 60, 60.0);
    let lateness = night.clock as f32 / DAWN as f32;
    let moon = vec2(90.0 + 844.0 * lateness, 520.0 + 110.0 * sinf(PI * lateness));
    let day = night.clock.saturating_sub(DAWN) as f32 / (DUSK - DAWN) as f32;
    let sun =
        Pose::at(vec2(512.0, 90.0 + 90.0 * day)).lit(GOLD, fade(night.clock, DAWN, DUSK, 60.0));
    scene.draw(&SHAPES["stars"], Pose::at(Vec2::ZERO).lit(SKY, 0.45 * dark));
    scene
        .draw(&ART["moon"], Pose::at(moon).turned(0.45).lit(SKY, 0.3 * dark))
        .draw(&ART["sun"], sun);
}

fn banner(scene: &mut Scene, night: Night) {
    let (title, hint, light) = match night.is_day() {
        true => ("Dawn", "", fade(night.clock, DAWN, DUSK - 30, 30.0)),
        false => (night.plan().name, night.plan().hint, fade(night.clock, 0, 220, 30.0)),
    };
    kit::banner(scene, title, hint, light);
}

fn lantern(scene: &mut Scene, lantern: &Lantern, night: Night, time: f32) {
    // The first night's lanterns are there from the start; later ones are hung during the day.
    let start = if night.number == 0 { 30 } else { 0 };
    let hung = fade(night.clock + start, 0, DUSK + start, 30.0);
    let down = (lantern.place() - lantern.hook).normalize();
    let pose = Pose::at(lantern.place()).turned(down.to_angle());
    let flame = lantern.flame * hung;
    let flicker = 1.0 + 0.08 * sinf(time * 0.31 + lantern.hook.x) * sinf(time * 0.13);
    let size = 0.3 + 0.85 * flame;
    scene
        .draw(
            &SHAPES["line"],
            Pose::between(lantern.hook, pose.place - 33.0 * down).lit(PAPER, 0.1 * hung),
        )
        .draw(&ART["lantern"], pose.lit(PAPER, 0.12 * hung + 0.8 * flame))
        .draw(&ART["lantern-ribs"], pose.lit(PAPER, 0.04 * hung + 0.25 * flame))
        .draw(&ART["flame"], pose.stretched(size * flicker, size).lit(GOLD, 1.6 * flame.sqrt()))
        .draw(
            &SHAPES["dot"],
            Pose::at(pose.place + 2.0 * down).lit(GOLD, 5.0 * flame * flame * flicker),
        );
}

pub fn color(kind: Kind) -> Vec3 {
    match kind {
        Kind::Moth => vec3(0.72, 0.5, 1.0),
        Kind::Midge => vec3(0.3, 0.85, 1.0),
        Kind::Beetle => vec3(0.05, 1.0, 0.8),
        Kind::Spider => vec3(1.0, 0.12, 0.7),
        Kind::Bat => vec3(1.0, 0.1, 0.14),
    }
}

fn creature(scene: &mut Scene, creature: &Creature) {
    // The part that moves, with its radians a tick and how far it folds.
    let (body, limbs, beat, fold) = match creature.kind {
        Kind::Moth => ("moth", "moth-wings", 0.36, 0.24),
        Kind::Midge => ("midge", "midge-wings", 0.9, 0.25),
        Kind::Beetle => ("beetle-shell", "beetle", 0.25, 0.05),
        Kind::Spider => ("spider", "spider-legs", 0.15, 0.1),
        Kind::Bat => ("bat", "bat-wings", 0.2, 0.2),
    };
    let spread = match creature.doing {
        Doing::Swooping(_) => 0.5,
        _ => 1.0 - fold + fold * sinf(creature.age as f32 * beat + creature.phase),
    };
    let glow = 0.55 + 0.35 * f32::from(creature.has_drunk) + 0.3 * creature.dazed as f32;
    let pose = Pose::at(creature.place)
        .scaled(LIFE_SIZE)
        .turned(creature.facing.to_angle())
        .lit(color(creature.kind), glow);
    scene.draw(&ART[body], pose).draw(&ART[limbs], pose.stretched(1.0, spread));
    if creature.kind == Kind::Spider && creature.place.y < BOUGH - 19.0 {
        let thread = Pose::between(creature.place + vec2(0.0, 19.0), creature.place.with_y(BOUGH));
        scene.draw(&SHAPES["line"], thread.lit(pose.color, 0.3));
    }
    if let Doing::Calling(ticks) = creature.doing {
        for start in (0..ticks.min(CALLING - 12)).step_by(9) {
            let reach = 30.0 + 6.0 * (ticks - start) as f32;
            let wave = Pose { place: creature.place + reach * creature.facing, ..pose };
            scene.draw(
                &ART["sonar"],
                wave.scaled(0.5 + reach / 130.0).lit(pose.color, 45.0 / reach),
            );
        }
    }
}

fn spark(scene: &mut Scene, spark: &Spark) {
    let heat = 1.0 + 0.3 * spark.chain.min(5) as f32;
    scene.draw(&SHAPES["dot"], Pose::at(spark.place).lit(LIME, 1.5 * heat));
    let (mut head, mut light) = (spark.place, 1.3 * heat);
    for point in spark.wake {
        scene.draw(&SHAPES["line"], Pose::between(head, point).lit(LIME, light));
        (head, light) = (point, 0.6 * light);
    }
}

fn firefly(scene: &mut Scene, game: &Mothwatch) {
    let (firefly, time) = (&game.firefly, game.ticks as f32);
    let glow = match (game.is_over(), firefly.is_dashing(), firefly.safe) {
        (true, ..) => 0.15,
        (_, true, _) => 2.2,
        (.., 0) => 1.1,
        _ => 0.7 + 0.45 * sinf(time * 0.3),
    };
    let pose = Pose::at(firefly.place).scaled(LIFE_SIZE).turned(firefly.heading).lit(LIME, glow);
    let wings =
        if firefly.flying { 0.8 + 0.25 * sinf(time * 1.1) } else { 0.7 + 0.05 * sinf(time * 0.3) };
    scene
        .draw(&ART["firefly"], pose)
        .draw(&ART["firefly-wings"], pose.stretched(1.0, wings).lit(LIME, 0.5 * glow));
    if game.is_over() {
        return;
    }
    // Its lamp shows that a dash is ready.
    let lamp = if firefly.dash_rest == 0 { 1.3 } else { 0.1 };
    scene.draw(&SHAPES["dot"], Pose::at(firefly.place - 12.0 * firefly.facing()).lit(LIME, lamp));
    // The sparks in hand wait ahead of it, along its aim.
    for n in 0..game.most_sparks {
        let in_hand = f32::from(n + game.sparks.len() < game.most_sparks);
        let place = firefly.place + (36.0 + 11.0 * n as f32) * firefly.facing();
        scene.draw(&SHAPES["dot"], Pose::at(place).lit(LIME, 0.1 * in_hand));
    }
    for n in 0..firefly.motes {
        let orbit = 33.0 * Vec2::from_angle(time * 0.05 + TAU * n as f32 / 6.0);
        scene.draw(&SHAPES["dot"], Pose::at(firefly.place + orbit).lit(GOLD, 0.15));
    }
}
