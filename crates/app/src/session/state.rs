//! The session itself: where each event goes, and what follows from it.

mod replies;

use std::time::Duration;

use anyhow::Result;
use glam::{UVec2, Vec2};
use halation_beam::DisplayList;

use super::active_preset::{ActivePreset, Viewing};
use super::captures::{Captures, daily_seed};
use super::effect::{Effect, FileJob, PresetCommand, RecorderCommand};
use super::event::{Event, Key, PadEvent, Pointer};
use super::host::{SoundStream, WindowHost};
use super::hud::{self, HelpTopic, Hud, HudContext, HudList, Panel, Tuner, TunerRequest};
use super::input::Input;
use super::options::SessionOptions;
use super::playback::Playback;
use crate::cabinet::{Action, CLICK, Cabinet, Device, InputMode, Model, Press, Settings};
use crate::sources::{Flicks, Source, Ticker, seconds};

pub struct Session {
    cabinet: Ticker<Cabinet>,
    /// How long the cabinet has run for.
    cabinet_time: Flicks,
    playback: Option<Playback>,
    /// Whether leaving the playback goes to the cabinet.
    has_cabinet: bool,
    /// How long the session has run for.
    time: Flicks,
    input: Input,
    preset: ActivePreset,
    hud: Hud,
    captures: Captures,
    /// The settings as they were last acted on.
    applied_settings: Settings,
    is_muted: bool,
    is_focused: bool,
    is_fullscreen: bool,
    /// Whether it quits as soon as the video that is being made is done.
    is_waiting_to_quit: bool,
    effects: Vec<Effect>,
}

impl Session {
    pub fn new(options: SessionOptions) -> Self {
        let settings = options.cabinet.model().settings.clone();
        let mut session = Self {
            cabinet: Ticker::new(options.cabinet),
            cabinet_time: 0,
            has_cabinet: options.playback.is_none(),
            playback: options.playback,
            time: 0,
            input: Input::default(),
            preset: ActivePreset::new(settings.preset.clone(), options.preset, options.overrides),
            hud: Hud::default(),
            captures: Captures::new(options.folders),
            is_muted: options.is_muted,
            is_focused: true,
            is_fullscreen: settings.fullscreen,
            is_waiting_to_quit: false,
            applied_settings: settings,
            effects: Vec::new(),
        };
        session.settle();
        if let Some(job) = options.recording {
            session.effects.push(session.captures.start_recording(job));
        }
        session
    }

    fn model(&self) -> &Model {
        self.cabinet.program.model()
    }

    pub fn settings(&self) -> &Settings {
        &self.model().settings
    }

    /// Takes the effects since the last call, in the order that they must happen.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Whether the player is steering something.
    pub fn is_in_play(&self) -> bool {
        self.input_mode() == InputMode::Play
    }

    /// Whether the screensaver should keep away.
    pub fn is_being_watched(&self) -> bool {
        self.playback.as_ref().map_or(self.is_in_play(), |playback| !playback.is_paused())
    }

    /// Whether the next frame may differ from this one, with no event between.
    pub fn is_moving(&self) -> bool {
        let is_still =
            self.playback.as_ref().map_or(self.cabinet.program.is_still(), Playback::is_paused);
        !is_still
            || self.hud.notice.is_timed()
            || self.hud.statistics.is_some()
            || self.captures.recording_length().is_some()
    }

    /// How the source ended, if it is one that ends by itself and has.
    pub fn outcome(&mut self) -> Option<Result<()>> {
        self.playback.as_mut()?.source_mut().outcome()
    }

    /// Moves on by a `length` of time, and fills `picture` with what the tube shows of it.
    pub fn advance(&mut self, length: Flicks, picture: &mut DisplayList, stream: SoundStream) {
        if let Some(press) = self.input.repeat(length) {
            self.press(press);
        }
        if self.hud.panel.is_some() {
            self.cabinet.program.wake();
        }
        self.settle();
        let frame = self.time..self.time + length;
        self.time = frame.end;
        self.hud.notice.advance(seconds(&frame) as f32);
        self.captures.advance(length);

        let cabinet = &self.cabinet.program;
        let mut host = WindowHost {
            input: &mut self.input,
            settings: &self.applied_settings,
            is_muted: self.is_muted,
            is_pause: cabinet.is_in_game() && !cabinet.is_playing(),
            is_replay: self.playback.as_ref().is_some_and(|it| it.source().can_seek()),
            frame,
            stream,
            effects: &mut self.effects,
            warnings: Vec::new(),
        };
        if let Some(playback) = &mut self.playback {
            picture.clone_from(playback.advance(length, &mut host));
        } else {
            let start = self.cabinet_time;
            self.cabinet_time += length;
            self.cabinet.advance(start..self.cabinet_time, &mut host, picture);
        }
        for warning in host.warnings {
            self.effects.push(Effect::Report(warning.clone()));
            self.hud.notice.queue(warning);
        }
        self.settle();
    }

    /// Takes a frame's time since the one before, its number of strokes and its size in pixels.
    pub fn note_frame(&mut self, elapsed: Duration, strokes: usize, size: UVec2) {
        if let Some(statistics) = &mut self.hud.statistics {
            statistics.note(elapsed, strokes, size);
        }
    }

    /// What goes over the picture, in a window of that size in the HUD's units.
    pub fn draw_hud(&mut self, size: Vec2) -> HudList {
        let context = HudContext {
            model: self.cabinet.program.model(),
            preset: self.preset.shown(),
            playback: self.playback.as_ref(),
            recording_length: self.captures.recording_length(),
            is_in_play: self.is_in_play(),
        };
        self.hud.draw(size, &context)
    }

    /// Keeps the score of any game and any unsaved tuning, and lets go of the source.
    /// Returns whether the last preset to be saved should become the player's choice.
    pub fn finish(&mut self) -> bool {
        self.playback = None;
        self.cabinet.program.submit_score();
        self.settle();
        let saves = self.preset.unsaved().map(|preset| Effect::Preset(preset.save_command(None)));
        self.effects.extend(saves);
        self.has_cabinet && self.preset.is_choice_tuned()
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) => self.key(&key),
            Event::Pad(event) => self.pad(event),
            Event::PointerMoved(at) => self.press(Press::Point(self.point_of(at))),
            Event::Click { at, is_down } => self.click(at, is_down),
            Event::Wheel { .. } if self.is_in_play() => {}
            Event::RightClick if self.is_in_play() => self.pause(),
            Event::RightClick => self.press(Press::Action(Action::Back)),
            Event::Wheel { is_up: true } => self.press(Press::Action(Action::Up)),
            Event::Wheel { is_up: false } => self.press(Press::Action(Action::Down)),
            Event::Focus(true) => self.is_focused = true,
            Event::Focus(false) => {
                self.is_focused = false;
                self.input.release_all();
                self.pause();
            }
            Event::Interrupted => self.pause(),
            Event::Fullscreen(is_fullscreen) => self.is_fullscreen = is_fullscreen,
            Event::Displays(names) => self.cabinet.program.update(|model| model.displays = names),
            Event::Worker(event) => self.hear_worker(event),
        }
        self.settle();
    }

    fn input_mode(&self) -> InputMode {
        match (&self.hud.panel, &self.playback) {
            (Some(Panel::Tuner(tuner)), _) => tuner.input_mode(),
            (None, Some(playback)) if playback.is_played() => InputMode::Play,
            (None, None) => self.cabinet.program.input_mode(),
            _ => InputMode::Menu,
        }
    }

    fn pause(&mut self) {
        match &mut self.playback {
            Some(playback) => playback.interrupt(),
            None => self.cabinet.program.pause(),
        }
    }

    /// Notes that a device has been pressed, so that prompts name its keys or buttons.
    fn note_device(&mut self, device: Device, key: Option<&Key>) {
        self.cabinet.program.wake();
        self.cabinet.program.update(|model| {
            model.labels.device = device;
            if let Some(key) = key.filter(|key| key.place.len() == 1) {
                model.labels.layout.insert(key.place.clone(), key.letter.clone());
            }
        });
    }

    fn key(&mut self, key: &Key) {
        if key.is_down {
            self.note_device(Device::Keyboard, Some(key));
        }
        let mode = self.input_mode();
        if let Some(press) = self.input.key(key, &self.applied_settings.bindings, mode) {
            self.press(press);
        }
    }

    fn pad(&mut self, event: PadEvent) {
        match event {
            // A pad reaches every window, but only the one in front should answer.
            PadEvent::Down(..) if !self.is_focused => return,
            PadEvent::Down(..) => self.note_device(Device::Pad, None),
            PadEvent::Up(..) => {}
            PadEvent::Gone(_) => {
                self.pause();
                self.hud.notice.show("A pad was disconnected");
            }
        }
        let mode = self.input_mode();
        if let Some(press) = self.input.pad(event, &self.applied_settings.bindings, mode) {
            self.press(press);
        }
    }

    /// Where the mouse points, in the units of whatever takes its presses.
    fn point_of(&self, pointer: Pointer) -> Vec2 {
        let is_on_hud = self.hud.panel.is_some() || self.playback.is_some();
        if is_on_hud { pointer.hud } else { pointer.field }
    }

    fn click(&mut self, at: Pointer, is_down: bool) {
        if is_down && !self.is_in_play() {
            self.press(Press::Click(self.point_of(at)));
        } else {
            self.key(&Key::named(CLICK, is_down));
        }
    }

    fn press(&mut self, press: Press) {
        if let Press::Action(action) = press
            && self.command(action)
        {
            return;
        }
        match &mut self.hud.panel {
            Some(Panel::Help(_)) if matches!(press, Press::Point(_)) => {}
            Some(Panel::Help(_)) => self.set_panel(None),
            Some(Panel::Tuner(tuner)) => match tuner.press(&press, self.preset.shown_mut()) {
                Some(TunerRequest::Close) => self.set_panel(None),
                Some(TunerRequest::Save(name)) => {
                    self.effects.push(Effect::Preset(self.preset.shown().save_command(name)));
                }
                None => {}
            },
            None if self.playback.is_some() => self.press_playback(press),
            None => self.cabinet.program.press(press),
        }
    }

    fn press_playback(&mut self, press: Press) {
        let Some(playback) = &mut self.playback else { return };
        match press {
            Press::Action(Action::Back) if self.has_cabinet => {
                self.playback = None;
                self.preset.give_back();
            }
            Press::Action(Action::Back) => self.effects.push(Effect::Quit),
            Press::Action(action) => playback.press(action),
            Press::Click(point) => playback.click(hud::bar_share(self.hud.size, point)),
            _ => playback.reveal_bar(),
        }
    }

    fn set_panel(&mut self, panel: Option<Panel>) {
        if self.hud.is_tuning() && self.preset.shown().is_tuned() {
            self.hud.notice.show("Tuning kept\nIt will be saved as a new preset when you quit");
        }
        self.hud.panel = panel;
        self.cabinet.program.set_bare(self.hud.is_tuning());
        if self.hud.panel.is_some() {
            self.pause();
        }
    }

    /// Quits, but first shows any video being finished, so that the program never runs on unseen.
    fn quit(&mut self) {
        if self.hud.video_progress.is_none() || self.is_waiting_to_quit {
            self.effects.push(Effect::Quit);
            return;
        }
        self.is_waiting_to_quit = true;
        self.pause();
        self.hud.notice.hold("Quitting when the video is done\nQuit again to close the window now");
    }

    /// What is showing, as the names of new files say it.
    fn subject(&self) -> &str {
        self.playback.as_ref().map_or(self.model().listing().name, Playback::title)
    }

    /// Does what is the same on every screen. Returns whether the action was of that kind.
    fn command(&mut self, action: Action) -> bool {
        match action {
            Action::Quit => self.quit(),
            Action::Fullscreen => {
                let fullscreen = !self.is_fullscreen;
                self.cabinet.program.update(|model| model.settings.fullscreen = fullscreen);
                self.apply_fullscreen();
            }
            Action::NextPreset => self.effects.push(Effect::Preset(PresetCommand::Step(1))),
            Action::PreviousPreset => self.effects.push(Effect::Preset(PresetCommand::Step(-1))),
            Action::Tune if self.hud.is_tuning() => self.set_panel(None),
            Action::Tune => self.set_panel(Some(Panel::Tuner(Tuner::default()))),
            Action::Help if matches!(self.hud.panel, Some(Panel::Help(_))) => self.set_panel(None),
            Action::Help => {
                self.set_panel(Some(Panel::Help(HelpTopic::of(self.playback.as_ref()))))
            }
            Action::Statistics => {
                self.hud.statistics = self.hud.statistics.is_none().then(Default::default);
            }
            Action::Mute => {
                self.is_muted ^= true;
                self.hud.notice.show(if self.is_muted { "Sound off" } else { "Sound on" });
            }
            Action::Screenshot => {
                self.effects.push(self.captures.screenshot(self.subject(), self.settings()));
            }
            Action::Record | Action::Clip => self.record(action),
            Action::CancelVideo => self.effects.push(Effect::CancelVideo),
            _ => return false,
        }
        true
    }

    fn record(&mut self, action: Action) {
        if action == Action::Clip {
            self.hud.notice.show("Saving the last 30 seconds");
            let job = self.captures.new_job(&format!("{}-clip", self.subject()), self.settings());
            self.effects.push(Effect::Recorder(RecorderCommand::SaveClip(job)));
        } else if self.captures.recording_length().is_some() {
            self.hud.notice.show("Recording stopped");
            self.effects.push(self.captures.stop_recording());
        } else {
            let job = self.captures.new_job(self.subject(), self.settings());
            self.effects.push(self.captures.start_recording(job));
        }
    }

    /// Gives the effects of whatever has changed.
    fn settle(&mut self) {
        if self.is_waiting_to_quit && self.is_in_play() {
            self.is_waiting_to_quit = false;
            self.hud.notice.show("Not quitting");
        }
        if self.model().daily_seed != daily_seed() {
            self.cabinet.program.update(|model| model.daily_seed = daily_seed());
        }
        for request in self.cabinet.program.take_requests() {
            self.meet(request);
        }
        if *self.settings() != self.applied_settings {
            if self.settings().monitor != self.applied_settings.monitor && self.is_fullscreen {
                self.apply_fullscreen();
            }
            self.applied_settings = self.settings().clone();
            self.effects.push(Effect::File(FileJob::SaveSettings(self.settings().clone().into())));
        }
        self.apply_preset();
    }

    fn apply_fullscreen(&mut self) {
        let Settings { fullscreen, monitor, .. } = self.settings().clone();
        self.is_fullscreen = fullscreen;
        self.effects.push(Effect::SetFullscreen(fullscreen.then_some(monitor)));
    }

    /// Follows the presets of a tape or of the attract mode, and gives the monitor any change.
    fn apply_preset(&mut self) {
        match &mut self.playback {
            // The sliders must not be changed under the player's hands.
            Some(_) if self.hud.is_tuning() => {}
            Some(playback) => self.preset.follow_tape(playback.new_preset()),
            None => self.preset.follow_tour(self.cabinet.program.toured_preset()),
        }
        let is_for_words = self.playback.is_none() && self.cabinet.program.shows_page();
        let is_steady = self.settings().reduced_motion;
        let viewing = Viewing { now: self.time, is_for_words, is_steady };
        if let Some(preset) = self.preset.take_change(viewing) {
            self.effects.push(Effect::Recorder(RecorderCommand::Preset(preset.clone().into())));
            self.effects.push(Effect::ShowPreset(preset.into()));
        }
    }
}
