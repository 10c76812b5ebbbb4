//! The beam's path as one surface sees it, ready for the GPU.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};

/// One pass of the spot. On the GPU it is in pixels; before that, in tube units.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Sweep {
    pub from: Vec2,
    pub to: Vec2,
    /// Each gun's light, summed over the area.
    pub light: Vec3,
    pub sigma: f32,
}

impl Sweep {
    /// Each gun's light at the brightest point, at most.
    pub fn peak(&self) -> Vec3 {
        let width = self.sigma * std::f32::consts::TAU.sqrt();
        self.light / (width * self.from.distance(self.to).max(width))
    }

    /// How far from the path its light is drawn: to where it is too faint to see, and far enough
    /// to hold 99.97% of it.
    pub fn reach(&self) -> f32 {
        // A float's bits are its logarithm to within 0.09, and a little over with this offset.
        let log2 = (self.peak().max_element() * 1e4).to_bits() as f32 / (1 << 23) as f32 - 126.91;
        let e_folds = (log2 * std::f32::consts::LN_2).clamp(6.5, 25.0);
        self.sigma * (2.0 * e_folds).sqrt()
    }
}

/// Collects sweeps for a grid of pixels that is centred on the face.
///
/// Short sweeps that continue one another are joined while the picture stays the same, so a
/// finely divided curve costs what its length does.
#[derive(Debug, Default)]
pub(crate) struct Trace {
    pub sweeps: Vec<Sweep>,
    /// The grid's size in pixels.
    pub grid: Vec2,
    pixels_per_unit: f32,
    /// How far joining may move the spot, in sigmas.
    tolerance: f32,
    /// How far joining has moved it in the last sweep, at most, in pixels.
    moved: f32,
}

impl Trace {
    pub fn begin(&mut self, size: UVec2, pixels_per_unit: f32, tolerance: f32) {
        self.sweeps.clear();
        (self.grid, self.pixels_per_unit) = (size.as_vec2(), pixels_per_unit);
        self.tolerance = tolerance;
    }

    pub fn add(&mut self, sweep: Sweep) {
        let scale = self.pixels_per_unit;
        let sweep = Sweep {
            from: self.grid / 2.0 + sweep.from * scale,
            to: self.grid / 2.0 + sweep.to * scale,
            light: sweep.light * scale * scale,
            // A pixel's own area adds 1/12 to the variance. Under 0.55, sampling would ripple.
            sigma: ((sweep.sigma * scale).powi(2) + 1.0 / 12.0).sqrt().max(0.55),
        };
        if !self.join(&sweep) {
            self.sweeps.push(sweep);
            self.moved = 0.0;
        }
    }

    fn join(&mut self, next: &Sweep) -> bool {
        let Some(last) = self.sweeps.last_mut() else { return false };
        let light = last.light + next.light;
        let share = last.light.element_sum() / light.element_sum();
        let joint = last.from.lerp(next.to, share);
        let gap = last.to.distance(next.from);
        let moved = self.moved + gap + joint.distance(last.to);
        let alike = (last.sigma - next.sigma).abs() < self.tolerance * last.sigma
            && (light * share).abs_diff_eq(last.light, 1e-3 * next.light.max_element());
        let joins = alike && moved < self.tolerance * last.sigma;
        if joins {
            (last.to, last.light, self.moved) = (next.to, light, moved);
        }
        joins
    }
}
