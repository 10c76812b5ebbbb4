//! Playing a tape's controls again, to see that they give what it shows.

use std::io::{Read, Seek};

use anyhow::{Context, Result, anyhow, ensure};

use super::Reader;
use crate::cabinet::panels::Minutes;
use crate::cabinet::{Opening, Tick};
use halation_beam::{Figure, Scene};
use halation_games::sound::Cues;
use halation_games::{Game, Listing, TICK_RATE, Variant};

/// One game on a tape, whose controls gave its figures and score on every tick.
#[derive(Debug, PartialEq)]
pub struct Verified {
    pub opening: Opening,
    pub score: u32,
    pub ticks: u32,
}

fn start(games: &[Listing], Opening { variant, seed, rules }: &Opening) -> Result<Box<dyn Game>> {
    let name = variant.game.escape_debug();
    let listing = games.iter().find(|listing| listing.name == variant.game);
    let listing = listing.with_context(|| {
        format!("this Halation has no game called `{name}`; the tape still plays")
    })?;
    ensure!(
        *rules == listing.rules,
        "the tape was made under rules {rules} of {name} and this Halation has rules {}, so it cannot be checked; it still plays",
        listing.rules
    );
    let variant: Variant =
        listing.variant(&variant.mode, &variant.with).map_err(|cause| anyhow!(cause))?;
    Ok((listing.start)(&variant, *seed))
}

/// Checks every game that starts on a tape.
pub fn verify<R: Read + Seek>(tape: &mut Reader<R>, games: &[Listing]) -> Result<Vec<Verified>> {
    let (mut tick, mut scene) = (Tick::default(), Scene::default());
    let (mut verified, mut game) = (Vec::new(), None);
    for n in 0.. {
        if !tape.read(n, &mut tick) {
            break;
        } else if let Some(opening) = tick.opening.take() {
            game = Some(start(games, &opening)?);
            verified.push(Verified { opening, score: 0, ticks: 0 });
        }
        let (Some(game), Some(turn), Some(so_far)) = (&mut game, tick.turn, verified.last_mut())
        else {
            continue;
        };
        game.tick(turn.controls, &mut Cues::default());
        scene.begin();
        game.draw(&mut scene);
        // The cabinet dims a game that is over, and draws its own figures after the game's.
        let shape = |figure: &Figure| (figure.id, figure.pose.lit(figure.pose.color, 0.0));
        let taped = tick.scene.figures().iter().take(scene.figures().len());
        ensure!(
            game.score() == turn.score && scene.figures().iter().map(shape).eq(taped.map(shape)),
            "at {} the controls give another game than the tape shows",
            Minutes((n / TICK_RATE).into())
        );
        (so_far.score, so_far.ticks) = (turn.score, so_far.ticks + 1);
    }
    ensure!(
        !verified.is_empty(),
        "no game starts on the tape, so there is nothing to check; it still plays"
    );
    Ok(verified)
}
