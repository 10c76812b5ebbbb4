//! What an export takes from a source besides its strokes.

use std::ops::Range;

use super::soundtrack::Soundtrack;
use crate::cabinet::panels;
use crate::sources::{Flicks, Host, Signal};
use halation_beam::{DisplayList, Scene};
use halation_games::Controls;
use halation_games::Tick;

#[derive(Default)]
pub(super) struct ExportHost {
    pub soundtrack: Option<Soundtrack>,
    /// Ticks that wait to be taped, if they are wanted.
    pub ticks: Option<Vec<Tick>>,
    pub warnings: Vec<String>,
    /// How many frames were made, if that is not all.
    pub stopped_after: Option<u64>,
    /// Every button that has been down since they were last drawn, or on the last tick.
    pressed: Option<Controls>,
    held: Option<Controls>,
    buttons: (Scene, DisplayList),
}

impl ExportHost {
    /// Draws the buttons over a frame of play.
    pub fn add_controls(&mut self, picture: &mut DisplayList) {
        if let Some(controls) = self.pressed.take().or(self.held) {
            let (scene, list) = &mut self.buttons;
            scene.begin();
            panels::buttons(scene, controls);
            scene.trace(1.0, list);
            picture.mix(list, 1.0);
        }
    }
}

impl Host for ExportHost {
    fn on_tick(&mut self, at: Flicks, tick: &Tick) {
        self.held = tick.input.map(|turn| turn.controls);
        self.pressed = self.held.map(|held| held | self.pressed.unwrap_or_default());
        if let Some(soundtrack) = &mut self.soundtrack {
            soundtrack.cue(at, &tick.cues);
        }
        if let Some(ticks) = &mut self.ticks {
            ticks.push_mut(Tick::default()).copy_from(tick);
        }
    }

    fn on_audio(&mut self, span: Range<Flicks>, wave: Signal) {
        if let Some(soundtrack) = &mut self.soundtrack {
            soundtrack.record(span.end, wave);
        }
    }

    fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }
}
