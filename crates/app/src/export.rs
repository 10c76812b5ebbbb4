//! A source to a file, through the same monitor and synthesizer as the window.

mod gif;
mod host;
mod renderer;
mod soundtrack;
mod still;
mod timeline;
mod video;

use std::io::{BufWriter, Seek, Write};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::sync::mpsc::sync_channel;

use anyhow::{Result, bail, ensure};

use crate::files::Draft;
pub use renderer::{Fitting, FrameRenderer, View};
pub use still::write_png;
pub use timeline::Timeline;
pub use video::{Codecs, MP4, WEBM};

use crate::sources::{Beams, Flicks, SECOND, Source, flicks, seconds};
use crate::tape;
use gif::Gif;
use halation_beam::{DisplayList, text};
use halation_monitor::{Encoding, Gpu, Picture, Readback};
use host::ExportHost;
use soundtrack::Soundtrack;
use still::Names;
use video::Video;

/// The most time that a source skips before it may be stopped.
const STRIDE: Flicks = 60 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Video(&'static Codecs),
    Gif,
    Png,
    Exr,
    Wav,
    Tape,
    Beams,
}

impl Format {
    pub const ENDINGS: [(&str, Self); 8] = [
        ("mp4", Self::Video(&MP4)),
        ("webm", Self::Video(&WEBM)),
        ("gif", Self::Gif),
        ("png", Self::Png),
        ("exr", Self::Exr),
        ("wav", Self::Wav),
        ("tape", Self::Tape),
        ("beams", Self::Beams),
    ];

    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        let known = Self::ENDINGS.into_iter().find(|(known, _)| ending.eq_ignore_ascii_case(known));
        known.map(|(_, format)| format)
    }

    /// Frames a second: the usual, and the most. Viewers slow down a GIF that goes faster than 50.
    pub fn rates(self) -> (f64, f64) {
        if self == Self::Gif { (25.0, 50.0) } else { (60.0, 240.0) }
    }
}

pub struct Export<'a> {
    pub source: &'a mut dyn Source,
    pub view: View,
    pub timeline: Timeline,
    pub output: PathBuf,
    /// Whether existing files may be replaced.
    pub force: bool,
    pub show_controls: bool,
    /// Told of each frame done, and of the total. A break leaves a shorter file, and an error.
    pub progress: &'a mut dyn FnMut(u64, u64) -> ControlFlow<()>,
}

impl Export<'_> {
    /// Returns what was wrong with the source, but did not stop the export.
    pub fn run(mut self, format: Format) -> Result<Vec<String>> {
        let mut host = ExportHost::default();
        match format {
            Format::Png => self.stills(&mut host, Encoding::Srgb, still::write_png)?,
            Format::Exr => self.stills(&mut host, Encoding::Light, still::write_exr)?,
            _ => {
                let draft = Draft::new(&self.output, self.force)?;
                match format {
                    Format::Video(codecs) => self.video(&mut host, codecs, &draft),
                    Format::Gif => self.gif(&mut host, &draft.path()),
                    Format::Wav => self.sound(&mut host, &draft.path()),
                    Format::Tape => self.tape(&mut host, &draft.path()),
                    _ => self.beams(&mut host, &draft.path()),
                }?;
                draft.publish()?;
            }
        }
        if let Some(frames) = host.stopped_after {
            bail!("stopped early; {} holds the first {frames} frames", self.output.display());
        }
        Ok(host.warnings)
    }

    fn video(
        &mut self,
        host: &mut ExportHost,
        codecs: &'static Codecs,
        draft: &Draft,
    ) -> Result<()> {
        codecs.try_out(draft.folder())?;
        let mut video = Video::start(codecs, draft.folder(), self.view.size, self.timeline.fps())?;
        host.soundtrack =
            Some(Soundtrack::create(&draft.folder().join(video::SOUND), self.start())?);
        self.pictures(host, Encoding::Srgb, |_, picture| video.add(picture))?;
        host.soundtrack.take().map_or(Ok(()), Soundtrack::finish)?;
        video.finish(&draft.path())
    }

    fn gif(&mut self, host: &mut ExportHost, path: &Path) -> Result<()> {
        let mut gif = Gif::create(path, self.view.size, self.timeline.fps())?;
        self.pictures(host, Encoding::Srgb, |number, picture| gif.add(number, picture))?;
        gif.finish()
    }

    fn stills(
        &mut self,
        host: &mut ExportHost,
        encoding: Encoding,
        write: fn(&Picture, &Path) -> Result<()>,
    ) -> Result<()> {
        let (names, force) = (Names::new(&self.output), self.force);
        if !names.are_numbered() {
            self.timeline.keep_last();
        }
        Draft::new(&names.nth(0), force)?;
        for n in 1..self.timeline.frames() {
            Draft::check(&names.nth(n), force)?;
        }
        self.pictures(host, encoding, |number, picture| {
            let draft = Draft::new(&names.nth(number), force)?;
            write(picture, &draft.path())?;
            draft.publish()
        })
    }

    fn sound(&mut self, host: &mut ExportHost, path: &Path) -> Result<()> {
        host.soundtrack = Some(Soundtrack::create(path, self.start())?);
        self.skip_to(self.start(), host)?;
        self.each_frame(host, |_, _, _| Ok(true))?;
        host.soundtrack.take().map_or(Ok(()), Soundtrack::finish)
    }

    fn tape(&mut self, host: &mut ExportHost, path: &Path) -> Result<()> {
        self.timeline.set_fps(self.source.rate());
        let mut writer = tape::Writer::new(fs_err::File::create(path)?)?;
        self.skip_to(self.start(), host)?;
        host.ticks = Some(Vec::new());
        self.each_frame(host, |export, host, Frame { span, .. }| {
            export.view.follow(export.source.preset(span.start), host);
            for tick in host.ticks.iter_mut().flat_map(|ticks| ticks.drain(..)) {
                writer.push(&tick, &export.view.look.preset)?;
            }
            Ok(true)
        })?;
        Ok(writer.finish().map(drop)?)
    }

    fn beams(&mut self, host: &mut ExportHost, path: &Path) -> Result<()> {
        self.timeline.set_fps(self.source.rate());
        let mut writer =
            text::Writer::new(BufWriter::new(fs_err::File::create(path)?), self.source.rate())?;
        self.skip_to(self.start(), host)?;
        self.each_frame(host, |_, _, frame| {
            writer.write(frame.list)?;
            let (bytes, limit) = (writer.get_mut().stream_position()?, Beams::MAX_MEGABYTES);
            ensure!(bytes <= limit << 20, "beam text is limited to {limit} MB; lower --seconds");
            Ok(true)
        })?;
        Ok(writer.get_mut().flush()?)
    }

    /// Draws each frame, while another thread reads back the last and hands it to `develop`.
    fn pictures(
        &mut self,
        host: &mut ExportHost,
        encoding: Encoding,
        mut develop: impl FnMut(u64, &Picture) -> Result<()> + Send,
    ) -> Result<()> {
        let mut renderer = FrameRenderer::new(&Gpu::headless()?, &self.view, encoding)?;
        self.warm_up(&mut renderer, host)?;
        std::thread::scope(|scope| {
            let (exposed, readbacks) = sync_channel::<Readback>(0);
            let developer = scope.spawn(move || {
                let develop = |bytes, (number, readback): (u64, Readback)| {
                    let picture = readback.wait(bytes)?;
                    develop(number, &picture).map(|()| picture.bytes)
                };
                (0..).zip(readbacks).try_fold(Vec::new(), develop).map(drop)
            });
            let drawn = self.each_frame(host, |export, host, Frame { span, list }| {
                export.view.follow(export.source.preset(span.start), host);
                Ok(exposed
                    .send(renderer.aim(&export.view, list).start(list, seconds(&span)))
                    .is_ok())
            });
            drop(exposed);
            developer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(drawn)
        })
    }

    fn start(&self) -> Flicks {
        self.timeline.span(0).start
    }

    /// Runs the source unseen from its start. Returns the display list that it ends on.
    fn skip_to(&mut self, end: Flicks, host: &mut ExportHost) -> Result<DisplayList> {
        let mut list = DisplayList::default();
        let heard_from =
            host.soundtrack.as_ref().map_or(end, |soundtrack| soundtrack.now().min(end));
        let jumps = (0..heard_from).step_by(STRIDE as usize).chain([heard_from]).map(|at| at..at);
        let heard =
            (heard_from..end).step_by(SECOND as usize / 10).map(|at| at..end.min(at + SECOND / 10));
        for span in jumps.chain(heard) {
            self.carry_on()?;
            self.source.advance(span, host, &mut list);
        }
        Ok(list)
    }

    fn carry_on(&mut self) -> Result<()> {
        let flow = (self.progress)(0, self.timeline.frames());
        ensure!(flow.is_continue(), "stopped before the first frame; nothing was written");
        Ok(())
    }

    /// Shows the phosphor the earlier frames whose afterglow still counts.
    fn warm_up(&mut self, renderer: &mut FrameRenderer, host: &mut ExportHost) -> Result<()> {
        self.view.follow(self.source.preset(self.timeline.span(0).start), host);
        let (forgotten, remembered) =
            self.timeline.lead_in(flicks(self.view.look.preset.afterglow().into()));
        let mut list = self.skip_to(forgotten.end, host)?;
        list.strokes.clear();
        renderer.aim(&self.view, &list).skip(&list, seconds(&forgotten))?;
        for span in remembered {
            self.carry_on()?;
            self.advance(span.clone(), host, &mut list);
            self.view.follow(self.source.preset(span.start), host);
            renderer.aim(&self.view, &list).skip(&list, seconds(&span))?;
        }
        Ok(())
    }

    fn advance(&mut self, span: Range<Flicks>, host: &mut ExportHost, list: &mut DisplayList) {
        self.source.advance(span, host, list);
        if self.show_controls {
            host.add_controls(list);
        }
    }

    /// `take` says whether to go on.
    fn each_frame(
        &mut self,
        host: &mut ExportHost,
        mut take: impl FnMut(&mut Self, &mut ExportHost, Frame) -> Result<bool>,
    ) -> Result<()> {
        let mut list = DisplayList::default();
        for number in 0..self.timeline.frames() {
            let span = self.timeline.span(number);
            self.advance(span.clone(), host, &mut list);
            if let Some(soundtrack) = &mut host.soundtrack {
                soundtrack.fill(span.end)?;
            }
            if !take(self, host, Frame { span, list: &list })?
                || (self.progress)(number + 1, self.timeline.frames()).is_break()
            {
                host.stopped_after = Some(number + 1).filter(|&done| done < self.timeline.frames());
                break;
            }
        }
        Ok(())
    }
}

struct Frame<'a> {
    span: Range<Flicks>,
    list: &'a DisplayList,
}
