//! `halation render`

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use glam::UVec2;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::UsageError;
use super::arguments::{LookArguments, size, within};
use super::source::{self, Kind, SourceOptions};
use crate::desktop::{catch_interrupts, interrupts, report};
use crate::export::{Export, Format, Timeline};
use crate::sources::{Flicks, Paced, SECOND, flicks};

/// How much of an endless source is rendered, unless told.
const USUAL_LENGTH: Flicks = 30 * SECOND;
/// Six hours: a WAV file holds little more.
const LONGEST: f64 = 21_600.0;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "Examples:
  halation render starshell --mode finale --seconds 10 --preset color -o demo.mp4
  halation render flight.tape --size 3840x2160 --preset radar -o flight-4k.mp4
  halation render logo.svg --draw-on 3 --size 640x480 -o title.gif")]
pub struct Render {
    #[arg(help = source::help())]
    source: PathBuf,
    /// An .mp4, .webm, .gif, .png, .exr, .wav, .tape or .beams file; a picture's name with %04d gets every frame
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    size: UVec2,
    /// Frames a second [default: 60; 25 for a GIF, which takes up to 50]
    #[arg(long, value_name = "N", value_parser = within(1.0..=240.0))]
    fps: Option<f64>,
    /// Start this many seconds in
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = within(0.0..=LONGEST))]
    from: f64,
    /// How much of the source to render [default: the rest of a file, or 30]
    #[arg(long, value_name = "S", value_parser = within(0.001..=LONGEST))]
    seconds: Option<f64>,
    /// Play the source this many times as fast
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = within(0.01..=16.0))]
    speed: f64,
    /// Draw the buttons that a game's player presses
    #[arg(long)]
    show_controls: bool,
    /// Repeat a file when it ends
    #[arg(long = "loop")]
    repeats: bool,
    /// Replace existing files
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    source_options: SourceOptions,
    #[command(flatten)]
    look: LookArguments,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let format = Format::of(&self.output).ok_or_else(|| {
            let endings = Format::ENDINGS.map(|(ending, _)| ending).join(", .");
            UsageError(format!(
                "cannot tell a format from `{}`; end it with one of .{endings}",
                self.output.display()
            ))
        })?;
        let view = self.look.view(Kind::of(&self.source)?, self.size)?;
        let enough = self.seconds.map_or(Flicks::MAX, |seconds| flicks(self.from + seconds));
        let mut source = self.source_options.open(&self.source, enough, self.repeats)?;
        ensure!(
            format != Format::Tape || source.has_ticks() && self.speed == 1.0,
            UsageError("a tape holds a game at its own speed; write a video or .beams".into())
        );
        let (usual_fps, most_fps) = format.rates();
        let fps = self.fps.unwrap_or(usual_fps);
        ensure!(
            fps <= most_fps,
            UsageError(format!(
                "viewers slow down a GIF of over {most_fps} frames a second; lower --fps"
            ))
        );
        let passed = if self.repeats { 0 } else { flicks(self.from) };
        let rest = source.length().map_or(USUAL_LENGTH, |whole| whole.saturating_sub(passed));
        let length = self.seconds.map_or(rest, flicks);
        ensure!(
            length > 0,
            UsageError("--from is past the file's end; lower it, or add --loop".into())
        );
        ensure!(
            length <= flicks(LONGEST * self.speed),
            "the result would be over {LONGEST} s long; choose a part with --seconds"
        );

        catch_interrupts();
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        let progress = &mut |done, total| {
            bar.set_length(total);
            bar.set_position(done);
            if interrupts() > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        if self.speed != 1.0 {
            source = Box::new(Paced { source, speed: self.speed });
        }
        let export = Export {
            source: &mut *source,
            view,
            timeline: Timeline::new(
                flicks(self.from / self.speed),
                (length as f64 / self.speed) as Flicks,
                fps,
            ),
            output: self.output.clone(),
            force: self.force,
            show_controls: self.show_controls,
            progress,
        };
        export.run(format)?.into_iter().for_each(|warning| bar.suspend(|| report(warning)));
        Ok(())
    }
}
