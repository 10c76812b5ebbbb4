//! From what was asked for, and what was saved, to a window and back.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use halation_games::{Listing, Variant};
use halation_monitor::{Preset, Rotation};

use super::app::SessionApp;
use super::console::catch_interrupts;
use super::file_worker::FileWorker;
use super::preset_worker::PresetWorker;
use super::recorder::Recorder;
use super::sender::EventSender;
use super::video::VideoMaker;
use super::video_worker::VideoWorker;
use super::window::{self, WindowApp, WindowOptions};
use super::workers::Workers;
use crate::cabinet::style::plain_words;
use crate::cabinet::{Cabinet, Model, Settings};
use crate::files::Draft;
use crate::presets::PresetSpec;
use crate::session::{Playback, Session, SessionOptions, VideoJob};
use crate::sources::{Framing, Source};
use crate::storage::{Folders, config, scores};

/// What the window opens on.
pub enum Show {
    /// The attract mode.
    Cabinet,
    /// The picker, with this chosen.
    Game { variant: Variant, players: u8 },
    /// A source alone. A file should have been opened to repeat. `title` names its recordings.
    Source { source: Box<dyn Source>, title: String },
}

/// Each option overrides the saved settings for one run.
pub struct Launch {
    pub folders: Folders,
    pub games: &'static [Listing],
    pub show: Show,
    /// The name on the window and in the attract mode, if it is not Halation.
    pub title: Option<&'static str>,
    pub preset: Option<String>,
    /// Values to set on top of each preset.
    pub set: Vec<(String, String)>,
    pub rotation: Rotation,
    pub framing: Framing,
    pub windowed: bool,
    pub muted: bool,
    pub seed: u64,
    /// A file to record to from the start, in the format of its extension.
    pub record: Option<PathBuf>,
    pub video_maker: VideoMaker,
}

impl Launch {
    pub fn new(folders: Folders, games: &'static [Listing], show: Show) -> Self {
        Self {
            folders,
            games,
            show,
            title: None,
            preset: None,
            set: Vec::new(),
            rotation: Rotation::None,
            framing: Framing::default(),
            windowed: false,
            muted: false,
            seed: rand::random(),
            record: None,
            video_maker: VideoMaker::Thread,
        }
    }

    /// Runs until the window closes and every file is written.
    pub fn run(self) -> Result<()> {
        let must_record = self.record.is_some();
        let (options, mut app) = self.prepare()?;
        catch_interrupts();
        let shown = window::connect().and_then(|display| window::run(display, options, &mut app));
        app.finish();
        shown?;
        ensure!(app.is_recorded() || !must_record, "the recording is not whole");
        Ok(())
    }

    /// Reads the player's files and starts the workers.
    pub fn prepare(self) -> Result<(WindowOptions, SessionApp)> {
        let (events, worker_events) = EventSender::channel();
        let mut model = self.load_model(&events);
        let recording = self.record.as_deref().map(|path| check_recording(path, &model.settings));
        let recording = recording.transpose()?;
        let (preset, presets) = self.load_preset(&mut model.settings, &events)?;
        let settings = model.settings.clone();
        let options = WindowOptions {
            title: plain_words(self.title.unwrap_or("halation")),
            fullscreen: settings.fullscreen.then(|| settings.monitor.clone()),
            size: None,
            vsync: true,
            rotation: self.rotation,
        };

        let mut cabinet = Cabinet::new(model, self.preset.is_none() && self.set.is_empty());
        let mut playback = None;
        match self.show {
            Show::Cabinet => {}
            Show::Game { .. } => cabinet.open_menu(),
            Show::Source { source, title } => playback = Some(Playback::new(source, title)),
        }
        if let Some(playback) = playback.as_mut().filter(|_| self.preset.is_some()) {
            playback.stop_following_presets();
        }

        let folders = self.folders;
        let videos =
            VideoWorker::start(self.video_maker, folders.journal("videos"), events.clone());
        let workers = Workers {
            files: FileWorker::start(folders.clone(), self.games, settings, events.clone()),
            presets,
            recorder: Recorder::start(Some(videos.queue().clone()), events),
            videos,
        };
        let session = Session::new(SessionOptions {
            cabinet,
            playback,
            preset,
            overrides: self.set,
            folders,
            is_muted: self.muted,
            recording,
        });
        Ok((options, SessionApp::new(session, workers, worker_events, self.framing)))
    }

    fn load_model(&self, events: &EventSender) -> Model {
        let report = |error: anyhow::Error| {
            events.problem(format!("{error:#}. The file is left as it is, for you to fix"));
        };
        let (mut settings, outcome) = config::load(&self.folders.config, self.games);
        outcome.unwrap_or_else(report);
        settings.fullscreen &= !self.windowed;
        if let Show::Game { variant, players } = &self.show {
            settings.variant = variant.clone();
            settings.players = *players;
        }
        let mut model = Model::new(self.games, settings, self.seed);
        model.title = self.title;
        model.records = scores::load(&self.folders.scores).map_err(report).unwrap_or_default();
        model
    }

    /// Reads the first preset, puts its name in `settings`, and starts watching its files.
    fn load_preset(
        &self,
        settings: &mut Settings,
        events: &EventSender,
    ) -> Result<(Preset, PresetWorker)> {
        let store = self.folders.presets();
        let name = self.preset.as_ref().unwrap_or(&settings.preset).clone();
        let mut spec = PresetSpec { name, settings: self.set.clone() };
        let mut files = Vec::new();
        let loaded = store.open(&spec, &mut files).or_else(|error| {
            // A saved choice that has gone bad must not keep the program from starting.
            ensure!(self.preset.is_none(), error);
            events.problem(format!("{error:#}"));
            spec.name = Settings::default().preset;
            store.open(&spec, &mut files)
        })?;
        events.warn_of(&loaded);
        settings.preset.clone_from(&spec.name);
        Ok((loaded.preset, PresetWorker::start(store, spec, files, events.clone())))
    }
}

/// Fails now, before any play, if a recording could not be written.
fn check_recording(path: &Path, settings: &Settings) -> Result<VideoJob> {
    // A later run that has to finish the video may be in another folder.
    let job = VideoJob::new(&std::path::absolute(path)?, settings);
    for path in [&job.output, &job.tape] {
        ensure!(!path.exists(), "{} exists; choose another name", path.display());
        Draft::new(path, false)?;
    }
    Ok(VideoJob { may_change_format: false, ..job })
}
