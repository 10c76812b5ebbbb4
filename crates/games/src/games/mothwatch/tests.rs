//! The rules, by scripted controls.

use std::f32::consts::PI;

use super::creature::{Activity, Creature, Kind};
use super::garden::AIR;
use super::night::DUSK;
use super::rules::*;
use super::*;
use crate::kit::Chance;
use crate::sound::Sound;
use glam::{Vec2, vec2};

const IDLE: Controls = Controls::NONE;
const FIRE: Controls = Controls { fire: true, ..IDLE };

/// A garden that nothing new comes to, with the firefly low on the left and facing right.
fn garden() -> Mothwatch {
    let mut game = Mothwatch::new(&LISTING.standard(), 1);
    game.firefly.place = vec2(200.0, 150.0);
    game.firefly.heading = 0.0;
    game
}

/// Runs with the night's clock held, and returns what was heard.
fn run(game: &mut Mothwatch, controls: Controls, ticks: u32) -> Vec<Sound> {
    let mut heard = Vec::new();
    for _ in 0..ticks {
        let mut cues = Cues::default();
        game.night.clock = 2;
        game.tick(controls, &mut cues);
        heard.extend(cues.iter().map(|cue| cue.sound));
    }
    heard
}

fn add(game: &mut Mothwatch, kind: Kind, place: Vec2) -> &mut Creature {
    let mut creature = Creature::arrive(kind, &game.lanterns[..1], &mut game.chance);
    creature.id = game.ids.take();
    creature.place = place;
    game.creatures.push_mut(creature)
}

fn light(game: &Mothwatch) -> f32 {
    game.lanterns.iter().map(|lantern| lantern.flame).sum()
}

#[test]
fn the_firefly_turns_flies_glides_to_rest_and_stays_in_the_garden() {
    let mut game = garden();
    run(&mut game, Controls { thrust: true, ..IDLE }, 30);
    let let_go = game.firefly.place;
    run(&mut game, Controls { left: true, ..IDLE }, 10);
    assert!((game.firefly.heading - 0.85).abs() < 1e-4);
    run(&mut game, IDLE, 200);
    assert!(game.firefly.place.x > let_go.x + 60.0 && game.firefly.place.y == 150.0);
    assert!(game.firefly.velocity.length() < 0.01);
    run(&mut game, Controls { thrust: true, ..IDLE }, 900);
    assert!(game.firefly.place.abs_diff_eq(AIR[1], 5.0));
}

#[test]
fn only_three_sparks_fly_and_each_comes_back() {
    let mut game = garden();
    let throws =
        run(&mut game, FIRE, 50).into_iter().filter(|&sound| sound == sounds::THROW).count();
    assert_eq!((throws, game.sparks.len()), (3, 3));
    run(&mut game, Controls { thrust: true, left: true, dash: true, ..IDLE }, 150);
    assert!(game.sparks.is_empty());
}

#[test]
fn each_creature_in_a_chain_pays_more_and_later_ones_drop_light() {
    let mut game = garden();
    for x in [260.0, 290.0, 320.0] {
        add(&mut game, Kind::Moth, vec2(x, 150.0));
    }
    run(&mut game, FIRE, 10);
    assert_eq!((game.score, game.creatures.len()), (10 + 20 + 30, 0));
    assert_eq!(game.motes.len() as u32 + game.firefly.motes, 2);
}

#[test]
fn two_sparks_in_one_tick_strike_a_creature_once() {
    let mut game = garden();
    add(&mut game, Kind::Moth, vec2(240.0, 150.0));
    game.sparks = vec![game.firefly.throw(90), game.firefly.throw(91)];
    run(&mut game, IDLE, 5);
    assert_eq!(game.score, 10);
}

#[test]
fn a_beetle_is_armoured_only_in_front() {
    for (heading, score) in [(PI, 0), (0.0, 40)] {
        let mut game = garden();
        add(&mut game, Kind::Beetle, vec2(300.0, 150.0)).facing = Vec2::from_angle(heading);
        let heard = run(&mut game, FIRE, 10);
        assert_eq!((game.score, heard.contains(&sounds::GLANCE)), (score, score == 0));
    }
}

#[test]
fn a_cut_thread_pays_double() {
    for (height, score) in [(500.0, 30), (620.0, 60), (400.0, 0)] {
        let mut game = garden();
        game.firefly.place.y = height;
        add(&mut game, Kind::Spider, vec2(312.0, 505.0));
        run(&mut game, FIRE, 11);
        assert_eq!(game.score, score, "at {height}");
    }
}

#[test]
fn a_bat_calls_before_it_swoops_and_its_sting_costs_flame_and_motes_once() {
    let mut game = garden();
    game.firefly.motes = 4;
    add(&mut game, Kind::Bat, vec2(500.0, 200.0));
    let heard = run(&mut game, IDLE, 330);
    let first = |sound| heard.iter().position(|&heard| heard == sound).unwrap();
    assert!(first(sounds::SONAR) < first(sounds::STUNG));
    assert_eq!(game.firefly.motes, 0);
    assert!((light(&game) - (3.0 - STING_COST)).abs() < 1e-5);
}

#[test]
fn a_dash_passes_through_a_swoop_and_then_must_rest() {
    let mut game = garden();
    let bat = add(&mut game, Kind::Bat, vec2(300.0, 150.0));
    bat.facing = Vec2::NEG_X;
    bat.activity = Activity::Swooping(0);
    let heard = run(&mut game, Controls { dash: true, ..IDLE }, firefly::DASH_REST);
    assert_eq!(heard.iter().filter(|&&sound| sound == sounds::DASH).count(), 1);
    assert_eq!(light(&game), 3.0);
}

#[test]
fn every_drinker_finds_a_flame() {
    for kind in [Kind::Moth, Kind::Midge, Kind::Beetle, Kind::Spider] {
        let mut game = garden();
        add(&mut game, kind, vec2(320.0, 690.0));
        assert!(run(&mut game, IDLE, 700).contains(&sounds::SIPPING), "{kind:?}");
        assert!(light(&game) < 3.0 - 3.0 * kind.species().thirst, "{kind:?}: {}", light(&game));
    }
}

#[test]
fn carried_light_rekindles_a_dead_lantern() {
    let mut game = garden();
    game.lanterns[0].flame = 0.0;
    game.drop_mote(vec2(240.0, 150.0));
    run(&mut game, IDLE, 60);
    assert_eq!(game.firefly.motes, 1);
    game.firefly.place = game.lanterns[0].place();
    run(&mut game, IDLE, 10);
    assert_eq!((game.firefly.motes, game.lanterns[0].flame), (0, MOTE_LIGHT));
}

#[test]
fn dawn_pays_for_the_flame_left_and_the_next_night_starts_from_it() {
    let mut game = garden();
    game.lanterns[0].flame = 0.0;
    game.lanterns[1].flame = 0.5;
    game.night.clock = DAWN - 1;
    for _ in DAWN..=DUSK {
        game.tick(IDLE, &mut Cues::default());
    }
    assert_eq!((game.score, game.night()), (150, 2));
    assert_eq!(game.lanterns.iter().map(|lantern| lantern.flame).collect::<Vec<_>>(), [0.75; 4]);
}

#[test]
fn an_idle_player_loses_the_first_night_and_scores_nothing() {
    let mut game = Mothwatch::new(&LISTING.standard(), 3);
    for _ in 0..DUSK {
        game.tick(IDLE, &mut Cues::default());
    }
    assert_eq!((game.is_over(), game.night(), game.score), (true, 1, 0));
}

fn autopilot_game(seed: u64, ticks: u32) -> Mothwatch {
    let mut game = Mothwatch::new(&LISTING.standard(), seed);
    while !game.is_over() && game.ticks < ticks {
        game.tick(game.autopilot(), &mut Cues::default());
    }
    game
}

#[test]
fn the_autopilot_sees_three_dawns_but_not_all_of_them() {
    let mut nights: Vec<u32> =
        (0..20).map(|seed| autopilot_game(seed, 40 * DUSK).night()).collect();
    nights.sort_unstable();
    println!("nights reached: {nights:?}");
    assert!(nights[2] > 3 && nights[19] < 30, "{nights:?}");
}

#[test]
fn a_seed_gives_the_same_game_everywhere() {
    let game = autopilot_game(1, 2 * DUSK);
    assert_eq!((game.score, game.firefly.place), (1895, vec2(618.89246, 523.0269)));
    assert_ne!(game.score, autopilot_game(2, 2 * DUSK).score);
}

#[test]
fn random_play_keeps_every_invariant() {
    for seed in 0..12 {
        let mut game = Mothwatch::new(&LISTING.standard(), seed);
        let mut hands = Chance::for_looks(!seed);
        let mut controls = IDLE;
        game.night.number = seed as u32;
        for tick in 0..DUSK + 300 {
            if tick % 9 == 0 {
                let [left, right, thrust, fire, dash] = [(); 5].map(|()| hands.sign() > 0.0);
                controls = Controls { left, right, thrust, fire, dash, ..IDLE };
            }
            let score = game.score;
            game.tick(controls, &mut Cues::default());
            assert!(game.score >= score && game.firefly.motes <= firefly::MOST_MOTES);
            assert!(
                game.sparks.len() <= firefly::SPARKS
                    && game.sparks.iter().all(|spark| spark.age < 300)
            );
            assert!(game.lanterns.iter().all(|lantern| (0.0..=1.0).contains(&lantern.flame)));
        }
    }
}
