//! The beam pass: adds each sweep's light to the phosphor.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use wgpu::{BlendComponent, BlendFactor};

use super::passes::{Passes, Stage, buffer, instances};
use super::trace::{Sweep, Trace};

/// The most quads in one buffer, which keeps each within every device's limit.
const BATCH: usize = 1 << 15;

/// A sweep as `shaders/beam.wgsl` takes it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Quad {
    sweep: Sweep,
    reach: f32,
    grid: Vec2,
}

const QUAD: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![
    0 => Float32x4, 1 => Float32x3, 2 => Float32, 3 => Float32, 4 => Float32x2
];

pub(crate) fn pipeline(passes: &Passes) -> wgpu::RenderPipeline {
    let shader = passes.shader(include_str!("../shaders/beam.wgsl"));
    passes.pipeline(Stage {
        vertex: ("sweep", &[instances::<Quad>(&QUAD)]),
        blend: Some(BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE }),
        ..passes.cover(&shader, "excite")
    })
}

/// One coating's sweeps on the GPU.
#[derive(Default)]
pub(crate) struct Quads {
    batches: Vec<wgpu::Buffer>,
    staged: Vec<Quad>,
}

impl Quads {
    pub fn draw(&mut self, passes: &Passes, pass: &mut wgpu::RenderPass, trace: &Trace) {
        for (n, batch) in trace.sweeps.chunks(BATCH).enumerate() {
            if n == self.batches.len() {
                let bytes = BATCH * size_of::<Quad>();
                self.batches.push(buffer(&passes.device, bytes, wgpu::BufferUsages::VERTEX));
            }
            self.staged.clear();
            self.staged.extend(batch.iter().map(|&sweep| Quad {
                sweep,
                reach: sweep.reach(),
                grid: trace.grid,
            }));
            passes.queue.write_buffer(&self.batches[n], 0, bytemuck::cast_slice(&self.staged));
            pass.set_vertex_buffer(0, self.batches[n].slice(..));
            pass.draw(0..4, 0..batch.len() as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;

    #[test]
    fn the_vertex_layout_matches_a_quad() {
        let offsets = [
            offset_of!(Quad, sweep.from),
            offset_of!(Quad, sweep.light),
            offset_of!(Quad, sweep.sigma),
            offset_of!(Quad, reach),
            offset_of!(Quad, grid),
        ];
        assert_eq!(QUAD.map(|attribute| attribute.offset as usize), offsets);
        assert_eq!(offset_of!(Quad, sweep.to), size_of::<Vec2>());
    }
}
