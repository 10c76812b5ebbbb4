//! The vertex buffers, and the two kinds of geometry that are drawn from them.

use glam::{Vec2, vec2};

use crate::beam::Quad;
use crate::context::Context;
use crate::resources::buffer;
use crate::tile_set::Rect;

/// The size of each vertex buffer. A frame uses as many as it needs.
const BUFFER_BYTES: usize = 1 << 20;
/// llvmpipe recognises pairs of triangles as rectangles only in a draw of about this many or fewer.
/// Instances would also do, but it sets each one up as a draw of its own.
const RECTS_PER_DRAW: usize = 128;

/// Texture coordinates, in a list of triangles.
pub(crate) const RECT_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vec2>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2],
};

/// The two triangles of a rectangle.
type RectVertices = [Vec2; 6];

/// The vertex buffers that a frame's draws fill, one after another.
#[derive(Default)]
pub(crate) struct VertexBuffers {
    buffers: Vec<wgpu::Buffer>,
    /// The buffer that is being filled.
    current: usize,
    /// The bytes of that buffer that are in use.
    used: usize,
}

impl VertexBuffers {
    /// Frees the buffers for a new frame. The last frame must have been submitted.
    pub fn reset(&mut self) {
        self.current = 0;
        self.used = 0;
    }

    pub fn draw_quads(
        &mut self,
        context: &Context,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        quads: &[Quad],
    ) {
        for batch in quads.chunks(BUFFER_BYTES / size_of::<Quad>()) {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, self.upload(context, bytemuck::cast_slice(batch)));
            pass.draw(0..4, 0..batch.len() as u32);
        }
    }

    pub fn draw_rects(
        &mut self,
        context: &Context,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        rects: &[Rect],
    ) {
        for batch in rects.chunks(BUFFER_BYTES / size_of::<RectVertices>()) {
            let vertices: Vec<_> = batch.iter().map(triangles).collect();
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, self.upload(context, bytemuck::cast_slice(&vertices)));
            let mut start = 0;
            for draw in vertices.chunks(RECTS_PER_DRAW) {
                let end = start + draw.as_flattened().len() as u32;
                pass.draw(start..end, 0..1);
                start = end;
            }
        }
    }

    fn upload(&mut self, context: &Context, bytes: &[u8]) -> wgpu::BufferSlice<'_> {
        if self.used + bytes.len() > BUFFER_BYTES {
            self.current += 1;
            self.used = 0;
        }
        if self.current == self.buffers.len() {
            let usage = wgpu::BufferUsages::VERTEX;
            self.buffers.push(buffer(&context.device, "vertices", BUFFER_BYTES, usage));
        }
        let buffer = &self.buffers[self.current];
        let offset = self.used as u64;
        self.used += bytes.len();
        context.queue.write_buffer(buffer, offset, bytes);
        buffer.slice(offset..)
    }
}

fn triangles(&Rect { min, max }: &Rect) -> RectVertices {
    let top_right = vec2(max.x, min.y);
    let bottom_left = vec2(min.x, max.y);
    [min, top_right, bottom_left, bottom_left, top_right, max]
}
