//! One sounding layer.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use glam::Vec2;
use libm::{exp2f, expf, sinf, tanf};

use super::patch::{Layer, Wave};
use super::{Cue, Sound};

/// A voice this far below its peak has ended: 80 dB.
const SILENT: f32 = 1e-4;
/// How quickly a held voice follows changes of level and pan, in seconds.
const SMOOTHING: f32 = 0.015;
/// A held voice that is not cued again lets go after this many seconds, so a stall cannot drone.
const LEASE: f32 = 0.25;

#[derive(Debug)]
pub(super) struct Voice {
    pub sound: Sound,
    layer: &'static Layer,
    /// Seconds a sample.
    step: f32,
    delay: f32,
    /// Seconds until the fall starts.
    sustain: f32,
    envelope: f32,
    /// What a sample leaves of the envelope, and of the slide.
    fall: f32,
    slide: f32,
    hz: f32,
    transpose: f32,
    gains: Vec2,
    wanted_gains: Vec2,
    /// Of the carrier, the modulator and the tremolo, in turns.
    phases: [f32; 3],
    filter: [f32; 2],
}

impl Voice {
    pub fn new(cue: &Cue, layer: &'static Layer, rate: f32) -> Self {
        let step = rate.recip();
        let mut voice = Self {
            sound: cue.sound,
            layer,
            step,
            delay: layer.delay,
            sustain: layer.attack,
            envelope: 0.0,
            fall: expf(-step / layer.decay),
            slide: expf(-step / layer.slide.1),
            hz: layer.hz,
            transpose: 1.0,
            gains: Vec2::ZERO,
            wanted_gains: Vec2::ZERO,
            phases: [0.0; 3],
            filter: [0.0; 2],
        };
        voice.follow(cue);
        voice.gains = voice.wanted_gains;
        voice
    }

    /// Takes a cue's level, pan and pitch, and holds on if its sound is a held one.
    pub fn follow(&mut self, cue: &Cue) {
        let equal_power = Vec2::from_angle((cue.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4);
        self.wanted_gains = equal_power * cue.level.clamp(0.0, 1.0) * self.layer.gain;
        self.transpose = exp2f(cue.pitch.clamp(-60.0, 60.0) / 12.0);
        if self.sound.is_held() {
            self.sustain = LEASE;
        }
    }

    pub fn release(&mut self) {
        self.sustain = 0.0;
    }

    pub fn has_ended(&self) -> bool {
        self.sustain <= 0.0 && self.envelope < SILENT
    }

    /// The next left and right sample, given one of white noise.
    pub fn sample(&mut self, noise: f32) -> Vec2 {
        if self.delay > 0.0 {
            self.delay -= self.step;
            return Vec2::ZERO;
        }
        if self.sustain > 0.0 {
            self.sustain -= self.step;
            self.envelope = (self.envelope + self.step / self.layer.attack).min(1.0);
        } else {
            self.envelope *= self.fall;
        }
        self.hz = self.layer.slide.0 + (self.hz - self.layer.slide.0) * self.slide;
        self.gains = self.gains.lerp(self.wanted_gains, self.step / SMOOTHING);

        // Turns a sample.
        let pitch = self.hz * self.transpose * self.step;
        let wave = match self.layer.wave {
            Wave::Tone { ratio, index } => self.tone(pitch, ratio, index),
            Wave::Noise { q } => self.band(noise, pitch.min(0.45), q),
        };
        let (hz, depth) = self.layer.flutter;
        let flutter = (1.0 - depth * (0.5 - 0.5 * self.turn(2, hz * self.step, 0.0))).max(0.0);
        self.gains * (wave * self.envelope * flutter)
    }

    fn turn(&mut self, phase: usize, by: f32, offset: f32) -> f32 {
        self.phases[phase] = (self.phases[phase] + by).fract();
        sinf(TAU * self.phases[phase] + offset)
    }

    fn tone(&mut self, pitch: f32, ratio: f32, index: f32) -> f32 {
        // Sidebands reach about `index + 2` steps out. Keep them, and the tone, under half the rate.
        let room = ((0.5 / pitch - 1.0) / ratio - 2.0).max(0.0) / 2.0;
        let bend = (index * self.envelope).min(room) * self.turn(1, pitch * ratio, 0.0);
        self.turn(0, pitch, bend) * (20.0 * (0.5 - pitch)).clamp(0.0, 1.0)
    }

    /// A state-variable filter, scaled to be as loud at any pitch, quality and sample rate.
    fn band(&mut self, noise: f32, pitch: f32, q: f32) -> f32 {
        let g = tanf(PI * pitch);
        let [band_state, low_state] = self.filter;
        let band = (band_state + g * (noise - low_state)) / (1.0 + g * (g + 1.0 / q));
        self.filter = [2.0 * band - band_state, low_state + 2.0 * g * band];
        band / (g * q).sqrt()
    }
}
