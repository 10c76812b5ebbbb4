//! `halation verify`

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::cabinet::panels::Minutes;
use crate::tape::{self, Reader, Verified};
use halation_games::{GAMES, TICK_RATE};

#[derive(Args)]
pub struct Verify {
    /// A .tape file
    tape: PathBuf,
}

impl Verify {
    pub fn run(self) -> Result<()> {
        let (mut tape, name) = (Reader::open(&self.tape)?, self.tape.display());
        for Verified { opening, score, ticks } in
            tape::verify(&mut tape, GAMES).with_context(|| name.to_string())?
        {
            let length = Minutes((ticks / TICK_RATE).into());
            writeln!(
                stdout(),
                "{}, seed {}: score {score} in {length}, verified",
                opening.variant,
                opening.seed
            )?;
        }
        tape.damage().map_or(Ok(()), |damage| bail!("{name}: {damage}"))
    }
}
