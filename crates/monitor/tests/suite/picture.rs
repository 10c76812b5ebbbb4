//! Drawing on a real adapter, and measuring the result.

use std::sync::LazyLock;

use glam::{DVec2, UVec2, Vec2, Vec3, uvec2, vec2};
use halation_beam::{DisplayList, FIELD, Stroke};
use halation_monitor::{Encoding, Gpu, Offscreen, Picture, Preset};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());

/// One pixel to a unit of the usual field.
pub const NATIVE: UVec2 = uvec2(1024, 768);
pub const SMALL: UVec2 = uvec2(320, 240);
pub const CENTRE: Vec2 = vec2(512.0, 384.0);
pub const FRAME: f64 = 1.0 / 60.0;

/// A built-in preset with changes, as in `"clean settle=1"`.
pub fn preset(words: &str) -> Preset {
    let mut words = words.split(' ');
    let mut preset = Preset::built_in(words.next().unwrap()).unwrap();
    for (key, value) in words.map(|word| word.split_once('=').unwrap()) {
        preset.set(key, value).unwrap();
    }
    preset
}

pub fn list(strokes: &[Stroke]) -> DisplayList {
    DisplayList { strokes: strokes.to_vec(), ..Default::default() }
}

/// Seeded lines of any angle, length and speed, well inside the field.
pub fn random_lines(seed: u64, count: usize) -> Vec<Stroke> {
    let mut rng = Pcg32::seed_from_u64(seed);
    let mut line = || {
        let from = CENTRE + vec2(rng.random_range(-90.0..90.0), rng.random_range(-90.0..90.0));
        let length = libm::powf(10.0, rng.random_range(-2.0..2.4));
        let to = from + length * Vec2::from_angle(rng.random_range(0.0..6.3));
        Stroke {
            intensity: rng.random_range(0.1..4.0),
            micros: rng.random_range(5.0..300.0),
            ..Stroke::line(from, to)
        }
    };
    (0..count).map(|_| line()).collect()
}

/// An offscreen monitor that takes strokes and returns images.
pub struct Tube {
    pub offscreen: Offscreen,
}

impl Tube {
    /// A tube that gives linear light, with a preset as [`preset`] takes it.
    pub fn new(words: &str, size: UVec2) -> Self {
        Self::encoded(words, size, Encoding::Light)
    }

    pub fn encoded(words: &str, size: UVec2, encoding: Encoding) -> Self {
        Self::on(Offscreen::new(&GPU, size, encoding).unwrap(), words)
    }

    pub fn on(mut offscreen: Offscreen, words: &str) -> Self {
        offscreen.monitor.preset = preset(words);
        Self { offscreen }
    }

    pub fn show(&mut self, strokes: &[Stroke], elapsed: f64) -> Image {
        self.offscreen.render(&list(strokes), elapsed).unwrap().into()
    }

    /// The last of some frames of a still picture.
    pub fn hold(&mut self, strokes: &[Stroke], frames: u32, fps: u32) -> Image {
        for _ in 1..frames {
            self.offscreen.skip(&list(strokes), 1.0 / f64::from(fps)).unwrap();
        }
        self.show(strokes, 1.0 / f64::from(fps))
    }

    /// The last of some frames of a moving picture, at 60 frames a second.
    pub fn play(&mut self, strokes_of_frame: fn(u16) -> Vec<Stroke>, frames: u16) -> Image {
        for frame in 0..frames - 1 {
            self.offscreen.skip(&list(&strokes_of_frame(frame)), FRAME).unwrap();
        }
        self.show(&strokes_of_frame(frames - 1), FRAME)
    }

    /// A picture that has stood for so long that nothing else is left.
    pub fn steady(&mut self, strokes: &[Stroke]) -> Image {
        self.show(strokes, 1000.0)
    }
}

/// A picture as numbers that can be measured.
#[derive(PartialEq)]
pub struct Image {
    pub size: UVec2,
    pub pixels: Vec<Vec3>,
}

impl From<Picture> for Image {
    fn from(picture: Picture) -> Self {
        Self { size: picture.size, pixels: picture.values().into_iter().map(Vec3::from).collect() }
    }
}

impl Image {
    pub fn pixel(&self, at: UVec2) -> Vec3 {
        self.pixels[(at.y * self.size.x + at.x) as usize]
    }

    pub fn total(&self) -> f32 {
        self.pixels.iter().map(|pixel| f64::from(pixel.element_sum())).sum::<f64>() as f32
    }

    pub fn mean(&self) -> f32 {
        self.total() / self.pixels.len() as f32
    }

    pub fn peak(&self) -> f32 {
        self.pixels.iter().map(|pixel| pixel.max_element()).fold(0.0, f32::max)
    }

    /// The greatest difference in any colour of any pixel.
    pub fn difference(&self, other: &[Vec3]) -> f32 {
        self.pixels.iter().zip(other).map(|(a, b)| (a - b).abs().max_element()).fold(0.0, f32::max)
    }

    /// The light at a point of the field, between pixels too. The picture must be 4:3.
    pub fn at(&self, point: Vec2) -> Vec3 {
        let at = vec2(point.x, FIELD.y - point.y) / FIELD * self.size.as_vec2() - 0.5;
        let t = at.fract_gl();
        let pixel = |x, y| self.pixel(at.floor().as_uvec2() + uvec2(x, y));
        pixel(0, 0).lerp(pixel(1, 0), t.x).lerp(pixel(0, 1).lerp(pixel(1, 1), t.x), t.y)
    }

    /// One colour's centre of light, in pixels.
    pub fn centre(&self, channel: usize) -> Vec2 {
        self.weighted_mean(channel, |point| point)
    }

    /// One colour's standard deviations across and down, in pixels.
    pub fn spread(&self, channel: usize) -> Vec2 {
        let centre = self.centre(channel);
        self.weighted_mean(channel, |point| (point - centre).powf(2.0)).powf(0.5)
    }

    fn weighted_mean(&self, channel: usize, value: impl Fn(Vec2) -> Vec2) -> Vec2 {
        let mut sum = DVec2::ZERO;
        let mut total = 0.0;
        for (n, pixel) in (0..).zip(&self.pixels).filter(|(_, pixel)| pixel[channel] > 0.0) {
            let point = uvec2(n % self.size.x, n / self.size.x).as_vec2() + 0.5;
            let light = f64::from(pixel[channel]);
            sum += value(point).as_dvec2() * light;
            total += light;
        }
        (sum / total).as_vec2()
    }
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, tolerance: f32, what: impl std::fmt::Debug) {
    assert!(
        (found / wanted - 1.0).abs() <= tolerance,
        "{what:?}: {found} is not within {tolerance} of {wanted}"
    );
}
