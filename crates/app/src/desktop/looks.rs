//! Reads, watches and saves presets and prints their overlays, away from the frame's thread.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use crate::presets::LoadedPreset;
use crate::presets::{PresetSpec, PresetStore};
use halation_monitor::{Face, Overlay, Preset};

/// How often the current preset's files are checked. Polling also sees editors that save by renaming.
const POLL: Duration = Duration::from_millis(200);

pub(super) enum Ask {
    /// Moves this far along the cycle.
    Step(isize),
    /// Prints the overlay for this face from now on.
    Fit(Face),
    /// With no name, the first free one is taken.
    Save(String, Box<Preset>),
    /// Shows a tape's preset, until the next step or a return.
    Borrow(Box<Preset>),
    /// Goes back to the chosen look, as it was tuned.
    Return(Option<Box<Preset>>),
}

pub(super) enum News {
    /// A look with no name is not a new choice.
    Look {
        name: Option<String>,
        preset: Box<Preset>,
        overlay: Option<Overlay>,
    },
    Fitted(Option<Overlay>),
    Saved(String, PathBuf),
    Tell(String),
    Broken(String),
}

pub(super) struct Looks {
    asks: Sender<Ask>,
    news: Receiver<News>,
}

impl Looks {
    /// Takes over a choice, whose `look` has been read from `files`.
    pub fn start(
        shelf: PresetStore,
        choice: PresetSpec,
        look: LoadedPreset,
        files: Vec<PathBuf>,
    ) -> Self {
        let ((asks, inbox), (outbox, news)) = (channel(), channel());
        let given = choice.name.clone();
        let mut keeper =
            Keeper { stamps: stamps(&files), shelf, given, choice, look, files, face: None };
        std::thread::spawn(move || {
            loop {
                let news = match inbox.recv_timeout(POLL) {
                    Ok(ask) => keeper.answer(ask, &outbox),
                    Err(RecvTimeoutError::Timeout) if stamps(&keeper.files) == keeper.stamps => {
                        continue;
                    }
                    Err(RecvTimeoutError::Timeout) => keeper.load(true),
                    Err(RecvTimeoutError::Disconnected) => break,
                };
                outbox.send(news).ok();
            }
        });
        Self { asks, news }
    }

    pub fn ask(&self, ask: Ask) {
        self.asks.send(ask).ok();
    }

    pub fn news(&self) -> Option<News> {
        self.news.try_recv().ok()
    }
}

type Stamp = Option<(SystemTime, u64)>;

fn stamps(files: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |file: &PathBuf| {
        file.metadata().and_then(|about| Ok((about.modified()?, about.len()))).ok()
    };
    files.iter().map(stamp).collect()
}

struct Keeper {
    shelf: PresetStore,
    /// The preset that play started with, which joins the cycle even if it is a file elsewhere.
    given: String,
    choice: PresetSpec,
    /// The last good one.
    look: LoadedPreset,
    files: Vec<PathBuf>,
    stamps: Vec<Stamp>,
    face: Option<Face>,
}

impl Keeper {
    fn answer(&mut self, ask: Ask, outbox: &Sender<News>) -> News {
        match ask {
            Ask::Step(step) => {
                let mut names = self.shelf.names();
                let find = |names: &[String], name: &str| {
                    names.iter().position(|known| known.to_lowercase() == name.to_lowercase())
                };
                if find(&names, &self.given).is_none() {
                    names.push(self.given.clone());
                }
                let at = find(&names, &self.choice.name).unwrap_or(0) as isize;
                self.choice.name =
                    names.swap_remove((at + step).rem_euclid(names.len() as isize) as usize);
                self.load(true)
            }
            Ask::Borrow(preset) => {
                let warning;
                (self.look, warning) = LoadedPreset::from_tape(&preset, &self.choice.settings);
                (self.files, self.stamps) = Default::default();
                warning.map(|warning| outbox.send(News::Tell(warning)));
                self.news(false)
            }
            Ask::Return(tuned) => match self.load(false) {
                News::Look { name, preset, overlay } => {
                    News::Look { name, preset: tuned.unwrap_or(preset), overlay }
                }
                broken => broken,
            },
            Ask::Fit(face) => {
                self.face = Some(face);
                News::Fitted(self.overlay())
            }
            Ask::Save(name, preset) if name.is_empty() => {
                let taken = self.shelf.names();
                let free = (1..).map(|n| format!("tuned-{n}")).find(|name| !taken.contains(name));
                self.answer(Ask::Save(free.unwrap_or_default(), preset), outbox)
            }
            Ask::Save(name, preset) => match self.shelf.save(&name, &self.choice.name, &preset) {
                Ok(path) => {
                    // A setting that was tuned to something else must not undo the tuning.
                    self.choice.settings.retain(|(key, value)| {
                        let mut set = preset.clone();
                        set.set(key, value).is_ok() && set == preset
                    });
                    self.choice.name = name.clone();
                    // The monitor already shows it; this only starts the watch on its files.
                    self.read().ok();
                    News::Saved(name, path)
                }
                Err(error) => News::Tell(format!("{error:#}")),
            },
        }
    }

    fn load(&mut self, is_named: bool) -> News {
        match self.read() {
            Ok(()) => self.news(is_named),
            Err(error) => News::Broken(format!("{error:#}")),
        }
    }

    fn news(&self, is_named: bool) -> News {
        let name = is_named.then(|| self.choice.name.clone());
        News::Look { name, preset: Box::new(self.look.preset.clone()), overlay: self.overlay() }
    }

    fn read(&mut self) -> Result<()> {
        let before = SystemTime::now();
        self.files.clear();
        let look = self.shelf.open(&self.choice, &mut self.files);
        // A file that changed while it was being read is read again.
        let during = before..=SystemTime::now();
        self.stamps = stamps(&self.files)
            .into_iter()
            .map(|stamp| stamp.filter(|(at, _)| !during.contains(at)))
            .collect();
        self.look = look?;
        Ok(())
    }

    fn overlay(&self) -> Option<Overlay> {
        self.look.overlay(self.face.as_ref()?)
    }
}
