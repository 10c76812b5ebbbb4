//! What holds for every game, in every mode.

use std::collections::BTreeSet;
use std::fmt::Write;

use halation_beam::{DisplayList, Scene};
use halation_games::sound::Cues;
use halation_games::{Button, Chance, Controls, GAMES, Game, Listing, TICK_RATE, Variant};

use crate::references::reference;
use crate::variants::variants;

/// Both players press buttons at random, and hold them for nine ticks.
fn scripted_controls(seed: u64) -> impl Iterator<Item = Controls> {
    let mut chance = Chance::for_looks(!seed);
    let mut one_player = move || {
        let press = |controls: Controls, &button| controls.with(button, chance.below(5) < 2);
        Button::ALL.iter().fold(Controls::NONE, press)
    };
    let both = std::iter::repeat_with(move || one_player().with_rival(one_player()));
    both.flat_map(|controls| [controls; 9])
}

fn assert_draws_well(game: &dyn Game, listing: &Listing) {
    let mut scene = Scene::default();
    scene.set_field(listing.field);
    game.draw(&mut scene);
    let mut list = DisplayList::default();
    scene.trace(0.5, &mut list);
    assert!(!list.strokes.is_empty());
    assert!(list.strokes.iter().all(|stroke| stroke.to.length() < 5000.0));
    let ids: BTreeSet<_> = scene.figures().iter().map(|figure| figure.id).collect();
    assert_eq!(ids.len(), scene.figures().len(), "{} repeats an id", listing.name);
}

#[test]
fn random_play_ends_and_draws_finite_figures_with_their_own_ids() {
    for (seed, (listing, variant)) in (0..).zip(variants()) {
        let mut game = (listing.start)(&variant, seed);
        let mut ticks_over = 0;
        for (tick, controls) in scripted_controls(seed).take(60_000).enumerate() {
            let before = game.score();
            game.tick(controls, &mut Cues::default());
            assert!(game.score() >= before && (ticks_over == 0 || game.score() == before));
            if game.is_over() {
                ticks_over += 1;
            }
            if ticks_over > 200 {
                break;
            }
            if tick % 20 == 0 {
                assert_draws_well(&*game, listing);
            }
        }
        assert!(ticks_over > 200, "{variant} never ended");
    }
}

/// A checksum of every tick's score, and of when the game ends, over several seeds.
fn rules_checksum(listing: &Listing, variant: &Variant) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    for seed in 0..12 {
        let mut game = (listing.start)(variant, seed);
        for controls in scripted_controls(seed).take(6000) {
            game.tick(controls, &mut Cues::default());
            checksum.update(&game.score().to_le_bytes());
            if game.is_over() {
                break;
            }
        }
    }
    checksum.finalize()
}

/// If a released game's line changes, raise its `rules` before you update the reference.
#[test]
fn every_modes_rules_are_the_same_everywhere() {
    let mut current = String::new();
    for (listing, variant) in variants() {
        let checksum = rules_checksum(listing, &variant);
        writeln!(current, "{checksum:08x} rules {} {variant}", listing.rules).unwrap();
    }
    assert_eq!(current, reference("rules.txt", &current));
}

#[test]
fn the_autopilots_play_well_and_earn_every_badge_that_is_not_beyond_them() {
    let badges = GAMES.iter().flat_map(|listing| listing.badges);
    let mut unearned: BTreeSet<_> = badges.map(|badge| badge.name).collect();
    for (listing, variant) in variants() {
        let mut results = Vec::new();
        for seed in 0..3 {
            let mut game = (listing.start)(&variant, seed);
            let mut ticks = 0;
            while !game.is_over() && ticks < 300 * TICK_RATE {
                game.tick(game.autopilot(), &mut Cues::default());
                for badge in listing.badges.iter().filter(|&&badge| game.has_earned(badge)) {
                    unearned.remove(badge.name);
                }
                ticks += 1;
            }
            results.push((ticks / TICK_RATE, game.score(), game.is_won()));
        }
        results.sort_unstable();
        println!("{variant}: seconds, scores and wins {results:?}");
        let (seconds, score, is_won) = results[1];
        assert!(is_won || seconds >= 45 && score > 5, "{variant}: {results:?}");
    }
    assert_eq!(Vec::from_iter(unearned), [""; 0]);
}
