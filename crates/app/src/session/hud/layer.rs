//! Which parts of the HUD are showing.

use glam::Vec2;
use halation_beam::Align;

use super::canvas::{Canvas, HudList};
use super::help::{self, HelpTopic};
use super::notice::Notice;
use super::statistics::Statistics;
use super::status;
use super::tuner::Tuner;
use crate::cabinet::{Action, Model};
use crate::session::active_preset::NamedPreset;
use crate::session::playback::Playback;
use crate::sources::Flicks;

/// A part of the HUD that takes the keys while it is open.
pub enum Panel {
    Help(HelpTopic),
    Tuner(Tuner),
}

#[derive(Default)]
pub struct Hud {
    pub notice: Notice,
    pub panel: Option<Panel>,
    pub statistics: Option<Statistics>,
    /// How much of a video is made, in percent.
    pub video_progress: Option<u64>,
    /// The window's size in the HUD's units, as it was last drawn.
    pub size: Vec2,
}

/// What the HUD shows of the rest of the session.
pub struct HudContext<'a> {
    pub model: &'a Model,
    pub preset: &'a NamedPreset,
    pub playback: Option<&'a Playback>,
    pub recording_length: Option<Flicks>,
    /// Whether the player is steering something.
    pub is_in_play: bool,
}

impl Hud {
    pub fn is_tuning(&self) -> bool {
        matches!(self.panel, Some(Panel::Tuner(_)))
    }

    pub fn draw(&mut self, size: Vec2, context: &HudContext) -> HudList {
        self.size = size;
        let mut canvas = Canvas::new(size);
        let model = context.model;
        match &self.panel {
            Some(Panel::Help(topic)) => help::draw(&mut canvas, *topic, model),
            Some(Panel::Tuner(tuner)) => tuner.draw(&mut canvas, context.preset, &model.labels),
            None => {}
        }
        if !matches!(self.panel, Some(Panel::Help(_))) {
            self.draw_status(&mut canvas, context);
            self.notice.draw(&mut canvas, context.is_in_play);
        }
        canvas.finish()
    }

    fn draw_status(&self, canvas: &mut Canvas, context: &HudContext) {
        if let Some(playback) = context.playback {
            if let Some(progress) = playback.progress().filter(|_| playback.shows_bar()) {
                status::draw_progress(canvas, progress);
            }
            if playback.is_paused() {
                status::draw_paused(canvas);
            }
        }
        if let Some(statistics) = &self.statistics {
            status::draw_corner(canvas, statistics.text(), Align::Left, 0);
        }
        if let Some(length) = context.recording_length {
            status::draw_recording(canvas, length);
        }
        if let Some(percent) = self.video_progress {
            let text =
                format!("VIDEO {percent}%  {} cancels", context.model.key(Action::CancelVideo));
            let line = if context.recording_length.is_some() { 1 } else { 0 };
            status::draw_corner(canvas, &text, Align::Right, line);
        }
    }
}
