//! The garden as figures.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2, vec3};
use libm::sinf;

use super::art::color;
use super::creature::{Activity, CALLING, Creature, Kind};
use super::firefly::{MOTE_LIFE, Spark};
use super::garden::BOUGH;
use super::lantern::Lantern;
use super::night::{DAWN, DUSK, Night};
use super::rules::Mothwatch;
use crate::kit::{self, GOLD, SHAPES, SKY, fade};
use halation_beam::{Pose, Scene, Sheet};

static ART: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../../../assets/mothwatch.txt")));

/// The ids of things that are always there. Lanterns take a new one each night.
const SCENERY: u32 = 1;
const FIREFLY: u32 = 2;
const BY_NIGHT: [u32; 2] = [3, 4];

/// Field units in one unit of a creature's outline.
const LIFE_SIZE: f32 = 1.3;

const LIME: Vec3 = vec3(0.6, 1.0, 0.08);
const PAPER: Vec3 = vec3(1.0, 0.3, 0.05);
const LEAF: Vec3 = vec3(0.04, 1.0, 0.42);

struct Plant {
    outline: &'static str,
    root: Vec2,
    /// A negative size also mirrors it.
    size: f32,
}

const PLANTS: [Plant; 11] = [
    Plant { outline: "reed", root: vec2(52.0, 50.0), size: 1.0 },
    Plant { outline: "reed", root: vec2(84.0, 53.0), size: -0.75 },
    Plant { outline: "grass", root: vec2(150.0, 55.0), size: 1.0 },
    Plant { outline: "bellflower", root: vec2(330.0, 39.0), size: 0.9 },
    Plant { outline: "grass", root: vec2(420.0, 41.0), size: -0.7 },
    Plant { outline: "grass", root: vec2(590.0, 48.0), size: 0.8 },
    Plant { outline: "bellflower", root: vec2(680.0, 41.0), size: -0.7 },
    Plant { outline: "grass", root: vec2(830.0, 39.0), size: -1.0 },
    Plant { outline: "bellflower", root: vec2(890.0, 47.0), size: -1.05 },
    Plant { outline: "reed", root: vec2(950.0, 51.0), size: -1.1 },
    Plant { outline: "grass", root: vec2(985.0, 49.0), size: 0.7 },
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
    if !game.is_dark() {
        banner(scene, game.night);
    }
}

fn scenery(scene: &mut Scene, time: f32) {
    let fixed = Pose::at(Vec2::ZERO);
    scene.draw(&ART["ground"], fixed.lit(LEAF, 0.16)).draw(&ART["bough"], fixed.lit(LEAF, 0.13));
    for Plant { outline, root, size } in PLANTS {
        let sway = 0.05 * sinf(time * 0.021 + root.x * 0.006);
        let pose = Pose::at(root).stretched(size, size.abs()).turned(sway);
        scene.draw(&ART[outline], pose.lit(LEAF, 0.14));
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
    if night.is_day() {
        kit::banner(scene, "Dawn", "", fade(night.clock, DAWN, DUSK - 30, 30.0));
    } else {
        kit::banner(scene, night.plan().name, night.plan().hint, fade(night.clock, 0, 220, 30.0));
    }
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

/// How a kind of creature is drawn.
struct Anatomy {
    body: &'static str,
    /// The part that moves.
    limbs: &'static str,
    /// How fast the limbs beat, in radians a tick.
    beat: f32,
    /// How far they fold, as a share of their width.
    fold: f32,
}

fn anatomy(kind: Kind) -> Anatomy {
    match kind {
        Kind::Moth => Anatomy { body: "moth", limbs: "moth-wings", beat: 0.36, fold: 0.24 },
        Kind::Midge => Anatomy { body: "midge", limbs: "midge-wings", beat: 0.9, fold: 0.25 },
        Kind::Beetle => Anatomy { body: "beetle-shell", limbs: "beetle", beat: 0.25, fold: 0.05 },
        Kind::Spider => Anatomy { body: "spider", limbs: "spider-legs", beat: 0.15, fold: 0.1 },
        Kind::Bat => Anatomy { body: "bat", limbs: "bat-wings", beat: 0.2, fold: 0.2 },
    }
}

fn creature(scene: &mut Scene, creature: &Creature) {
    let Anatomy { body, limbs, beat, fold } = anatomy(creature.kind);
    let spread = match creature.activity {
        Activity::Swooping(_) => 0.5,
        _ => 1.0 - fold + fold * sinf(creature.age as f32 * beat + creature.phase),
    };
    let resting_glow = if creature.has_drunk { 0.9 } else { 0.55 };
    let glow = resting_glow + 0.3 * creature.dazed as f32;
    let pose = Pose::at(creature.place)
        .scaled(LIFE_SIZE)
        .turned(creature.facing.to_angle())
        .lit(color(creature.kind), glow);
    scene.draw(&ART[body], pose).draw(&ART[limbs], pose.stretched(1.0, spread));
    if creature.kind == Kind::Spider && creature.place.y < BOUGH - 19.0 {
        let thread = Pose::between(creature.place + vec2(0.0, 19.0), creature.place.with_y(BOUGH));
        scene.draw(&SHAPES["line"], thread.lit(pose.color, 0.3));
    }
    if let Activity::Calling(ticks) = creature.activity {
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
    let mut head = spark.place;
    let mut light = 1.3 * heat;
    for point in spark.wake {
        scene.draw(&SHAPES["line"], Pose::between(head, point).lit(LIME, light));
        head = point;
        light *= 0.6;
    }
}

fn firefly(scene: &mut Scene, game: &Mothwatch) {
    let firefly = &game.firefly;
    let time = game.ticks as f32;
    let glow = match (game.is_dark(), firefly.is_dashing(), firefly.safe) {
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
    if game.is_dark() {
        return;
    }
    // Its lamp shows that a dash is ready.
    let lamp = if firefly.dash_rest == 0 { 1.3 } else { 0.1 };
    scene.draw(&SHAPES["dot"], Pose::at(firefly.place - 12.0 * firefly.facing()).lit(LIME, lamp));
    // The sparks in hand wait ahead of it, along its aim.
    for n in 0..game.most_sparks {
        let light = if n + game.sparks.len() < game.most_sparks { 0.1 } else { 0.0 };
        let place = firefly.place + (36.0 + 11.0 * n as f32) * firefly.facing();
        scene.draw(&SHAPES["dot"], Pose::at(place).lit(LIME, light));
    }
    for n in 0..firefly.motes {
        let orbit = 33.0 * Vec2::from_angle(time * 0.05 + TAU * n as f32 / 6.0);
        scene.draw(&SHAPES["dot"], Pose::at(firefly.place + orbit).lit(GOLD, 0.15));
    }
}
