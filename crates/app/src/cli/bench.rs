//! `halation bench`

use std::collections::BTreeMap;
use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use glam::UVec2;

use super::arguments::LookArguments;
use super::source::{self, Kind, SourceOptions};
use super::values::size;
use crate::desktop::{
    self, Next, Recorder, Visibility, WindowApp, WindowOptions, WindowSurface, report,
};
use crate::export::{FrameRenderer, MonitorSetup, View};
use crate::session::{HudList, RecorderCommand};
use crate::sources::{Flicks, Host, Source, TICK, seconds};
use halation_beam::DisplayList;
use halation_games::Tick;
use halation_monitor::{Encoding, Gpu, Stopwatch};

/// Frames drawn before timing starts, while drivers compile and caches fill.
const WARM_UP: usize = 20;
/// The most frames for the floor, and for the passes.
const SAMPLE: usize = 100;

#[derive(Args)]
#[command(after_help = "Examples:
  halation bench mothwatch
  halation bench song.wav --size 1280x720 --window --json")]
pub struct Bench {
    #[arg(help = source::help())]
    source: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    size: UVec2,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Present each frame in a window too, unthrottled
    #[arg(long)]
    window: bool,
    /// Tape a game as play does, in every other second, and report what that adds
    #[arg(long)]
    taping: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source_options: SourceOptions,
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
    /// One trivial pass over the whole picture.
    floor_ms: f64,
    /// Empty if the adapter has no timestamps.
    passes_ms: BTreeMap<&'static str, f64>,
    /// How much longer the mean frame is while taping.
    #[serde(skip_serializing_if = "Option::is_none")]
    taping_percent: Option<f64>,
}

fn percentile(times: &mut [Duration], n: usize) -> f64 {
    times.sort_unstable();
    times[(times.len() * n).div_ceil(100) - 1].as_micros() as f64 / 1000.0
}

impl Bench {
    pub fn run(self) -> Result<()> {
        let frames = WARM_UP + self.frames as usize;
        self.source_options.check(Kind::of(&self.source)?)?;
        let source = self.source_options.open(&self.source, frames as Flicks * TICK, true)?;
        let view = self.look.view(&*source, self.size)?;
        let scratch = self.taping.then(tempfile::tempdir).transpose()?;
        let recorder = scratch.as_ref().map(|folder| {
            let recorder = Recorder::without_videos();
            recorder.send(RecorderCommand::StartGame(folder.path().join("bench.tape")));
            recorder
        });
        let mut run = Run {
            source,
            host: BenchHost { recorder, is_taping: false },
            view,
            list: DisplayList::default(),
            shown: 0,
            frames,
            timings: Vec::with_capacity(frames),
            setup: MonitorSetup::default(),
            window_size: None,
        };
        if self.window {
            let (size, rotation) = (Some(self.size), self.look.rotate);
            desktop::run(
                desktop::connect()?,
                WindowOptions {
                    title: "Halation".into(),
                    fullscreen: None,
                    size,
                    vsync: false,
                    rotation,
                },
                &mut run,
            )?;
            run.view.size =
                run.window_size.context("the window was closed before the last frame")?;
        }
        let gpu = Gpu::headless()?;
        let mut renderer = FrameRenderer::new(&gpu, &run.view, Encoding::Srgb)?;
        while run.timings.len() < frames {
            run.time(|view, list, elapsed| {
                Ok(renderer.prepare(view, list).draw(list, elapsed)?)
            })?;
        }
        let report = run.report(&gpu, &mut renderer)?;
        Ok(writeln!(
            stdout(),
            "{}",
            if self.json { serde_json::to_string(&report)? } else { report.in_words() }
        )?)
    }
}

impl Report {
    fn in_words(&self) -> String {
        let Self { adapter, width, height, frames, strokes, median_ms, p99_ms, floor_ms, .. } =
            self;
        let passes: String =
            self.passes_ms.iter().map(|(pass, ms)| format!(", {pass} {ms} ms")).collect();
        let taping = self
            .taping_percent
            .map(|percent| format!("; taping adds {percent}%"))
            .unwrap_or_default();
        format!(
            "{adapter}, {width}x{height}, {frames} frames of {strokes} strokes: median {median_ms} ms, \
             99th percentile {p99_ms} ms{taping}\nOne trivial pass {floor_ms} ms{passes}"
        )
    }
}

struct BenchHost {
    recorder: Option<Recorder>,
    is_taping: bool,
}

impl Host for BenchHost {
    fn on_tick(&mut self, _: Flicks, tick: &Tick) {
        self.recorder
            .iter()
            .filter(|_| self.is_taping)
            .for_each(|recorder| recorder.send(RecorderCommand::tick(tick, false)));
    }

    fn warn(&mut self, warning: String) {
        report(warning);
    }
}

struct Run {
    source: Box<dyn Source>,
    host: BenchHost,
    view: View,
    list: DisplayList,
    shown: Flicks,
    frames: usize,
    /// Each frame's time and strokes, and whether it was taped.
    timings: Vec<(Duration, usize, bool)>,
    setup: MonitorSetup,
    /// Known once the window's last frame is done.
    window_size: Option<UVec2>,
}

impl Run {
    fn time(&mut self, draw: impl FnOnce(&View, &DisplayList, f64) -> Result<()>) -> Result<()> {
        let (started, span) = (Instant::now(), self.shown..self.shown + TICK);
        self.host.is_taping = self.timings.len() / 60 % 2 == 1;
        self.view.advance(&mut *self.source, span.clone(), &mut self.host, &mut self.list);
        draw(&self.view, &self.list, seconds(&span))?;
        self.shown = span.end;
        self.timings.push((started.elapsed(), self.list.strokes.len(), self.host.is_taping));
        Ok(())
    }

    /// Times the passes on further frames, because timestamps keep them from overlapping.
    fn report(mut self, gpu: &Gpu, renderer: &mut FrameRenderer) -> Result<Report> {
        let timed = self.timings.split_off(WARM_UP);
        let (stopwatch, sample) = (Stopwatch::new(gpu, self.view.size), timed.len().min(SAMPLE));
        let (mut floor, mut passes) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for _ in 0..sample {
            floor.push(stopwatch.floor()?);
            self.time(|view, list, elapsed| {
                let times =
                    stopwatch.passes(&mut renderer.prepare(view, list).monitor, list, elapsed)?;
                times
                    .into_iter()
                    .for_each(|pass| passes.entry(pass.name).or_default().push(pass.duration));
                Ok(())
            })?;
        }
        let mean = |taped| {
            let times = timed
                .iter()
                .filter(|timing| timing.2 == taped)
                .map(|timing| timing.0.as_secs_f64());
            times.clone().sum::<f64>() / times.count() as f64
        };
        let taping = self
            .host
            .recorder
            .map(Recorder::finish)
            .map(|_| (1e3 * (mean(true) / mean(false) - 1.0)).round() / 10.0);
        let mut times: Vec<_> = timed.iter().map(|timing| timing.0).collect();
        Ok(Report {
            adapter: gpu.name(),
            width: self.view.size.x,
            height: self.view.size.y,
            frames: timed.len() as u32,
            strokes: timed.iter().map(|timing| timing.1).sum::<usize>() / timed.len(),
            median_ms: percentile(&mut times, 50),
            p99_ms: percentile(&mut times, 99),
            floor_ms: percentile(&mut floor, 50),
            passes_ms: passes
                .into_iter()
                .map(|(pass, mut times)| (pass, percentile(&mut times, 50)))
                .collect(),
            taping_percent: taping.filter(|percent| percent.is_finite()),
        })
    }
}

impl WindowApp for Run {
    fn frame(&mut self, screen: &mut WindowSurface, _: Visibility) -> Result<Next> {
        let mut setup = std::mem::take(&mut self.setup);
        self.time(|view, list, elapsed| {
            let face = screen.face(list);
            setup.update(screen.monitor(), view, face);
            screen.show(list, &HudList::default(), elapsed)?;
            Ok(screen.gpu().wait()?)
        })?;
        self.setup = setup;
        if self.timings.len() < self.frames {
            return Ok(Next::At(Instant::now()));
        }
        self.window_size = Some(screen.size());
        Ok(Next::Quit)
    }
}
