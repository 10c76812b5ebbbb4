//! The loop that plays a source frame by frame into a sink.

use std::ops::Range;
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::{Result, ensure};
use halation_beam::DisplayList;
use halation_games::Tick;
use halation_monitor::preset::Value;
use halation_monitor::{Encoding, Gpu, Preset, Readback};

use super::exposures::Exposure;
use super::host::ExportHost;
use super::mixer::{Mixer, Sample};
use super::renderer::FrameRenderer;
use super::sink::{Needs, Pixels, Sink};
use super::stop::Stop;
use super::timeline::Timeline;
use super::view::View;
use crate::sources::{Flicks, SECOND, Source, flicks, seconds};

/// The most time that a game runs unseen before the export checks whether to stop.
const SILENT_STEP: Flicks = 60 * SECOND;
/// The same, while its sound is wanted. A source holds this much sound at once.
const HEARD_STEP: Flicks = SECOND / 10;

/// How far an export has got, in frames.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub done: u64,
    /// At least one.
    pub total: u64,
}

impl Progress {
    pub fn percent(self) -> u64 {
        100 * self.done / self.total
    }
}

/// What a sink needs of one frame, on its way to the sink's thread.
struct Frame {
    picture: Option<Readback>,
    sound: Vec<Sample>,
    ticks: Vec<Tick>,
    preset: Preset,
    strokes: Option<DisplayList>,
}

pub(super) struct FrameLoop<'a> {
    pub source: &'a mut dyn Source,
    pub view: &'a mut View,
    pub host: &'a mut ExportHost,
    pub timeline: Timeline,
    pub stop: &'a Stop,
}

impl FrameLoop<'_> {
    /// Plays the timeline into a sink until it ends or is stopped. Returns the number of frames.
    pub fn run(mut self, sink: &mut dyn Sink, report: &mut dyn FnMut(Progress)) -> Result<u64> {
        let needs = sink.needs();
        report(Progress { done: 0, total: self.timeline.frames });
        let mut renderer = self.seek(needs)?;
        std::thread::scope(|scope| {
            let (sender, receiver) = sync_channel(0);
            let writer = scope.spawn(move || write_frames(receiver, sink));
            let mut list = DisplayList::default();
            for number in 0..self.timeline.frames {
                let frame = self.make_frame(number, needs, renderer.as_mut(), &mut list);
                // The writer hangs up only on an error, which joining it returns.
                if sender.send(frame).is_err() {
                    break;
                }
                report(Progress { done: number + 1, total: self.timeline.frames });
                if self.stop.is_requested() {
                    break;
                }
            }
            drop(sender);
            writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn make_frame(
        &mut self,
        number: u64,
        needs: Needs,
        renderer: Option<&mut FrameRenderer>,
        list: &mut DisplayList,
    ) -> Frame {
        let span = self.timeline.span(number);
        self.advance(span.clone(), list);
        let draw = |renderer: &mut FrameRenderer| {
            renderer.prepare(self.view, list).start(list, seconds(&span))
        };
        Frame {
            picture: renderer.map(draw),
            sound: self.host.mixer.as_mut().map_or_else(Vec::new, |mixer| mixer.mix(span.end)),
            ticks: self.host.ticks.as_mut().map_or_else(Vec::new, std::mem::take),
            preset: self.view.loaded().preset.clone(),
            strokes: needs.strokes.then(|| list.clone()),
        }
    }

    fn advance(&mut self, span: Range<Flicks>, list: &mut DisplayList) {
        self.view.advance(self.source, span, self.host, list);
        if let Some(controls) = &mut self.host.controls {
            controls.draw_over(list);
        }
    }

    /// Brings the source, the sound and the phosphor to the start of the first frame.
    fn seek(&mut self, needs: Needs) -> Result<Option<FrameRenderer>> {
        self.host.mixer = needs.sound.then(|| Mixer::new(self.timeline.start()));
        let renderer = match needs.pixels {
            Some(pixels) => Some(self.warm_up(pixels)?),
            None => {
                self.skip_to(self.timeline.start())?;
                None
            }
        };
        self.host.ticks = needs.ticks.then(Vec::new);
        Ok(renderer)
    }

    /// Runs the source unseen from time 0. Returns the display list that it ends on.
    fn skip_to(&mut self, end: Flicks) -> Result<DisplayList> {
        let heard_from = self.host.mixer.as_ref().map_or(end, |mixer| mixer.now().min(end));
        let run_until = if self.source.can_seek() { 0 } else { heard_from };
        let jumps = (0..run_until).step_by(SILENT_STEP as usize).chain([heard_from]);
        let heard = (heard_from..end).step_by(HEARD_STEP as usize);
        let spans = jumps.map(|at| at..at).chain(heard.map(|at| at..end.min(at + HEARD_STEP)));
        let mut list = DisplayList::default();
        for span in spans {
            self.check_stop()?;
            self.view.advance(self.source, span, self.host, &mut list);
        }
        Ok(list)
    }

    /// Makes a monitor, and shows it the earlier frames whose afterglow still counts.
    fn warm_up(&mut self, pixels: Pixels) -> Result<FrameRenderer> {
        let encoding = if pixels == Pixels::Light { Encoding::Light } else { Encoding::Srgb };
        let mut renderer = FrameRenderer::new(&Gpu::headless()?, self.view, encoding)?;
        self.view.update_preset(self.source, self.timeline.start(), self.host);
        let afterglow = flicks(self.view.loaded().preset.afterglow().into());
        let frames = self.timeline.frames_before(afterglow);

        // The time before those frames is dark, but still moves the clock of hum and jitter.
        let forgotten = 0..self.timeline.time_before(frames);
        let mut list = self.skip_to(forgotten.end)?;
        list.strokes.clear();
        renderer.prepare(self.view, &list).skip(&list, seconds(&forgotten))?;

        let mut exposure = Exposure::default();
        for age in (0..frames).rev() {
            self.check_stop()?;
            let span = self.timeline.time_before(age + 1)..self.timeline.time_before(age);
            let revision = self.view.revision();
            self.advance(span.clone(), &mut list);
            // A strobe shows each refresh at its own time, so its frames cannot be merged.
            let can_merge = revision == self.view.revision() && !is_strobed(self.view);
            if !can_merge || !exposure.can_take(&list, age) {
                expose(&mut renderer, std::mem::take(&mut exposure))?;
            }
            renderer.prepare(self.view, &list);
            let relative_age = (self.timeline.start() - span.end) as f64 / afterglow as f64;
            exposure.add(&list, seconds(&span), relative_age);
        }
        expose(&mut renderer, exposure)?;
        Ok(renderer)
    }

    fn check_stop(&self) -> Result<()> {
        ensure!(!self.stop.is_requested(), "stopped before the first frame; nothing was written");
        Ok(())
    }
}

fn is_strobed(view: &View) -> bool {
    view.loaded().preset.get("strobe") == Some(Value::Switch(true))
}

fn expose(renderer: &mut FrameRenderer, exposure: Exposure) -> Result<()> {
    let seconds = exposure.seconds;
    if let Some(list) = exposure.into_list() {
        renderer.offscreen.skip(&list, seconds)?;
    }
    Ok(())
}

/// Hands each frame to the sink, and returns how many there were.
fn write_frames(frames: Receiver<Frame>, sink: &mut dyn Sink) -> Result<u64> {
    let mut written = 0;
    let mut spare_bytes = Vec::new();
    for frame in frames {
        if let Some(readback) = frame.picture {
            let mut picture = match sink.needs().pixels {
                Some(Pixels::Bgra) => readback.wait_bgra(spare_bytes)?,
                _ => readback.wait(spare_bytes)?,
            };
            sink.write_picture(written, &mut picture)?;
            spare_bytes = picture.bytes;
        }
        sink.write_sound(&frame.sound)?;
        for tick in &frame.ticks {
            sink.write_tick(tick, &frame.preset)?;
        }
        if let Some(list) = &frame.strokes {
            sink.write_strokes(list)?;
        }
        written += 1;
    }
    Ok(written)
}
