//! Timing whole frames of a source.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use halation_beam::DisplayList;
use halation_games::Tick;

use crate::desktop::{Recorder, report};
use crate::export::View;
use crate::session::RecorderCommand;
use crate::sources::{Flicks, Host, SECOND, Source, TICK, seconds};

pub(super) struct FrameTime {
    pub duration: Duration,
    pub strokes: usize,
    pub is_taped: bool,
}

/// Plays a source one tick a frame.
pub(super) struct FrameTimer {
    pub view: View,
    source: Box<dyn Source>,
    recorder: Option<Recorder>,
    list: DisplayList,
    now: Flicks,
}

impl FrameTimer {
    /// If there is a `tape`, every other second is recorded to it.
    pub fn new(source: Box<dyn Source>, view: View, tape: Option<PathBuf>) -> Self {
        let recorder = tape.map(|path| {
            let recorder = Recorder::without_videos();
            recorder.send(RecorderCommand::StartGame(path));
            recorder
        });
        Self { view, source, recorder, list: DisplayList::default(), now: 0 }
    }

    /// Makes the next frame. `draw` is given its length in seconds, and must wait for the picture.
    pub fn time_frame(
        &mut self,
        draw: impl FnOnce(&View, &DisplayList, f64) -> Result<()>,
    ) -> Result<FrameTime> {
        let span = self.now..self.now + TICK;
        let is_odd_second = self.now / SECOND % 2 == 1;
        let mut host = BenchHost { recorder: self.recorder.as_ref().filter(|_| is_odd_second) };
        self.now = span.end;

        let started = Instant::now();
        self.view.advance(&mut *self.source, span.clone(), &mut host, &mut self.list);
        draw(&self.view, &self.list, seconds(&span))?;
        Ok(FrameTime {
            duration: started.elapsed(),
            strokes: self.list.strokes.len(),
            is_taped: host.recorder.is_some(),
        })
    }

    /// Closes the tape.
    pub fn finish(self) {
        if let Some(recorder) = self.recorder {
            recorder.finish();
        }
    }
}

struct BenchHost<'a> {
    recorder: Option<&'a Recorder>,
}

impl Host for BenchHost<'_> {
    fn on_tick(&mut self, _: Flicks, tick: &Tick) {
        if let Some(recorder) = self.recorder {
            recorder.send(RecorderCommand::tick(tick, false));
        }
    }

    fn warn(&mut self, warning: String) {
        report(warning);
    }
}
