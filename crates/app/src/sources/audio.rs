//! A sound file as a signal in continuous time.

mod decoder;
mod file;
mod riff;

use std::f64::consts::PI;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use glam::Vec3;

use file::SoundFile;

/// The samples on each side of a point that its value depends on.
pub(super) const LOBES: usize = 8;
/// The kernel's entries from one sample to the next.
const KERNEL_STEPS: usize = 512;

/// Half of a sinc in a Blackman window.
static KERNEL: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let weight = |n: usize| {
        let x = PI * (n as f64 / KERNEL_STEPS as f64).max(1e-9);
        let turn = x / LOBES as f64;
        (x.sin() / x * (0.42 + 0.5 * turn.cos() + 0.08 * (2.0 * turn).cos())) as f32
    };
    (0..=LOBES * KERNEL_STEPS).map(weight).collect()
});

/// Times are in samples, and count on through every repeat.
pub(super) struct Audio {
    file: SoundFile,
    repeats: bool,
    /// The samples that are loaded.
    window: Vec<Vec3>,
    /// The time of the window's first sample.
    window_start: i64,
}

impl Audio {
    pub fn open(path: &Path, repeats: bool) -> Result<Self> {
        Ok(Self { file: SoundFile::open(path)?, repeats, window: Vec::new(), window_start: 0 })
    }

    /// Samples a second.
    pub fn rate(&self) -> f64 {
        self.file.track.rate.into()
    }

    /// At most three.
    pub fn channels(&self) -> usize {
        self.file.track.channels
    }

    pub fn length(&self) -> u64 {
        self.file.length
    }

    /// Whether the signal goes on at that time.
    pub fn lasts_to(&self, at: f64) -> bool {
        self.repeats || at < self.length() as f64
    }

    /// What is wrong with the file. Each problem is returned once.
    pub fn take_warning(&mut self) -> Option<String> {
        self.file.warning.take()
    }

    /// Loads the samples of a range, in place of those that were loaded.
    pub fn load(&mut self, range: Range<f64>) {
        let start = range.start as u64;
        let end = if self.repeats { range.end as u64 } else { self.length().min(range.end as u64) };
        self.window.clear();
        self.window_start = start as i64;
        self.file.copy(start..end, &mut self.window);
    }

    /// Past either end of what is loaded, the nearest sample stands in.
    pub fn sample(&self, time: i64) -> Vec3 {
        let index = (time - self.window_start).max(0) as usize;
        self.window.get(index).or(self.window.last()).copied().unwrap_or_default()
    }

    /// The band-limited value between samples. A `width` over 1 lowers the cutoff by that much.
    pub fn at(&self, time: f64, width: f64) -> Vec3 {
        let kernel = &KERNEL[..];
        let reach = LOBES as f64 * width;
        let steps_per_sample = (KERNEL_STEPS as f64 / width) as f32;
        let first = (time - reach).ceil();
        let offset = (first - time) as f32;
        let mut sum = Vec3::ZERO;
        let mut total_weight = 0.0;
        for n in 0..(2.0 * reach) as i64 {
            let step = (offset + n as f32).abs() * steps_per_sample + 0.5;
            let weight = kernel.get(step as usize).copied().unwrap_or(0.0);
            sum += weight * self.sample(first as i64 + n);
            total_weight += weight;
        }
        sum / total_weight
    }
}
