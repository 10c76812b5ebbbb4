//! A person at the window, as a source sees them.

use std::ops::Range;
use std::path::PathBuf;

use super::EventSender;
use super::input::Input;
use super::recorder::Recorder;
use super::speaker::Speaker;
use crate::sources::{Flicks, Host, Signal};
use halation_games::Controls;
use halation_games::Tick;
use halation_games::sound::Cues;

pub(super) struct Person {
    pub input: Input,
    /// Opened when sound is first wanted.
    pub speaker: Option<Speaker>,
    pub muted: bool,
    /// Of effects and of music, in percent.
    pub volumes: [u8; 2],
    pub recorder: Recorder,
    /// Where to tape games, unless they are not this person's.
    pub tapes: Option<PathBuf>,
    /// The name of the last game's tape.
    pub last_tape: String,
    /// Whether the picture moves, and so belongs in a clip.
    pub is_moving: bool,
    /// Whether the ticks come from a tape, and so are not a game being played.
    pub is_watching: bool,
    pub allows_shake: bool,
    pub post: EventSender,
}

/// A file's name that starts with the local time, to the millisecond so that it is new.
pub(super) fn stamped(name: &str) -> String {
    format!("{}-{name}", jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S-%3f"))
}

impl Person {
    fn speaker(&mut self) -> Option<&mut Speaker> {
        (!self.muted).then(|| self.speaker.get_or_insert_with(Speaker::start))
    }
}

impl Host for Person {
    fn controls(&mut self) -> Controls {
        self.input.take()
    }

    fn allows_shake(&self) -> bool {
        self.allows_shake
    }

    fn on_tick(&mut self, _: Flicks, tick: &Tick) {
        if let (Some(opening), Some(folder)) = (&tick.start, &self.tapes) {
            self.last_tape = stamped(&opening.variant.game) + ".tape";
            self.recorder.tape_game(folder.join(&self.last_tape));
        }
        self.recorder.on_tick(tick, self.is_moving, !self.is_watching);
        let mut cues = Cues::default();
        for cue in tick.cues.iter() {
            cues.play(cue.level(cue.level * gain(self.volumes[usize::from(cue.sound.is_music())])));
        }
        if let Some(speaker) = self.speaker() {
            speaker.play(&cues);
        }
    }

    fn on_audio(&mut self, span: Range<Flicks>, wave: Signal) {
        let gain = gain(self.volumes[1]);
        if let Some(speaker) = self.speaker() {
            speaker.stream(span, &|at, period| wave(at, period).map(|side| gain * side));
        }
    }

    fn warn(&mut self, warning: String) {
        self.post.trouble(warning);
    }
}

/// Squared, so that equal steps sound about equal.
fn gain(percent: u8) -> f32 {
    (f32::from(percent) / 100.0).powi(2)
}
