//! The rules, by scripted controls.

use super::rules::*;
use super::*;

const IDLE: Controls = Controls::NONE;
const FIRE: Controls = Controls { fire: true, ..IDLE };

fn run(game: &mut Gates, controls: Controls, ticks: u32) {
    (0..ticks).for_each(|_| game.tick(controls, &mut Cues::default()));
}

#[test]
fn the_kite_waits_and_each_press_is_one_tug() {
    let mut game = Gates::new(&LISTING.standard(), 1);
    run(&mut game, FIRE, 30);
    assert!(!game.flying);
    run(&mut game, IDLE, 1);
    run(&mut game, FIRE, 10);
    assert!((game.rise - (TUG - 10.0 * GRAVITY)).abs() < 1e-4);
}

#[test]
fn the_floor_and_the_ceiling_end_the_game() {
    let [mut low, mut high] = [(); 2].map(|()| Gates::new(&LISTING.standard(), 1));
    run(&mut low, IDLE, HOVER + 80);
    while !high.over {
        [IDLE, FIRE].into_iter().for_each(|controls| run(&mut high, controls, 1));
    }
    assert!(low.over && high.height > CEILING - 20.0);
}

#[test]
fn the_opening_that_is_drawn_is_the_one_that_collides() {
    for (with, opening) in [(&[][..], 85.0), (&["narrow"], 64.0), (&["sway"], 85.0)] {
        for (clearance, passes) in [(2.0, true), (-2.0, false)] {
            let mut game = Gates::new(&LISTING.variant("standard", with).unwrap(), 1);
            game.flying = true;
            while game.score == 0 && !game.over {
                game.height = game.middle(&game.gates[0]) + opening - KITE - clearance;
                game.rise = 0.0;
                run(&mut game, IDLE, 1);
            }
            assert_eq!(game.score == 1, passes, "{with:?}");
        }
    }
}

#[test]
fn gates_are_evenly_spaced_and_their_openings_wholly_on_screen() {
    let mut game = Gates::new(&LISTING.variant("standard", &["sway"]).unwrap(), 1);
    for _ in 0..20_000 {
        game.scroll();
        let last = game.gates.len() - 1;
        assert!((game.gates[last].x - game.gates[0].x - SPACING * last as f32).abs() < 0.1);
        let middle = game.middle(&game.gates[last]);
        assert!((FLOOR + game.opening..CEILING - game.opening).contains(&middle));
    }
}
