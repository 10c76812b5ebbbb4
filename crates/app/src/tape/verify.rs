//! Playing a tape's controls again, to see that they give its scores.
//!
//! Figures and sounds are not compared, so a score still verifies after a game's art has changed.

use std::io::{Read, Seek};

use anyhow::{Context, Result, ensure};
use halation_games::kit::Minutes;
use halation_games::sound::Cues;
use halation_games::{Game, GameStart, Listing, Ranking, Tick};

use super::reader::Reader;

/// One game on a tape, whose controls gave its score on every tick.
#[derive(Debug, PartialEq)]
pub struct Verified {
    /// The game and its seed.
    pub start: GameStart,
    /// What the score counts.
    pub ranking: Ranking,
    /// The score on the game's last tick on the tape.
    pub score: u32,
    /// Whether the game had been won by then.
    pub is_won: bool,
    /// How many of its ticks are on the tape.
    pub ticks: u32,
}

fn restart(games: &[Listing], start: GameStart) -> Result<(Box<dyn Game>, Verified)> {
    let GameStart { variant, seed, rules } = &start;
    let name = variant.game.escape_debug();
    let listing = games.iter().find(|listing| listing.name == variant.game).with_context(|| {
        format!("this Halation has no game called `{name}`; the tape still plays")
    })?;
    ensure!(
        *rules == listing.rules,
        "the tape was made under rules {rules} of {name} and this Halation has rules {}, so it \
         cannot be checked; it still plays",
        listing.rules
    );
    let game = (listing.start)(&listing.variant(&variant.mode, &variant.with)?, *seed);
    let ranking = listing.mode_of(variant).ranking;
    Ok((game, Verified { start, ranking, score: 0, is_won: false, ticks: 0 }))
}

/// Checks every game that starts on a tape.
pub fn verify<R: Read + Seek>(tape: &mut Reader<R>, games: &[Listing]) -> Result<Vec<Verified>> {
    let mut results = Vec::new();
    let mut current = None;
    let mut tick = Tick::default();
    let mut n = 0;
    while tape.read(n, &mut tick) {
        if let Some(start) = tick.start.take() {
            let (game, result) = restart(games, start)?;
            current = Some(game);
            results.push(result);
        }
        if let (Some(game), Some(input), Some(result)) =
            (&mut current, tick.input, results.last_mut())
        {
            game.tick(input.controls, &mut Cues::default());
            ensure!(
                game.score() == input.score,
                "at {} the controls give another score than the tape holds",
                Minutes::from_ticks(n)
            );
            result.score = input.score;
            result.is_won = game.is_won();
            result.ticks += 1;
        }
        n += 1;
    }
    ensure!(
        !results.is_empty(),
        "no game starts on the tape, so there is nothing to check; it still plays"
    );
    Ok(results)
}
