//! The standard rules, by scripted controls.

use glam::{Vec2, vec2};

use super::stage::{FIRE, IDLE, TUG, add_square, count, fire_once, run, stage, start};
use crate::game::{Controls, Game};
use crate::games::rubble::crystal::Crystal;
use crate::games::rubble::event::Event;
use crate::games::rubble::rules::{CLAIM_TICKS, CLEAN_BONUS, INTERMISSION};
use crate::games::rubble::space::Body;
use crate::games::rubble::tug::{GRACE, JUMP_TICKS};
use crate::games::rubble::ufo::{Ufo, UfoKind, WARNING};
use crate::games::rubble::{Rubble, sounds};
use crate::sound::Cues;

fn add_crystal(game: &mut Rubble, place: Vec2) {
    let crystal = Crystal::new(game.world.ids.take(), Body::new(place, Vec2::ZERO));
    game.world.crystals.push(crystal);
}

fn add_ufo(game: &mut Rubble, place: Vec2) {
    game.world.ufos.push(Ufo::new(game.world.ids.take(), UfoKind::Poacher, place, 1.0));
}

#[test]
fn the_tug_keeps_its_momentum_while_it_turns_and_wraps() {
    let mut game = stage("no-ufos", &[]);
    game.world.tug.body.place.x = 1200.0;
    run(&mut game, Controls { thrust: true, ..IDLE }, 30);
    run(&mut game, Controls { left: true, ..IDLE }, 60);
    let tug = &game.world.tug;
    assert!(tug.body.velocity.x > 2.0 && tug.body.velocity.y == 0.0 && tug.heading > 4.0);
    assert!(tug.body.place.x < 100.0);
}

#[test]
fn a_cut_beside_a_crystal_frees_it_and_one_through_it_shatters_it() {
    for (aside, freed, shattered) in [(2.0, 0, 1), (14.0, 1, 0), (35.0, 0, 0)] {
        let mut game = stage("no-ufos", &[]);
        add_square(&mut game, TUG + vec2(400.0, 0.0), 60.0).crystals.push(vec2(0.0, aside));
        let events = fire_once(&mut game, 40);
        assert_eq!(count!(events, Event::CrystalFreed(_)), freed);
        assert_eq!(count!(events, Event::CrystalShattered(_)), shattered);
        assert_eq!((game.world.rocks.len(), game.world.crystals_left()), (3, 2 - shattered));
    }
}

#[test]
fn each_crystal_pays_more_until_one_is_shattered() {
    let mut game = stage("no-ufos", &[]);
    for x in [30.0, 50.0, 70.0, 500.0] {
        add_crystal(&mut game, TUG + vec2(x, 0.0));
    }
    run(&mut game, IDLE, 60);
    assert_eq!((game.score(), game.rules.multiplier), (25 + 50 + 75, 4));
    fire_once(&mut game, 45);
    assert_eq!((game.rules.multiplier, game.rules.is_clean), (2, false));
}

#[test]
fn the_last_crystal_ends_the_wave_and_the_next_is_harder() {
    let mut game = stage("no-ufos", &[]);
    game.world.rocks[0].crystals.clear();
    add_crystal(&mut game, TUG);
    run(&mut game, IDLE, INTERMISSION);
    assert!(game.world.rocks.is_empty() && game.score() == 25 + CLEAN_BONUS);
    run(&mut game, IDLE, 2);
    assert!(game.world.rocks.len() == 5 && game.world.pace() > 1.0);
}

#[test]
fn a_claim_that_is_not_worked_out_expires() {
    let mut game = stage("no-ufos", &[]);
    let events = run(&mut game, IDLE, CLAIM_TICKS + INTERMISSION + 2);
    assert_eq!(count!(events, Event::WaveCleared { is_clean: false }), 1);
    assert_eq!((game.world.level, game.score()), (1, 0));
}

#[test]
fn a_new_tug_has_a_short_grace_and_the_fourth_wreck_ends_the_game() {
    let mut game = stage("no-ufos", &[]);
    let mut wrecks = Vec::new();
    for tick in 0..1000 {
        game.world.rocks.truncate(1);
        let place = game.world.tug.body.place;
        add_square(&mut game, place + vec2(50.0, 0.0), 40.0).body.velocity.x = -3.0;
        if count!(run(&mut game, IDLE, 1), Event::Wrecked { .. }) > 0 {
            wrecks.push(tick);
        }
    }
    assert_eq!(wrecks, [0, 1, 2, 3].map(|n| n * (110 + GRACE)));
    assert!(game.is_over());
}

#[test]
fn a_slow_rock_only_bumps_the_tug() {
    let mut game = stage("no-ufos", &[]);
    add_square(&mut game, TUG + vec2(60.0, 0.0), 40.0).body.velocity.x = -1.0;
    run(&mut game, IDLE, 30);
    assert!(game.rules.tugs.left() == 4 && game.world.tug.body.velocity.x < -1.0);
}

#[test]
fn milestones_give_extra_tugs() {
    let mut game = stage("no-ufos", &[]);
    for (score, tugs) in [(2999, 4), (3000, 5), (8999, 5), (9000, 6)] {
        game.rules.score = score;
        run(&mut game, IDLE, 2);
        assert_eq!(game.rules.tugs.left(), tugs);
    }
}

#[test]
fn a_jump_is_safe_only_on_a_full_charge() {
    let wrecks = |charge: f32| {
        let is_wrecked = |&seed: &u64| {
            let mut game = start("no-ufos", &[], seed);
            run(&mut game, IDLE, 1);
            game.world.tug.charge = charge;
            let from = game.world.tug.body;
            let events = run(&mut game, Controls { dash: true, ..IDLE }, JUMP_TICKS + 2);
            assert!(from.distance(game.world.tug.body.place) >= 250.0);
            count!(events, Event::Wrecked { is_overload: true, .. }) == 1
        };
        (0..200).filter(is_wrecked).count()
    };
    assert_eq!(wrecks(1.0), 0);
    assert!((60..100).contains(&wrecks(0.5)) && wrecks(0.0) > 140);
}

#[test]
fn a_claim_jumper_steals_crystals_and_gives_up_its_haul_when_shot() {
    let mut game = stage("no-ufos", &[]);
    game.world.tug.grace = u32::MAX;
    add_ufo(&mut game, TUG + vec2(400.0, 0.0));
    add_crystal(&mut game, TUG + vec2(450.0, 40.0));
    while game.world.ufos[0].stolen == 0 {
        run(&mut game, IDLE, 1);
    }
    assert_eq!((game.world.crystals.len(), game.world.crystals_left()), (0, 2));
    let events = [run(&mut game, FIRE, 40), run(&mut game, IDLE, 200)].concat();
    assert_eq!(count!(events, Event::UfoDestroyed { stolen: 1, .. }), 1);
    assert_eq!(game.score(), 25 + 50);
}

#[test]
fn each_ufo_has_its_own_siren_before_it_arrives_and_hunts_the_tug() {
    let mut game = stage("no-ufos", &[]);
    add_ufo(&mut game, vec2(100.0, 100.0));
    add_ufo(&mut game, vec2(900.0, 600.0));
    let mut cues = Cues::default();
    game.tick(IDLE, &mut cues);
    let sirens: Vec<_> = cues.iter().filter(|cue| cue.sound == sounds::SIREN).collect();
    assert!(sirens[0].voice != sirens[1].voice && sirens[0].pan < 0.0 && sirens[1].pan > 0.0);
    assert_eq!(count!(run(&mut game, IDLE, WARNING), Event::UfoFired(_)), 0);
    assert!(count!(run(&mut game, IDLE, 900), Event::Wrecked { .. }) > 0);
}

#[test]
fn the_music_grows_with_the_danger() {
    let notes = |ufos: u32| {
        let mut game = stage("no-ufos", &[]);
        game.world.tug.grace = u32::MAX;
        (0..ufos).for_each(|_| add_ufo(&mut game, vec2(900.0, 600.0)));
        let mut notes = 0;
        for _ in 0..600 {
            let mut cues = Cues::default();
            game.tick(IDLE, &mut cues);
            notes += cues.iter().filter(|cue| cue.sound.is_music() && !cue.sound.is_held()).count();
        }
        notes
    };
    assert!(notes(0) > 8 && notes(3) > 5 * notes(0));
}
