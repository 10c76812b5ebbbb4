//! `halation bench`

mod report;
mod timer;
mod window;

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use glam::UVec2;
use halation_monitor::{Encoding, Gpu, Stopwatch};

use super::arguments::PictureArguments;
use super::source::{self, Kind, SourceOptions};
use super::values::size;
use crate::export::FrameRenderer;
use crate::sources::{Flicks, TICK};
use report::{PassTimes, Report};
use timer::FrameTimer;

/// Frames drawn before timing starts, while drivers compile and caches fill.
const WARM_UP_FRAMES: usize = 20;
/// The most frames on which the floor and the passes are timed.
const MAX_PASS_FRAMES: usize = 100;

#[derive(Args)]
#[command(after_help = "Examples:
  halation bench mothwatch
  halation bench song.wav --size 1280x720 --window --json")]
pub struct Bench {
    #[arg(help = source::help())]
    source: PathBuf,
    /// The picture's size in pixels, or a name such as 720p or 4k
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
    picture: PictureArguments,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        let frames = WARM_UP_FRAMES + self.frames as usize;
        self.source_options.check(Kind::of(&self.source)?)?;
        let source = self.source_options.open(&self.source, frames as Flicks * TICK, true)?;
        let view = self.picture.view(&*source, self.size)?;
        let tape_folder = self.taping.then(tempfile::tempdir).transpose()?;
        let tape = tape_folder.as_ref().map(|folder| folder.path().join("bench.tape"));
        let mut timer = FrameTimer::new(source, view, tape);

        let mut times =
            if self.window { window::time_frames(&mut timer, frames)? } else { Vec::new() };
        let gpu = Gpu::headless()?;
        let mut renderer = FrameRenderer::new(&gpu, &timer.view, Encoding::Srgb)?;
        while times.len() < frames {
            times.push(timer.time_frame(|view, list, elapsed| {
                Ok(renderer.prepare(view, list).draw(list, elapsed)?)
            })?);
        }
        let times = &times[WARM_UP_FRAMES..];
        let pass_frames = times.len().min(MAX_PASS_FRAMES);
        let passes = time_passes(&mut timer, &gpu, &mut renderer, pass_frames)?;
        let report = Report::new(gpu.name(), timer.view.size, times, passes);
        timer.finish();

        let text = if self.json { serde_json::to_string(&report)? } else { report.to_string() };
        Ok(writeln!(stdout(), "{text}")?)
    }
}

/// Times the passes on further frames, because timestamps keep them from overlapping.
fn time_passes(
    timer: &mut FrameTimer,
    gpu: &Gpu,
    renderer: &mut FrameRenderer,
    frames: usize,
) -> Result<PassTimes> {
    let stopwatch = Stopwatch::new(gpu, timer.view.size);
    let mut times = PassTimes::default();
    for _ in 0..frames {
        times.floor.push(stopwatch.floor()?);
        timer.time_frame(|view, list, elapsed| {
            let monitor = &mut renderer.prepare(view, list).monitor;
            for pass in stopwatch.passes(monitor, list, elapsed)? {
                times.by_name.entry(pass.name).or_default().push(pass.duration);
            }
            Ok(())
        })?;
    }
    Ok(times)
}
