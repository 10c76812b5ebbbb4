//! One export, from its settings to its finished file.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::controls::ControlsDisplay;
use super::encoder::{Quality, VideoSettings};
use super::format::Format;
use super::frame_loop::{FrameLoop, Progress};
use super::host::ExportHost;
use super::output::{Names, Output};
use super::sink::Sink;
use super::sinks::{BeamsSink, ExrSink, GifSink, PngSink, TapeSink, VideoSink, WavSink};
use super::stop::Stop;
use super::timeline::Timeline;
use super::view::View;
use crate::presets::LoadedPreset;
use crate::sources::{Flicks, SECOND, Source};

/// What to export, and how. [`Export::new`] gives every field its default.
pub struct Export<'a> {
    pub source: &'a mut dyn Source,
    /// A still's name with `%d` or `%04d` in it makes a numbered sequence.
    pub path: PathBuf,
    pub format: Format,
    pub view: View,
    /// The part of the source to export.
    pub range: Range<Flicks>,
    /// Tapes and beam text keep the source's own rate instead.
    pub fps: f64,
    pub quality: Quality,
    /// Whether black becomes clear, in a format that can be transparent.
    pub is_transparent: bool,
    /// Whether to draw the buttons that a game's player presses.
    pub shows_controls: bool,
    /// Whether existing files may be replaced.
    pub force: bool,
    /// Whether ffmpeg runs at a low priority, so that play goes on smoothly.
    pub is_background: bool,
    pub stop: Stop,
}

impl<'a> Export<'a> {
    /// How much of a source with no end is exported by default.
    pub const DEFAULT_LENGTH: Flicks = 30 * SECOND;

    /// An export of the whole source, at the format's default size and rate, in a tape's own presets.
    pub fn new(source: &'a mut dyn Source, path: impl Into<PathBuf>, format: Format) -> Self {
        let mut view = View::new(LoadedPreset::default(), format.default_size());
        view.follow_tape(Vec::new());
        view.framing.layout = source.layout();
        Self {
            range: 0..source.length().unwrap_or(Self::DEFAULT_LENGTH),
            source,
            path: path.into(),
            format,
            view,
            fps: format.default_fps(),
            quality: Quality::default(),
            is_transparent: false,
            shows_controls: false,
            force: false,
            is_background: false,
            stop: Stop::default(),
        }
    }

    /// Writes the file, and returns warnings about the source. Being stopped early is an error.
    pub fn run(mut self, report: &mut dyn FnMut(Progress)) -> Result<Vec<String>> {
        let names = Names::new(&self.path, self.format);
        let timeline = self.timeline(&names);
        let output = Output::new(names, timeline.frames, self.force)?;
        if self.is_transparent {
            self.view.remove_room_light();
        }
        let controls = self.shows_controls.then(ControlsDisplay::default);
        let mut host = ExportHost { controls, ..Default::default() };

        let written = self.write(&output, timeline, &mut host, report);
        let name = self.path.display();
        ensure!(!self.stop.is_cancelled(), "{name} was cancelled");
        let frames = written?;
        if frames < timeline.frames {
            ensure!(!output.replaces_files(), "stopped early; {name} is left as it was");
            output.publish(frames)?;
            bail!("stopped early; {name} holds the first {frames} frames");
        }
        output.publish(frames)?;
        Ok(host.warnings)
    }

    fn timeline(&self, names: &Names) -> Timeline {
        match self.format {
            Format::Png | Format::Exr if !names.is_sequence() => {
                Timeline::last_frame(&self.range, self.fps)
            }
            Format::Wav => Timeline::exactly(&self.range, self.fps),
            Format::Tape | Format::Beams => Timeline::covering(&self.range, self.source.rate()),
            _ => Timeline::covering(&self.range, self.fps),
        }
    }

    /// Writes the output's drafts, and returns the number of frames in them.
    fn write(
        &mut self,
        output: &Output,
        timeline: Timeline,
        host: &mut ExportHost,
        report: &mut dyn FnMut(Progress),
    ) -> Result<u64> {
        let mut sink = self.open_sink(output, timeline.fps)?;
        let frame_loop = FrameLoop {
            source: self.source,
            view: &mut self.view,
            host,
            timeline,
            stop: &self.stop,
        };
        let frames = frame_loop.run(&mut *sink, report)?;
        sink.finish()?;
        Ok(frames)
    }

    fn open_sink<'o>(&self, output: &'o Output, fps: f64) -> Result<Box<dyn Sink + 'o>> {
        let draft = output.draft(0);
        let is_transparent = self.is_transparent;
        Ok(match self.format {
            Format::Mp4 | Format::WebM | Format::Mov => {
                let settings = VideoSettings {
                    format: self.format,
                    size: self.view.size,
                    fps,
                    quality: self.quality,
                    is_transparent,
                    is_background: self.is_background,
                    stop: self.stop.clone(),
                };
                Box::new(VideoSink::create(&draft, settings)?)
            }
            Format::Gif => Box::new(GifSink::create(&draft, self.view.size, fps)?),
            Format::Png => Box::new(PngSink { output, is_transparent }),
            Format::Exr => Box::new(ExrSink { output, is_transparent }),
            Format::Wav => Box::new(WavSink::create(&draft)?),
            Format::Tape => Box::new(TapeSink::create(&draft)?),
            Format::Beams => Box::new(BeamsSink::create(&draft, fps)?),
        })
    }
}
