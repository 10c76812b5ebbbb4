//! A file of beam text as a source.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use halation_beam::DisplayList;
use halation_beam::text::Frame;
use halation_games::Tick;

use super::cues::{add_held, add_started};
use super::drawing::Drawing;
use super::host::Host;
use super::lines::read_frames;
use super::source::Source;
use super::time::{Flicks, TICK, flicks, ticks_in};
use crate::files::read_bytes;

const MAX_FRAMES: usize = 4_000_000;

/// Beam text that is all in memory.
pub struct Beams {
    /// There is at least one.
    frames: Vec<TimedFrame>,
    /// The highest of the frames' rates.
    rate: f64,
    repeats: bool,
    has_sounds: bool,
}

struct TimedFrame {
    /// When it is lit.
    span: Range<Flicks>,
    frame: Frame,
}

impl Beams {
    pub const MAX_MEGABYTES: u64 = 256;

    pub fn open(path: &Path, repeats: bool) -> Result<Self> {
        let bytes = read_bytes(path, Self::MAX_MEGABYTES)?;
        Self::read(&bytes[..], Flicks::MAX, repeats).with_context(|| path.display().to_string())
    }

    /// Reads to the end of the input, or until there are frames for `enough` time.
    pub fn read(input: impl Read, enough: Flicks, repeats: bool) -> Result<Self> {
        let megabytes = Self::MAX_MEGABYTES;
        let mut input = input.take((megabytes << 20) + 1);
        let mut frames = Vec::new();
        let mut seconds = 0.0;
        let outcome = read_frames(&mut input, |frame| {
            let frame = frame?;
            ensure!(frames.len() < MAX_FRAMES, "over the limit of {MAX_FRAMES} frames; split it");
            seconds += frame.rate.recip();
            frames.push(frame);
            Ok(flicks(seconds) <= enough)
        });
        // The limit can cut a line short, so it is reported before any mistake.
        ensure!(input.limit() > 0, "over the limit of {megabytes} MB; take a part with --seconds");
        outcome?;
        let highest_rate = frames.iter().map(|frame| frame.rate).reduce(f64::max);
        let rate = highest_rate.context("there is nothing to draw; add a `line` or a `dot`")?;
        let has_sounds = frames.iter().any(|frame| !frame.sounds.is_empty());
        Ok(Self { frames: one_after_another(frames), rate, repeats, has_sounds })
    }

    /// Text with no `frame` command is a silent, still picture, and any other text plays its frames.
    pub fn into_source(mut self) -> Box<dyn Source> {
        if self.frames[0].frame.is_unterminated {
            Box::new(Drawing::new(self.frames.swap_remove(0).frame.list))
        } else {
            Box::new(self)
        }
    }

    fn end(&self) -> Flicks {
        self.frames[self.frames.len() - 1].span.end
    }

    /// Where in the text a time falls.
    fn position(&self, time: Flicks) -> Flicks {
        if self.repeats { time % self.end() } else { time }
    }

    /// The cues of the tick that starts at a time.
    fn tick_at(&self, start: Flicks) -> Tick {
        let mut tick = Tick::default();
        let position = self.position(start);
        let lit = self.frames.partition_point(|timed| timed.span.end <= position);
        if let Some(timed) = self.frames.get(lit) {
            add_held(&timed.frame.sounds, &mut tick.cues);
        }
        let this_lap = position..position + TICK;
        let next_lap = 0..if self.repeats { this_lap.end.saturating_sub(self.end()) } else { 0 };
        for times in [this_lap, next_lap] {
            let first_from = |time| self.frames.partition_point(|timed| timed.span.start < time);
            for timed in &self.frames[first_from(times.start)..first_from(times.end)] {
                add_started(&timed.frame.sounds, &mut tick.cues);
            }
        }
        tick
    }

    /// How long a frame has been lit before a time, counted over every repeat.
    fn time_lit(&self, lit: &Range<Flicks>, before: Flicks) -> Flicks {
        let laps = if self.repeats { before / self.end() } else { 0 };
        laps * (lit.end - lit.start) + self.position(before).clamp(lit.start, lit.end) - lit.start
    }
}

/// Times count from the last change of rate, so that rounding never adds up.
fn one_after_another(frames: Vec<Frame>) -> Vec<TimedFrame> {
    let mut timed: Vec<TimedFrame> = Vec::with_capacity(frames.len());
    let mut rate_since = 0;
    let mut frames_at_rate = 0.0;
    for frame in frames {
        let start = timed.last().map_or(0, |last| last.span.end);
        if timed.last().is_some_and(|last| last.frame.rate != frame.rate) {
            rate_since = start;
            frames_at_rate = 0.0;
        }
        frames_at_rate += 1.0;
        let end = rate_since + flicks(frames_at_rate / frame.rate);
        timed.push(TimedFrame { span: start..end, frame });
    }
    timed
}

impl Source for Beams {
    /// Each frame counts in proportion to its overlap with the span.
    fn advance(&mut self, span: Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList) {
        if self.has_sounds {
            for start in ticks_in(&span).map(|n| n * TICK) {
                host.on_tick(start, &self.tick_at(start));
            }
        }
        // An empty span, as in a pause, shows the frame that was lit last.
        let span = if span.is_empty() { span.end.max(1) - 1..span.end.max(1) } else { span };
        let position = self.position(span.start);
        let first = self.frames.partition_point(|timed| timed.span.end <= position);
        let (earlier, later) = self.frames.split_at(first.min(self.frames.len() - 1));
        list.reset(later[0].frame.list.field, later[0].frame.list.period);
        for TimedFrame { span: lit, frame } in later.iter().chain(earlier) {
            let overlap = self.time_lit(lit, span.end) - self.time_lit(lit, span.start);
            if overlap == 0 {
                break;
            }
            list.mix(&frame.list, (overlap as f64 / (span.end - span.start) as f64) as f32);
        }
    }

    fn can_seek(&self) -> bool {
        true
    }

    fn rate(&self) -> f64 {
        self.rate
    }

    fn length(&self) -> Option<Flicks> {
        Some(self.end())
    }
}
