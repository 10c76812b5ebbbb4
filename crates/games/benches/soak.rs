//! The autopilots play every mode for a simulated hour: `cargo bench -p halation-games [GAME]`.

#[path = "../tests/suite/variants.rs"]
mod variants;

use std::time::Instant;

use halation_games::sound::Cues;
use halation_games::{Listing, TICK_RATE, Variant};
use variants::variants;

const HOUR: u32 = 3600 * TICK_RATE;

#[derive(Default)]
struct Tally {
    /// How many games ended.
    games: u64,
    /// The most ticks that passed with no points scored and no game ended.
    longest_lull: u32,
}

fn play_an_hour(listing: &Listing, variant: &Variant) -> Tally {
    let mut tally = Tally::default();
    let mut game = (listing.start)(variant, 0);
    let mut lull = 0;
    for _ in 0..HOUR {
        let score = game.score();
        game.tick(game.autopilot(), &mut Cues::default());
        lull = if game.score() == score { lull + 1 } else { 0 };
        tally.longest_lull = tally.longest_lull.max(lull);
        if game.is_over() {
            tally.games += 1;
            game = (listing.start)(variant, tally.games);
            lull = 0;
        }
    }
    tally
}

fn report(listing: &Listing, variant: &Variant) {
    let mut tally = Tally::default();
    let start = Instant::now();
    let memory = allocation_counter::measure(|| tally = play_an_hour(listing, variant));
    let speed = 3600.0 / start.elapsed().as_secs_f64();
    println!(
        "{speed:7.0}x {:6} {:7} s {:5} kB {:5} B  {variant}",
        tally.games,
        tally.longest_lull / TICK_RATE,
        memory.bytes_max / 1000,
        memory.bytes_current,
    );
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    println!("   speed  games      lull     peak    kept");
    for (listing, variant) in variants() {
        if wanted.as_ref().is_none_or(|name| name == listing.name) {
            report(listing, &variant);
        }
    }
}
