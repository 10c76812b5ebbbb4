//! What the tube's shape and faults do to a sweep: curvature, hum, vignetting, defocus towards the
//! corners, and misconvergence.

use std::f64::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use crate::face::Face;
use crate::preset::Preset;
use crate::sweep::Sweep;

/// The furthest that a straight piece may stray from a bent line, in sigmas.
const MAX_SAG: f32 = 0.1;
/// The share by which a white line's width or light may change from one piece to the next, on
/// average.
const MAX_STEP: f32 = 0.04;
/// The beat between the mains and the refresh, in hertz.
const HUM_RATE: f64 = 0.9;
/// The height over which the hum's sway advances by one radian, in tube units.
const HUM_HEIGHT: f32 = 110.0;
/// The hum sways the beam less up and down than sideways.
const HUM_SHAPE: Vec2 = vec2(1.0, 0.4);
/// The share of the convergence error that grows towards the corners.
const RADIAL_CONVERGENCE: f32 = 0.7;
/// The share of the convergence error that is the same everywhere.
const STATIC_CONVERGENCE: Vec2 = vec2(0.28, 0.1);

/// The distortions of one frame.
pub(crate) struct Distortion<'a> {
    preset: &'a Preset,
    /// The distance from the centre to a corner, in tube units.
    radius: f32,
    /// The hum's sway in tube units.
    hum: f32,
    hum_phase: f32,
    /// How far red and blue miss green in the corners, in tube units.
    convergence: f32,
    /// A bound on the second derivative of `bend`, which sets the sag of a straight piece.
    bending: f32,
    /// The mean change in the spot's width and light over a tube unit, as a share.
    change: f32,
}

impl<'a> Distortion<'a> {
    /// The distortions at `time`, in seconds on the monitor's clock.
    pub fn new(preset: &'a Preset, face: &Face, time: f64) -> Self {
        let radius = face.half.length();
        let hum = preset.units(preset.hum);
        Self {
            preset,
            radius,
            hum,
            hum_phase: ((time * HUM_RATE).fract() * TAU) as f32,
            convergence: if preset.three_guns { preset.units(preset.convergence) } else { 0.0 },
            bending: 2.0 * preset.curvature / 100.0 / radius + hum / HUM_HEIGHT.powi(2),
            change: (preset.spot_corner - 1.0 + preset.vignette / 100.0) / radius,
        }
    }

    /// Cuts a sweep into as many pieces as its distortion needs, and bends and dims each.
    pub fn pieces(&self, sweep: Sweep) -> impl Iterator<Item = Sweep> {
        let count = self.piece_count(&sweep);
        (0..count as u32).map(move |index| {
            let piece = sweep.part(index as f32 / count, (index + 1) as f32 / count);
            let middle = piece.point(0.5);
            let from = self.bend(piece.from);
            let to = self.bend(piece.to);
            let is_arc = piece.turn != 0.0 && from.distance(to) > piece.sigma;
            let turn = if is_arc { Sweep::turn_through(from, self.bend(middle), to) } else { 0.0 };
            let dimming = self.preset.vignette / 100.0 * self.outward(middle).min(1.0);
            Sweep { from, to, turn, light: piece.light * (1.0 - dimming), ..piece }
        })
    }

    /// Widens a piece for its place on the face, and parts its guns if they do not converge.
    pub fn focus(&self, piece: Sweep, mut land: impl FnMut(Sweep)) {
        let widening = self.widening(piece.from.midpoint(piece.to));
        let piece = Sweep { sigma: piece.sigma * widening, ..piece };
        if self.convergence == 0.0 {
            land(piece);
            return;
        }
        for (gun, side) in [(Vec3::X, 1.0), (Vec3::Y, 0.0), (Vec3::Z, -1.0)] {
            let missed = |point: Vec2| {
                let error = RADIAL_CONVERGENCE * point / self.radius + STATIC_CONVERGENCE;
                point + side * self.convergence * error
            };
            if piece.light.dot(gun) > 0.0 {
                let light = piece.light * gun;
                land(Sweep { from: missed(piece.from), to: missed(piece.to), light, ..piece });
            }
        }
    }

    /// How many times wider the spot is at a point than at the centre.
    pub fn widening(&self, point: Vec2) -> f32 {
        1.0 + (self.preset.spot_corner - 1.0) * self.outward(point)
    }

    fn piece_count(&self, sweep: &Sweep) -> f32 {
        let for_bend = (self.bending / (8.0 * MAX_SAG * sweep.sigma)).sqrt();
        // A code is about the root of its light, so a fainter line can take larger steps.
        let for_change = self.change / MAX_STEP * sweep.line_brightness().min(1.0).sqrt();
        (sweep.length() * for_bend.max(for_change)).ceil().max(1.0)
    }

    /// The square of the distance from the centre, which is 1 in the corners.
    fn outward(&self, point: Vec2) -> f32 {
        point.length_squared() / self.radius.powi(2)
    }

    fn bend(&self, point: Vec2) -> Vec2 {
        let bent = point * (1.0 - self.preset.curvature / 100.0 * self.outward(point));
        if self.hum == 0.0 {
            return bent;
        }
        bent + Vec2::from_angle(self.hum_phase + point.y / HUM_HEIGHT) * HUM_SHAPE * self.hum
    }
}
