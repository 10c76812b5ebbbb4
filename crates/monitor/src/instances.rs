//! Drawing one quad for each item of a slice.

use bytemuck::Pod;

use crate::context::Context;
use crate::resources::buffer;

/// The size of each vertex buffer. A frame uses as many as it needs.
const BUFFER_BYTES: usize = 1 << 20;

/// The layout of a buffer that holds one `T` for each quad.
pub(crate) const fn instance_layout<T>(
    attributes: &[wgpu::VertexAttribute],
) -> wgpu::VertexBufferLayout<'_> {
    wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    }
}

/// The vertex buffers that a frame's draws fill, one after another.
#[derive(Default)]
pub(crate) struct InstanceBuffers {
    buffers: Vec<wgpu::Buffer>,
    /// The buffer that is being filled.
    current: usize,
    /// The bytes of that buffer that are in use.
    used: usize,
}

impl InstanceBuffers {
    /// Frees the buffers for a new frame. The last frame must have been submitted.
    pub fn reset(&mut self) {
        self.current = 0;
        self.used = 0;
    }

    pub fn draw<T: Pod>(
        &mut self,
        context: &Context,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        instances: &[T],
    ) {
        for batch in instances.chunks(BUFFER_BYTES / size_of::<T>()) {
            if self.used + size_of_val(batch) > BUFFER_BYTES {
                self.current += 1;
                self.used = 0;
            }
            if self.current == self.buffers.len() {
                let usage = wgpu::BufferUsages::VERTEX;
                self.buffers.push(buffer(&context.device, "instances", BUFFER_BYTES, usage));
            }
            let buffer = &self.buffers[self.current];
            let offset = self.used as u64;
            context.queue.write_buffer(buffer, offset, bytemuck::cast_slice(batch));
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, buffer.slice(offset..));
            pass.draw(0..4, 0..batch.len() as u32);
            self.used += size_of_val(batch);
        }
    }
}
