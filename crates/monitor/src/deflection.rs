//! The gun and the yoke: they turn a display list into the path that the spot really takes.

use std::ops::Range;

use glam::{Vec2, Vec3, vec2};
use halation_beam::{DisplayList, PERIOD, Stroke};

use crate::face::Face;
use crate::preset::Preset;
use crate::sweep::{FWHM_PER_SIGMA, Sweep};
use crate::tracer::Tracer;

/// The light from one microsecond at intensity 1 in the usual period, as white × square tube units.
/// A usual line then peaks at about white.
const GAIN: f32 = 2.0;
/// The most light that one stroke gives. It is beyond any display, yet a million such strokes still
/// fit in the phosphor at its smallest scale.
const MAX_LIGHT: f32 = 1e9;
/// How many times wider the spot is with the focus knob at 0.
const UNFOCUSED_WIDTH: f32 = 4.0;
/// The spot's width follows the intensity between these limits.
const MIN_GROWTH_INTENSITY: f32 = 0.25;
const MAX_GROWTH_INTENSITY: f32 = 64.0;
/// The most light that a jump gives, as a multiple of the next stroke's.
const MAX_RETRACE: f32 = 1e3;
/// A jump fainter than this share of white is under two 8-bit codes, and is not drawn. The jumps
/// between faint stars would otherwise light the whole face.
const MIN_RETRACE: f32 = 6e-4;
/// The gentle turns that make up a curve do not hold the beam up. This is 1 − cos(37°).
const MIN_SETTLING_TURN: f32 = 0.2;
/// A frame that covers this share of a refresh, or more, is not strobed.
const MAX_STROBED_SHARE: f64 = 0.75;

/// The stretch of time that one frame shows, in seconds on the monitor's clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exposure {
    pub start: f64,
    pub length: f64,
}

impl Exposure {
    pub fn middle(self) -> f64 {
        self.start + self.length / 2.0
    }
}

/// The parts of a display list that one frame shows.
struct Shutter {
    /// When it is open, in microseconds from the list's start. A frame may span two refreshes.
    openings: [Range<f64>; 2],
    /// The factor that makes up for the light that is shut out.
    boost: f32,
}

impl Shutter {
    fn new(preset: &Preset, list: &DisplayList, exposure: Exposure) -> Self {
        let period = f64::from(list.period);
        let share = exposure.length / period;
        if !(preset.strobe && share > 0.0 && share < MAX_STROBED_SHARE) {
            return Self { openings: [0.0..f64::INFINITY, 0.0..0.0], boost: 1.0 };
        }
        // A list that is too long for its period is hurried to fit.
        let busy: f64 = lit_strokes(list).map(|stroke| f64::from(stroke.micros)).sum();
        let micros = busy.max(period * 1e6);
        let start = (exposure.start / period).fract();
        let end = start + share;
        Self {
            openings: [start * micros..end * micros, 0.0..(end - 1.0) * micros],
            boost: share.recip() as f32,
        }
    }
}

/// Follows the beam through one frame's display list, and gives its sweeps to `tracer`.
pub(crate) fn deflect(
    preset: &Preset,
    face: &Face,
    exposure: Exposure,
    list: &DisplayList,
    tracer: &mut Tracer,
) {
    // The beam comes to the first stroke from the end of the last refresh.
    let Some(mut last) = lit_strokes(list).next_back() else { return };
    let shutter = Shutter::new(preset, list, exposure);
    let refresh = (exposure.middle() / f64::from(PERIOD)) as u32;
    let jitter = |point| noise(point, refresh) * preset.units(preset.jitter);
    let mut beam = Beam {
        preset,
        face,
        gain: GAIN * PERIOD / list.period * preset.brightness * shutter.boost,
        shift: jitter(last.to),
        sigma: spot_sigma(preset, last.intensity),
    };
    let mut micros = 0.0;
    for stroke in lit_strokes(list) {
        if stroke.from != last.to {
            beam.shift = jitter(stroke.from);
        }
        if stroke.intensity != last.intensity {
            beam.sigma = spot_sigma(preset, stroke.intensity);
        }
        let duration = f64::from(stroke.micros);
        for opening in &shutter.openings {
            if opening.start <= micros && micros + duration <= opening.end && !opening.is_empty() {
                beam.draw(stroke, Some(last), tracer);
            } else if opening.start < micros + duration && micros < opening.end {
                let start = ((opening.start - micros) / duration).max(0.0);
                let end = ((opening.end - micros) / duration).min(1.0);
                let arrives_from = (start == 0.0).then_some(last);
                beam.draw(&stroke.part(start as f32, end as f32), arrives_from, tracer);
            }
        }
        micros += duration;
        last = stroke;
    }
}

/// The beam's state as it draws one stroke.
struct Beam<'a> {
    preset: &'a Preset,
    face: &'a Face,
    /// The light from one microsecond at intensity 1.
    gain: f32,
    /// The jitter of the current shape, in tube units.
    shift: Vec2,
    /// The spot's standard deviation, in tube units.
    sigma: f32,
}

impl Beam<'_> {
    /// Draws a stroke, and what the beam does on arriving from the `last` one.
    fn draw(&self, stroke: &Stroke, last: Option<&Stroke>, tracer: &mut Tracer) {
        let color = stroke.color.saturate();
        let guns = if self.preset.three_guns { color } else { Vec3::X * color.max_element() };
        let light = guns * (stroke.intensity * stroke.micros * self.gain).min(MAX_LIGHT);
        if !(light.is_finite() && light.max_element() > 0.0) {
            return;
        }
        let sweep = Sweep {
            from: self.face.place(stroke.from) + self.shift,
            to: self.face.place(stroke.to) + self.shift,
            turn: 0.0,
            light,
            sigma: self.sigma,
        };
        if let Some(last) = last {
            if let Some(jump) = self.retrace(last, stroke, &sweep) {
                tracer.add_without_bloom(jump);
            }
            if let Some(dot) = self.settle(last, stroke, &sweep) {
                tracer.add_without_bloom(dot);
            }
        }
        tracer.add(sweep);
    }

    /// The faint line of the jump from the `last` stroke, if there is one and it can be seen.
    fn retrace(&self, last: &Stroke, stroke: &Stroke, sweep: &Sweep) -> Option<Sweep> {
        if self.preset.retrace == 0.0 || last.to == stroke.from {
            return None;
        }
        let from = self.face.place(last.to);
        let length = sweep.length();
        // A dot counts as the line that the beam would draw in its usual dwell.
        let length = if length > 0.0 { length.max(1.0) } else { Stroke::DWELL };
        let share = self.preset.retrace / 100.0 * from.distance(sweep.from) / length;
        let light = sweep.light * share.min(MAX_RETRACE);
        let jump = Sweep { from, to: sweep.from, light, ..*sweep };
        (jump.line_brightness() > MIN_RETRACE).then_some(jump)
    }

    /// The dot where the beam waits before a line, after a jump or a sharp turn.
    fn settle(&self, last: &Stroke, stroke: &Stroke, sweep: &Sweep) -> Option<Sweep> {
        if self.preset.settle == 0.0 || sweep.from == sweep.to {
            return None;
        }
        let mut turn = 1.0;
        if last.to == stroke.from {
            let before = (last.to - last.from).normalize_or_zero();
            let after = (stroke.to - stroke.from).normalize_or_zero();
            turn = (1.0 - before.dot(after)).min(1.0);
        }
        (turn > MIN_SETTLING_TURN).then(|| {
            let share = turn * self.preset.units(self.preset.settle) / sweep.length();
            Sweep { to: sweep.from, light: sweep.light * share.min(1.0), ..*sweep }
        })
    }
}

fn lit_strokes(list: &DisplayList) -> impl DoubleEndedIterator<Item = &Stroke> {
    list.strokes.iter().filter(|stroke| {
        let finite = stroke.from.is_finite() && stroke.to.is_finite() && stroke.micros.is_finite();
        finite && stroke.intensity > 0.0 && stroke.micros > 0.0
    })
}

/// The spot's standard deviation at the centre of the face, in tube units.
fn spot_sigma(preset: &Preset, intensity: f32) -> f32 {
    let blur = UNFOCUSED_WIDTH - (UNFOCUSED_WIDTH - 1.0) * preset.focus / 100.0;
    let intensity = intensity.clamp(MIN_GROWTH_INTENSITY, MAX_GROWTH_INTENSITY);
    preset.units(preset.spot) / FWHM_PER_SIGMA * blur * libm::powf(intensity, preset.spot_growth)
}

/// A random vector with parts from −1 to 1. It is a hash of the point and the refresh's number, so
/// that a render can be repeated.
fn noise(point: Vec2, refresh: u32) -> Vec2 {
    let seed = u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits());
    let mut bits = seed ^ u64::from(refresh).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    for _ in 0..2 {
        bits = (bits ^ bits >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    }
    let signed_unit = |bits: u64| f32::from(bits as i16) / 32768.0;
    vec2(signed_unit(bits >> 48), signed_unit(bits >> 32))
}
