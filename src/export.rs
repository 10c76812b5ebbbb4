//! A source to a file, through the same monitor and synthesizer as the window.

mod camera;
mod draft;
mod soundtrack;
mod still;
mod timeline;
mod video;

use std::io::{BufWriter, Seek, Write};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

pub use camera::{Camera, Look, View};
pub use draft::Draft;
pub use timeline::Timeline;

use crate::beam::{DisplayList, text};
use crate::monitor::{Encoding, Gpu, Offscreen};
use crate::sources::{Beams, Flicks, Player, SECOND, Source, flicks, seconds};
use soundtrack::Soundtrack;
use still::Names;
use video::Video;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Mp4,
    Png,
    Exr,
    Wav,
    Beams,
}

impl Format {
    pub const ENDINGS: [(&str, Self); 5] = [
        ("mp4", Self::Mp4),
        ("png", Self::Png),
        ("exr", Self::Exr),
        ("wav", Self::Wav),
        ("beams", Self::Beams),
    ];

    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        Self::ENDINGS
            .into_iter()
            .find(|(known, _)| ending.eq_ignore_ascii_case(known))
            .map(|(_, format)| format)
    }
}

pub struct Export<'a> {
    pub source: &'a mut dyn Source,
    pub view: &'a View,
    pub timeline: Timeline,
    pub output: PathBuf,
    /// Whether existing files may be replaced.
    pub force: bool,
    /// Told of each frame done, and of the total. A break ends the export early, but whole.
    pub progress: &'a mut dyn FnMut(u64, u64) -> ControlFlow<()>,
}

impl Export<'_> {
    pub fn run(mut self, format: Format) -> Result<()> {
        match format {
            Format::Mp4 => self.video(),
            Format::Png => self.stills(Encoding::Srgb, still::write_png),
            Format::Exr => self.stills(Encoding::Light, still::write_exr),
            Format::Wav => self.sound(),
            Format::Beams => self.beams(),
        }
    }

    fn video(&mut self) -> Result<()> {
        let draft = Draft::new(&self.output, self.force)?;
        let mut camera = Camera::new(&Gpu::headless()?, self.view, Encoding::Srgb)?;
        let mut video = Video::start(draft.folder(), self.view.size, self.timeline.fps())?;
        let mut soundtrack =
            Soundtrack::create(&draft.folder().join(video::SOUND), &self.timeline)?;
        self.warm_up(&mut camera, &mut soundtrack)?;
        self.each_frame(&mut soundtrack, |soundtrack, frame| {
            camera.draw(frame.list, seconds(&frame.span))?;
            video.add(&mut camera.offscreen)?;
            soundtrack.fill(frame.span.end)
        })?;
        soundtrack.finish()?;
        video.finish(&draft.path())?;
        draft.publish()
    }

    fn stills(
        &mut self,
        encoding: Encoding,
        write: fn(&mut Offscreen, &Path) -> Result<()>,
    ) -> Result<()> {
        let (names, force) = (Names::new(&self.output), self.force);
        if !names.are_numbered() {
            self.timeline.keep_last();
        }
        Draft::new(&names.nth(0), force)?;
        for n in 1..self.timeline.frames() {
            Draft::check(&names.nth(n), force)?;
        }
        let mut camera = Camera::new(&Gpu::headless()?, self.view, encoding)?;
        self.warm_up(&mut camera, &mut ())?;
        self.each_frame(&mut (), |(), frame| {
            let draft = Draft::new(&names.nth(frame.number), force)?;
            camera.draw(frame.list, seconds(&frame.span))?;
            write(&mut camera.offscreen, &draft.path())?;
            draft.publish()
        })
    }

    fn sound(&mut self) -> Result<()> {
        let draft = Draft::new(&self.output, self.force)?;
        let mut soundtrack = Soundtrack::create(&draft.path(), &self.timeline)?;
        self.skip_to(self.timeline.span(0).start, &mut soundtrack)?;
        self.each_frame(&mut soundtrack, |soundtrack, frame| soundtrack.fill(frame.span.end))?;
        soundtrack.finish()?;
        draft.publish()
    }

    fn beams(&mut self) -> Result<()> {
        let draft = Draft::new(&self.output, self.force)?;
        self.timeline.set_fps(self.source.rate());
        let file = BufWriter::new(fs_err::File::create(draft.path())?);
        let mut writer = text::Writer::new(file, self.source.rate())?;
        self.skip_to(self.timeline.span(0).start, &mut ())?;
        self.each_frame(&mut (), |(), frame| {
            writer.write(frame.list)?;
            let (bytes, limit) = (writer.get_mut().stream_position()?, Beams::MAX_MEGABYTES);
            ensure!(bytes <= limit << 20, "beam text is limited to {limit} MB; lower --seconds");
            Ok(())
        })?;
        writer.get_mut().flush()?;
        draft.publish()
    }

    /// Runs the source unseen from its start. Returns the display list that it ends on.
    fn skip_to(&mut self, end: Flicks, player: &mut dyn Player) -> Result<DisplayList> {
        let mut list = DisplayList::default();
        for start in (0..=end).step_by(SECOND as usize) {
            self.carry_on()?;
            self.source.advance(start..end.min(start + SECOND), player, &mut list);
        }
        Ok(list)
    }

    fn carry_on(&mut self) -> Result<()> {
        let flow = (self.progress)(0, self.timeline.frames());
        ensure!(flow.is_continue(), "stopped before the first frame; nothing was written");
        Ok(())
    }

    /// Shows the phosphor the earlier frames whose afterglow still counts.
    fn warm_up(&mut self, camera: &mut Camera, player: &mut dyn Player) -> Result<()> {
        let (forgotten, remembered) =
            self.timeline.lead_in(flicks(self.view.look.preset.afterglow().into()));
        let mut list = self.skip_to(forgotten.end, player)?;
        list.strokes.clear();
        camera.offscreen.skip(&list, seconds(&forgotten))?;
        for span in remembered {
            self.carry_on()?;
            self.source.advance(span.clone(), player, &mut list);
            camera.offscreen.skip(&list, seconds(&span))?;
        }
        Ok(())
    }

    fn each_frame<P: Player>(
        &mut self,
        player: &mut P,
        mut take: impl FnMut(&mut P, Frame) -> Result<()>,
    ) -> Result<()> {
        let mut list = DisplayList::default();
        for number in 0..self.timeline.frames() {
            let span = self.timeline.span(number);
            self.source.advance(span.clone(), player, &mut list);
            take(player, Frame { number, span, list: &list })?;
            if (self.progress)(number + 1, self.timeline.frames()).is_break() {
                break;
            }
        }
        Ok(())
    }
}

struct Frame<'a> {
    number: u64,
    span: Range<Flicks>,
    list: &'a DisplayList,
}
