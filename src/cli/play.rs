//! `halation play`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::arguments::{self, LookArguments};
use crate::desktop::{self, Looks, Session, Shelf, WindowOptions};
use crate::games::GAMES;

#[derive(Args)]
pub struct Play {
    /// `mothwatch`, `test` (the service screen) or a .beams file
    #[arg(default_value = GAMES[0].name)]
    source: PathBuf,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
pub struct Options {
    /// Start in a window, not fullscreen
    #[arg(long)]
    windowed: bool,
    /// Let the autopilot play
    #[arg(long)]
    autopilot: bool,
    /// Start with the sound off
    #[arg(long)]
    mute: bool,
    /// The first game's seed [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    look: LookArguments,
}

impl Play {
    pub fn run(self) -> Result<()> {
        self.options.run(self.source)
    }
}

impl Options {
    pub fn run(self, source: impl AsRef<Path>) -> Result<()> {
        let source = arguments::open(
            source.as_ref(),
            self.seed.unwrap_or_else(rand::random),
            self.autopilot,
            true,
        )?;
        let (shelf, choice, mut files) = (Shelf::new()?, self.look.choice(), Vec::new());
        let look = shelf.open(&choice, &mut files)?;
        let window = WindowOptions {
            fullscreen: !self.windowed,
            size: None,
            vsync: true,
            preset: look.preset.clone(),
            rotation: self.look.rotate,
        };
        let looks = Looks::start(shelf, choice, look, files);
        desktop::run(window, &mut Session::new(source, looks, self.mute))
    }
}
