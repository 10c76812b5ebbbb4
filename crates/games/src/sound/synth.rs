//! The mixer: cues in, stereo samples out.

use std::f32::consts::TAU;

use glam::{Vec2, Vec2Swizzles};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::cue::{Cue, Cues};
use super::voice::Voice;

const MAX_VOICES: usize = 96;
const VOLUME: f32 = 1.9;
/// The loudest sample, which leaves room for a lossy encoder's overshoot.
const PEAK: f32 = 0.89;

/// Plays cues. Once it is made, it neither locks nor allocates.
#[derive(Debug)]
pub struct Synth {
    rate: f32,
    voices: Vec<Voice>,
    noise: Pcg32,
    echo: Echo,
}

impl Synth {
    /// A synthesizer for `rate` samples a second.
    pub fn new(rate: u32) -> Self {
        Self {
            rate: rate as f32,
            voices: Vec::with_capacity(MAX_VOICES),
            noise: Pcg32::seed_from_u64(0),
            echo: Echo::new(rate as f32),
        }
    }

    /// Takes one tick's cues. Held sounds that are not among them are released.
    pub fn cue(&mut self, cues: &Cues) {
        self.voices.retain(|voice| !voice.has_ended());
        for voice in self.voices.iter_mut().filter(|voice| voice.cue.sound.is_held()) {
            voice.release();
        }
        for cue in cues.iter() {
            self.start_or_hold(cue);
        }
    }

    fn start_or_hold(&mut self, cue: &Cue) {
        let mut is_sounding = false;
        for voice in self.voices.iter_mut().filter(|voice| voice.is_held_by(cue)) {
            voice.follow(cue);
            is_sounding = true;
        }
        // With no room the new sound is dropped, because cutting off an old one would click.
        if !is_sounding && self.voices.len() + cue.sound.layers().count() <= MAX_VOICES {
            self.voices.extend(cue.sound.layers().map(|layer| Voice::new(cue, layer, self.rate)));
        }
    }

    /// The next left and right sample. A soft limiter keeps them within ±0.89.
    pub fn sample(&mut self) -> [f32; 2] {
        let mut direct = Vec2::ZERO;
        let mut sent = Vec2::ZERO;
        for voice in self.voices.iter_mut().filter(|voice| !voice.has_ended()) {
            let sample = voice.sample(self.noise.next_u32() as i32 as f32 / i32::MAX as f32);
            direct += sample;
            sent += sample * voice.cue.sound.echo_share();
        }
        let mix = direct + self.echo.process(sent);
        (mix * VOLUME).to_array().map(|sample| PEAK * libm::tanhf(sample))
    }
}

/// A delay line whose repeats grow duller, and cross to the other side each time.
#[derive(Debug)]
struct Echo {
    line: Vec<Vec2>,
    position: usize,
    /// The output of the low-pass filter.
    filtered: Vec2,
    /// How far the filter moves towards its input in one sample.
    filter_rate: f32,
}

impl Echo {
    const SECONDS: f32 = 0.225;
    const LEVEL: f32 = 0.24;
    const CUTOFF_HZ: f32 = 2200.0;

    fn new(rate: f32) -> Self {
        Self {
            line: vec![Vec2::ZERO; (Self::SECONDS * rate) as usize + 1],
            position: 0,
            filtered: Vec2::ZERO,
            filter_rate: 1.0 - libm::expf(-TAU * Self::CUTOFF_HZ / rate),
        }
    }

    fn process(&mut self, input: Vec2) -> Vec2 {
        self.filtered = self.filtered.lerp(self.line[self.position].yx(), self.filter_rate);
        // Subnormal numbers are slow, and the echo would otherwise dwindle into them.
        if self.filtered.abs().max_element() < 1e-9 {
            self.filtered = Vec2::ZERO;
        }
        let output = Self::LEVEL * self.filtered;
        self.line[self.position] = input + output;
        self.position = (self.position + 1) % self.line.len();
        output
    }
}
