//! The reef as figures.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2, vec3};
use halation_beam::{Align, Outline, Pose, Scene, Stroke};
use libm::sinf;

use super::art::{self, ART, CORAL, FOAM, SHELL, STEM, VENOM};
use super::colony::{Colony, Kind, Strand};
use super::coral::Coral;
use super::rules::{FLOTSAM_TICKS, LULL, STING_WARNING, Undertow};
use super::sea::{FIELD, Tide};
use super::shrimp::{RELOAD, Shrimp};
use crate::kit::{self, Chance, SHAPES, SKY, fade};

const SCENERY: u32 = 1;
const SHRIMP: u32 = 2;
const LIVES: u32 = 3;

const WEED: Vec3 = vec3(0.1, 1.0, 0.4);
const SAND: Vec3 = vec3(1.0, 0.7, 0.35);
/// Each stalk of kelp's place along the sea bed, and its size. A negative size also mirrors it.
const KELP: [(f32, f32); 5] =
    [(38.0, 1.25), (92.0, -0.8), (1262.0, 0.7), (1312.0, -1.35), (1346.0, 0.9)];
/// Where the first spare life is, and the step to the next.
const FIRST_LIFE: Vec2 = vec2(68.0, 708.0);
const LIFE_SPACING: f32 = 44.0;
/// The opening hint shows for this long, in the water between the colony and the coral.
const HINT_TICKS: u32 = 360;
const HINT_HEIGHT: f32 = 320.0;
/// How far the tide carries the nearest specks in the water each way.
const SNOW_SWEEP: f32 = 320.0;

/// Specks in the water, over an area wide enough to cover the field wherever the tide takes it.
static SNOW: LazyLock<Outline> = LazyLock::new(|| {
    let mut chance = Chance::for_looks(3);
    let half_width = FIELD.centre().x + SNOW_SWEEP;
    let speck = |_| {
        let place = vec2(chance.within(-half_width..half_width), chance.within(90.0..710.0));
        Stroke { micros: chance.within(0.6..2.2), ..Stroke::dot(place) }
    };
    (0..28).map(speck).collect()
});

pub fn reef(game: &Undertow, scene: &mut Scene) {
    let time = game.ticks as f32;
    scenery(scene.thing(SCENERY), game.tide, time);
    for it in &game.corals {
        coral(scene.thing(it.id), it);
    }
    stem(scene.thing(game.colony.id), &game.colony, time);
    for it in &game.colony.strands {
        strand(scene, it, time);
    }
    for piece in &game.flotsam {
        let age = piece.body.age as f32;
        let left = 1.0 - age / FLOTSAM_TICKS as f32;
        let pose = Pose { place: piece.body.place, ..piece.pose.turned(piece.spin * age) };
        scene
            .thing(piece.body.id)
            .draw(piece.outline, pose.lit(pose.color, pose.intensity * left * left));
    }
    for sting in &game.stings {
        let wriggle = sinf(0.35 * sting.age as f32);
        let pose = Pose::at(sting.place).turned(sting.velocity.to_angle()).stretched(1.0, wriggle);
        scene.thing(sting.id).draw(&ART["sting"], pose.lit(VENOM, 1.5));
    }
    for bubble in &game.bubbles {
        let wobble = 0.16 * sinf(0.5 * bubble.age as f32);
        let pose = Pose::at(bubble.place).stretched(1.0 + wobble, 1.0 - wobble);
        scene.thing(bubble.id).draw(&ART["bubble"], pose.lit(FOAM, 1.4));
    }
    shrimp(scene.thing(SHRIMP), &game.shrimp, game.lives.left() == 0, time);
    game.effects.draw(scene);
    hud(game, scene);
}

fn scenery(scene: &mut Scene, tide: Tide, time: f32) {
    scene.draw(&ART["seabed"], Pose::at(Vec2::ZERO).lit(SAND, 0.13));
    for (x, size) in KELP {
        let lean = -0.16 * tide.flow() + 0.04 * sinf(0.03 * time + x);
        let pose = Pose::at(vec2(x, 46.0)).stretched(size, size.abs()).turned(lean);
        scene.draw(&ART["kelp"], pose.lit(WEED, 0.09));
    }
    // The far specks are the near ones mirrored, and move less.
    for (sweep, mirror, intensity) in [(SNOW_SWEEP, 1.0, 0.55), (0.5 * SNOW_SWEEP, -0.8, 0.22)] {
        let pose = Pose::at(vec2(FIELD.centre().x + sweep * tide.excursion(), 0.0));
        scene.draw(&SNOW, pose.stretched(mirror, 1.0).lit(SKY, intensity));
    }
}

fn coral(scene: &mut Scene, coral: &Coral) {
    // Lost branches are drawn dark, so that the others keep their ids.
    for branch in &coral.branches {
        let light = match branch.level {
            _ if !branch.is_alive() => 0.0,
            0 => 0.12,
            _ if branch.growth < 1.0 => 1.6,
            level => 0.35 + 0.14 * level as f32,
        };
        let pose = Pose::between(branch.from, branch.to).stretched(branch.growth, 1.0);
        scene.draw(&SHAPES["line"], pose.lit(CORAL, light));
    }
}

/// The stem, with a float at its right end and a swimming bell over each strand.
fn stem(scene: &mut Scene, colony: &Colony, time: f32) {
    for pair in colony.strands.windows(2) {
        let link = Pose::between(pair[0].root, pair[1].root);
        scene.draw(&SHAPES["line"], link.lit(STEM, 0.5));
    }
    for strand in &colony.strands {
        let beat = 1.0 + 0.14 * sinf(0.09 * time + 0.012 * strand.root.x);
        scene.draw(&ART["bell"], Pose::at(strand.root).stretched(beat, 1.0).lit(STEM, 0.4));
    }
    if let Some(last) = colony.strands.last() {
        scene.draw(&ART["float"], Pose::at(last.root).turned(0.35).lit(STEM, 0.7));
    }
}

fn strand(scene: &mut Scene, strand: &Strand, time: f32) {
    for (row, zooid) in strand.zooids.iter().enumerate() {
        // Waves of light run slantwise through the colony.
        let shimmer =
            (3.0 * sinf(0.035 * time - 0.004 * strand.root.x - 0.5 * row as f32) - 2.0).max(0.0);
        let resting = if zooid.kind == Kind::Pearl { 1.1 } else { 0.55 };
        let warning = match strand.stings_in {
            Some(ticks) if row + 1 == strand.zooids.len() => {
                1.0 - ticks as f32 / STING_WARNING as f32
            }
            _ => 0.0,
        };
        let color = art::color(zooid.kind).lerp(VENOM, warning);
        let pose = Pose::at(zooid.place).turned(zooid.angle);
        let light = resting + 0.5 * shimmer + 2.2 * warning;
        scene.thing(zooid.id).draw(art::threaded(zooid.kind), pose.lit(color, light));
    }
}

fn shrimp(scene: &mut Scene, shrimp: &Shrimp, is_dead: bool, time: f32) {
    let light = match shrimp.grace {
        _ if is_dead => 0.25,
        0 => 1.15,
        _ => 0.7 + 0.4 * sinf(0.25 * time),
    };
    let upright = Pose::at(shrimp.place()).stretched(shrimp.facing, 1.0).lit(SHELL, light);
    // A stung shrimp lies on its back.
    let pose = if is_dead || shrimp.is_stunned() { upright.stretched(1.0, -0.8) } else { upright };
    scene.draw(&ART["shrimp"], pose);
    let stride = Pose { place: pose.place + 1.5 * sinf(0.16 * shrimp.x) * Vec2::X, ..pose };
    scene.draw(&ART["shrimp-legs"], stride.lit(SHELL, 0.6 * light));
    if !is_dead && !shrimp.is_stunned() {
        let cocked = 1.0 - shrimp.reload as f32 / RELOAD as f32;
        let hinge = Pose { place: pose.place + vec2(3.5 * shrimp.facing, 25.0), ..pose };
        scene.draw(&ART["claw"], pose);
        scene.draw(&ART["finger"], hinge.turned(-0.7 * cocked * shrimp.facing));
    }
}

fn hud(game: &Undertow, scene: &mut Scene) {
    let arrows = match game.tide.flow() {
        ..-0.6 => ["<<", "  "],
        ..-0.15 => [" <", "  "],
        ..0.15 => ["  ", "  "],
        ..0.6 => ["  ", "> "],
        _ => ["  ", ">>"],
    };
    let [left, right] = arrows;
    kit::score_line(
        scene,
        game.score,
        format_args!("COLONY {}   {left} TIDE {right}", game.wave + 1),
    );
    scene.thing(LIVES);
    for n in 1..game.lives.left() {
        let pose = Pose::at(FIRST_LIFE + Vec2::X * LIFE_SPACING * (n - 1) as f32);
        scene.draw(&ART["shrimp"], pose.scaled(0.48).lit(SHELL, 0.4));
    }
    if let Some(ticks) = game.lull {
        let hint = match game.wave {
            1 => "Strands lean in a running tide: cut them high",
            2 => "Green bracts take two bubbles",
            _ => "",
        };
        kit::banner(scene, "Clear water", hint, fade(ticks, 0, LULL, 20.0));
    }
    let light = 0.6 * fade(game.ticks, 0, HINT_TICKS, 30.0);
    if light > 0.0 {
        let pose = Pose::at(vec2(FIELD.centre().x, HINT_HEIGHT)).scaled(1.6).lit(SKY, light);
        scene.write("Fire between the corals. Shelter under them", Align::Centre, pose);
    }
}
