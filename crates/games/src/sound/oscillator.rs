//! The waves themselves. Pitches here are in cycles a sample, so 0.5 is the highest there is.

use std::f32::consts::{FRAC_1_SQRT_2, PI, TAU};

use libm::{sinf, tanf};

use super::layer::Wave;

/// The highest pitch that a filter is tuned to. Its arithmetic breaks down at 0.5.
const HIGHEST_CUTOFF: f32 = 0.45;

/// A position within a cycle, from 0 to 1.
#[derive(Debug, Default)]
pub(super) struct Phase(f32);

impl Phase {
    fn advance(&mut self, pitch: f32) -> f32 {
        self.0 = (self.0 + pitch).fract();
        self.0
    }

    /// Advances by one sample, and returns the sine there.
    pub fn sine(&mut self, pitch: f32) -> f32 {
        sinf(TAU * self.advance(pitch))
    }
}

/// A two-pole state-variable filter.
#[derive(Debug, Default)]
struct Filter {
    band_state: f32,
    low_state: f32,
}

struct Filtered {
    band: f32,
    low: f32,
    /// The filter's gain coefficient, to which the power of the noise that it passes is proportional.
    width: f32,
}

impl Filter {
    fn process(&mut self, input: f32, cutoff: f32, q: f32) -> Filtered {
        let g = tanf(PI * cutoff.min(HIGHEST_CUTOFF));
        let band = (self.band_state + g * (input - self.low_state)) / (1.0 + g * (g + 1.0 / q));
        let low = self.low_state + g * band;
        self.band_state = 2.0 * band - self.band_state;
        self.low_state += 2.0 * g * band;
        Filtered { band, low, width: g }
    }
}

#[derive(Debug, Default)]
pub(super) struct Oscillator {
    carrier: Phase,
    modulator: Phase,
    filter: Filter,
}

impl Oscillator {
    /// The next sample, given the envelope's level and one sample of white noise.
    ///
    /// Noise is scaled to be as loud at any pitch, quality and sample rate.
    pub fn sample(&mut self, wave: Wave, pitch: f32, envelope: f32, noise: f32) -> f32 {
        match wave {
            Wave::Tone { ratio, index } => self.tone(pitch, ratio, index * envelope),
            Wave::Noise { q } => {
                let filtered = self.filter.process(noise, pitch, q);
                filtered.band / (filtered.width * q).sqrt()
            }
            Wave::Rumble { q } => {
                let filtered = self.filter.process(noise, pitch, q);
                filtered.low / (filtered.width * q).sqrt()
            }
            Wave::Saw { cutoff } => {
                let phase = self.carrier.advance(pitch);
                self.soften(saw(phase, pitch), pitch, cutoff)
            }
            Wave::Square { cutoff } => {
                let phase = self.carrier.advance(pitch);
                let square = saw(phase, pitch) - saw((phase + 0.5).fract(), pitch);
                self.soften(square, pitch, cutoff)
            }
        }
    }

    fn tone(&mut self, pitch: f32, ratio: f32, index: f32) -> f32 {
        // Sidebands reach about `index + 2` steps out, and must stay under half the sample rate.
        let highest_index = ((0.5 / pitch - 1.0) / ratio - 2.0).max(0.0) / 2.0;
        let bend = index.min(highest_index) * self.modulator.sine(pitch * ratio);
        sinf(TAU * self.carrier.advance(pitch) + bend) * audible(pitch)
    }

    fn soften(&mut self, input: f32, pitch: f32, cutoff: f32) -> f32 {
        self.filter.process(input, pitch * cutoff, FRAC_1_SQRT_2).low * audible(pitch)
    }
}

/// Fades a tone out as it nears half the sample rate, past which it would alias.
fn audible(pitch: f32) -> f32 {
    (20.0 * (0.5 - pitch)).clamp(0.0, 1.0)
}

/// A sawtooth from −1 to 1, whose jump is rounded over two samples to lessen aliasing (PolyBLEP).
fn saw(phase: f32, pitch: f32) -> f32 {
    let after_jump = (1.0 - phase / pitch).max(0.0);
    let before_jump = (1.0 - (1.0 - phase) / pitch).max(0.0);
    2.0 * phase - 1.0 + after_jump * after_jump - before_jump * before_jump
}
