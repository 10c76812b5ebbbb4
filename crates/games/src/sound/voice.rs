//! One layer of one cue, while it sounds.

use std::f32::consts::FRAC_PI_4;

use glam::Vec2;
use libm::{exp2f, expf};

use super::cue::Cue;
use super::layer::Layer;
use super::oscillator::{Oscillator, Phase};

/// A voice has ended when it is this far below its peak: 80 dB.
const SILENT: f32 = 1e-4;
/// How quickly a held voice follows changes of level and pan, in seconds.
const SMOOTHING: f32 = 0.015;
/// A held voice that is not cued again is released after this many seconds, so a stall cannot drone.
const HOLD_TIMEOUT: f32 = 0.25;
/// The furthest that a cue may transpose a sound, in semitones.
const MAX_TRANSPOSE: f32 = 60.0;

#[derive(Debug)]
pub(super) struct Voice {
    /// The cue that started it.
    pub cue: Cue,
    layer: Layer,
    /// The seconds between samples.
    step: f32,
    /// The seconds until it starts.
    delay: f32,
    /// The seconds until its fall starts.
    sustain: f32,
    envelope: f32,
    /// The share of the envelope that is left after one sample of the fall.
    fall_factor: f32,
    /// The share of the slide that is left after one sample.
    slide_factor: f32,
    hz: f32,
    /// The cue's pitch, as a ratio.
    transpose: f32,
    /// Left and right.
    gains: Vec2,
    target_gains: Vec2,
    oscillator: Oscillator,
    tremolo: Phase,
    vibrato: Phase,
}

impl Voice {
    pub fn new(cue: &Cue, layer: &Layer, rate: f32) -> Self {
        let step = rate.recip();
        let mut voice = Self {
            cue: *cue,
            layer: *layer,
            step,
            delay: layer.delay,
            sustain: layer.attack,
            envelope: 0.0,
            fall_factor: expf(-step / layer.decay),
            slide_factor: expf(-step / layer.slide.seconds),
            hz: layer.hz,
            transpose: 1.0,
            gains: Vec2::ZERO,
            target_gains: Vec2::ZERO,
            oscillator: Oscillator::default(),
            tremolo: Phase::default(),
            vibrato: Phase::default(),
        };
        voice.follow(cue);
        voice.gains = voice.target_gains;
        voice
    }

    /// Whether `cue` continues this voice, instead of starting another.
    pub fn is_held_by(&self, cue: &Cue) -> bool {
        cue.sound.is_held() && self.cue.voice == cue.voice && self.cue.sound == cue.sound
    }

    /// Takes a cue's level, pan and pitch, and sustains a held sound.
    pub fn follow(&mut self, cue: &Cue) {
        let equal_power = Vec2::from_angle((cue.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4);
        self.target_gains = equal_power * cue.level.clamp(0.0, 1.0) * self.layer.gain;
        self.transpose = exp2f(cue.pitch.clamp(-MAX_TRANSPOSE, MAX_TRANSPOSE) / 12.0);
        if cue.sound.is_held() {
            self.sustain = HOLD_TIMEOUT;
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
            self.envelope *= self.fall_factor;
        }
        self.gains = self.gains.lerp(self.target_gains, self.step / SMOOTHING);
        let pitch = self.next_pitch();
        let wave = self.oscillator.sample(self.layer.wave, pitch, self.envelope, noise);
        let tremolo = self.layer.tremolo;
        let dip = 0.5 - 0.5 * self.tremolo.sine(tremolo.hz * self.step);
        self.gains * (wave * self.envelope * (1.0 - tremolo.depth * dip).max(0.0))
    }

    /// Advances the slide and the vibrato, and returns the pitch in cycles a sample.
    fn next_pitch(&mut self) -> f32 {
        let Layer { slide, vibrato, .. } = self.layer;
        self.hz = slide.hz + (self.hz - slide.hz) * self.slide_factor;
        let pitch = self.hz * self.transpose * self.step;
        if vibrato.depth == 0.0 {
            return pitch;
        }
        pitch * exp2f(vibrato.depth * self.vibrato.sine(vibrato.hz * self.step) / 12.0)
    }
}
