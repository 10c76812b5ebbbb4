//! The lakeside as figures.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2, vec3};
use libm::sinf;

use super::rules::{FINALE_TICKS, LAKE, MORTAR, Starshell, TOP};
use super::sky::{ACT, ACTS, BURN, Burst, Kind};
use crate::game::TICK_RATE;
use crate::kit::{self, GOLD, SHAPES, SKY, fade};
use halation_beam::{Outline, Pose, Scene, Sheet};

static ART: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../../../assets/starshell.txt")));

const SCENERY: u32 = 1;
const CROWD: u32 = 2;
const BARGE: u32 = 3;

const PEOPLE: u32 = 24;
const WATER: Vec3 = vec3(0.1, 0.4, 1.0);
const SILVER: Vec3 = vec3(0.9, 0.95, 1.0);

/// A shell's outline shows which way it will burst.
fn outline(kind: Kind) -> &'static Outline {
    &ART[match kind {
        Kind::Salute | Kind::Peony => "peony",
        Kind::Comet => "comet",
        Kind::Willow => "willow",
        Kind::Crossette => "crossette",
    }]
}

fn color(kind: Kind) -> Vec3 {
    match kind {
        Kind::Salute => SILVER,
        Kind::Peony => vec3(1.0, 0.13, 0.4),
        Kind::Comet => vec3(0.15, 0.8, 1.0),
        Kind::Willow => vec3(1.0, 0.6, 0.08),
        Kind::Crossette => vec3(0.25, 1.0, 0.2),
    }
}

pub fn lakeside(game: &Starshell, scene: &mut Scene) {
    let time = game.ticks as f32;
    let fixed = Pose::at(Vec2::ZERO);
    scene
        .thing(SCENERY)
        .draw(&SHAPES["stars"], fixed.lit(SKY, 0.25))
        .draw(&ART["shore"], fixed.lit(SKY, 0.13))
        .draw(&ART["waves"], Pose::at(vec2(7.0 * sinf(time * 0.02), 0.0)).lit(WATER, 0.2));
    crowd(scene.thing(CROWD), game);
    barge(scene.thing(BARGE), game);
    for shell in &game.shells {
        let pose = Pose::at(shell.place).turned(-0.16 * sinf(shell.phase));
        // It comes out of the dark below the score, and flushes as it nears the water.
        let alarm = (1.0 - (shell.place.y - LAKE) / 130.0).max(0.0);
        let seen = ((TOP + 10.0 - shell.place.y) / 40.0).clamp(0.0, 1.0).powi(2);
        scene
            .thing(shell.id)
            .draw(outline(shell.kind), pose.lit(color(shell.kind), seen * (0.75 + alarm)));
        scene.draw(&ART["parachute"], pose.lit(SILVER, seen * 0.14));
    }
    for goose in &game.geese {
        let pose = Pose::at(goose.place).stretched(goose.velocity.x.signum(), 1.0).lit(SILVER, 0.6);
        let beat = sinf(goose.place.x * 0.075);
        scene
            .thing(goose.id)
            .draw(&ART["goose"], pose)
            .draw(&ART["wing"], pose.stretched(1.0, beat));
    }
    if let Some(rocket) = game.rocket {
        let pose = Pose::at(rocket.place).turned(rocket.direction.to_angle());
        let tail = (rocket.age as f32 / 8.0).min(1.0);
        scene.thing(rocket.id).draw(&SHAPES["dot"], pose.lit(SILVER, 1.2));
        scene.draw(&ART["tail"], pose.stretched(tail, 1.0).lit(GOLD, 0.9));
    }
    for lit in &game.bursts {
        burst(scene.thing(lit.id), lit);
    }
    game.effects.draw(scene);

    let clock = game.ticks % ACT;
    if game.finale {
        let seconds = (FINALE_TICKS - game.ticks).div_ceil(TICK_RATE);
        kit::score_line(scene, game.score, format_args!("FINALE {seconds:2}"));
    } else {
        kit::score_line(scene, game.score, format_args!("ACT {}", game.act() + 1));
        if let Some(act) = ACTS.get(game.act() as usize).filter(|_| !game.over) {
            kit::banner(scene, act.name, act.hint, fade(clock, 0, 200, 30.0));
        }
    }
}

/// The crowd is the player's lives: each person holds a sparkler, and the outermost leave first.
fn crowd(scene: &mut Scene, game: &Starshell) {
    for n in 0..PEOPLE {
        let staying = (game.crowd * PEOPLE as f32 - n as f32).clamp(0.0, 1.0);
        let side = [1.0, -1.0][n as usize % 2];
        let place = vec2(512.0 + side * (20.0 + 39.0 * (n / 2) as f32), 6.0);
        let pose =
            Pose::at(place).stretched(side, 1.0).scaled([1.0, 0.8, 1.1, 0.9, 1.0][n as usize % 5]);
        scene.draw(&ART["person"], pose.lit(GOLD, 0.012 + 0.5 * staying));
    }
}

fn barge(scene: &mut Scene, game: &Starshell) {
    let mortar = Pose::at(MORTAR).turned(game.aim().to_angle());
    let is_ready = game.reload == 0 && game.rocket.is_none() && !game.over;
    scene
        .draw(&ART["barge"], Pose::at(MORTAR).lit(GOLD, 0.45))
        .draw(&ART["mortar"], mortar.lit(GOLD, if is_ready { 1.3 } else { 0.4 }))
        .draw(&ART["sight"], mortar.lit(GOLD, if is_ready { 0.5 } else { 0.12 }));
}

fn burst(scene: &mut Scene, burst: &Burst) {
    let color = color(burst.kind);
    let left = 1.0 - burst.age as f32 / BURN as f32;
    // Stars start white hot, and leave a fainter wake.
    for (lag, light) in [(1.0, 1.5), (0.66, 0.3)] {
        let pose = burst.pose(lag * burst.age as f32);
        let color = color.lerp(Vec3::ONE, 0.5 * left.powi(8));
        scene.draw(burst.pattern(), pose.lit(color, light * left * left * pose.scale.x.sqrt()));
    }
    let glint = Pose::at(vec2(burst.place.x, 68.0))
        .stretched(0.4 + burst.pose(burst.age as f32).scale.x, 1.0);
    scene.draw(&ART["glint"], glint.lit(color, 0.5 * left * left));
}
