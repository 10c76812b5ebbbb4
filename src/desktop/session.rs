//! A person at the window: a source, with keys, sound, presets and the tuner.

use std::time::{Duration, Instant};

use anyhow::Result;
use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};

use super::clock::Clock;
use super::keys::{self, Command, Keyboard};
use super::looks::{Ask, Looks, News};
use super::{Next, Screen, Speaker, Tenant};
use crate::beam::{DisplayList, Scene};
use crate::cabinet::{Notice, Request, Tuner};
use crate::games::Controls;
use crate::monitor::Face;
use crate::sound::Cues;
use crate::sources::{Flicks, Player, Source, seconds};

/// The frame period where the display does not tell its own.
const USUAL_PERIOD: Duration = Duration::from_nanos(16_666_667);
/// A paused picture rests once nothing has happened for this long, or for its afterglow if that is
/// longer. It is then seldom repainted.
const SETTLE: Duration = Duration::from_secs(2);
const REPAINT: Duration = Duration::from_secs(1);
/// How often a resting or hidden window looks for something to do.
const RESTING_PERIOD: Duration = Duration::from_millis(50);

struct Person {
    keyboard: Keyboard,
    /// Opened when sound is first wanted.
    speaker: Option<Speaker>,
    muted: bool,
}

impl Player for Person {
    fn controls(&mut self) -> Controls {
        self.keyboard.take()
    }

    fn hear(&mut self, _: Flicks, cues: &Cues) {
        if !self.muted {
            self.speaker.get_or_insert_with(Speaker::start).play(cues);
        }
    }
}

pub struct Session {
    source: Box<dyn Source>,
    person: Person,
    modifiers: ModifiersState,
    looks: Looks,
    face: Option<Face>,
    tuner: Option<Tuner>,
    notice: Notice,
    clock: Clock,
    /// When the last frame started, the next is due, and anything last happened.
    started: Option<Instant>,
    due: Instant,
    stirred: Instant,
    period: Option<Duration>,
    hidden: bool,
    quitting: bool,
    picture: DisplayList,
    /// The tuner and notices, which are drawn over any source.
    lettering: (Scene, DisplayList),
}

impl Session {
    pub fn new(source: Box<dyn Source>, looks: Looks, muted: bool) -> Self {
        Self {
            source,
            person: Person { keyboard: Keyboard::default(), speaker: None, muted },
            modifiers: ModifiersState::empty(),
            looks,
            face: None,
            tuner: None,
            notice: Notice::default(),
            clock: Clock::default(),
            started: None,
            due: Instant::now(),
            stirred: Instant::now(),
            period: None,
            hidden: false,
            quitting: false,
            picture: DisplayList::default(),
            lettering: Default::default(),
        }
    }

    fn key(&mut self, event: &KeyEvent, screen: &mut Screen) {
        let typing = self.tuner.as_ref().is_some_and(Tuner::is_typing);
        if let Some(command) = keys::command(event, self.modifiers, typing) {
            if !event.repeat {
                self.obey(command, screen);
            }
        } else if let (Some(tuner), Some(key)) = (&mut self.tuner, keys::tuner_key(event, typing)) {
            match tuner.press(key, &mut screen.monitor.preset) {
                Some(Request::Close) => self.tuner = None,
                Some(Request::SaveAs(name)) => {
                    self.looks.ask(Ask::Save(name, Box::new(screen.monitor.preset.clone())))
                }
                None => {}
            }
        } else if let (PhysicalKey::Code(key), false) = (event.physical_key, event.repeat) {
            self.person.keyboard.press(key);
        }
    }

    fn obey(&mut self, command: Command, screen: &Screen) {
        match command {
            Command::Quit => self.quitting = true,
            Command::Fullscreen => screen.toggle_fullscreen(),
            Command::Preset(step) => self.looks.ask(Ask::Step(step)),
            Command::Tune => self.tuner = self.tuner.is_none().then(Tuner::default),
            Command::Pause => self.person.keyboard.tap_pause(),
            Command::Mute => {
                self.person.muted ^= true;
                self.notice.tell(if self.person.muted { "Sound off" } else { "Sound on" });
            }
        }
    }

    fn take_news(&mut self, screen: &mut Screen) {
        while let Some(news) = self.looks.news() {
            self.stirred = Instant::now();
            match news {
                News::Look { name, preset, overlay } => {
                    screen.monitor.preset = *preset;
                    screen.monitor.set_overlay(overlay.as_ref());
                    self.notice.tell(&name);
                }
                News::Fitted(overlay) => screen.monitor.set_overlay(overlay.as_ref()),
                News::Saved(path) => {
                    self.tuner = None;
                    self.notice.tell(&format!("Saved {}", path.display()));
                }
                News::NotSaved(why) => self.notice.tell(&why),
                News::Broken(why) => {
                    eprintln!("halation: {why}");
                    self.notice.warn(&why);
                }
            }
        }
    }

    fn add_lettering(&mut self, screen: &Screen, elapsed: f64) {
        let (scene, list) = &mut self.lettering;
        scene.begin();
        if let Some(tuner) = &self.tuner {
            tuner.draw(scene, &screen.monitor.preset);
            Tuner::shade(&mut self.picture);
        }
        self.notice.draw(scene, elapsed as f32);
        if self.notice.is_fading() {
            self.stirred = Instant::now();
        }
        scene.trace(1.0, list);
        self.picture.mix(list, 1.0);
    }
}

impl Tenant for Session {
    fn frame(&mut self, screen: &mut Screen) -> Result<Next> {
        let now = Instant::now();
        let span =
            self.clock.step(self.started.replace(now).map_or(USUAL_PERIOD, |last| now - last));
        self.take_news(screen);
        self.source.advance(span.clone(), &mut self.person, &mut self.picture);
        self.add_lettering(screen, seconds(&span));
        if self.quitting {
            return Ok(Next::Quit);
        }
        let wait = SETTLE.max(Duration::from_secs_f32(screen.monitor.preset.afterglow()));
        let settled = self.source.is_paused() && now - self.stirred > wait;
        if self.hidden || settled {
            // Another window may have wiped part of this one.
            if !self.hidden && now > self.due + REPAINT {
                self.due = now;
                screen.show(&self.picture, 0.0)?;
            }
            return Ok(Next::At(now + RESTING_PERIOD));
        }

        let face = screen.face(&self.picture);
        if self.face.replace(face) != Some(face) {
            self.looks.ask(Ask::Fit(face));
            self.period = screen.period();
        }
        screen.show(&self.picture, seconds(&span))?;
        // Vsync paces frames where it works. Where it does not, this stops them running away.
        let period = self.period.map_or(USUAL_PERIOD, |period| period.mul_f32(0.95));
        self.due = (self.due + period).clamp(now, now + period);
        Ok(Next::At(self.due))
    }

    fn event(&mut self, event: &WindowEvent, screen: &mut Screen) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                match (event.state.is_pressed(), event.physical_key) {
                    // A synthetic press is a key that was already down when focus came, such as Alt-Tab's.
                    (true, _) if !is_synthetic => self.key(event, screen),
                    (false, PhysicalKey::Code(key)) => self.person.keyboard.release(key),
                    _ => {}
                }
            }
            WindowEvent::Focused(false) => {
                self.person.keyboard = Keyboard::default();
                self.source.pause();
            }
            WindowEvent::Occluded(hidden) => {
                self.hidden = *hidden;
                if self.hidden {
                    self.source.pause();
                }
            }
            WindowEvent::Moved(_) => self.period = screen.period(),
            WindowEvent::Resized(_) | WindowEvent::Focused(true) => {}
            _ => return,
        }
        self.stirred = Instant::now();
    }
}
