//! Timing frames in a window, with no vsync.

use std::time::Instant;

use anyhow::{Result, ensure};

use super::timer::{FrameTime, FrameTimer};
use crate::desktop::{self, Next, Visibility, WindowApp, WindowOptions, WindowSurface};
use crate::export::MonitorSetup;
use crate::session::HudList;

/// Times some frames. The timer's view takes the size that the window really has.
pub(super) fn time_frames(timer: &mut FrameTimer, frames: usize) -> Result<Vec<FrameTime>> {
    let options = WindowOptions {
        title: "Halation".into(),
        fullscreen: None,
        size: Some(timer.view.size),
        vsync: false,
        rotation: timer.view.rotation,
    };
    let mut app = BenchWindow { timer, frames, times: Vec::new(), setup: MonitorSetup::default() };
    desktop::run(desktop::connect()?, options, &mut app)?;
    ensure!(app.times.len() >= frames, "the window was closed before the last frame");
    Ok(app.times)
}

struct BenchWindow<'a> {
    timer: &'a mut FrameTimer,
    frames: usize,
    times: Vec<FrameTime>,
    setup: MonitorSetup,
}

impl WindowApp for BenchWindow<'_> {
    fn frame(&mut self, surface: &mut WindowSurface, _: Visibility) -> Result<Next> {
        self.timer.view.size = surface.size();
        self.times.push(self.timer.time_frame(|view, list, elapsed| {
            let face = surface.face(list);
            self.setup.update(surface.monitor(), view, face);
            surface.show(list, &HudList::default(), elapsed)?;
            Ok(surface.gpu().wait()?)
        })?);
        Ok(if self.times.len() < self.frames { Next::At(Instant::now()) } else { Next::Quit })
    }
}
