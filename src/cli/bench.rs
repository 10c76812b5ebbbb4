//! `halation bench`

use std::io::{Write, stdout};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use glam::UVec2;

use super::arguments::{LookArguments, SourceArguments, size};
use crate::beam::DisplayList;
use crate::desktop::{self, Next, Screen, Tenant, WindowOptions};
use crate::export::{Camera, View};
use crate::monitor::{Encoding, Face, Gpu};
use crate::sources::{Flicks, SECOND, Source, seconds};

const FRAME: Flicks = SECOND / 60;
/// Frames drawn before timing starts, while drivers compile and caches fill.
const WARM_UP: usize = 20;

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    source: SourceArguments,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    size: UVec2,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Present each frame in a window too, unthrottled
    #[arg(long)]
    window: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    look: LookArguments,
}

#[derive(serde::Serialize)]
struct Report {
    adapter: String,
    width: u32,
    height: u32,
    frames: u32,
    /// The mean number in a frame.
    strokes: usize,
    median_ms: f64,
    p99_ms: f64,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        let view = self.look.view(self.size)?;
        let mut run = Run {
            source: self.source.open(true)?,
            view: &view,
            list: DisplayList::default(),
            frames: WARM_UP + self.frames as usize,
            timings: Vec::new(),
            face: None,
            adapter: None,
        };
        if self.window {
            let (preset, rotation) = (view.look.preset.clone(), view.rotation);
            let window = WindowOptions {
                fullscreen: false,
                size: Some(view.size),
                vsync: false,
                preset,
                rotation,
            };
            desktop::run(window, &mut run)?;
        } else {
            let gpu = Gpu::headless()?;
            let mut camera = Camera::new(&gpu, &view, Encoding::Srgb)?;
            while run.time(|list, elapsed| camera.draw(list, elapsed))? {}
            run.adapter = Some((gpu.name(), view.size));
        }
        let report = run.report()?;
        let line = if self.json {
            serde_json::to_string(&report)?
        } else {
            let Report { adapter, width, height, frames, strokes, median_ms, p99_ms } = report;
            format!(
                "{adapter}, {width}x{height}, {frames} frames of {strokes} strokes: median {median_ms} ms, 99th percentile {p99_ms} ms"
            )
        };
        Ok(writeln!(stdout(), "{line}")?)
    }
}

struct Run<'a> {
    source: Box<dyn Source>,
    view: &'a View,
    list: DisplayList,
    frames: usize,
    /// Each frame's microseconds and strokes.
    timings: Vec<(u128, usize)>,
    face: Option<Face>,
    /// What drew the frames, and at what size, once they are all done.
    adapter: Option<(String, UVec2)>,
}

impl Run<'_> {
    /// Times one frame, and says whether there are more.
    fn time(&mut self, draw: impl FnOnce(&DisplayList, f64) -> Result<()>) -> Result<bool> {
        let (started, start) = (Instant::now(), self.timings.len() as Flicks * FRAME);
        self.source.advance(start..start + FRAME, &mut (), &mut self.list);
        draw(&self.list, seconds(&(0..FRAME)))?;
        self.timings.push((started.elapsed().as_micros(), self.list.strokes.len()));
        Ok(self.timings.len() < self.frames)
    }

    fn report(mut self) -> Result<Report> {
        let (adapter, size) =
            self.adapter.context("the window was closed before the last frame")?;
        let timed = &mut self.timings[WARM_UP..];
        timed.sort_unstable();
        let percentile = |n: usize| timed[(timed.len() * n).div_ceil(100) - 1].0 as f64 / 1000.0;
        Ok(Report {
            adapter,
            width: size.x,
            height: size.y,
            frames: timed.len() as u32,
            strokes: timed.iter().map(|(_, strokes)| strokes).sum::<usize>() / timed.len(),
            median_ms: percentile(50),
            p99_ms: percentile(99),
        })
    }
}

impl Tenant for Run<'_> {
    fn frame(&mut self, screen: &mut Screen) -> Result<Next> {
        let face = screen.face(&self.list);
        self.view.look.fit(&mut screen.monitor, face, &mut self.face);
        let more = self.time(|list, elapsed| {
            screen.show(list, elapsed)?;
            Ok(screen.gpu.wait()?)
        })?;
        if more {
            return Ok(Next::At(Instant::now()));
        }
        self.adapter = Some((screen.gpu.name(), screen.size()));
        Ok(Next::Quit)
    }
}
