//! From a name on the command line to a source.

use std::io::{IsTerminal, stdin};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Args;
use halation_games::{GAMES, Listing, Seeding, Variant};
use halation_monitor::preset::suggest;

use super::usage::{UsageError, refuse_unused};
use super::values::time;
use crate::cabinet::{Demonstration, Service};
use crate::session::daily_seed;
use crate::sources::{Beams, Drawing, Flicks, Scope, Source, TapeSource, Ticker, flicks};

/// The autopilot's seed by default, so that the same command gives the same picture.
const DEFAULT_SEED: u64 = 1;

const EXTENSIONS: &[(&str, Kind)] = &[
    ("tape", Kind::Tape),
    ("beams", Kind::Beams),
    ("wav", Kind::Sound),
    ("rf64", Kind::Sound),
    ("w64", Kind::Sound),
    ("flac", Kind::Sound),
    ("aiff", Kind::Sound),
    ("aif", Kind::Sound),
    ("aifc", Kind::Sound),
    ("mp3", Kind::Sound),
    ("ogg", Kind::Sound),
    ("oga", Kind::Sound),
    ("opus", Kind::Sound),
    ("m4a", Kind::Sound),
    ("svg", Kind::Svg),
    ("svgz", Kind::Svg),
    ("dvg", Kind::Dvg),
];

/// The help for a command's source argument.
pub fn help() -> String {
    let games: Vec<_> = GAMES.iter().map(|listing| listing.name).collect();
    format!(
        "A game ({}), `test`, a file ({}), or - for beam text on standard input",
        games.join(", "),
        extension_list()
    )
}

fn extension_list() -> String {
    let dotted: Vec<_> = EXTENSIONS.iter().map(|(extension, _)| format!(".{extension}")).collect();
    dotted.join(", ")
}

/// What a source's name or extension says that it is.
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

impl Kind {
    pub(super) fn of(source: &Path) -> Result<Self, UsageError> {
        let games = GAMES.iter().map(|listing| (listing.name, Self::Game(listing)));
        let named: Vec<_> = games.chain([("test", Self::Service), ("-", Self::Pipe)]).collect();
        let found = match source.extension() {
            Some(extension) => {
                EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known))
            }
            None => named.iter().find(|(known, _)| source.as_os_str().eq_ignore_ascii_case(known)),
        };
        if let Some(&(_, kind)) = found {
            return Ok(kind);
        }
        let names: Vec<_> = named.iter().map(|&(name, _)| name).collect();
        let hint = suggest(&source.to_string_lossy(), names.iter().copied())
            .filter(|_| source.extension().is_none())
            .unwrap_or_else(|| {
                format!("use {} or a file ({})", names.join(", "), extension_list())
            });
        Err(UsageError(format!("`{}` is not a source; {hint}", source.display())))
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
    /// In play, two take turns, or in versus play at once
    #[arg(long, value_name = "1|2", value_parser = clap::value_parser!(u8).range(1..=2))]
    players: Option<u8>,
    /// Take a sound file's third channel as brightness
    #[arg(long)]
    z: bool,
    /// Trace an SVG or DVG picture over this time
    #[arg(long, value_name = "TIME", value_parser = time(0.0..=3600.0))]
    draw_on: Option<f64>,
}

impl SourceOptions {
    pub fn chooses_a_game(&self) -> bool {
        self.mode.is_some() || !self.with.is_empty() || self.players.is_some()
    }

    /// Refuses an option that this kind of source would ignore.
    pub fn check(&self, kind: Kind) -> Result<()> {
        let is_game = matches!(kind, Kind::Game(_));
        let is_drawing = matches!(kind, Kind::Svg | Kind::Dvg);
        refuse_unused(
            (self.chooses_a_game() || self.seed.is_some()) && !is_game,
            "--mode, --with, --seed or --players is for a game",
        )?;
        refuse_unused(self.z && !matches!(kind, Kind::Sound), "--z is for a sound file")?;
        refuse_unused(
            self.draw_on.is_some() && !is_drawing,
            "--draw-on is for an .svg or .dvg file",
        )?;
        ensure!(
            !matches!(kind, Kind::Pipe) || !stdin().is_terminal(),
            UsageError("`-` reads beam text; pipe a program into it".into())
        );
        Ok(())
    }

    /// The variant that was asked for, and its number of players.
    pub fn variant(&self, listing: &Listing) -> Result<(Variant, u8)> {
        let mode = self.mode.as_deref().unwrap_or(listing.modes[0].name);
        let variant =
            listing.variant(mode, &self.with).map_err(|error| UsageError(error.to_string()))?;
        let players = self.players.unwrap_or(default_players(listing, &variant));
        Ok((variant, players))
    }

    /// Opens a source, with the autopilot at a game's controls. Of a pipe it reads only `enough`.
    pub fn open(&self, path: &Path, enough: Flicks, repeats: bool) -> Result<Box<dyn Source>> {
        let draw_on = flicks(self.draw_on.unwrap_or(0.0));
        Ok(match Kind::of(path)? {
            Kind::Game(listing) => Box::new(Ticker::new(self.demonstration(listing)?)),
            Kind::Service => Box::new(Ticker::new(Service::default())),
            Kind::Pipe => {
                Beams::read(stdin(), enough, repeats).context("standard input")?.into_source()
            }
            Kind::Tape => Box::new(TapeSource::open(path, repeats)?),
            Kind::Beams => Beams::open(path, repeats)?.into_source(),
            Kind::Sound => Box::new(Scope::open(path, self.z, repeats)?),
            Kind::Svg => Box::new(Drawing::svg(path)?.drawn_on(draw_on, repeats)),
            Kind::Dvg => Box::new(Drawing::dvg(path)?.drawn_on(draw_on, repeats)),
        })
    }

    fn demonstration(&self, listing: &'static Listing) -> Result<Demonstration> {
        let (variant, players) = self.variant(listing)?;
        let has_other_players = players != default_players(listing, &variant);
        refuse_unused(has_other_players, "--players is for people, and the autopilot plays here")?;
        let is_daily = listing.mode_of(&variant).seeding == Seeding::Daily;
        let seed = self.seed.unwrap_or(if is_daily { daily_seed() } else { DEFAULT_SEED });
        Ok(Demonstration::new(listing, &variant, seed))
    }
}

fn default_players(listing: &Listing, variant: &Variant) -> u8 {
    if listing.mode_of(variant).is_versus { 2 } else { 1 }
}
