//! The mixer: cues in, stereo samples out. After `new` it neither locks nor allocates.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec2Swizzles};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::voice::Voice;
use super::{Cues, patch};

const VOICES: usize = 96;
const VOLUME: f32 = 1.9;
/// The loudest sample, which leaves room for a lossy encoder's overshoot.
const PEAK: f32 = 0.89;
/// An echo off the garden wall, which crosses sides each time round.
const ECHO_SECONDS: f32 = 0.225;
const ECHO_LEVEL: f32 = 0.24;
const ECHO_HZ: f32 = 2200.0;

#[derive(Debug)]
pub struct Synth {
    rate: f32,
    voices: ArrayVec<Voice, VOICES>,
    noise: Pcg32,
    echo: Vec<Vec2>,
    echo_at: usize,
    muffled: Vec2,
    muffling: f32,
}

impl Synth {
    /// A synthesizer for `rate` samples a second.
    pub fn new(rate: u32) -> Self {
        let rate = rate as f32;
        Self {
            rate,
            voices: ArrayVec::new(),
            noise: Pcg32::seed_from_u64(0),
            echo: vec![Vec2::ZERO; (ECHO_SECONDS * rate) as usize + 1],
            echo_at: 0,
            muffled: Vec2::ZERO,
            muffling: 1.0 - libm::expf(-std::f32::consts::TAU * ECHO_HZ / rate),
        }
    }

    /// Takes one tick's cues. Held sounds that are not among them are released.
    pub fn cue(&mut self, cues: &Cues) {
        self.voices.retain(|voice| !voice.has_ended());
        self.voices.iter_mut().filter(|voice| voice.sound.is_held()).for_each(Voice::release);
        for cue in cues.iter() {
            if cue.sound.is_held() && self.voices.iter().any(|voice| voice.sound == cue.sound) {
                let held = self.voices.iter_mut().filter(|voice| voice.sound == cue.sound);
                held.for_each(|voice| voice.follow(cue));
            } else if self.voices.remaining_capacity() >= patch::layers(cue.sound).len() {
                // With no room the new sound is dropped, because cutting off an old one would click.
                let layers = patch::layers(cue.sound).iter();
                self.voices.extend(layers.map(|layer| Voice::new(cue, layer, self.rate)));
            }
        }
    }

    /// The next left and right sample.
    pub fn sample(&mut self) -> [f32; 2] {
        let mut mix = Vec2::ZERO;
        for voice in self.voices.iter_mut().filter(|voice| !voice.has_ended()) {
            mix += voice.sample(self.noise.next_u32() as i32 as f32 / i32::MAX as f32);
        }
        self.muffled = self.muffled.lerp(self.echo[self.echo_at].yx(), self.muffling);
        // Subnormal numbers are slow, and the echo would otherwise dwindle into them.
        if self.muffled.abs().max_element() < 1e-9 {
            self.muffled = Vec2::ZERO;
        }
        mix += ECHO_LEVEL * self.muffled;
        self.echo[self.echo_at] = mix;
        self.echo_at = (self.echo_at + 1) % self.echo.len();
        (mix * VOLUME).to_array().map(|sample| PEAK * libm::tanhf(sample))
    }
}
