//! A file of beam text as a source.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::pipe::read_frames;
use super::{Flicks, Host, Source, flicks};
use crate::files::read_bytes;
use halation_beam::DisplayList;
use halation_beam::text::Frame;

const MAX_FRAMES: usize = 4_000_000;

pub struct Beams {
    /// Each frame, with the time that it is lit. There is at least one.
    frames: Vec<(Range<Flicks>, DisplayList)>,
    /// The highest of the frames' rates.
    rate: f64,
    repeats: bool,
}

impl Beams {
    pub const MAX_MEGABYTES: u64 = 256;

    pub fn open(path: &Path, repeats: bool) -> Result<Self> {
        let bytes = read_bytes(path, Self::MAX_MEGABYTES)?;
        Self::read(&bytes[..], Flicks::MAX, repeats).with_context(|| path.display().to_string())
    }

    /// Reads to the end of the input, or until there are frames for `enough` time.
    pub fn read(input: impl Read, enough: Flicks, repeats: bool) -> Result<Self> {
        let (mut frames, mut seconds, limit) = (Vec::new(), 0.0, Self::MAX_MEGABYTES);
        let mut input = input.take((limit << 20) + 1);
        read_frames(&mut input, |frame| {
            let frame = frame?;
            ensure!(frames.len() < MAX_FRAMES, "over the limit of {MAX_FRAMES} frames; split it");
            seconds += frame.rate.recip();
            frames.push(frame);
            Ok(flicks(seconds) <= enough)
        })
        .or_else(|error| if input.limit() > 0 { Err(error) } else { Ok(()) })?;
        ensure!(input.limit() > 0, "over the limit of {limit} MB; take a part with --seconds");
        let highest = frames.iter().map(|frame| frame.rate).reduce(f64::max);
        let rate = highest.context("there is nothing to draw; add a `line` or a `dot`")?;

        // Times count from the last change of rate, so that rounding never adds up.
        let (mut since, mut count, mut current, mut end) = (0, 0.0, rate, 0);
        let timed = frames.into_iter().map(|Frame { rate, list }| {
            if rate != current {
                (since, count, current) = (end, 0.0, rate);
            }
            count += 1.0;
            let start = std::mem::replace(&mut end, since + flicks(count / rate));
            (start..end, list)
        });
        Ok(Self { frames: timed.collect(), rate, repeats })
    }

    fn end(&self) -> Flicks {
        self.frames[self.frames.len() - 1].0.end
    }
}

impl Source for Beams {
    fn rate(&self) -> f64 {
        self.rate
    }

    fn length(&self) -> Option<Flicks> {
        Some(self.end())
    }

    /// Each frame counts in proportion to its overlap with the span.
    fn advance(&mut self, span: Range<Flicks>, _: &mut dyn Host, list: &mut DisplayList) {
        let end = self.end();
        let lap = |time: Flicks| if self.repeats { (time / end, time % end) } else { (0, time) };
        let lit_by = |lit: &Range<Flicks>, time| {
            let (laps, time) = lap(time);
            laps * (lit.end - lit.start) + time.clamp(lit.start, lit.end) - lit.start
        };
        let first = self.frames.partition_point(|(lit, _)| lit.end <= lap(span.start).1);
        let (earlier, later) = self.frames.split_at(first.min(self.frames.len() - 1));
        list.reset(later[0].1.field, later[0].1.period);
        for (lit, frame) in later.iter().chain(earlier) {
            match lit_by(lit, span.end) - lit_by(lit, span.start) {
                0 => break,
                overlap => {
                    list.mix(frame, (overlap as f64 / (span.end - span.start) as f64) as f32)
                }
            }
        }
    }
}
