//! Where each press goes, and what the cabinet asks for in return.

use std::path::Path;
use std::time::Instant;

use super::{Guest, Session};
use crate::cabinet::{
    Action, Bindings, Legend, Press, Records, Request, Score, Tuner, TunerRequest, Wants,
};
use crate::desktop::darkroom::Film;
use crate::desktop::files::Errand;
use crate::desktop::input::{Input, Key};
use crate::desktop::looks::Ask;
use crate::desktop::person::stamped;
use crate::desktop::recorder::Order;
use crate::desktop::transport::Transport;
use crate::export::Format;
use crate::sources::TapeSource;

impl Session {
    pub(super) fn key(&mut self, key: &Key) {
        self.read(|input, names, wants| input.key(key, names, wants));
    }

    /// Lets `read` make a press of an event, as the screen in front wants it, and acts on that.
    pub(super) fn read(
        &mut self,
        read: impl FnOnce(&mut Input, (&Bindings, &mut Legend), Wants) -> Option<Press>,
    ) {
        let (cabinet, tuner) = (&mut self.cabinet.program, &self.overhead.tuner);
        let wants = tuner.as_ref().map_or(cabinet.wants(), Tuner::wants);
        let (was_playing, names) =
            (cabinet.is_playing(), (&cabinet.settings.bindings, &mut cabinet.legend));
        if let Some(press) = read(&mut self.person.input, names, wants) {
            self.press(press);
        }
        if !was_playing {
            self.person.input.keep_only_steering();
        }
    }

    pub(super) fn press(&mut self, press: Press) {
        if matches!(press, Press::Action(action) if self.command(action)) {
        } else if self.overhead.shows_help {
            self.overhead.shows_help = false;
        } else if let Some(tuner) = &mut self.overhead.tuner {
            match tuner.press(press, &mut self.preset) {
                Some(TunerRequest::Close) => self.overhead.tuner = None,
                Some(TunerRequest::SaveAs(name)) => {
                    self.looks.ask(Ask::Save(name, Box::new(self.preset.clone())))
                }
                None => self.preset_is_new = true,
            }
        } else {
            match (&mut self.guest, press) {
                (None, press) => self.cabinet.program.press(press),
                (Some(_), Press::Action(Action::Back)) if !self.has_cabinet => {
                    self.is_quitting = true
                }
                (Some(_), Press::Action(Action::Back)) => {
                    self.receive(None);
                    self.looks.ask(Ask::Return(self.own_preset.take()));
                }
                (Some(Guest::Tape(transport)), Press::Action(action)) => transport.press(action),
                _ => {}
            }
        }
        self.meet_requests();
    }

    /// Does what is the same on every screen. Returns whether the action was of that kind.
    fn command(&mut self, action: Action) -> bool {
        let (cabinet, overhead) = (&mut self.cabinet.program, &mut self.overhead);
        match action {
            Action::Quit => self.is_quitting = true,
            Action::Fullscreen => cabinet.settings.fullscreen ^= true,
            Action::NextPreset => self.step_preset(1),
            Action::PreviousPreset => self.step_preset(-1),
            Action::Tune => {
                overhead.tuner = overhead.tuner.is_none().then(Tuner::default);
                cabinet.pause();
            }
            Action::Help => {
                overhead.shows_help ^= true;
                cabinet.pause();
            }
            Action::Figures => overhead.figures = overhead.figures.is_none().then(Default::default),
            Action::Mute => {
                self.person.muted ^= true;
                overhead.notice.tell(if self.person.muted { "Sound off" } else { "Sound on" });
            }
            Action::Screenshot => self.wants_screenshot = true,
            Action::Record | Action::Clip if matches!(&self.guest, Some(Guest::Source(source)) if !source.has_ticks()) =>
            {
                overhead
                    .notice
                    .tell("Only games are taped; `halation render` makes a video of this");
            }
            Action::Record if overhead.recording_since.is_some() => {
                overhead.notice.tell("Recording stopped");
                self.record(None);
            }
            Action::Record => self.record(Some(self.new_film())),
            Action::Clip => {
                overhead.notice.tell("Saving the last 30 seconds");
                self.person.recorder.order(Order::Clip(self.new_film()));
            }
            _ => return false,
        }
        true
    }

    fn step_preset(&mut self, step: isize) {
        if let Some(Guest::Tape(transport)) = &mut self.guest {
            (transport.follows, self.own_preset) = (false, None);
        }
        self.looks.ask(Ask::Step(step));
    }

    fn new_film(&self) -> Film {
        Film::new(&self.folders.videos(&self.applied).join(stamped("halation.mp4")), Format::Mp4)
    }

    pub(super) fn record(&mut self, film: Option<Film>) {
        self.overhead.recording_since = film.is_some().then(Instant::now);
        self.person.recorder.order(Order::Record(film));
    }

    pub(super) fn meet_requests(&mut self) {
        for request in std::mem::take(&mut self.cabinet.program.requests) {
            let today = || jiff::ZonedDateTime::now().date().to_string();
            match request {
                Request::Score(board, score) => {
                    let score =
                        Score { date: today(), tape: self.person.last_tape.clone(), ..score };
                    self.keep(Records {
                        scores: [(board.0, vec![score])].into(),
                        ..Default::default()
                    });
                }
                Request::Badge { key, name } => {
                    self.overhead.notice.tell(&format!("Badge: {name}"));
                    self.keep(Records { badges: [(key, today())].into(), ..Default::default() });
                }
                Request::Preset(step) => self.step_preset(step),
                Request::Replays => {
                    self.clerk.ask(Errand::Replays(self.folders.videos(&self.applied)))
                }
                Request::Watch(tape) => self.watch(&self.folders.tapes.join(tape)),
                Request::Help => self.overhead.shows_help = true,
                Request::Tell(text) => self.overhead.notice.tell(&text),
                Request::Quit => self.is_quitting = true,
            }
        }
    }

    fn keep(&mut self, new: Records) {
        self.cabinet.program.records.merge(&new);
        self.clerk.ask(Errand::Records(Some(new)));
    }

    fn watch(&mut self, tape: &Path) {
        match TapeSource::open(tape, false) {
            Ok(deck) => {
                self.own_preset = Some(Box::new(self.preset.clone()));
                self.receive(Some(Guest::Tape(Box::new(Transport::new(deck, true)))));
            }
            Err(error) => self.overhead.notice.tell(&format!("{error:#}")),
        }
    }
}
