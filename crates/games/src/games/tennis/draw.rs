//! The court as figures.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2, vec3};
use libm::{expf, sinf};

use super::art::{SIDES, bell_color};
use super::rules::{BELLS, COURT, Gong, Paddle, RALLY, SERVE_AFTER, THICK, Tennis, VERSUS};
use crate::kit::{self, GOLD, SHAPES};
use halation_beam::{Align, FIELD, Pose, Scene, Sheet};

static ART: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../../../assets/tennis.txt")));

const LINES: u32 = 1;
const PADDLES: [u32; 2] = [2, 3];
const HINT: u32 = 4;
/// Each serve takes a new id, counted from this.
const BALL: u32 = 10;

/// The baseline of the hint before the first serve.
const HINT_HEIGHT: f32 = 290.0;

const GRASS: Vec3 = vec3(0.1, 1.0, 0.45);
const FELT: Vec3 = vec3(0.85, 1.0, 0.1);

/// How much of a knock on that tick is left, from 1 to 0.
fn ringing(game: &Tennis, since: u32, ticks: f32) -> f32 {
    expf(-((game.ticks - since) as f32) / ticks)
}

pub fn court(game: &Tennis, scene: &mut Scene) {
    let middle = Pose::at(COURT[0].midpoint(COURT[1]));
    scene.thing(LINES).draw(&ART["walls"], middle.lit(GRASS, 0.6));
    scene.draw(&ART["chalk"], middle.lit(GRASS, 0.07));
    if game.mode == VERSUS {
        scene.draw(&ART["net"], middle.lit(GRASS, 0.12));
    } else {
        scene.draw(&ART["rail"], middle.lit(GOLD, 0.25));
        (0..BELLS).for_each(|n| bell(scene, game, n));
    }
    for (n, player) in game.paddles.iter().enumerate() {
        paddle(scene.thing(PADDLES[n]), game, player, SIDES[n]);
    }
    for &Gong { id, place, knocked } in &game.gongs {
        let ring = ringing(game, knocked, 14.0);
        let pose = Pose::at(place).scaled(1.0 + 0.2 * ring).lit(GOLD, 0.5 + 2.0 * ring);
        scene.thing(id).draw(&ART["gong"], pose);
    }
    if !game.over {
        let serves: u32 = game.paddles.iter().map(|paddle| paddle.points).sum();
        ball(scene.thing(BALL + serves), game);
    }
    if game.server.is_some() && game.ticks == game.ball_age {
        let pose = Pose::at(vec2(FIELD.x / 2.0, HINT_HEIGHT)).scaled(1.8).lit(GOLD, 0.8);
        scene.thing(HINT).write("Fire to serve", Align::Centre, pose);
    }
    game.effects.draw(scene);
    match game.mode {
        RALLY => kit::score_line(scene, game.score, format_args!("PACE {:.1}", game.pace())),
        VERSUS => kit::score_line(scene, game.score, format_args!("RALLY {}", game.returns)),
        _ => kit::score_line(scene, game.score, ""),
    }
}

/// A tube that stands on the wall, shorter as its note is higher. It stays brighter once rung.
fn bell(scene: &mut Scene, game: &Tennis, n: usize) {
    let x = COURT[0].x + (COURT[1].x - COURT[0].x) * (n as f32 + 0.5) / BELLS as f32;
    let ring = game.rung[n].map_or(0.0, |at| ringing(game, at, 30.0));
    let rest = if game.rung[n].is_some() { 0.6 } else { 0.22 };
    let shiver = 1.0 + 0.12 * ring * sinf(game.ticks as f32 * 1.1);
    let pose = Pose::at(vec2(x, COURT[1].y)).stretched(shiver, 1.0 - 0.045 * n as f32);
    scene.draw(&ART["bell"], pose.lit(bell_color(n, BELLS), rest + 3.0 * ring));
}

fn paddle(scene: &mut Scene, game: &Tennis, paddle: &Paddle, color: Vec3) {
    let ring = if paddle.hit_at > 0 { ringing(game, paddle.hit_at, 8.0) } else { 0.0 };
    let pose = Pose::at(paddle.place).stretched(game.reach / 60.0, 1.0);
    scene.draw(&ART["frame"], pose.lit(color, 0.5 + 0.6 * paddle.stamina + 1.5 * ring));
    scene.draw(&ART["strings"], pose.lit(color, 0.12 + 1.5 * ring));
    if game.mode == RALLY {
        let centre = paddle.place - Vec2::Y * (THICK + 9.0);
        let half = game.reach * paddle.stamina;
        let bar = Pose::between(centre - Vec2::X * half, centre + Vec2::X * half);
        scene.draw(&SHAPES["line"], bar.lit(Vec3::X.lerp(GRASS, paddle.stamina), 1.2));
    } else if game.mode == VERSUS {
        let place = vec2(FIELD.x / 2.0, 330.0 - 305.0 * paddle.facing + 8.0);
        scene.write(paddle.points, Align::Centre, Pose::at(place).scaled(4.0).lit(color, 1.0));
    }
}

fn ball(scene: &mut Scene, game: &Tennis) {
    let pose = Pose::at(game.ball).turned(game.turned).lit(FELT, 1.4);
    scene.draw(&ART["ball"], pose);
    for (n, place) in game.wake.into_iter().enumerate().skip(3).step_by(2) {
        let left = 1.0 - n as f32 / 10.0;
        let ghost = Pose::at(place).scaled(0.5 * left).lit(FELT, 0.2 * left);
        scene.draw(&SHAPES["ring"], ghost);
    }
    // A ring closes on the ball, which serves itself as they meet.
    if game.server.is_some() {
        let waited = game.ball_age as f32 / SERVE_AFTER as f32;
        scene.draw(&SHAPES["ring"], pose.scaled(3.0 - 2.4 * waited).lit(FELT, 0.2 + 0.4 * waited));
    }
}
