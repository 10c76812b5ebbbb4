//! Joining short sweeps into longer lines and arcs, while the picture stays the same.
//!
//! Each sweep costs a quad, however short it is. After joining, a finely divided curve costs about
//! what its length does.

use glam::{Vec2, Vec3};

use crate::sweep::Sweep;

/// The beam's closed form errs as if the spot had moved by this many sigmas, over the square of the
/// arc's radius in sigmas.
const FORMULA_ERROR: f32 = 0.07;
/// The least radius of an arc, in sigmas. The closed form breaks down on a tighter one.
const MIN_RADIUS: f32 = 4.0;
/// The furthest that an arc may bow from its chord, in sigmas. Its quad grows with the bow.
const MAX_BOW: f32 = 6.0;
/// The spot blurs away the corners of a polygon whose sides are shorter than this, in sigmas.
const BLURRED_SIDE: f32 = 5.0;
/// A line that keeps a run's centre of light hides its wiggles, if shorter than this in sigmas.
const BLURRED_RUN: f32 = 5.0;

/// The spot that will draw the joined sweeps.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    /// Its standard deviation at the centre of the face, where it is narrowest, in tube units.
    pub sigma: f32,
    /// Its standard deviation where the chain starts, which limits how tight an arc can be.
    pub local_sigma: f32,
    /// How far joining may move it, in sigmas.
    pub tolerance: f32,
}

impl Spot {
    /// Whether moving the spot by `distance`, in tube units, would go unseen.
    fn hides(self, distance: f32) -> bool {
        distance < self.tolerance * self.sigma
    }
}

/// Joins chains of straight sweeps.
#[derive(Default)]
pub(crate) struct Joiner {
    /// How many sweeps to try to join next. Along a curve, the number changes slowly.
    guess: usize,
}

impl Joiner {
    /// Takes a run from the front of `chain`, and returns it as one sweep.
    ///
    /// Each sweep of the chain starts where the last one ends, and has the same colour and width.
    pub fn take(&mut self, chain: &mut &[Sweep], spot: Spot) -> Option<Sweep> {
        let mut count = self.guess.max(2).min(chain.len());
        let joined = loop {
            if count <= 1 {
                break *chain.first()?;
            }
            if let Some(joined) = join(&chain[..count], spot) {
                break joined;
            }
            count = count * 3 / 4;
        };
        *chain = &chain[count..];
        // A run that ends with its chain says nothing about how long the next could be.
        if !chain.is_empty() {
            self.guess = count + count / 4 + 1;
        }
        Some(joined)
    }
}

fn join(run: &[Sweep], spot: Spot) -> Option<Sweep> {
    let light: Vec3 = run.iter().map(|sweep| sweep.light).sum();
    let chord = Sweep { to: run[run.len() - 1].to, light, ..run[0] };
    let turn = Sweep::turn_through(chord.from, run[run.len() / 2].from, chord.to);
    let arc = Sweep { turn, ..chord };
    let is_drawable = turn.abs() <= Sweep::MAX_TURN
        && arc.length() > turn.abs() * MIN_RADIUS * spot.local_sigma
        && arc.length() * turn.abs() / 8.0 <= MAX_BOW * spot.sigma;
    if is_drawable { fit_arc(run, arc, spot) } else { fit_line(run, chord, spot) }
}

/// Fits an arc that passes through the run's vertices.
fn fit_arc(run: &[Sweep], arc: Sweep, spot: Spot) -> Option<Sweep> {
    let curvature = arc.turn / arc.length();
    let formula_error = FORMULA_ERROR * spot.sigma * (curvature * spot.sigma).powi(2);

    // A polygon's sides lie inside the circle through its vertices: on average, by the curvature
    // times a twelfth of the square of their length.
    let inset_per_square = curvature / 12.0;
    let square = |side: &Sweep| side.from.distance_squared(side.to);
    let mean_square: f32 = run.iter().map(|side| square(side) * share_of(side, &arc)).sum();

    let blurred_square = (BLURRED_SIDE * spot.sigma).powi(2);
    let mut share = 0.0;
    for side in run {
        share += share_of(side, &arc);
        let ripple = square(side) * (square(side) / blurred_square).powi(2).min(1.0);
        let side_error = inset_per_square.abs() * ((square(side) - mean_square).abs() + ripple);
        let error = side.to.distance(arc.point(share)) + side_error + formula_error;
        if !spot.hides(error) {
            return None;
        }
    }
    Some(arc.moved_sideways(inset_per_square * mean_square))
}

/// Fits the run's chord, moved so that the centre of light stays where it was.
fn fit_line(run: &[Sweep], chord: Sweep, spot: Spot) -> Option<Sweep> {
    let middle = |sweep: &Sweep| sweep.from.midpoint(sweep.to);
    let shift: Vec2 =
        run.iter().map(|side| (middle(side) - middle(&chord)) * share_of(side, &chord)).sum();
    let line = Sweep { from: chord.from + shift, to: chord.to + shift, ..chord };

    let length: f32 = run.iter().map(|side| side.from.distance(side.to)).sum();
    let visibility = (length / (BLURRED_RUN * spot.sigma)).min(1.0);
    let mut share = 0.0;
    for side in run {
        share += share_of(side, &line);
        if !spot.hides(visibility * side.to.distance(line.from.lerp(line.to, share))) {
            return None;
        }
    }
    Some(line)
}

/// The share of the whole's light, and so of its time, that one side has.
fn share_of(side: &Sweep, whole: &Sweep) -> f32 {
    side.light.element_sum() / whole.light.element_sum()
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;

    /// The number of sweeps that a regular polygon is joined into.
    fn joined_count(radius: f32, sides: u16) -> usize {
        let corner = |n: u16| radius * Vec2::from_angle(TAU * f32::from(n) / f32::from(sides));
        let side =
            |n| Sweep { from: corner(n), to: corner(n + 1), turn: 0.0, light: Vec3::X, sigma: 0.7 };
        let chain: Vec<_> = (0..sides).map(side).collect();
        let spot = Spot { sigma: 0.7, local_sigma: 0.7, tolerance: 0.012 };
        let mut joiner = Joiner::default();
        let mut rest = chain.as_slice();
        std::iter::from_fn(|| joiner.take(&mut rest, spot)).count()
    }

    #[test]
    fn a_circle_becomes_a_few_arcs_and_a_hexagon_keeps_its_sides() {
        assert!(joined_count(6.0, 28) <= 7);
        assert!(joined_count(100.0, 500) <= 25);
        assert_eq!(joined_count(30.0, 6), 6);
    }
}
