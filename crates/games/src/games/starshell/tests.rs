//! The rules, by scripted controls.

use glam::{Vec2, vec2};

use super::rules::*;
use super::sky::{Goose, Kind, Shell};
use super::*;

const IDLE: Controls = Controls::NONE;
const FIRE: Controls = Controls { fire: true, ..IDLE };

/// A sky that holds only these shells, with the mortar loaded and upright.
fn sky(shells: &[(Kind, f32, f32)]) -> Starshell {
    let mut game = Starshell::new(&LISTING.standard(), 1);
    let shell = |(id, &(kind, x, y))| Shell { id, kind, place: vec2(x, y), phase: 1.57 };
    game.shells = (100..).zip(shells).map(shell).collect();
    game.reload = 0;
    game.next_cluster = u32::MAX;
    game
}

fn run(game: &mut Starshell, controls: Controls, ticks: u32) {
    (0..ticks).for_each(|_| game.tick(controls, &mut Cues::default()));
}

/// Bursts a rocket at about (512, 400), and lets its chain burn out.
fn shoot(game: &mut Starshell) {
    run(game, FIRE, 27);
    run(game, IDLE, 150);
}

#[test]
fn a_rocket_climbs_while_the_button_is_held_and_bursts_when_it_is_let_go() {
    let mut game = sky(&[]);
    run(&mut game, FIRE, 30);
    assert!(game.bursts.is_empty());
    run(&mut game, IDLE, 1);
    assert_eq!(game.bursts[0].place.round(), vec2(512.0, 426.0));
    run(&mut game, FIRE, RELOAD - 1);
    assert!(game.rocket.is_none());
    run(&mut game, FIRE, 70);
    assert!(game.bursts[0].place.y > 720.0, "it bursts by itself at the top");
}

#[test]
fn each_shell_of_a_chain_pays_more_than_the_last() {
    let mut game = sky(&[412.0, 512.0, 612.0, 712.0, 950.0].map(|x| (Kind::Peony, x, 415.0)));
    shoot(&mut game);
    assert_eq!((game.score, game.shells.len()), (10 + 20 + 30 + 40, 1));
}

#[test]
fn each_kind_reaches_its_own_way() {
    let marks = [
        (Kind::Comet, 790.0, 425.0),
        (Kind::Willow, 512.0, 220.0),
        (Kind::Crossette, 352.0, 580.0),
    ];
    for (kind, ..) in marks {
        for (reached_by, x, y) in marks {
            let mut game = sky(&[(kind, 512.0, 415.0), (Kind::Peony, x, y)]);
            shoot(&mut game);
            assert_eq!(game.score == 30, kind == reached_by, "{kind:?} to {x}, {y}");
        }
    }
}

#[test]
fn a_splash_and_a_startled_flock_each_cost_the_crowd_once() {
    let [mut calm, mut wet, mut loud] = [sky(&[]), sky(&[(Kind::Peony, 90.0, 100.0)]), sky(&[])];
    loud.geese = [440.0, 460.0]
        .map(|x| Goose { id: x as u32, place: vec2(x, 400.0), velocity: Vec2::X })
        .into();
    [&mut calm, &mut wet, &mut loud].into_iter().for_each(shoot);
    assert!((calm.crowd - wet.crowd - SPLASH).abs() < 1e-4);
    assert!((calm.crowd - loud.crowd - STARTLE).abs() < 1e-4);
}

#[test]
fn a_finale_lasts_a_minute() {
    let mut game = Starshell::new(&LISTING.variant("finale", &[""; 0]).unwrap(), 1);
    while !game.is_over() {
        game.tick(game.autopilot(), &mut Cues::default());
    }
    assert_eq!((game.ticks, game.verdict()), (FINALE_TICKS, "GOOD NIGHT"));
}
