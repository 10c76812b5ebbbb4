//! A source's cues and recorded sound, as samples.

use std::collections::VecDeque;

use halation_games::sound::{Cues, Synth};

use crate::sources::{Flicks, SECOND, Signal};

/// Samples a second.
pub(super) const RATE: u32 = 48_000;
const SAMPLE_PERIOD: Flicks = SECOND / RATE as Flicks;
/// No sound rings for longer than this, so the synthesizer starts no earlier before the file.
const LONGEST_RING: Flicks = 5 * SECOND;

/// Left and right.
pub(super) type Sample = [i16; 2];

pub(super) struct Mixer {
    synth: Synth,
    /// Cues that have not yet been played, with their times.
    pending: VecDeque<(Flicks, Cues)>,
    /// Recorded sound, from the next sample on.
    recorded: VecDeque<[f32; 2]>,
    /// The time of the file's first sample.
    start: Flicks,
    /// The time of the next sample to be made.
    now: Flicks,
}

impl Mixer {
    pub fn new(start: Flicks) -> Self {
        let lead_in = start.min(LONGEST_RING) / SAMPLE_PERIOD * SAMPLE_PERIOD;
        Self {
            synth: Synth::new(RATE),
            pending: VecDeque::new(),
            recorded: VecDeque::new(),
            start,
            now: start - lead_in,
        }
    }

    /// The time from which it must hear the source.
    pub fn now(&self) -> Flicks {
        self.now
    }

    pub fn cue(&mut self, at: Flicks, cues: &Cues) {
        if at + LONGEST_RING >= self.start {
            self.pending.push_back((at, cues.clone()));
        }
    }

    /// Takes recorded sound up to `end`.
    pub fn record(&mut self, end: Flicks, signal: Signal) {
        let next = self.now + SAMPLE_PERIOD * self.recorded.len() as Flicks;
        let times = (next..end).step_by(SAMPLE_PERIOD as usize);
        self.recorded.extend(times.map(|at| signal(at as f64, SAMPLE_PERIOD as f64)));
    }

    /// The file's next samples, up to `end`.
    pub fn mix(&mut self, end: Flicks) -> Vec<Sample> {
        let mut samples = Vec::new();
        while self.now < end {
            while let Some((_, cues)) = self.pending.pop_front_if(|(at, _)| *at <= self.now) {
                self.synth.cue(&cues);
            }
            let sample = self.recorded.pop_front().unwrap_or_else(|| self.synth.sample());
            if self.now >= self.start {
                samples.push(sample.map(|side| (side * f32::from(i16::MAX)).round() as i16));
            }
            self.now += SAMPLE_PERIOD;
        }
        samples
    }
}
