//! The player at the window, as a source sees them for one frame.

use std::ops::Range;

use halation_games::sound::Cues;
use halation_games::{Controls, Tick};

use super::effect::{Effect, RecorderCommand};
use super::input::Input;
use crate::cabinet::Settings;
use crate::sources::{Flicks, Host, Signal};

/// Plays recorded sound for a span of the speaker's own time.
pub type SoundStream<'a> = &'a mut dyn FnMut(Range<Flicks>, Signal);

pub(super) struct WindowHost<'a> {
    pub input: &'a mut Input,
    pub settings: &'a Settings,
    pub is_muted: bool,
    /// Whether the ticks show a stopped game.
    pub is_pause: bool,
    /// Whether the ticks come from a file, and so are not a game being played.
    pub is_replay: bool,
    /// The frame's span in real time, which differs from a source's when it is sped up or has sought.
    pub frame: Range<Flicks>,
    pub stream: SoundStream<'a>,
    pub effects: &'a mut Vec<Effect>,
    pub warnings: Vec<String>,
}

impl Host for WindowHost<'_> {
    fn controls(&mut self) -> Controls {
        self.input.take_controls()
    }

    fn holds_start(&mut self) -> bool {
        self.input.take_start()
    }

    fn allows_shake(&self) -> bool {
        !self.settings.reduced_motion
    }

    fn is_muted(&self) -> bool {
        self.is_muted
    }

    fn on_tick(&mut self, _: Flicks, tick: &Tick) {
        let mut command = RecorderCommand::tick(tick, self.is_pause);
        if let (RecorderCommand::Tick { tick, .. }, true) = (&mut command, self.is_replay) {
            tick.start = None;
            tick.input = None;
        }
        self.effects.push(Effect::Recorder(command));
        if self.is_muted {
            return;
        }
        let mut cues = Box::<Cues>::default();
        for cue in tick.cues.iter() {
            let Settings { effects, music, .. } = *self.settings;
            let volume = if cue.sound.is_music() { music } else { effects };
            cues.play(cue.level(cue.level * gain(volume)));
        }
        self.effects.push(Effect::Play(cues));
    }

    fn on_audio(&mut self, span: Range<Flicks>, signal: Signal) {
        if self.is_muted || self.frame.is_empty() {
            return;
        }
        let gain = gain(self.settings.music);
        let frame_start = self.frame.start as f64;
        let speed = (span.end - span.start) as f64 / (self.frame.end - self.frame.start) as f64;
        (self.stream)(self.frame.clone(), &|at, period| {
            let at = span.start as f64 + speed * (at - frame_start);
            signal(at, speed * period).map(|side| gain * side)
        });
    }

    fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }
}

/// A volume in percent as a factor. It is squared, so that equal steps sound about equal.
fn gain(percent: u8) -> f32 {
    (f32::from(percent) / 100.0).powi(2)
}
