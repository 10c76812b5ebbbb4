//! Watching a tape: pause, step, seek and speed.

use std::ops::Range;

use crate::cabinet::{Action, panels};
use crate::sources::{Flicks, Host, SECOND, Source, TICK, TapeSource, seconds};
use halation_beam::{DisplayList, Scene};
use halation_monitor::Preset;

const SPEEDS: [f64; 8] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const USUAL_SPEED: usize = 3;
/// A seek moves this far, or a fiftieth of the tape if that is further.
const SEEK: Flicks = 5 * SECOND;
/// How long the progress bar stays after a press.
const SHOWN: Flicks = 3 * SECOND;

pub(super) struct Transport {
    deck: TapeSource,
    at: Flicks,
    speed: usize,
    pub is_paused: bool,
    /// Whether the tape's own presets are still wanted, and the last of them to be shown.
    pub follows: bool,
    followed: Option<Preset>,
    shown_for: Flicks,
}

impl Transport {
    pub fn new(deck: TapeSource, follows: bool) -> Self {
        Self {
            deck,
            at: 0,
            speed: USUAL_SPEED,
            is_paused: false,
            follows,
            followed: None,
            shown_for: SHOWN,
        }
    }

    fn length(&self) -> Flicks {
        self.deck.length().unwrap_or(0).max(TICK)
    }

    pub fn press(&mut self, action: Action) {
        let stride = if self.is_paused { TICK } else { SEEK.max(self.length() / 50) };
        match action {
            Action::Pause | Action::Fire | Action::Start => self.is_paused ^= true,
            Action::Left => self.at = self.at.saturating_sub(stride).max(TICK),
            Action::Right => self.at = (self.at + stride).min(self.length()),
            Action::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Action::Down => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
        self.shown_for = SHOWN;
    }

    /// Plays on for as long as `span`, and from the start again after the end.
    pub fn advance(&mut self, span: Range<Flicks>, player: &mut dyn Host, list: &mut DisplayList) {
        self.shown_for = self.shown_for.saturating_sub(span.end - span.start);
        let step = if self.is_paused {
            0
        } else {
            ((span.end - span.start) as f64 * SPEEDS[self.speed]) as Flicks
        };
        let start = if step > 0 && self.at >= self.length() { 0 } else { self.at };
        self.at = (start + step).min(self.length());
        self.deck.advance(start..self.at, player, list);
    }

    /// The tape's preset, when it changes.
    pub fn new_preset(&mut self) -> Option<Preset> {
        let taped = self.deck.preset(self.at.saturating_sub(1)).filter(|_| self.follows)?;
        (self.followed.as_ref() != Some(taped)).then(|| self.followed.insert(taped.clone()).clone())
    }

    pub fn draw(&self, scene: &mut Scene, picture: &mut DisplayList) {
        if self.shown_for > 0 || self.is_paused || self.speed != USUAL_SPEED {
            let speed = if self.is_paused { 0.0 } else { SPEEDS[self.speed] };
            panels::progress(
                scene,
                picture,
                seconds(&(0..self.at)),
                seconds(&(0..self.length())),
                speed,
            );
        }
    }
}
