//! The quads that add the beam's light to the phosphor.

use std::f32::consts::LN_2;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3, vec2};

use crate::sweep::{ROOT_TAU, Sweep};

/// The variance that a pixel's own area adds to the spot, in square pixels.
const PIXEL_VARIANCE: f32 = 1.0 / 12.0;
/// The least standard deviation, in pixels. Sampling a narrower spot would ripple.
const MIN_SIGMA: f32 = 0.55;
/// A dot is swept this far, in sigmas. It is round to 0.1%, and erf's difference stays exact.
const MIN_LENGTH: f32 = 0.113;
/// A quad reaches to where its light falls to this share of white, a third of the darkest code.
const EDGE_LIGHT: f32 = 1e-4;
/// The least fall from a quad's peak to its edge, as a power of e. It holds 99.9% of a line.
const MIN_FALL: f32 = 5.5;
/// The greatest such fall, which bounds the size of a very bright quad.
const MAX_FALL: f32 = 25.0;

/// A sweep on a grid of pixels: the twin of `Quad` in `shaders/beam.wgsl`. Lengths are in pixels.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Quad {
    /// The centre of the rectangle that holds the path.
    pub centre: Vec2,
    /// The direction of the path's chord.
    pub axis: Vec2,
    /// Half that rectangle's size, along the axis and across it. The second has the curvature's
    /// sign.
    pub half_path: Vec2,
    /// How far the quad extends beyond that rectangle.
    pub reach: f32,
    pub sigma: f32,
    /// Each gun's light in one pixel's length of the path.
    light_per_length: Vec3,
    /// The turn in radians for each pixel of the path.
    curvature: f32,
    grid_size: Vec2,
}

impl Quad {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32,
            4 => Float32, 5 => Float32x3, 6 => Float32, 7 => Float32x2,
        ],
    };

    /// A bound on each gun's light at the brightest point.
    pub fn peak(&self) -> Vec3 {
        let width = self.sigma * ROOT_TAU;
        self.light_per_length / width * (2.0 * self.half_path.x / width).min(1.0)
    }
}

/// A grid of pixels that is centred on the face.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub size: UVec2,
    pub pixels_per_unit: f32,
}

/// One frame's quads for a grid.
pub(crate) struct QuadList {
    quads: Vec<Quad>,
    grid: Grid,
}

impl QuadList {
    pub fn new(grid: Grid) -> Self {
        Self { quads: Vec::new(), grid }
    }

    pub fn as_slice(&self) -> &[Quad] {
        &self.quads
    }

    pub fn clear(&mut self) {
        self.quads.clear();
    }

    /// The standard deviation with which this grid draws a spot, both in tube units.
    pub fn drawn_sigma(&self, sigma: f32) -> f32 {
        self.sigma_in_pixels(sigma) / self.grid.pixels_per_unit
    }

    fn sigma_in_pixels(&self, sigma: f32) -> f32 {
        ((sigma * self.grid.pixels_per_unit).powi(2) + PIXEL_VARIANCE).sqrt().max(MIN_SIGMA)
    }

    pub fn push(&mut self, sweep: Sweep) {
        let scale = self.grid.pixels_per_unit;
        let grid_size = self.grid.size.as_vec2();
        let sigma = self.sigma_in_pixels(sweep.sigma);
        let chord = sweep.to - sweep.from;
        let axis = chord.normalize_or(Vec2::X);
        let middle = sweep.from.midpoint(sweep.to);
        let bow = if sweep.turn == 0.0 { 0.0 } else { axis.perp_dot(middle - sweep.point(0.5)) };
        let length = (sweep.length() * scale).max(MIN_LENGTH * sigma);
        let mut quad = Quad {
            centre: grid_size / 2.0 + (middle - axis.perp() * bow / 2.0) * scale,
            axis,
            half_path: vec2((chord.length() * scale).max(MIN_LENGTH * sigma), bow * scale) / 2.0,
            reach: 0.0,
            sigma,
            light_per_length: sweep.light * (scale * scale / length),
            curvature: sweep.turn / length,
            grid_size,
        };
        let fall = LN_2 * log2_or_more(quad.peak().max_element() / EDGE_LIGHT);
        quad.reach = sigma * (2.0 * fall.clamp(MIN_FALL, MAX_FALL)).sqrt();
        self.quads.push(quad);
    }
}

/// A float's bits, read as a fixed-point number, are its logarithm plus the exponent's bias.
const MANTISSA_SCALE: f32 = (1 << 23) as f32;
const EXPONENT_BIAS: f32 = 127.0;

/// The base-2 logarithm, or up to 0.09 more.
fn log2_or_more(x: f32) -> f32 {
    x.to_bits() as f32 / MANTISSA_SCALE - EXPONENT_BIAS + 0.09
}

/// Two to the power of `x`, or up to 6.2% more. `x` must not be positive.
pub(crate) fn exp2_or_more(x: f32) -> f32 {
    f32::from_bits(((x + EXPONENT_BIAS) * MANTISSA_SCALE) as u32)
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;

    #[test]
    fn the_vertex_layout_matches_a_quad() {
        let fields = [
            offset_of!(Quad, centre),
            offset_of!(Quad, axis),
            offset_of!(Quad, half_path),
            offset_of!(Quad, reach),
            offset_of!(Quad, sigma),
            offset_of!(Quad, light_per_length),
            offset_of!(Quad, curvature),
            offset_of!(Quad, grid_size),
        ];
        let attributes = Quad::LAYOUT.attributes.iter().map(|attribute| attribute.offset as usize);
        assert_eq!(attributes.collect::<Vec<_>>(), fields);
    }
}
