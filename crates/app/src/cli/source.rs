//! From a name on the command line to a source.

use std::io::{IsTerminal, stdin};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::UsageError;
use super::arguments::within;
use crate::cabinet::{Demonstration, Service};
use crate::desktop::daily_seed;
use crate::sources::{Beams, Drawing, Flicks, Scope, Source, TapeSource, Ticker, flicks};
use halation_games::{GAMES, Listing, Seeding, Variant};
use halation_monitor::preset::suggest;

/// The help for a command's source argument.
pub fn help() -> String {
    let games: Vec<_> = GAMES.iter().map(|listing| listing.name).collect();
    format!(
        "A game ({}), `test`, a .tape, .beams, .wav, .flac, .svg or .dvg file, or - for beam text \
         on standard input",
        games.join(", ")
    )
}

#[derive(Clone, Copy)]
pub enum Kind {
    Game(&'static Listing),
    Service,
    Pipe,
    Tape,
    Beams,
    Sound,
    Svg,
    Dvg,
}

const ENDINGS: [(&str, Kind); 6] = [
    ("tape", Kind::Tape),
    ("beams", Kind::Beams),
    ("wav", Kind::Sound),
    ("flac", Kind::Sound),
    ("svg", Kind::Svg),
    ("dvg", Kind::Dvg),
];

impl Kind {
    pub(super) fn of(source: &Path) -> Result<Self, UsageError> {
        let games = GAMES.iter().map(|listing| (listing.name, Self::Game(listing)));
        let named: Vec<_> = games.chain([("test", Self::Service), ("-", Self::Pipe)]).collect();
        let (word, known) = source
            .extension()
            .map_or((source.as_os_str(), &named[..]), |ending| (ending, &ENDINGS));
        known
            .iter()
            .find(|(name, _)| word.eq_ignore_ascii_case(name))
            .map(|&(_, kind)| kind)
            .ok_or_else(|| {
                let names = named.iter().map(|&(name, _)| name);
                let hint = suggest(&source.to_string_lossy(), names.clone())
                    .filter(|_| source.extension().is_none());
                let (names, endings) = (
                    names.collect::<Vec<_>>().join(", "),
                    ENDINGS.map(|(ending, _)| ending).join(", ."),
                );
                let hint = hint.unwrap_or(format!("use {names} or a file ending in .{endings}"));
                UsageError(format!("`{}` is not a source; {hint}", source.display()))
            })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Source")]
pub struct SourceOptions {
    /// A game's mode
    #[arg(long, value_name = "NAME")]
    mode: Option<String>,
    /// A game's modifiers
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    with: Vec<String>,
    /// The first game's seed [default: random in play, or 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Two take turns, or in versus play at once
    #[arg(long, value_name = "1|2", value_parser = clap::value_parser!(u8).range(1..=2))]
    players: Option<u8>,
    /// Take a sound file's third channel as brightness
    #[arg(long)]
    z: bool,
    /// Trace an SVG or DVG picture over this many seconds
    #[arg(long, value_name = "S", value_parser = within(0.0..=3600.0))]
    draw_on: Option<f64>,
}

impl SourceOptions {
    pub fn chooses_a_game(&self) -> bool {
        self.mode.is_some() || !self.with.is_empty() || self.players.is_some()
    }

    /// Refuses an option that this kind of source would ignore.
    pub fn check(&self, kind: Kind) -> Result<()> {
        let wrong = |text: &str| UsageError(format!("{text}; leave it out"));
        ensure!(
            matches!(kind, Kind::Game(_)) || !self.chooses_a_game(),
            wrong("--mode, --with or --players is for a game")
        );
        ensure!(matches!(kind, Kind::Sound) || !self.z, wrong("--z is for a sound file"));
        ensure!(
            matches!(kind, Kind::Svg | Kind::Dvg) || self.draw_on.is_none(),
            wrong("--draw-on is for an .svg or .dvg file")
        );
        ensure!(
            !matches!(kind, Kind::Pipe) || !stdin().is_terminal(),
            UsageError("`-` reads beam text; pipe a program into it".into())
        );
        Ok(())
    }

    /// The variant that was asked for, and its players.
    pub fn variant(&self, listing: &Listing) -> Result<(Variant, u8)> {
        let mode = self.mode.as_deref().unwrap_or(listing.modes[0].name);
        let variant =
            listing.variant(mode, &self.with).map_err(|error| UsageError(error.to_string()))?;
        let players = self.players.unwrap_or(1 + u8::from(listing.mode_of(&variant).is_versus));
        Ok((variant, players))
    }

    /// Opens a source, with the autopilot at a game's controls. Of a pipe it reads only `enough`.
    pub fn open(&self, source: &Path, enough: Flicks, repeats: bool) -> Result<Box<dyn Source>> {
        let (kind, draw_on) = (Kind::of(source)?, flicks(self.draw_on.unwrap_or(0.0)));
        self.check(kind)?;
        Ok(match kind {
            Kind::Game(listing) => {
                let (variant, _) = self.variant(listing)?;
                let is_daily = listing.mode_of(&variant).seeding == Seeding::Daily;
                let seed = self.seed.unwrap_or(if is_daily { daily_seed() } else { 1 });
                Box::new(Ticker::new(Demonstration::new(listing, &variant, seed)))
            }
            Kind::Service => Box::new(Ticker::new(Service::default())),
            Kind::Pipe => {
                Box::new(Beams::read(stdin(), enough, repeats).context("standard input")?)
            }
            Kind::Tape => Box::new(TapeSource::open(source, repeats)?),
            Kind::Beams => Box::new(Beams::open(source, repeats)?),
            Kind::Sound => Box::new(Scope::open(source, self.z, repeats)?),
            Kind::Svg => Box::new(Drawing::svg(source, draw_on, repeats)?),
            Kind::Dvg => Box::new(Drawing::dvg(source, draw_on, repeats)?),
        })
    }
}
