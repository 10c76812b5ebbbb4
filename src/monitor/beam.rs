//! The beam pass: adds each sweep's light to the phosphor.

use glam::{UVec2, Vec2};
use wgpu::{BlendFactor, VertexBufferLayout, VertexStepMode};

use super::passes::{Passes, Stage, buffer};
use super::trace::Sweep;

/// The most sweeps in one buffer, which keeps each within every device's limit.
const BATCH: usize = 1 << 16;

const SWEEP: [wgpu::VertexAttribute; 3] =
    wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Float32];

pub(super) fn pipeline(passes: &Passes) -> wgpu::RenderPipeline {
    let shader = passes.shader(include_str!("../../shaders/beam.wgsl"));
    let layout = |stride: usize, attributes| {
        Some(VertexBufferLayout {
            array_stride: stride as u64,
            step_mode: VertexStepMode::Instance,
            attributes,
        })
    };
    let pixel_size = wgpu::vertex_attr_array![3 => Float32x2];
    passes.pipeline(Stage {
        vertex: ("sweep", &[layout(size_of::<Sweep>(), &SWEEP[..]), layout(0, &pixel_size)]),
        blend: Some(wgpu::BlendComponent {
            dst_factor: BlendFactor::One,
            ..wgpu::BlendComponent::REPLACE
        }),
        ..passes.cover(&shader, "excite")
    })
}

/// One surface's sweeps on the GPU.
pub(super) struct Sweeps {
    batches: Vec<wgpu::Buffer>,
    pixel_size: wgpu::Buffer,
}

impl Sweeps {
    pub fn new(device: &wgpu::Device, size: UVec2) -> Self {
        let pixel_size = buffer(device, size_of::<Vec2>(), wgpu::BufferUsages::VERTEX);
        device.queue().write_buffer(&pixel_size, 0, bytemuck::bytes_of(&size.as_vec2().recip()));
        Self { batches: Vec::new(), pixel_size }
    }

    pub fn draw(&mut self, device: &wgpu::Device, pass: &mut wgpu::RenderPass, sweeps: &[Sweep]) {
        pass.set_vertex_buffer(1, self.pixel_size.slice(..));
        for (n, batch) in sweeps.chunks(BATCH).enumerate() {
            if n == self.batches.len() {
                self.batches.push(buffer(
                    device,
                    BATCH * size_of::<Sweep>(),
                    wgpu::BufferUsages::VERTEX,
                ));
            }
            let bytes: &[u8] = bytemuck::cast_slice(batch);
            device.queue().write_buffer(&self.batches[n], 0, bytes);
            pass.set_vertex_buffer(0, self.batches[n].slice(..bytes.len() as u64));
            pass.draw(0..4, 0..batch.len() as u32);
        }
    }
}

#[cfg(test)]
#[test]
fn the_vertex_layout_matches_a_sweep() {
    use std::mem::offset_of;
    let offsets = [offset_of!(Sweep, from), offset_of!(Sweep, light), offset_of!(Sweep, sigma)];
    assert_eq!(SWEEP.map(|attribute| attribute.offset as usize), offsets);
    assert_eq!(offset_of!(Sweep, to), size_of::<Vec2>());
}
