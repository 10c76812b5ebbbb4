//! Draws the HUD over the finished picture, at the window's full resolution.

use glam::{Vec2, Vec3, Vec4, vec2};
use halation_monitor::{Encoding, Gpu, Rotation};

use crate::session::HudList;

/// Half a line's width in the HUD's units, and the least that it may be in pixels.
const LINE_RADIUS: f32 = 0.75;
const THINNEST_RADIUS: f32 = 0.6;
/// The share of white that a stroke of intensity 1 has.
const EXPOSURE: f32 = 1.3;
/// A panel's colour in linear light.
const PANEL: Vec3 = Vec3::new(0.0004, 0.0008, 0.002);

/// The twin of `Shape` in hud_pass.wgsl.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Shape {
    centre: Vec2,
    pixel: Vec2,
    axis: Vec2,
    half_size: Vec2,
    radius: f32,
    color: [f32; 4],
}

const SHAPE_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Shape>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x2, 4 => Float32, 5 => Float32x4
    ],
};

pub(super) struct HudPass {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
}

/// The texture that the HUD is drawn on.
pub(super) struct HudTarget<'a> {
    pub view: &'a wgpu::TextureView,
    pub encoding: Encoding,
    pub rotation: Rotation,
}

impl HudTarget<'_> {
    /// An opaque colour in linear light, as the target wants it from a shader.
    fn encode(&self, light: Vec3) -> Vec4 {
        const GAMMA: f32 = 2.2;
        let color = match self.encoding {
            Encoding::Hdr { white, .. } => light * white,
            _ if self.view.texture().format().has_srgb_suffix() => light,
            _ => light.powf(GAMMA.recip()),
        };
        color.extend(1.0)
    }

    fn shapes(&self, hud: &HudList) -> Vec<Shape> {
        let texture = self.view.texture();
        let pixels = vec2(texture.width() as f32, texture.height() as f32);
        let scale = pixels.max_element() / hud.size.max_element();
        let pixel = vec2(2.0, -2.0) / pixels;
        // From the HUD's units with y up, to the window's pixels with y down.
        let in_pixels = |offset: Vec2| self.rotation.turn(offset * vec2(scale, -scale));
        let centre_of = |point: Vec2| in_pixels(point - hud.size / 2.0) * pixel;
        let panels = hud.panels.iter().map(|panel| Shape {
            centre: centre_of(panel.centre()),
            pixel,
            axis: Vec2::X,
            half_size: in_pixels(panel.size()).abs() / 2.0,
            radius: 0.5,
            color: self.encode(PANEL).into(),
        });
        let lines = hud.strokes.iter().map(|stroke| {
            let travel = in_pixels(stroke.to - stroke.from);
            let brightness = (EXPOSURE * stroke.intensity).min(1.0);
            // A faint line lets the picture through, so that one which fades leaves no shadow.
            let color = self.encode(stroke.color * brightness).with_w(brightness);
            Shape {
                centre: centre_of(stroke.from.midpoint(stroke.to)),
                pixel,
                axis: travel.normalize_or(Vec2::X),
                half_size: vec2(travel.length() / 2.0, 0.0),
                radius: (LINE_RADIUS * scale).max(THINNEST_RADIUS),
                color: color.into(),
            }
        });
        panels.chain(lines).collect()
    }
}

impl HudPass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let device = &gpu.device;
        let module = &device.create_shader_module(wgpu::include_wgsl!("hud_pass.wgsl"));
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("HUD"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(SHAPE_LAYOUT)],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
            }),
            multiview_mask: None,
            cache: None,
        });
        Self { gpu: gpu.clone(), pipeline }
    }

    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, hud: &HudList, target: &HudTarget) {
        if hud.is_empty() {
            return;
        }
        let shapes = target.shapes(hud);
        // `create_buffer_init` would panic on a device that has been lost.
        let buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("HUD shapes"),
            size: size_of_val(&shapes[..]) as u64,
            usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&shapes));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("HUD"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target.view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..4, 0..shapes.len() as u32);
    }
}
