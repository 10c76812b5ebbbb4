//! How long scripted players last.

use std::collections::VecDeque;

use super::stage::{IDLE, start};
use crate::game::{Game, TICK_RATE};
use crate::games::rubble::autopilot;
use crate::kit::Chance;
use crate::sound::Cues;

/// The seconds that the autopilot lasts when each press comes 300 ms late, and it misjudges where
/// the tug points by up to 11 degrees.
fn clumsy_game(seed: u64) -> (u32, u32) {
    let mut game = start("standard", &[], seed);
    let mut pending = VecDeque::from([IDLE; 18]);
    let mut chance = Chance::for_looks(seed);
    let mut misjudgement = 0.0;
    while !game.is_over() {
        if game.world.ticks.is_multiple_of(30) {
            misjudgement = chance.within(-0.2..0.2);
        }
        let heading = game.world.tug.heading;
        // It knows which turns it has begun, as a person does, and allows for them.
        let begun: f32 = pending.iter().map(|controls| -0.06 * controls.steer()).sum();
        game.world.tug.heading += misjudgement + begun;
        pending.push_back(autopilot::controls(&game.world));
        game.world.tug.heading = heading;
        game.tick(pending.pop_front().unwrap(), &mut Cues::default());
    }
    (game.world.ticks / TICK_RATE, game.score())
}

#[test]
fn a_clumsy_player_lasts_one_to_three_minutes() {
    let mut games: Vec<_> = (0..40).map(clumsy_game).collect();
    games.sort_unstable();
    println!("seconds and scores: {games:?}");
    let [(lower_quartile, _), (upper_quartile, _)] = [games[10], games[30]];
    assert!(lower_quartile >= 60 && upper_quartile <= 180, "{games:?}");
}
