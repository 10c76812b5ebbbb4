//! `halation render`

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use glam::UVec2;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::arguments::PictureArguments;
use super::interrupt::stop_on_interrupt;
use super::source::{self, Kind, SourceOptions};
use super::usage::{UsageError, refuse_unused};
use super::values::{frame_rate, number, size, time};
use crate::desktop::report;
use crate::export::{Export, Format, Quality};
use crate::sources::{Flicks, Framing, Layout, Paced, Source, flicks};

/// Six hours: a WAV file holds little more.
const MAX_SECONDS: f64 = 21_600.0;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "Examples:
  halation render starshell --mode finale --seconds 10 --preset color -o demo.mp4
  halation render flight.tape --size 4k --preset radar -o flight-4k.mp4
  halation render song.mp3 --from 1:30 --seconds 20 --size 1080x1920 -o phone.mp4
  halation render logo.svg --draw-on 3 --preset neon --transparent -o title.mov")]
pub struct Render {
    #[arg(help = source::help())]
    source: PathBuf,
    /// An .mp4, .webm, .mov, .gif, .png, .exr, .wav, .tape or .beams file; a picture's name with %04d gets every frame
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's size in pixels, or a name such as 720p or 4k [default: 1920x1080; 640x480 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<UVec2>,
    /// Frames a second, such as 24 or 30000/1001 [default: 60; 25 for a GIF, which takes up to 50]
    #[arg(long, value_name = "N", value_parser = frame_rate)]
    fps: Option<f64>,
    /// Start this far in, such as 90 or 1:30
    #[arg(long, value_name = "TIME", default_value_t = 0.0, value_parser = time(0.0..=MAX_SECONDS))]
    from: f64,
    /// How much of the source to render [default: the rest of a file, or 30]
    #[arg(long, value_name = "TIME", value_parser = time(0.001..=MAX_SECONDS))]
    seconds: Option<f64>,
    /// Play the source this many times as fast
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = number(0.01..=16.0))]
    speed: f64,
    /// A video's quality [default: medium]
    #[arg(long, value_enum, ignore_case = true)]
    quality: Option<Quality>,
    /// Make the darkness clear, in a .png, .exr, .webm or .mov file
    #[arg(long)]
    transparent: bool,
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
    picture: PictureArguments,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let format = self.format()?;
        self.check_options(format)?;
        self.source_options.check(Kind::of(&self.source)?)?;
        let enough = self.seconds.map_or(Flicks::MAX, |seconds| flicks(self.from + seconds));
        let mut source = self.source_options.open(&self.source, enough, self.repeats)?;
        ensure!(
            format != Format::Tape || source.has_ticks() && self.speed == 1.0,
            UsageError("a tape holds a game at its own speed; write a video or .beams".into())
        );
        let range = self.range(&*source)?;
        if self.speed != 1.0 {
            source = Box::new(Paced { source, speed: self.speed });
        }
        let export = Export {
            view: self.picture.view(&*source, self.size.unwrap_or(format.default_size()))?,
            range,
            fps: self.fps.unwrap_or(format.default_fps()),
            quality: self.quality.unwrap_or_default(),
            is_transparent: self.transparent,
            shows_controls: self.show_controls,
            force: self.force,
            ..Export::new(&mut *source, self.output, format)
        };
        stop_on_interrupt(export.stop.clone())?;
        for warning in run_with_progress_bar(export)? {
            report(warning);
        }
        Ok(())
    }

    fn format(&self) -> Result<Format, UsageError> {
        Format::of(&self.output).ok_or_else(|| {
            let extensions = Format::ALL.map(Format::extension).join(", .");
            let name = self.output.display();
            UsageError(format!("cannot tell a format from `{name}`; use one of .{extensions}"))
        })
    }

    /// Refuses the options that a format cannot honour.
    fn check_options(&self, format: Format) -> Result<()> {
        let max_fps = format.max_fps();
        ensure!(
            self.fps.is_none_or(|fps| fps <= max_fps),
            UsageError(format!(
                "viewers slow down a GIF of over {max_fps} frames a second; lower --fps"
            ))
        );
        ensure!(
            !self.transparent || format.can_be_transparent(),
            UsageError("--transparent needs a .png, .exr, .webm or .mov file".into())
        );
        ensure!(
            !(self.transparent
                && format == Format::WebM
                && self.quality == Some(Quality::Lossless)),
            UsageError("WebM cannot be both transparent and lossless; write .mov".into())
        );
        let has_unused_quality = self.quality.is_some() && !format.is_video();
        refuse_unused(has_unused_quality, "--quality is for an .mp4, .webm or .mov file")?;
        let is_reframed = self.picture.framing(Layout::Field) != Framing::default();
        let has_unused_framing = is_reframed && matches!(format, Format::Tape | Format::Wav);
        Ok(refuse_unused(has_unused_framing, "--fit, --zoom or --flip is for a picture")?)
    }

    /// The part to export, as time at the chosen speed.
    fn range(&self, source: &dyn Source) -> Result<Range<Flicks>> {
        let passed = if self.repeats { 0 } else { flicks(self.from) };
        let rest =
            source.length().map_or(Export::DEFAULT_LENGTH, |whole| whole.saturating_sub(passed));
        let length = self.seconds.map_or(rest, flicks);
        ensure!(
            length > 0,
            UsageError("--from is past the file's end; lower it, or add --loop".into())
        );
        ensure!(
            length <= flicks(MAX_SECONDS * self.speed),
            "the result would be over {MAX_SECONDS} s long; choose a part with --seconds"
        );
        let start = flicks(self.from / self.speed);
        Ok(start..start + (length as f64 / self.speed) as Flicks)
    }
}

fn run_with_progress_bar(export: Export) -> Result<Vec<String>> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    export.run(&mut |progress| {
        bar.set_length(progress.total);
        bar.set_position(progress.done);
    })
}
