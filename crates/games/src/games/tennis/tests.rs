//! The rules, by scripted controls.

use glam::{Vec2, vec2};

use super::rules::*;
use super::*;

const IDLE: Controls = Controls::NONE;
const RIGHT: Controls = Controls { right: true, ..IDLE };

/// A game with the ball in play at an offset from the first paddle.
fn court(mode: &str, offset: Vec2, course: Vec2) -> Tennis {
    let mut game = Tennis::new(&LISTING.variant(mode, &[""; 0]).unwrap(), 1);
    game.ball = game.paddles[0].place + offset;
    game.course = course;
    game.server = None;
    game
}

fn run(game: &mut Tennis, controls: Controls, ticks: u32) {
    (0..ticks).for_each(|_| game.tick(controls, &mut Cues::default()));
}

#[test]
fn the_paddle_glides_to_rest_and_stops_at_the_wall() {
    let mut game = court("standard", Vec2::Y * 50.0, vec2(4.0, 4.0));
    run(&mut game, RIGHT, 1);
    run(&mut game, IDLE, 10);
    assert!((game.paddles[0].place.x - 512.0 - 20.0 - 50.0).abs() < 0.01);
    run(&mut game, RIGHT, 60);
    assert_eq!(game.paddles[0].place.x, COURT[1].x - 60.0);
}

#[test]
fn the_wall_scores_and_the_floor_ends_the_game() {
    let mut game = court("standard", vec2(-300.0, 50.0), vec2(2.0, 4.0));
    run(&mut game, Controls { left: true, ..IDLE }, 300);
    assert_eq!((game.score, game.over), (1, true));
}

#[test]
fn spin_follows_the_paddle_within_its_limits() {
    for (before, controls, after) in [
        (4.0, IDLE, 4.0),
        (4.0, RIGHT, 6.0),
        (6.0, RIGHT, 6.0),
        (-4.0, RIGHT, -2.0),
        (-2.0, RIGHT, -2.0),
    ] {
        let mut game = court("standard", vec2(10.0, 26.0), vec2(before, -4.0));
        run(&mut game, controls, 1);
        assert_eq!(game.course, vec2(after, 4.0));
    }
}

#[test]
fn the_paddles_end_turns_the_ball_back() {
    let mut game = court("standard", vec2(-73.0, 10.0), vec2(4.0, -4.0));
    run(&mut game, IDLE, 1);
    assert_eq!(game.course, vec2(-4.0, 4.0));
}

#[test]
fn a_ball_squeezed_against_the_wall_gets_out() {
    let mut game = court("standard", vec2(460.0, 80.0), vec2(2.0, -4.0));
    run(&mut game, RIGHT, 50);
    assert!(game.returns == 1 && game.ball.y > game.paddles[0].place.y + 60.0);
}

#[test]
fn a_rally_quickens_bounces_by_place_tires_and_grows_gongs() {
    let [left, right] = [-45.0, 15.0].map(|x| {
        let mut game = court("rally", vec2(x, 26.0), vec2(0.0, -4.0));
        run(&mut game, IDLE, 1);
        game.course.x
    });
    assert_eq!([left, right], [-4.5, 1.5]);

    let mut game = court("rally", Vec2::Y * 50.0, vec2(0.0, 4.0));
    for _ in 0..5 {
        run(&mut game, RIGHT, 10);
        run(&mut game, Controls { left: true, ..IDLE }, 10);
    }
    assert!(game.paddles[0].speed.abs() < 0.7 * PADDLE_SPEED);
    while game.score < 3 && !game.over {
        game.tick(game.autopilot(), &mut Cues::default());
    }
    assert!(game.gongs.len() == 1 && game.pace() > 1.1);
}

#[test]
fn in_versus_each_has_a_paddle_and_the_first_to_five_wins() {
    let mut game = court("versus", Vec2::Y * 50.0, vec2(0.0, 4.0));
    while !game.over {
        let chase = game.autopilot();
        game.tick(chase.with_rival(Controls { left: true, ..IDLE }), &mut Cues::default());
    }
    assert!(game.paddles[1].place.x < 100.0);
    assert_eq!((game.paddles[0].points, game.verdict()), (MATCH, "PLAYER 1 WINS"));
}

#[test]
fn the_ball_waits_on_the_paddle_until_it_is_served() {
    let mut game = Tennis::new(&LISTING.standard(), 1);
    run(&mut game, RIGHT, 120);
    assert_eq!((game.server, game.ball.x), (Some(0), game.paddles[0].place.x));
    run(&mut game, Controls { fire: true, ..IDLE }, 1);
    assert_eq!(game.server, None);

    let mut idle = Tennis::new(&LISTING.standard(), 1);
    run(&mut idle, IDLE, SERVE_AFTER);
    assert_eq!(idle.server, None);
}
