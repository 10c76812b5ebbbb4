//! What an export takes from a source besides its strokes.

use std::ops::Range;

use halation_games::Tick;

use super::controls::ControlsDisplay;
use super::mixer::Mixer;
use crate::sources::{Flicks, Host, Signal};

/// Each optional part is there only if the export needs it.
#[derive(Default)]
pub(super) struct ExportHost {
    pub mixer: Option<Mixer>,
    /// The ticks since the last frame.
    pub ticks: Option<Vec<Tick>>,
    pub controls: Option<ControlsDisplay>,
    pub warnings: Vec<String>,
}

impl Host for ExportHost {
    fn on_tick(&mut self, at: Flicks, tick: &Tick) {
        if let Some(mixer) = &mut self.mixer {
            mixer.cue(at, &tick.cues);
        }
        if let Some(ticks) = &mut self.ticks {
            ticks.push_mut(Tick::default()).copy_from(tick);
        }
        if let Some(controls) = &mut self.controls {
            controls.note(tick.input.map(|input| input.controls));
        }
    }

    fn on_audio(&mut self, span: Range<Flicks>, signal: Signal) {
        if let Some(mixer) = &mut self.mixer {
            mixer.record(span.end, signal);
        }
    }

    fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }
}
