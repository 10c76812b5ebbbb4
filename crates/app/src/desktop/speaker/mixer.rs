//! Carries cues and recorded sound from the frame's thread to the device's callback, without locks.

use std::ops::Range;

use cpal::{FromSample, SizedSample};
use rtrb::{Consumer, Producer, RingBuffer};

use crate::sources::{Flicks, SECOND, Signal};
use halation_games::sound::{Cues, Synth};

/// How many ticks of cues may wait for the callback.
const QUEUED_TICKS: usize = 16;
/// How many seconds of recorded sound may wait for the callback.
const QUEUED_SECONDS: f64 = 0.25;
/// The seconds of recorded sound to keep ahead of the device, so that a late frame leaves no gap.
const LEAD: f64 = 0.04;
/// The weight of the newest measurement in the running mean of the lead.
const LEAD_SMOOTHING: f64 = 0.05;
/// The most that recorded sound is sped up or slowed down to keep the lead: about 17 cents.
const MAX_SPEED_CHANGE: f64 = 0.01;
/// A sample of exactly 1 would overflow an integer format.
const MAX_SAMPLE: f32 = 0.9999;

/// The frame thread's end of the queues.
pub(super) struct MixerInput {
    cues: Producer<Cues>,
    samples: Producer<[f32; 2]>,
    sample_rate: f64,
    /// The time of the next sample of recorded sound, in flicks.
    next_sample_at: f64,
    /// The running mean of the seconds of recorded sound that are queued.
    mean_lead: f64,
}

/// The callback's end of the queues.
pub(super) struct Mixer {
    cues: Consumer<Cues>,
    samples: Consumer<[f32; 2]>,
    synth: Synth,
}

impl MixerInput {
    /// Cues are dropped if the callback has stopped taking them.
    pub fn play(&mut self, cues: &Cues) {
        self.cues.push(cues.clone()).ok();
    }

    /// The device has its own clock, so the signal is sampled a little faster or slower to match.
    pub fn stream(&mut self, span: Range<Flicks>, signal: Signal) {
        let queued = self.samples.buffer().capacity() - self.samples.slots();
        if queued == 0 {
            for _ in 0..(LEAD * self.sample_rate) as u32 {
                self.samples.push([0.0; 2]).ok();
            }
        }
        self.mean_lead += LEAD_SMOOTHING * (queued as f64 / self.sample_rate - self.mean_lead);
        // The full correction applies once the lead is off by half.
        let excess = (2.0 * (self.mean_lead / LEAD - 1.0)).clamp(-1.0, 1.0);
        let period = SECOND as f64 / self.sample_rate * (1.0 + MAX_SPEED_CHANGE * excess);

        let start = span.start as f64;
        self.next_sample_at = self.next_sample_at.clamp(start, start + period);
        while self.next_sample_at < span.end as f64 {
            self.samples.push(signal(self.next_sample_at, period)).ok();
            self.next_sample_at += period;
        }
    }
}

impl Mixer {
    pub fn new(sample_rate: u32) -> (Self, MixerInput) {
        let capacity = (QUEUED_SECONDS * f64::from(sample_rate)) as usize;
        let (cues_in, cues) = RingBuffer::new(QUEUED_TICKS);
        let (samples_in, samples) = RingBuffer::new(capacity);
        let input = MixerInput {
            cues: cues_in,
            samples: samples_in,
            sample_rate: sample_rate.into(),
            next_sample_at: 0.0,
            mean_lead: LEAD,
        };
        (Self { cues, samples, synth: Synth::new(sample_rate) }, input)
    }

    /// Fills interleaved samples. Mono gets both sides, and channels past the second are silent.
    pub fn fill<T: SizedSample + FromSample<f32>>(&mut self, samples: &mut [T], channels: usize) {
        while let Ok(cues) = self.cues.pop() {
            self.synth.cue(&cues);
        }
        samples.fill(T::EQUILIBRIUM);
        for frame in samples.chunks_mut(channels) {
            let sides = self.samples.pop().unwrap_or_else(|_| self.synth.sample());
            let [left, right] = sides.map(|side| side.clamp(-1.0, MAX_SAMPLE));
            if let [first, second, ..] = frame {
                *first = T::from_sample(left);
                *second = T::from_sample(right);
            } else {
                frame[0] = T::from_sample(left.midpoint(right));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played<T: SizedSample + FromSample<f32>>(channels: usize) -> Vec<T> {
        let (mut mixer, mut input) = Mixer::new(48_000);
        let mut cues = Cues::default();
        cues.play(halation_games::mothwatch::sounds::STRIKE.cue());
        input.play(&cues);
        let mut samples = vec![T::EQUILIBRIUM; 500 * channels];
        mixer.fill(&mut samples, channels);
        samples
    }

    #[test]
    fn any_format_and_channel_count_plays_the_same_sound() {
        let mono = played::<f32>(1);
        let surround = played::<u8>(6);
        assert!(mono.iter().any(|sample| sample.abs() > 0.2));
        for (mono, frame) in mono.iter().zip(surround.chunks(6)) {
            assert!((f32::from(frame[1]) - 128.0 - 128.0 * mono).abs() <= 1.0);
            assert_eq!(frame[2..], [128; 4]);
        }
    }

    #[test]
    fn recorded_sound_has_no_gap_and_little_delay_on_a_device_whose_clock_is_off() {
        const CALLBACK_SAMPLES: usize = 85;
        for drift in [0.995, 1.005] {
            let (mut mixer, mut input) = Mixer::new(8000);
            let mut taken = 0;
            for frame in 0..36_000 {
                input.stream(frame * SECOND / 60..(frame + 1) * SECOND / 60, &|_, _| [0.5; 2]);
                let elapsed = (frame as f64 * 8000.0 / 60.0 * drift) as usize;
                let due = elapsed - elapsed % CALLBACK_SAMPLES;
                let mut block = vec![0.0_f32; due - taken];
                taken = due;
                mixer.fill(&mut block, 1);
                assert!(frame < 10 || !block.contains(&0.0), "a gap at {frame}");
                assert!(mixer.samples.slots() < 800);
            }
        }
    }
}
