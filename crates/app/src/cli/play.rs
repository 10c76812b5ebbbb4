//! `halation play`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use halation_games::{GAMES, Listing, Seeding};

use super::arguments::PictureArguments;
use super::source::{self, Kind, SourceOptions};
use super::usage::{UsageError, refuse_unused};
use crate::desktop::{Launch, Show, VideoMaker, return_large_blocks};
use crate::export::Format;
use crate::sources::{Flicks, Layout, Pipe, Recordable, Source};
use crate::storage::{Folders, tapes};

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
    /// Let the autopilot play
    #[arg(long)]
    autopilot: bool,
    #[command(flatten)]
    window: WindowArguments,
    #[command(flatten)]
    source_options: SourceOptions,
}

/// The options of every command that opens a window for play.
#[derive(Args)]
pub struct WindowArguments {
    /// Start in a window, not fullscreen
    #[arg(long)]
    windowed: bool,
    /// Start with the sound off
    #[arg(long)]
    mute: bool,
    /// Record from the start, to a .tape, or to an .mp4, .webm or .gif and a tape beside it
    #[arg(long, value_name = "FILE", value_parser = recording)]
    record: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureArguments,
}

fn recording(name: &str) -> Result<PathBuf, &'static str> {
    let is_recordable = |it: Format| it.is_video() || matches!(it, Format::Tape | Format::Gif);
    if Format::of(Path::new(name)).is_some_and(is_recordable) {
        return Ok(name.into());
    }
    Err("give it the extension .tape, .mp4, .webm or .gif")
}

impl WindowArguments {
    /// Shows something until the window closes. `seed` is that of the cabinet's first game.
    pub fn launch(self, mut show: Show, seed: Option<u64>) -> Result<()> {
        if let Show::Source { source, title } = show {
            show = Show::Source { source: Recordable::wrap(source), title };
        }
        let source = match &show {
            Show::Source { source, .. } => Some(source.as_ref()),
            _ => None,
        };
        return_large_blocks();
        let launch = Launch {
            preset: self.picture.preset(source.and_then(Source::default_preset)),
            framing: self.picture.framing(source.map_or(Layout::Field, Source::layout)),
            set: self.picture.set,
            rotation: self.picture.rotate,
            windowed: self.windowed,
            muted: self.mute,
            seed: seed.unwrap_or_else(rand::random),
            record: self.record,
            video_maker: VideoMaker::ChildProcess,
            ..Launch::new(Folders::halation()?, GAMES, show)
        };
        launch.run()
    }
}

impl Play {
    pub fn run(self) -> Result<()> {
        self.options.run(self.source.as_deref())
    }
}

impl Options {
    /// Plays the source that was named, or else the cabinet.
    pub fn run(mut self, named: Option<&Path>) -> Result<()> {
        let path = named.unwrap_or(Path::new(GAMES[0].name));
        let kind = Kind::of(path)?;
        self.source_options.check(kind)?;
        let show = match kind {
            Kind::Game(listing) if !self.autopilot => self.cabinet(listing, named.is_some())?,
            Kind::Pipe => {
                Show::Source { source: Box::new(Pipe::new(std::io::stdin())), title: "pipe".into() }
            }
            _ => {
                if matches!(kind, Kind::Game(listing) if !self.is_daily(listing)?) {
                    self.source_options.seed.get_or_insert_with(rand::random);
                }
                let source = self.source_options.open(path, Flicks::MAX, true)?;
                Show::Source { source, title: tapes::title(path) }
            }
        };
        self.window.launch(show, self.source_options.seed)
    }

    fn is_daily(&self, listing: &Listing) -> Result<bool> {
        let (variant, _) = self.source_options.variant(listing)?;
        Ok(listing.mode_of(&variant).seeding == Seeding::Daily)
    }

    fn cabinet(&self, listing: &Listing, is_named: bool) -> Result<Show> {
        let options = &self.source_options;
        if !is_named && !options.chooses_a_game() {
            return Ok(Show::Cabinet);
        }
        let hint = if is_named { "" } else { ". For another game, use `play GAME`" };
        let (variant, players) =
            options.variant(listing).map_err(|error| UsageError(format!("{error}{hint}")))?;
        let has_two_seeds = options.seed.is_some() && self.is_daily(listing)?;
        refuse_unused(has_two_seeds, "--seed is not for a daily game, whose seed is the date")?;
        Ok(Show::Game { variant, players })
    }
}
