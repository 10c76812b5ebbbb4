//! Measuring sound.

use std::f64::consts::TAU;

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The root mean square.
pub fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// The amplitude at one frequency, through a Hann window.
pub fn amplitude(samples: &[f32], rate: u32, hz: f64) -> f32 {
    let (mut real, mut imaginary, count) = (0.0, 0.0, samples.len() as f64);
    for (n, &sample) in samples.iter().enumerate() {
        let sample = f64::from(sample) * (1.0 - (TAU * n as f64 / count).cos());
        let (sin, cos) = (TAU * hz * n as f64 / f64::from(rate)).sin_cos();
        (real, imaginary) = (real + sample * cos, imaginary + sample * sin);
    }
    (2.0 * real.hypot(imaginary) / count) as f32
}
