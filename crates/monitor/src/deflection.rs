//! The gun and yoke: turns a display list into the path that the spot really takes.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{Vec2, Vec3, vec2};

use super::trace::{Sweep, Trace};
use super::{Face, Preset};
use halation_beam::{DisplayList, PERIOD, Stroke};

/// Light from one microsecond at intensity 1 in the usual period, as white × square tube units.
/// A usual line then peaks at about white.
const GAIN: f32 = 2.0;
/// The most light that one stroke gives: beyond any display, yet safe to sum in 32 bits.
const BRIGHTEST: f32 = 1e15;
const FWHM_PER_SIGMA: f32 = 2.3548;
/// The beam is drawn this far past the face, in tube units, because its edge may still show.
const OVERSCAN: f32 = 24.0;
/// The furthest that a straight piece may stray from a bent line, in pixels.
const SAG: f32 = 0.08;
/// The beat between the mains and the refresh.
const HUM_HZ: f64 = 0.9;

/// The stretch of time that one output frame shows, in seconds on the monitor's clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exposure {
    pub start: f64,
    pub length: f64,
}

pub(crate) struct Deflection<'a> {
    preset: &'a Preset,
    face: &'a Face,
    exposure: Exposure,
    /// Sigmas in tube units: the spot at intensity 1, and the bloom.
    spot: f32,
    bloom: f32,
    hum_phase: f32,
    refresh: u32,
    sharp: &'a mut Trace,
    soft: &'a mut Trace,
}

impl<'a> Deflection<'a> {
    /// The spot itself goes to `sharp`, and its bloom to `soft`.
    pub fn new(
        preset: &'a Preset,
        face: &'a Face,
        exposure: Exposure,
        [sharp, soft]: [&'a mut Trace; 2],
    ) -> Self {
        let middle = exposure.start + exposure.length / 2.0;
        Self {
            spot: preset.units(preset.spot) * (4.0 - 0.03 * preset.focus) / FWHM_PER_SIGMA,
            bloom: preset.units(preset.bloom_size * preset.diagonal / 19.0) / FWHM_PER_SIGMA,
            hum_phase: ((middle * HUM_HZ).fract() * TAU) as f32,
            refresh: (middle / f64::from(PERIOD)) as u32,
            preset,
            face,
            exposure,
            sharp,
            soft,
        }
    }

    pub fn run(mut self, list: &DisplayList) {
        let strokes = list.strokes.iter().filter(|stroke| is_lit(stroke));
        let Some(mut last) = strokes.clone().next_back() else { return };
        let (windows, boost) = self.windows(list);
        let gain = GAIN * PERIOD / list.period * self.preset.brightness * boost;
        let (mut shift, mut micros) = (self.jitter(last.to), 0.0);
        for stroke in strokes {
            let jumped = stroke.from != last.to;
            if jumped {
                shift = self.jitter(stroke.from);
            }
            let length = f64::from(stroke.micros);
            for window in &windows {
                let [start, end] =
                    [window.start, window.end].map(|at| ((at - micros) / length).clamp(0.0, 1.0));
                if start < end {
                    let shown = if end - start < 1.0 {
                        stroke.part(start as f32, end as f32)
                    } else {
                        *stroke
                    };
                    self.stroke(&shown, (start == 0.0).then_some(last), gain, shift);
                }
            }
            micros += length;
            last = stroke;
        }
    }

    /// The parts of the list to show, in microseconds from its start, and the power to add.
    fn windows(&self, list: &DisplayList) -> ([Range<f64>; 2], f32) {
        let period = f64::from(list.period);
        let share = self.exposure.length / period;
        if !(self.preset.strobe && share > 0.0 && share < 0.75) {
            return ([0.0..f64::INFINITY, 0.0..0.0], 1.0);
        }
        // A list too long for its period is hurried to fit.
        let lit = list.strokes.iter().filter(|stroke| is_lit(stroke));
        let micros = lit.map(|stroke| f64::from(stroke.micros)).sum::<f64>().max(period * 1e6);
        let start = (self.exposure.start / period).fract();
        let end = start + share;
        ([start * micros..end * micros, 0.0..(end - 1.0) * micros], share.recip() as f32)
    }

    /// Draws a stroke, and what the beam does on arriving from the `last` one.
    fn stroke(&mut self, stroke: &Stroke, last: Option<&Stroke>, gain: f32, shift: Vec2) {
        let preset = self.preset;
        let color = stroke.color.saturate();
        let guns = if preset.three_guns { color } else { Vec3::X * color.max_element() };
        let light = guns * (stroke.intensity * stroke.micros * gain).min(BRIGHTEST);
        if !(light.is_finite() && light.max_element() > 0.0) {
            return;
        }
        let growth = match preset.spot_growth {
            0.0 => 1.0,
            power => libm::powf(stroke.intensity.clamp(0.25, 64.0), power),
        };
        let (from, to) = (self.face.place(stroke.from) + shift, self.face.place(stroke.to) + shift);
        let sweep = Sweep { from, to, light, sigma: self.spot * growth };
        if let Some(last) = last {
            let (length, jumped) = (from.distance(to), last.to != stroke.from);
            if jumped && preset.retrace > 0.0 {
                let start = self.face.place(last.to);
                let pace = if length > 0.0 { length.max(1.0) } else { Stroke::DWELL };
                let share = (preset.retrace / 100.0 * start.distance(from) / pace).min(1e3);
                self.sweep(Sweep { from: start, to: from, light: light * share, ..sweep });
            }
            if preset.settle > 0.0 && length > 0.0 {
                let before = (last.to - last.from).normalize_or_zero();
                let straight = before.dot((stroke.to - stroke.from).normalize_or_zero());
                let turn = if jumped { 1.0 } else { (1.0 - straight).min(1.0) };
                // The gentle turns that make up a curve do not hold the beam up.
                if turn > 0.2 {
                    let share = (turn * preset.units(preset.settle) / length).min(1.0);
                    self.spot(Sweep { to: from, light: light * share, ..sweep });
                }
            }
        }
        self.sweep(sweep);
    }

    /// Draws the part of a sweep that is on the face, in as many pieces as its bend needs.
    fn sweep(&mut self, sweep: Sweep) {
        let Some(sweep) = clipped(sweep, self.face.half + OVERSCAN) else { return };
        let preset = self.preset;
        let radius = self.face.half.length();
        // Bounds on the second derivatives of `bend`, and on how fast the spot widens and dims.
        let bending = 0.02 * preset.curvature / radius + 1e-4 * preset.units(preset.hum);
        let by_bend = (bending * self.face.pixels_per_unit / (8.0 * SAG)).sqrt();
        let by_width = 25.0 * (preset.spot_corner - 1.0 + preset.vignette / 100.0) / radius;
        let pieces = (sweep.from.distance(sweep.to) * by_bend.max(by_width)).ceil().max(1.0);
        let at = |n: u32| sweep.from.lerp(sweep.to, n as f32 / pieces);
        for n in 0..pieces as u32 {
            let piece = Sweep { from: at(n), to: at(n + 1), light: sweep.light / pieces, ..sweep };
            if let Some(piece) = self.spot(piece) {
                self.soft.add(Sweep { sigma: self.bloom, ..piece });
            }
        }
    }

    /// Lands a short sweep on the glass, and returns it as it landed.
    fn spot(&mut self, sweep: Sweep) -> Option<Sweep> {
        let middle = sweep.from.midpoint(sweep.to);
        if !middle.abs().cmple(self.face.half + OVERSCAN).all() {
            return None;
        }
        let outward = self.outward(middle);
        let width = 1.0 + (self.preset.spot_corner - 1.0) * outward;
        let (from, to) = (self.bend(sweep.from), self.bend(sweep.to));
        let light = sweep.light * (1.0 - self.preset.vignette / 100.0 * outward.min(1.0));
        let landed = Sweep { from, to, light, sigma: sweep.sigma * width };
        if self.preset.three_guns && self.preset.convergence > 0.0 {
            let error = |at: Vec2| 0.7 * at / self.face.half.length() + vec2(0.28, 0.1);
            for (gun, side) in [(Vec3::X, 1.0), (Vec3::Y, 0.0), (Vec3::Z, -1.0)] {
                let miss = side * self.preset.units(self.preset.convergence);
                let (from, to) = (from + miss * error(from), to + miss * error(to));
                if landed.light.dot(gun) > 0.0 {
                    self.sharp.add(Sweep { from, to, light: landed.light * gun, ..landed });
                }
            }
        } else {
            self.sharp.add(landed);
        }
        Some(landed)
    }

    /// The square of the distance from the centre, 1 in the corners.
    fn outward(&self, at: Vec2) -> f32 {
        at.length_squared() / self.face.half.length_squared()
    }

    fn bend(&self, at: Vec2) -> Vec2 {
        let bent = at * (1.0 - self.preset.curvature / 100.0 * self.outward(at));
        if self.preset.hum == 0.0 {
            return bent;
        }
        let sway = Vec2::from_angle(self.hum_phase + at.y / 110.0) * vec2(1.0, 0.4);
        bent + sway * self.preset.units(self.preset.hum)
    }

    /// The same for the same place and refresh, so that a render can be repeated.
    fn jitter(&self, at: Vec2) -> Vec2 {
        let seed = u64::from(at.x.to_bits()) << 32 | u64::from(at.y.to_bits());
        let mut bits = seed ^ u64::from(self.refresh).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        for _ in 0..2 {
            bits = (bits ^ bits >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        }
        let unit = |bits: u64| f32::from(bits as i16) / 32768.0;
        vec2(unit(bits >> 48), unit(bits >> 32)) * self.preset.units(self.preset.jitter)
    }
}

fn is_lit(stroke: &Stroke) -> bool {
    let finite = stroke.from.is_finite() && stroke.to.is_finite() && stroke.micros.is_finite();
    finite && stroke.intensity > 0.0 && stroke.micros > 0.0
}

/// The part of a sweep within `half` of the centre, with its share of the light.
fn clipped(sweep: Sweep, half: Vec2) -> Option<Sweep> {
    if sweep.from.abs().cmple(half).all() && sweep.to.abs().cmple(half).all() {
        return Some(sweep);
    }
    // In 64 bits, because the ends may be very far away.
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    let axes =
        [0, 1].map(|n| (f64::from(sweep.from[n]), f64::from(sweep.to[n]), f64::from(half[n])));
    for (from, to, half) in axes {
        let (a, b) = ((-half - from) / (to - from), (half - from) / (to - from));
        (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
    }
    let at = |t: f64| {
        Vec2::from(axes.map(|(from, to, half)| (from + (to - from) * t).clamp(-half, half) as f32))
    };
    let inside = Sweep {
        from: at(enter),
        to: at(leave),
        light: sweep.light * (leave - enter) as f32,
        ..sweep
    };
    (enter < leave && inside.from.is_finite() && inside.to.is_finite()).then_some(inside)
}
