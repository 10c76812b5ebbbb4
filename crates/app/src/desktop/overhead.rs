//! All that is drawn over the picture and stays off its tapes.

use std::time::{Duration, Instant};

use glam::UVec2;

use crate::cabinet::{Cabinet, Notice, Tuner, panels};
use halation_beam::{Align, DisplayList, Scene};
use halation_monitor::Preset;

/// Frames that the figures are taken over.
const FRAMES: usize = 120;

#[derive(Default)]
pub(super) struct Overhead {
    pub notice: Notice,
    pub tuner: Option<Tuner>,
    pub shows_help: bool,
    pub figures: Option<Figures>,
    pub recording_since: Option<Instant>,
    /// How much of a video is made, in percent.
    pub progress: Option<u64>,
    scene: Scene,
    list: DisplayList,
}

impl Overhead {
    /// Whether any of it changes by itself.
    pub fn is_moving(&self) -> bool {
        self.notice.is_fading() || self.figures.is_some() || self.recording_since.is_some()
    }

    /// Starts a frame's drawing, which others may add to.
    pub fn begin(&mut self) -> &mut Scene {
        self.scene.begin();
        &mut self.scene
    }

    pub fn finish(
        &mut self,
        picture: &mut DisplayList,
        cabinet: &Cabinet,
        preset: &Preset,
        elapsed: f64,
    ) {
        let scene = &mut self.scene;
        if self.shows_help {
            picture.strokes.clear();
            panels::help(scene, &cabinet.settings.bindings, &cabinet.legend);
        } else if let Some(tuner) = &self.tuner {
            Tuner::shade(picture);
            tuner.draw(
                scene,
                preset,
                cabinet.legend.yes_and_no(&cabinet.settings.bindings, tuner.wants()),
            );
        }
        self.notice.draw(scene, picture, elapsed as f32);
        if let Some(figures) = &self.figures {
            panels::corner(scene, &figures.text, Align::Left, 0);
        }
        if let Some(since) = self.recording_since {
            panels::recording_mark(scene, since.elapsed().as_secs());
        }
        if let Some(percent) = self.progress {
            panels::corner(scene, format_args!("VIDEO {percent}%"), Align::Right, 1);
        }
        scene.trace(1.0, &mut self.list);
        picture.mix(&self.list, 1.0);
    }
}

/// How the last frames went.
#[derive(Default)]
pub(super) struct Figures {
    times: Vec<Duration>,
    text: String,
}

impl Figures {
    pub fn note(&mut self, elapsed: Duration, strokes: usize, size: UVec2) {
        self.times.push(elapsed);
        let count = self.times.len();
        if count == FRAMES || self.text.is_empty() {
            self.times.sort_unstable();
            let fps = count as f32 / self.times.iter().sum::<Duration>().as_secs_f32();
            let [median, worst] = [count / 2, count - 1].map(|n| self.times[n].as_secs_f32() * 1e3);
            self.text = format!(
                "{fps:.0} fps  {median:.1} ms  worst {worst:.1}  {strokes} strokes  {}x{}",
                size.x, size.y
            );
            self.times.clear();
        }
    }
}
