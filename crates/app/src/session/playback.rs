//! A source that shows in the cabinet's place. Any can pause, and a file can seek and change speed.

use halation_beam::DisplayList;
use halation_monitor::Preset;

use crate::cabinet::Action;
use crate::presets::PresetFollower;
use crate::sources::{Flicks, Host, SECOND, Source, TICK};

const SPEEDS: [f64; 8] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 3;
/// A seek moves this far, or by this share of the whole if that is further.
const SEEK: Flicks = 5 * SECOND;
const SEEKS_IN_WHOLE: Flicks = 50;
/// How long the progress bar stays after a press.
const BAR_TIME: Flicks = 3 * SECOND;
/// A new window reports that it has no focus and that it has moved, which must not pause a source.
const OPENING_TIME: Flicks = SECOND;

/// Where a file has got to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    pub position: Flicks,
    pub length: Flicks,
    pub speed: f64,
}

pub struct Playback {
    source: Box<dyn Source>,
    title: String,
    /// The source's time, counted through every repeat.
    time: Flicks,
    /// An index into [`SPEEDS`].
    speed: usize,
    is_paused: bool,
    /// The latest picture, which a pause holds, and whether a seek has outdated it.
    picture: DisplayList,
    has_sought: bool,
    /// `None` once the source's own presets are no longer wanted.
    follower: Option<PresetFollower>,
    bar_time: Flicks,
}

impl Playback {
    /// A file should have been opened to repeat. `title` goes into the names of recordings.
    pub fn new(source: Box<dyn Source>, title: String) -> Self {
        Self {
            source,
            title,
            time: 0,
            speed: NORMAL_SPEED,
            is_paused: false,
            picture: DisplayList::default(),
            has_sought: false,
            follower: Some(PresetFollower::default()),
            bar_time: BAR_TIME,
        }
    }

    pub fn source(&self) -> &dyn Source {
        self.source.as_ref()
    }

    pub(super) fn source_mut(&mut self) -> &mut dyn Source {
        self.source.as_mut()
    }

    pub(super) fn title(&self) -> &str {
        &self.title
    }

    pub(super) fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether the keys are working the source itself.
    pub(super) fn is_played(&self) -> bool {
        self.source.wants_controls() && !self.is_paused
    }

    /// Pauses a source that is being played. One that is only being watched goes on.
    pub(super) fn interrupt(&mut self) {
        self.is_paused |= self.source.wants_controls() && self.time >= OPENING_TIME;
    }

    /// Where it has got to, if it can seek.
    pub(super) fn progress(&self) -> Option<Progress> {
        let length = self.source.length().filter(|&it| it > TICK && self.source.can_seek())?;
        // The very end of one repeat is not yet the start of the next.
        let position = self.time.checked_sub(1).map_or(0, |time| time % length + 1);
        Some(Progress { position, length, speed: SPEEDS[self.speed] })
    }

    /// Whether to show where it has got to.
    pub(super) fn shows_bar(&self) -> bool {
        self.bar_time > 0 || self.is_paused || self.speed != NORMAL_SPEED
    }

    pub(super) fn reveal_bar(&mut self) {
        self.bar_time = BAR_TIME;
    }

    pub(super) fn press(&mut self, action: Action) {
        self.reveal_bar();
        if action == Action::Pause || (action.chooses() && !self.is_played()) {
            self.is_paused ^= true;
        }
        let Some(Progress { position, length, .. }) = self.progress() else { return };
        let stride = if self.is_paused { TICK } else { SEEK.max(length / SEEKS_IN_WHOLE) };
        match action {
            Action::Left => self.seek(position.saturating_sub(stride)),
            Action::Right => self.seek(position + stride),
            Action::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Action::Down => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }

    /// Takes a click, which seeks if it is some `share` of the way along the bar, and else pauses.
    pub(super) fn click(&mut self, share: Option<f32>) {
        match share.zip(self.progress()) {
            Some((share, Progress { length, .. })) => {
                self.seek((f64::from(share) * length as f64) as Flicks);
            }
            None => self.press(Action::Pause),
        }
    }

    fn seek(&mut self, position: Flicks) {
        if let Some(Progress { length, .. }) = self.progress() {
            self.time = position.clamp(TICK, length);
            self.has_sought = true;
        }
    }

    /// Plays on for a `length` of real time, and returns the picture.
    pub(super) fn advance(&mut self, length: Flicks, host: &mut dyn Host) -> &DisplayList {
        self.bar_time = self.bar_time.saturating_sub(length);
        let has_sought = std::mem::take(&mut self.has_sought);
        if !self.is_paused {
            let start = self.time;
            self.time += (length as f64 * SPEEDS[self.speed]) as Flicks;
            self.source.advance(start..self.time, host, &mut self.picture);
        } else if has_sought {
            // A step is silent, and is not recorded.
            self.source.advance(self.time - TICK..self.time, &mut (), &mut self.picture);
        }
        &self.picture
    }

    /// The preset that the source was recorded in, whenever that changes.
    pub(super) fn new_preset(&mut self) -> Option<Preset> {
        self.follower.as_mut()?.changed(self.source.as_mut(), self.time.saturating_sub(1))
    }

    pub fn stop_following_presets(&mut self) {
        self.follower = None;
    }
}
