//! A person at the window: the cabinet or another source, a frame at a time.

mod commands;

use std::sync::mpsc::Receiver;

use anyhow::Result;
use winit::event::{MouseButton, WindowEvent};
use winit::keyboard::ModifiersState;

use super::awake::Awake;
use super::darkroom::Film;
use super::files::{Clerk, Errand, Folders};
use super::governor::Governor;
use super::input::{Key, PadEvent, Pads};
use super::looks::{Ask, Looks, News};
use super::overhead::Overhead;
use super::pace::{Pace, USUAL_PERIOD};
use super::person::{Person, stamped};
use super::recorder::Order;
use super::transport::Transport;
use super::{Next, WindowApp, WindowSurface, WorkerEvent, interrupts, report};
use crate::cabinet::{Cabinet, Settings};
use crate::sources::{Flicks, Source, Ticker, seconds};
use halation_beam::DisplayList;
use halation_monitor::{Face, Preset};

/// Something shown in the cabinet's place.
pub(super) enum Guest {
    Tape(Box<Transport>),
    Source(Box<dyn Source>),
}

/// What a session is made from.
pub(super) struct Parts {
    pub cabinet: Cabinet,
    pub guest: Option<Guest>,
    pub person: Person,
    pub preset: Preset,
    pub looks: Looks,
    pub clerk: Clerk,
    pub folders: Folders,
    pub words: Receiver<WorkerEvent>,
    /// A recording to start at once.
    pub film: Option<Film>,
}

pub struct Session {
    cabinet: Ticker<Cabinet>,
    guest: Option<Guest>,
    /// Whether leaving a guest goes back to the cabinet, or quits.
    has_cabinet: bool,
    /// How much time the cabinet or the source has been shown for.
    shown: Flicks,
    person: Person,
    pads: Pads,
    modifiers: ModifiersState,
    /// The look as chosen or tuned, and whether the monitor has yet to take it.
    preset: Preset,
    preset_is_new: bool,
    /// The look to go back to after a tape's own.
    own_preset: Option<Box<Preset>>,
    looks: Looks,
    /// The face that the overlay is printed for.
    face: Option<Face>,
    /// The settings as they were last acted on.
    applied: Settings,
    clerk: Clerk,
    folders: Folders,
    words: Receiver<WorkerEvent>,
    overhead: Overhead,
    pace: Pace,
    governor: Governor,
    awake: Awake,
    is_focused: bool,
    is_hidden: bool,
    was_in_game: bool,
    wants_screenshot: bool,
    is_quitting: bool,
    picture: DisplayList,
}

impl Session {
    pub(super) fn new(
        Parts { cabinet, guest, person, preset, looks, clerk, folders, words, film }: Parts,
    ) -> Self {
        let mut session = Self {
            applied: cabinet.settings.clone(),
            cabinet: Ticker::new(cabinet),
            has_cabinet: guest.is_none(),
            guest: None,
            shown: 0,
            person,
            pads: Pads::start(),
            modifiers: ModifiersState::empty(),
            preset,
            preset_is_new: true,
            own_preset: None,
            looks,
            face: None,
            clerk,
            folders,
            words,
            overhead: Overhead::default(),
            pace: Pace::new(),
            governor: Governor::default(),
            awake: Awake::start(),
            is_focused: true,
            is_hidden: false,
            was_in_game: false,
            wants_screenshot: false,
            is_quitting: false,
            picture: DisplayList::default(),
        };
        session.clerk.ask(Errand::Prune);
        session.receive(guest);
        if film.is_some() {
            session.record(film);
        }
        session
    }

    /// Keeps the score, the settings and the tapes. Returns whether every recording was made.
    pub fn finish(mut self) -> bool {
        self.cabinet.program.close();
        self.meet_requests();
        self.clerk.ask(Errand::Records(None));
        self.clerk.ask(Errand::Prune);
        self.save_settings();
        drop((self.awake, self.person.speaker));
        self.clerk.finish();
        self.person.recorder.finish()
    }

    fn receive(&mut self, guest: Option<Guest>) {
        self.person.tapes = guest.is_none().then(|| self.folders.tapes.clone());
        self.person.is_watching = matches!(guest, Some(Guest::Tape(_)));
        self.guest = guest;
    }

    fn is_still(&self) -> bool {
        match &self.guest {
            None => self.cabinet.program.is_still(),
            Some(Guest::Tape(transport)) => transport.is_paused,
            Some(Guest::Source(_)) => false,
        }
    }

    /// Returns the settings as they were, if they have changed.
    fn save_settings(&mut self) -> Option<Settings> {
        let settings = &self.cabinet.program.settings;
        (*settings != self.applied).then(|| {
            self.clerk.ask(Errand::Settings(Box::new(settings.clone())));
            std::mem::replace(&mut self.applied, settings.clone())
        })
    }

    fn apply_settings(&mut self, screen: &mut WindowSurface) {
        if let Some(old) = self.save_settings() {
            let new = &self.applied;
            if (old.fullscreen, &old.monitor) != (new.fullscreen, &new.monitor) {
                screen.set_fullscreen(new.fullscreen, &new.monitor);
            }
            self.person.volumes = [new.effects, new.music];
            self.preset_is_new |= old.reduced_motion != new.reduced_motion;
        }
        if std::mem::take(&mut self.preset_is_new) {
            let preset = self.preset.clone();
            self.person.recorder.order(Order::Preset(Box::new(preset.clone())));
            screen.monitor().preset =
                if self.applied.reduced_motion { preset.steadied() } else { preset };
        }
    }

    fn take_news(&mut self, screen: &mut WindowSurface) {
        let notice = &mut self.overhead.notice;
        while let Some(news) = self.looks.news() {
            self.pace.stir();
            match news {
                News::Look { name, preset, overlay } => {
                    (self.preset, self.preset_is_new) = (*preset, true);
                    screen.monitor().set_overlay(overlay.as_ref());
                    if let Some(name) = name {
                        notice.tell(&name);
                        remember_preset(&mut self.cabinet.program.settings, name, self.has_cabinet);
                    }
                }
                News::Fitted(overlay) => screen.monitor().set_overlay(overlay.as_ref()),
                News::Saved(name, path) => {
                    self.overhead.tuner = None;
                    notice.tell(&format!("Saved {}", path.display()));
                    remember_preset(&mut self.cabinet.program.settings, name, self.has_cabinet);
                }
                News::Tell(text) => notice.tell(&text),
                News::Broken(why) => {
                    report(&why);
                    notice.warn(&why);
                }
            }
        }
        for word in self.words.try_iter() {
            match word {
                WorkerEvent::Tell(text) => notice.tell(&text),
                WorkerEvent::Trouble(text) => notice.queue(text),
                WorkerEvent::Records(records) => self.cabinet.program.records.merge(&records),
                WorkerEvent::RecordingFailed => self.overhead.recording_since = None,
                WorkerEvent::Replays(tapes) => self.cabinet.program.replays = tapes,
                WorkerEvent::Progress(percent) if percent == self.overhead.progress => continue,
                WorkerEvent::Progress(percent) => self.overhead.progress = percent,
            }
            self.pace.stir();
        }
    }

    fn poll_pads(&mut self) {
        for event in self.pads.poll(self.applied.dead_zone) {
            self.pace.stir();
            if matches!(event, PadEvent::Gone(_)) {
                self.cabinet.program.pause();
                self.overhead.notice.tell("A pad was disconnected");
            }
            // A pad reaches every window, but only the one in front should answer.
            if self.is_focused || !matches!(event, PadEvent::Down(..)) {
                self.read(|input, names, wants| input.pad(event, names, wants));
            }
        }
        if let Some(press) = self.person.input.repeat(self.pace.started) {
            self.pace.stir();
            self.press(press);
        }
    }

    fn advance(&mut self, length: Flicks) {
        self.person.is_moving = !self.is_still();
        self.person.allows_shake = !self.applied.reduced_motion;
        self.cabinet.program.daily_seed = super::daily_seed();
        self.cabinet.program.is_bare = self.overhead.tuner.is_some();
        let span = self.shown..self.shown + length;
        let scene = self.overhead.begin();
        match &mut self.guest {
            Some(Guest::Tape(transport)) => {
                transport.advance(span, &mut self.person, &mut self.picture);
                transport
                    .new_preset()
                    .into_iter()
                    .for_each(|preset| self.looks.ask(Ask::Borrow(Box::new(preset))));
                return transport.draw(scene, &mut self.picture);
            }
            Some(Guest::Source(source)) => {
                source.advance(span, &mut self.person, &mut self.picture)
            }
            None => self.cabinet.advance(span, &mut self.person, &mut self.picture),
        }
        self.shown += length;
        self.meet_requests();
        let is_in_game = self.cabinet.program.is_in_game();
        if std::mem::replace(&mut self.was_in_game, is_in_game) && !is_in_game {
            self.person.recorder.order(Order::Game(None));
        }
    }

    fn show(&mut self, screen: &mut WindowSurface, elapsed: f64) -> Result<()> {
        let cabinet = &mut self.cabinet.program;
        screen.scale = if self.applied.adaptive_resolution { self.governor.scale() } else { 1.0 };
        let face = screen.face(&self.picture);
        if self.face.replace(face) != Some(face) {
            self.looks.ask(Ask::Fit(face));
            (self.pace.period, cabinet.monitors) = (screen.period(), screen.monitor_names());
        }
        if let Some(figures) = &mut self.overhead.figures {
            figures.note(self.pace.elapsed, self.picture.strokes.len(), screen.drawn_size());
        }
        if !self.wants_screenshot {
            self.overhead.finish(&mut self.picture, cabinet, &self.preset, elapsed);
        }
        if !screen.show(&self.picture, elapsed)? {
            // The device is new, so it has no overlay.
            self.face = None;
            self.pace.stir();
        } else if let Some(readback) =
            std::mem::take(&mut self.wants_screenshot).then(|| screen.snapshot()).flatten()
        {
            let path = self.folders.pictures(&self.applied).join(stamped("halation.png"));
            self.clerk.ask(Errand::Screenshot(readback, path));
        }
        Ok(())
    }
}

/// A file named for one run, and a look chosen for another source, are not the cabinet's.
fn remember_preset(settings: &mut Settings, name: String, has_cabinet: bool) {
    if has_cabinet && !name.to_lowercase().ends_with(".toml") {
        settings.preset = name;
    }
}

impl WindowApp for Session {
    fn frame(&mut self, screen: &mut WindowSurface) -> Result<Next> {
        let span = self.pace.begin();
        self.poll_pads();
        self.take_news(screen);
        self.apply_settings(screen);
        if self.is_quitting || interrupts() > 0 {
            return Ok(Next::Quit);
        }
        let is_hidden = self.is_hidden || screen.is_minimised();
        self.awake.set(
            !is_hidden
                && !self.is_still()
                && (self.guest.is_some() || self.cabinet.program.is_playing()),
        );
        if is_hidden {
            self.cabinet.program.pause();
        }
        if !self.is_still() || self.overhead.is_moving() {
            self.pace.stir();
        }
        self.advance(span.end - span.start);
        if is_hidden || self.pace.has_settled(self.preset.afterglow()) {
            let (next, repaint) = self.pace.rest();
            if repaint && !is_hidden {
                self.show(screen, seconds(&span))?;
            }
            return Ok(Next::At(next));
        }
        self.show(screen, seconds(&span))?;
        // Faster displays get what they can, but resolution is given up only to reach 60.
        self.governor
            .note(self.pace.elapsed, self.pace.period.unwrap_or_default().max(USUAL_PERIOD));
        Ok(Next::At(self.pace.next()))
    }

    fn event(&mut self, event: &WindowEvent, screen: &mut WindowSurface) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // A synthetic press is a key that was already down when focus came, such as Alt-Tab's.
            WindowEvent::KeyboardInput { event, is_synthetic: true, .. }
                if event.state.is_pressed() => {}
            WindowEvent::KeyboardInput { event, .. } => self.key(&Key::new(event, self.modifiers)),
            // Outside play, a click is most likely meant only to bring the window forward.
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. }
                if !state.is_pressed() || self.cabinet.program.takes_clicks() =>
            {
                self.key(&Key::click(state.is_pressed()));
            }
            &WindowEvent::Focused(is_focused) => {
                self.is_focused = is_focused;
                if !is_focused {
                    self.person.input.release_all();
                    self.cabinet.program.pause();
                }
            }
            &WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            WindowEvent::Moved(_) => self.pace.period = screen.period(),
            WindowEvent::Resized(_) => {}
            _ => return,
        }
        self.pace.stir();
    }
}
