//! The rules, by scripted controls.

use std::collections::VecDeque;

use glam::{Vec2, vec2};

use super::colony::{ENTRANCE, Kind, SINK};
use super::rules::{LULL, Undertow};
use super::sea::{Drifter, REEF};
use super::*;
use crate::game::TICK_RATE;

const IDLE: Controls = Controls::NONE;

/// A game whose colony has come down, and never stings.
fn calm(with: &[&str]) -> Undertow {
    let mut game = Undertow::new(&LISTING.variant("standard", with).unwrap(), 1);
    game.next_sting = u32::MAX;
    run(&mut game, IDLE, ENTRANCE);
    game
}

fn run(game: &mut Undertow, controls: Controls, ticks: u32) {
    (0..ticks).for_each(|_| game.tick(controls, &mut Cues::default()));
}

fn burst_at(game: &mut Undertow, strand: usize, row: usize) {
    let place = game.colony.strands[strand].zooids[row].place;
    game.bubbles.push(Drifter::new(0, place, Vec2::ZERO));
    run(game, IDLE, 1);
}

fn living_branches(game: &Undertow) -> usize {
    game.corals.iter().flat_map(|coral| &coral.branches).filter(|branch| branch.is_alive()).count()
}

#[test]
fn the_colony_moves_as_one_sinks_at_each_turn_and_ends_the_game_on_the_reef() {
    let mut game = calm(&[]);
    let height = game.colony.target_height;
    for (turns, way) in [(1.0, -1.0), (2.0, 1.0)] {
        run(&mut game, IDLE, if turns == 1.0 { 270 } else { 400 });
        assert_eq!(game.colony.target_height, height - turns * SINK);
        assert!(game.colony.zooids().all(|zooid| way * zooid.velocity.x > 0.0));
    }
    while !game.is_over() {
        run(&mut game, IDLE, 1);
    }
    assert!(game.colony.lowest().unwrap() < REEF && game.verdict() == "SMOTHERED");
}

#[test]
fn the_current_carries_bubbles_and_a_riptide_twice_as_far() {
    let [normal, riptide] = [&["bare-reef"][..], &["bare-reef", "riptide"]].map(|with| {
        let mut game = calm(with);
        run(&mut game, Controls { fire: true, ..IDLE }, 20);
        game.bubbles[0].place.x - game.shrimp.x
    });
    assert!(normal > 15.0 && (riptide / normal - 2.0).abs() < 0.01, "{normal} {riptide}");
}

#[test]
fn a_cut_sets_adrift_all_that_hung_below_and_pays_more_than_one_by_one() {
    let [mut cut, mut nibbled] = [calm(&[]), calm(&[])];
    burst_at(&mut cut, 0, 1);
    (1..4).rev().for_each(|row| burst_at(&mut nibbled, 0, row));
    assert_eq!((cut.score, cut.flotsam.len(), nibbled.score), (90, 2, 30));
    assert_eq!(cut.colony.strands[0].zooids.len(), 1);
}

#[test]
fn a_player_who_only_holds_fire_soon_scores() {
    let mut game = calm(&[]);
    run(&mut game, Controls { fire: true, ..IDLE }, 5 * TICK_RATE);
    assert!(game.score > 0);
}

#[test]
fn a_bract_takes_two_bubbles() {
    let mut game = calm(&[]);
    game.colony.strands[0].zooids[3].kind = Kind::Bract;
    for length in [4, 3] {
        burst_at(&mut game, 0, 3);
        assert_eq!(game.colony.strands[0].zooids.len(), length);
    }
}

#[test]
fn only_zooids_with_a_clear_line_sting() {
    let mut game = calm(&["bare-reef"]);
    game.shrimp.grace = 100;
    game.next_sting = 0;
    // Uneven strands, so that in a running tide the long ones trail under the short.
    for strand in game.colony.strands.iter_mut().step_by(2) {
        strand.zooids.truncate(1);
    }
    let mut stings = 0;
    for _ in 0..2000 {
        game.shrimp.grace = 100;
        run(&mut game, IDLE, 1);
        for sting in game.stings.iter().filter(|sting| sting.age == 1) {
            let is_below = |it: &&colony::Zooid| it.place.y < sting.place.y;
            assert!(
                game.colony
                    .zooids()
                    .filter(is_below)
                    .all(|it| (it.place.x - sting.place.x).abs() > 15.0)
            );
            stings += 1;
        }
    }
    assert!(stings > 20, "{stings}");
}

#[test]
fn coral_stops_stings_wears_where_it_is_hit_and_regrows_at_a_turn() {
    let mut game = calm(&[]);
    let whole = living_branches(&game);
    let tip = game.corals[1].branches.last().unwrap().to;
    game.stings.push(Drifter::new(0, tip + vec2(0.0, 3.0), Vec2::NEG_Y));
    run(&mut game, IDLE, 2);
    assert!(game.stings.is_empty() && !game.corals[1].branches.last().unwrap().is_alive());
    assert_eq!(living_branches(&game), whole - 1);
    run(&mut game, IDLE, 100);
    assert_eq!(living_branches(&game), whole);
}

#[test]
fn a_sting_costs_a_life_and_gives_a_grace() {
    let mut game = calm(&[]);
    let mut ticks = 0;
    while !game.is_over() {
        game.stings.push(Drifter::new(0, game.shrimp.place(), Vec2::NEG_Y));
        run(&mut game, IDLE, 1);
        ticks += 1;
    }
    assert_eq!((ticks, game.times_stung, game.verdict()), (381, 3, "STUNG"));
}

#[test]
fn the_next_colony_is_larger() {
    let mut game = calm(&[]);
    let first = game.colony.zooids().count();
    game.colony.strands.iter_mut().for_each(|strand| strand.zooids.clear());
    run(&mut game, IDLE, LULL + 2);
    assert!(game.wave == 1 && game.colony.zooids().count() > first);
}

#[test]
fn a_player_who_is_300_ms_late_lasts_one_to_three_minutes() {
    let seconds = |seed| {
        let mut game = Undertow::new(&LISTING.standard(), seed);
        let mut pending = VecDeque::from([IDLE; 18]);
        while !game.is_over() {
            // It holds Fire down, as beginners do.
            pending.push_back(Controls { fire: true, ..game.autopilot() });
            run(&mut game, pending.pop_front().unwrap(), 1);
        }
        game.ticks / TICK_RATE
    };
    let mut games: Vec<_> = (0..24).map(seconds).collect();
    games.sort_unstable();
    println!("seconds: {games:?}");
    assert!(games[6] >= 60 && games[17] <= 180, "{games:?}");
}
