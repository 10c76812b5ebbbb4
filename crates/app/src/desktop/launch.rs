//! From what was asked for, and what was saved, to a window and back.

use std::path::PathBuf;
use std::sync::mpsc::channel;

use anyhow::{Result, ensure};

use super::darkroom::Film;
use super::files::{Clerk, Folders, config, scores};
use super::input::Input;
use super::looks::Looks;
use super::person::Person;
use super::session::{Guest, Parts};
use super::transport::Transport;
use super::{EventSender, Recorder, Session, WindowOptions, catch_interrupts};
use crate::cabinet::{Cabinet, Settings};
use crate::export::Format;
use crate::files::Draft;
use crate::presets::PresetSpec;
use crate::sources::{Source, TapeSource};
use halation_games::{Listing, Variant};
use halation_monitor::Rotation;

pub enum Show {
    /// The attract mode.
    Cabinet,
    /// The menu, with this chosen for so many players.
    Game(Variant, u8),
    Tape(Box<TapeSource>),
    Source(Box<dyn Source>),
}

/// Each option overrides the saved settings for one run.
pub struct Launch {
    pub folders: Folders,
    pub games: &'static [Listing],
    pub show: Show,
    pub preset: Option<String>,
    pub set: Vec<(String, String)>,
    pub rotation: Rotation,
    pub windowed: bool,
    pub muted: bool,
    pub seed: u64,
    pub record: Option<(PathBuf, Format)>,
}

impl Launch {
    pub fn new(folders: Folders, games: &'static [Listing], show: Show) -> Self {
        Self {
            folders,
            games,
            show,
            preset: None,
            set: Vec::new(),
            rotation: Rotation::None,
            windowed: false,
            muted: false,
            seed: rand::random(),
            record: None,
        }
    }

    /// Runs until the window closes and every file is written.
    pub fn run(self) -> Result<()> {
        super::memory::return_large_blocks();
        let must_record = self.record.is_some();
        let (window, mut session) = self.prepare()?;
        catch_interrupts();
        let shown = super::connect().and_then(|display| super::run(display, window, &mut session));
        let is_recorded = session.finish();
        shown?;
        ensure!(is_recorded || !must_record, "the recording is not whole");
        Ok(())
    }

    pub fn prepare(self) -> Result<(WindowOptions, Session)> {
        let film = self
            .record
            .as_ref()
            .map(|(path, format)| check_film(Film::new(path, *format)))
            .transpose()?;
        let (sender, words) = channel();
        let post = EventSender(sender);
        let left_alone = |error: anyhow::Error| {
            post.trouble(format!("{error:#}. The file is left as it is, to be mended"))
        };
        let (mut settings, outcome) = config::load(&self.folders.config);
        outcome.unwrap_or_else(left_alone);
        let records = scores::load(&self.folders.scores).map_err(left_alone).unwrap_or_default();

        let (shelf, mut files) = (self.folders.shelf(), Vec::new());
        let mut choice =
            PresetSpec { name: self.preset.clone().unwrap_or(settings.preset), settings: self.set };
        let look = shelf.open(&choice, &mut files).or_else(|error| {
            // A saved choice that has gone bad must not keep the program from starting.
            ensure!(self.preset.is_none(), error);
            post.trouble(format!("{error:#}"));
            choice.name = Settings::default().preset;
            shelf.open(&choice, &mut files)
        })?;
        settings.preset = choice.name.clone();
        settings.fullscreen &= !self.windowed;
        if let Show::Game(variant, players) = &self.show {
            (settings.variant, settings.players) = (variant.clone(), *players);
        }

        let mut cabinet = Cabinet::new(self.games, settings, self.seed);
        cabinet.records = records;
        let (settings, preset) = (cabinet.settings.clone(), look.preset.clone());
        let guest = match self.show {
            Show::Cabinet => None,
            Show::Game(..) => {
                cabinet.open_menu();
                None
            }
            Show::Tape(deck) => {
                Some(Guest::Tape(Box::new(Transport::new(*deck, self.preset.is_none()))))
            }
            Show::Source(source) => Some(Guest::Source(source)),
        };
        let window = WindowOptions {
            fullscreen: settings.fullscreen,
            monitor: settings.monitor.clone(),
            size: None,
            vsync: true,
            rotation: self.rotation,
        };
        let person = Person {
            input: Input::default(),
            speaker: None,
            muted: self.muted,
            volumes: [settings.effects, settings.music],
            recorder: Recorder::start(preset.clone(), post.clone()),
            tapes: None,
            last_tape: String::new(),
            is_moving: true,
            allows_shake: true,
            is_watching: false,
            post: post.clone(),
        };
        let (looks, clerk) = (
            Looks::start(shelf, choice, look, files),
            Clerk::start(self.folders.clone(), settings, post),
        );
        Ok((
            window,
            Session::new(Parts {
                cabinet,
                guest,
                person,
                preset,
                looks,
                clerk,
                folders: self.folders,
                words,
                film,
            }),
        ))
    }
}

/// Fails now, before any play, if a recording could not be written.
fn check_film(film: Film) -> Result<Film> {
    for path in film.video.iter().map(|(path, _)| path).chain([&film.tape]) {
        ensure!(!path.exists(), "{} exists; choose another name", path.display());
        Draft::new(path, false)?;
    }
    Ok(film)
}
