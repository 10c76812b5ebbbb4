//! `halation render`

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, ensure};
use clap::Args;
use glam::UVec2;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::WrongCall;
use super::arguments::{LookArguments, SourceArguments, size, within};
use crate::export::{Export, Format, Timeline};
use crate::sources::{Flicks, SECOND, flicks};

/// How much of an endless source is rendered, unless told.
const USUAL_LENGTH: Flicks = 30 * SECOND;
/// Six hours: a WAV file holds little more.
const LONGEST: f64 = 21_600.0;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Render {
    #[command(flatten)]
    source: SourceArguments,
    /// An .mp4, .png, .exr, .wav or .beams file; a picture's name with %04d gets every frame
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    size: UVec2,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 60.0, value_parser = within(1.0..=240.0))]
    fps: f64,
    /// Start this many seconds in
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = within(0.0..=LONGEST))]
    from: f64,
    /// How long to render [default: the rest of a file, or 30]
    #[arg(long, value_name = "S", value_parser = within(0.001..=LONGEST))]
    seconds: Option<f64>,
    /// Repeat a file when it ends
    #[arg(long = "loop")]
    repeats: bool,
    /// Replace existing files
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    look: LookArguments,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let format = Format::of(&self.output).ok_or_else(|| {
            let endings = Format::ENDINGS.map(|(ending, _)| ending).join(", .");
            WrongCall(format!(
                "cannot tell a format from `{}`; end it with one of .{endings}",
                self.output.display()
            ))
        })?;
        let view = self.look.view(self.size)?;
        let mut source = self.source.open(self.repeats)?;
        let passed = if self.repeats { 0 } else { flicks(self.from) };
        let rest = source.length().map_or(USUAL_LENGTH, |whole| whole.saturating_sub(passed));
        let length = self.seconds.map_or(rest, flicks);
        ensure!(
            length > 0,
            WrongCall("--from is past the file's end; lower it, or add --loop".into())
        );
        ensure!(
            length <= flicks(LONGEST),
            "the source is over {LONGEST} s long; choose a part with --seconds"
        );

        ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))?;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        let progress = &mut |done, total| {
            bar.set_length(total);
            bar.set_position(done);
            if INTERRUPTED.load(Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let timeline = Timeline::new(flicks(self.from), length, self.fps);
        let (source, output) = (&mut *source, self.output.clone());
        Export { source, view: &view, timeline, output, force: self.force, progress }
            .run(format)?;
        let (done, name) = (bar.position(), self.output.display());
        ensure!(bar.length() == Some(done), "stopped early; {name} holds the first {done} frames");
        Ok(())
    }
}
