//! A source's sound, as a WAV file.

use std::collections::VecDeque;
use std::io::BufWriter;
use std::path::Path;

use anyhow::Result;

use crate::sources::{Flicks, SECOND, Signal};
use halation_games::sound::{Cues, Synth};

const RATE: u32 = 48_000;
const SAMPLE: Flicks = SECOND / RATE as Flicks;
/// No sound rings for longer than this, so the synthesizer starts no earlier before the file.
const RING: Flicks = 5 * SECOND;

pub(super) struct Soundtrack {
    synth: Synth,
    file: hound::WavWriter<BufWriter<fs_err::File>>,
    waiting: VecDeque<(Flicks, Cues)>,
    /// Recorded sound, from the next sample on.
    recorded: VecDeque<[f32; 2]>,
    /// The times of the file's first sample, and of the next to be made.
    start: Flicks,
    now: Flicks,
}

impl Soundtrack {
    pub fn create(path: &Path, start: Flicks) -> Result<Self> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let file = hound::WavWriter::new(BufWriter::new(fs_err::File::create(path)?), spec)?;
        let now = start - start.min(RING) / SAMPLE * SAMPLE;
        Ok(Self {
            synth: Synth::new(RATE),
            file,
            waiting: VecDeque::new(),
            recorded: VecDeque::new(),
            start,
            now,
        })
    }

    /// The time from which it must hear the source.
    pub fn now(&self) -> Flicks {
        self.now
    }

    pub fn cue(&mut self, at: Flicks, cues: &Cues) {
        if at + RING >= self.start {
            self.waiting.push_back((at, cues.clone()));
        }
    }

    /// Takes recorded sound up to `end`.
    pub fn record(&mut self, end: Flicks, wave: Signal) {
        let next = self.now + SAMPLE * self.recorded.len() as Flicks;
        self.recorded
            .extend((next..end).step_by(SAMPLE as usize).map(|at| wave(at as f64, SAMPLE as f64)));
    }

    /// Writes every sample that starts before `end`.
    pub fn fill(&mut self, end: Flicks) -> Result<()> {
        while self.now < end {
            while let Some((_, cues)) = self.waiting.pop_front_if(|(at, _)| *at <= self.now) {
                self.synth.cue(&cues);
            }
            let sample = self.recorded.pop_front().unwrap_or_else(|| self.synth.sample());
            if self.now >= self.start {
                for side in sample {
                    self.file.write_sample((side * f32::from(i16::MAX)).round() as i16)?;
                }
            }
            self.now += SAMPLE;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.file.finalize()?)
    }
}
