//! From the beam's sweeps to quads, for the spot and for its bloom.
//!
//! Sweeps are clipped, gathered into chains, joined, and then distorted. The bloom's spot is wider,
//! so it joins the same chains into fewer quads.

use glam::Vec2;

use crate::beam::QuadList;
use crate::distortion::Distortion;
use crate::face::Face;
use crate::join::{Joiner, Spot};
use crate::preset::Preset;
use crate::sweep::{FWHM_PER_SIGMA, Sweep};

/// How far joining may move the spot, in sigmas. It keeps the picture within 1% of its peak.
const SPOT_TOLERANCE: f32 = 0.012;
/// How far joining may move the bloom, in sigmas. The bloom carries a tenth of the light or so.
const BLOOM_TOLERANCE: f32 = 0.1;
/// How far two sweeps' shares of each gun may differ within a chain.
const COLOR_TOLERANCE: f32 = 1e-3;
/// The most sweeps in one chain, which keeps it in the CPU's cache.
const MAX_CHAIN: usize = 512;
/// The beam is drawn this far past the face, in tube units, because its edge may still show.
const OVERSCAN: f32 = 24.0;
/// The tube size that a preset's `bloom_size` is given for, in inches.
const BLOOM_DIAGONAL: f32 = 19.0;

/// Takes one frame's sweeps, and adds their quads to two lists.
pub(crate) struct Tracer<'a> {
    distortion: Distortion<'a>,
    /// Half the size of the area that is drawn, in tube units.
    bounds: Vec2,
    /// The bloom's standard deviation, in tube units.
    bloom_sigma: f32,
    /// The latest sweeps, which continue one another and have not been drawn yet.
    chain: Vec<Sweep>,
    spot_joiner: Joiner,
    bloom_joiner: Joiner,
    spot_quads: &'a mut QuadList,
    bloom_quads: &'a mut QuadList,
}

impl<'a> Tracer<'a> {
    /// Empties the lists for the frame at `time`, in seconds on the monitor's clock.
    pub fn new(
        preset: &'a Preset,
        face: &Face,
        time: f64,
        spot_quads: &'a mut QuadList,
        bloom_quads: &'a mut QuadList,
    ) -> Self {
        spot_quads.clear();
        bloom_quads.clear();
        let bloom_width = preset.units(preset.bloom_size * preset.diagonal / BLOOM_DIAGONAL);
        Self {
            distortion: Distortion::new(preset, face, time),
            bounds: face.half + OVERSCAN,
            bloom_sigma: bloom_width / FWHM_PER_SIGMA,
            chain: Vec::with_capacity(MAX_CHAIN),
            spot_joiner: Joiner::default(),
            bloom_joiner: Joiner::default(),
            spot_quads,
            bloom_quads,
        }
    }

    /// Adds a straight sweep.
    pub fn add(&mut self, sweep: Sweep) {
        let Some(sweep) = sweep.clipped(self.bounds) else { return };
        if !self.continues_chain(&sweep) {
            self.draw_chain();
        }
        self.chain.push(sweep);
    }

    /// Adds a straight sweep or a dot whose bloom would be too faint to see.
    pub fn add_without_bloom(&mut self, sweep: Sweep) {
        if let Some(sweep) = sweep.clipped(self.bounds) {
            draw_spot(&self.distortion, sweep, self.spot_quads);
        }
    }

    /// Draws the sweeps that are still waiting to be joined.
    pub fn finish(mut self) {
        self.draw_chain();
    }

    fn continues_chain(&self, next: &Sweep) -> bool {
        let (Some(first), Some(last)) = (self.chain.first(), self.chain.last()) else {
            return true;
        };
        let color = |sweep: &Sweep| sweep.light / sweep.light.element_sum();
        last.to == next.from
            && self.chain.len() < MAX_CHAIN
            && (first.sigma - next.sigma).abs() < SPOT_TOLERANCE / 2.0 * first.sigma
            && color(first).abs_diff_eq(color(next), COLOR_TOLERANCE)
    }

    fn draw_chain(&mut self) {
        let Some(first) = self.chain.first() else { return };
        let sigma = self.spot_quads.drawn_sigma(first.sigma);
        let local_sigma =
            self.spot_quads.drawn_sigma(first.sigma * self.distortion.widening(first.from));
        let spot = Spot { sigma, local_sigma, tolerance: SPOT_TOLERANCE };
        let mut rest = self.chain.as_slice();
        while let Some(sweep) = self.spot_joiner.take(&mut rest, spot) {
            draw_spot(&self.distortion, sweep, self.spot_quads);
        }

        let sigma = self.bloom_quads.drawn_sigma(self.bloom_sigma);
        let bloom = Spot { sigma, local_sigma: sigma, tolerance: BLOOM_TOLERANCE };
        let mut rest = self.chain.as_slice();
        while let Some(sweep) = self.bloom_joiner.take(&mut rest, bloom) {
            for piece in self.distortion.pieces(Sweep { sigma: self.bloom_sigma, ..sweep }) {
                self.bloom_quads.push(piece);
            }
        }
        self.chain.clear();
    }
}

fn draw_spot(distortion: &Distortion, sweep: Sweep, quads: &mut QuadList) {
    for piece in distortion.pieces(sweep) {
        distortion.focus(piece, |landed| quads.push(landed));
    }
}
