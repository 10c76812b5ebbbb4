//! `halation verify`

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use halation_games::kit::{Minutes, Stopwatch};
use halation_games::{GAMES, Ranking};

use crate::tape::{self, Reader, Verified};

#[derive(Args)]
pub struct Verify {
    /// A .tape file
    tape: PathBuf,
}

impl Verify {
    pub fn run(self) -> Result<()> {
        let mut tape = Reader::open(&self.tape)?;
        let name = self.tape.display();
        let results = tape::verify(&mut tape, GAMES).with_context(|| name.to_string())?;
        for Verified { start, ranking, score, is_won, ticks } in results {
            let result = match ranking {
                Ranking::Time if is_won => format!("time {}", Stopwatch(score)),
                Ranking::Time => format!("not finished in {}", Minutes::from_ticks(ticks)),
                _ => format!("score {score} in {}", Minutes::from_ticks(ticks)),
            };
            writeln!(stdout(), "{}, seed {}: {result}, verified", start.variant, start.seed)?;
        }
        tape.damage().map_or(Ok(()), |damage| bail!("{name}: {damage}"))
    }
}
