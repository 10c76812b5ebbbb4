//! `halation play`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::arguments::LookArguments;
use super::source::{self, Kind, SourceOptions};
use super::{UsageError, folders};
use crate::desktop::{Launch, Show};
use crate::export::Format;
use crate::sources::{Flicks, Pipe, TapeSource};
use halation_games::GAMES;

#[derive(Args)]
#[command(after_help = "Examples:
  halation play tennis --mode versus
  halation play gates --record flight.mp4
  halation play flight.tape --preset radar
  python3 examples/pipe.py | halation play -")]
pub struct Play {
    #[arg(help = source::help())]
    source: Option<PathBuf>,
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
    /// Record from the start, to a .tape, or to an .mp4, .webm or .gif and a tape beside it
    #[arg(long, value_name = "FILE", value_parser = recording)]
    record: Option<(PathBuf, Format)>,
    #[command(flatten)]
    source_options: SourceOptions,
    #[command(flatten)]
    look: LookArguments,
}

fn recording(name: &str) -> Result<(PathBuf, Format), &'static str> {
    let format = Format::of(Path::new(name))
        .filter(|format| format.is_video() || matches!(format, Format::Tape | Format::Gif));
    format.map(|format| (name.into(), format)).ok_or("end it with .tape, .mp4, .webm or .gif")
}

impl Play {
    pub fn run(self) -> Result<()> {
        self.options.run(self.source.as_deref())
    }
}

impl Options {
    pub fn run(mut self, named: Option<&Path>) -> Result<()> {
        let source = named.unwrap_or(Path::new(GAMES[0].name));
        let (kind, options) = (Kind::of(source)?, &mut self.source_options);
        options.check(kind)?;
        let seed = *options.seed.get_or_insert_with(rand::random);
        let show = match kind {
            Kind::Game(_) if named.is_none() && !self.autopilot && !options.chooses_a_game() => {
                Show::Cabinet
            }
            Kind::Game(listing) if !self.autopilot => {
                let (variant, players) = options.variant(listing).map_err(|error| match named {
                    None => {
                        UsageError(format!("{error}. For another game, use `play GAME`")).into()
                    }
                    Some(_) => error,
                })?;
                Show::Game(variant, players)
            }
            Kind::Tape => Show::Tape(Box::new(TapeSource::open(source, false)?)),
            Kind::Pipe => Show::Source(Box::new(Pipe::new(std::io::stdin()))),
            _ => Show::Source(options.open(source, Flicks::MAX, true)?),
        };
        ensure!(
            self.record.is_none() || !matches!(&show, Show::Source(source) if !source.has_ticks()),
            UsageError(
                "only games are taped; use `halation render` to make a video of this".into()
            )
        );
        let default_preset = match &show {
            Show::Source(source) => source.default_preset(),
            _ => None,
        };
        let launch = Launch {
            preset: self.look.preset(default_preset),
            set: self.look.set,
            rotation: self.look.rotate,
            windowed: self.windowed,
            muted: self.mute,
            seed,
            record: self.record,
            ..Launch::new(folders()?, GAMES, show)
        };
        launch.run()
    }
}
