//! Reads, watches and saves presets and prints their overlays, away from the frame's thread.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use halation_monitor::preset::BUILT_IN;
use halation_monitor::{Face, Preset};

use super::console::report;
use super::sender::EventSender;
use crate::cabinet::style::cycle;
use crate::presets::{LoadedPreset, PresetSpec, PresetStore};
use crate::session::{PresetCommand, PresetEvent, WorkerEvent};

/// How often the chosen preset's files are checked. Polling also sees editors that save by renaming.
const POLL: Duration = Duration::from_millis(200);

enum Job {
    Command(PresetCommand),
    PrintOverlay(Box<Preset>, Face),
}

pub(super) struct PresetWorker {
    jobs: Sender<Job>,
    thread: JoinHandle<()>,
}

impl PresetWorker {
    /// Starts by watching the `files` from which `spec` was read.
    pub fn start(
        store: PresetStore,
        spec: PresetSpec,
        files: Vec<PathBuf>,
        events: EventSender,
    ) -> Self {
        let (jobs, inbox) = channel();
        let watched = files.into_iter().map(WatchedFile::new).collect();
        let mut loader = Loader { store, first_name: spec.name.clone(), spec, watched, events };
        let thread = std::thread::spawn(move || {
            loop {
                match inbox.recv_timeout(POLL) {
                    Ok(Job::Command(command)) => loader.run(command),
                    Ok(Job::PrintOverlay(preset, face)) => loader.print_overlay(*preset, &face),
                    Err(RecvTimeoutError::Timeout) => loader.reload_if_changed(),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        Self { jobs, thread }
    }

    pub fn send(&self, command: PresetCommand) {
        self.jobs.send(Job::Command(command)).ok();
    }

    pub fn print_overlay(&self, preset: Preset, face: Face) {
        self.jobs.send(Job::PrintOverlay(preset.into(), face)).ok();
    }

    /// Waits for every preset to be saved.
    pub fn finish(self) {
        drop(self.jobs);
        self.thread.join().ok();
    }
}

struct WatchedFile {
    path: PathBuf,
    /// Its time and size, or `None` if it is not there.
    stamp: Option<(SystemTime, u64)>,
}

fn stamp_of(path: &Path) -> Option<(SystemTime, u64)> {
    let about = path.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

impl WatchedFile {
    fn new(path: PathBuf) -> Self {
        Self { stamp: stamp_of(&path), path }
    }
}

struct Loader {
    store: PresetStore,
    /// The preset that play started with, which joins the cycle even if it is a file elsewhere.
    first_name: String,
    /// The preset that was asked for last.
    spec: PresetSpec,
    watched: Vec<WatchedFile>,
    events: EventSender,
}

fn position_of(name: &str, names: &[String]) -> Option<usize> {
    names.iter().position(|known| known.to_lowercase() == name.to_lowercase())
}

impl Loader {
    fn run(&mut self, command: PresetCommand) {
        match command {
            PresetCommand::Step(steps) => {
                let mut names = self.cycle();
                let index = position_of(&self.spec.name, &names).unwrap_or(0);
                self.spec.name = names.swap_remove(cycle(index, steps, names.len()));
                self.load(false);
            }
            PresetCommand::Save { name, origin, preset } => {
                let name = name.unwrap_or_else(|| self.free_name(&origin));
                if let Err(error) = self.save(name, &origin, preset) {
                    report(format_args!("{error:#}"));
                    self.events.send(WorkerEvent::Notice(format!("{error:#}")));
                }
            }
        }
    }

    fn cycle(&self) -> Vec<String> {
        let mut names = self.store.names();
        if position_of(&self.first_name, &names).is_none() {
            names.push(self.first_name.clone());
        }
        names
    }

    fn reload_if_changed(&mut self) {
        if self.watched.iter().any(|file| stamp_of(&file.path) != file.stamp) {
            self.load(true);
        }
    }

    fn load(&mut self, is_reload: bool) {
        let event = match self.read() {
            Ok(preset) => {
                let name = self.spec.name.clone();
                PresetEvent::Loaded {
                    name,
                    preset: preset.into(),
                    caption: self.caption(),
                    is_reload,
                }
            }
            Err(error) => {
                report(format_args!("{error:#}"));
                PresetEvent::Broken(format!("{error:#}"))
            }
        };
        self.events.send(WorkerEvent::Preset(event));
    }

    fn read(&mut self) -> Result<Preset> {
        let start = SystemTime::now();
        let mut files = Vec::new();
        let loaded = self.store.open(&self.spec, &mut files);
        let reading = start..=SystemTime::now();
        self.watched = files.into_iter().map(WatchedFile::new).collect();
        // A file that changed while it was being read is read again.
        for file in &mut self.watched {
            file.stamp.take_if(|(modified, _)| reading.contains(modified));
        }
        let loaded = loaded?;
        self.events.warn_of(&loaded);
        Ok(loaded.preset)
    }

    /// The preset's name and place in the cycle, and on a second line a few words about it.
    fn caption(&self) -> String {
        let name = &self.spec.name;
        let names = self.cycle();
        let place = position_of(name, &names).unwrap_or(0) + 1;
        let is_hidden = self.store.user_presets().iter().any(|own| own.name == *name);
        let built_in = BUILT_IN.iter().find(|preset| preset.name == name && !is_hidden);
        let about = built_in.and_then(|preset| preset.text.lines().next()?.strip_prefix("# "));
        format!("{name}   {place} of {}\n{}", names.len(), about.unwrap_or("Your own preset."))
    }

    /// A name such as `arcade-tuned-2`, which no preset has yet.
    fn free_name(&self, origin: &str) -> String {
        let origin =
            Path::new(origin).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let base = origin.split("-tuned").next().unwrap_or_default();
        let taken = self.store.names();
        let numbered = (2..).map(|n| format!("{base}-tuned-{n}"));
        let mut names = std::iter::once(format!("{base}-tuned")).chain(numbered);
        names.find(|name| !taken.contains(name)).unwrap_or_default()
    }

    fn save(&mut self, name: String, origin: &str, preset: Box<Preset>) -> Result<()> {
        let path = self.store.save(&name, origin, &preset)?;
        report(format_args!("Saved {}", path.display()));
        // A value from the command line that has been tuned to another must not undo the tuning.
        self.spec.settings.retain(|(key, value)| {
            let mut overridden = preset.clone();
            overridden.set(key, value).is_ok() && overridden == preset
        });
        self.spec.name.clone_from(&name);
        // The preset is already showing, so this only starts the watch on its file.
        self.read().ok();
        self.events.send(WorkerEvent::Preset(PresetEvent::Saved { name, preset, path }));
        Ok(())
    }

    fn print_overlay(&self, preset: Preset, face: &Face) {
        let name = preset.overlay().unwrap_or_default().to_owned();
        let loaded = LoadedPreset::new(preset).inspect_err(|error| {
            self.events.problem(format!("the overlay is left out: {error:#}"))
        });
        let overlay = loaded.ok().and_then(|loaded| loaded.overlay(face));
        self.events.send(WorkerEvent::Overlay { name, overlay });
    }
}
