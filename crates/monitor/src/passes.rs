//! What the passes share: one uniform, one bind group layout, and their wgpu boilerplate.

use glam::UVec2;
use wgpu::{BindGroup, BindingResource, RenderPipeline, ShaderModule, TextureFormat, TextureView};

use super::tube::Tube;

pub(crate) const SHARED: &str = include_str!("../shaders/tube.wgsl");

/// The device features that let the monitor keep light in 32-bit floats.
///
/// Without them it uses 16, which makes afterglows of a second or more inexact at high rates.
pub const WANTED_FEATURES: wgpu::Features =
    wgpu::Features::FLOAT32_BLENDABLE.union(wgpu::Features::FLOAT32_FILTERABLE);

/// What differs between one pipeline and another.
pub(crate) struct Stage<'a> {
    pub shader: &'a ShaderModule,
    pub vertex: (&'a str, &'a [Option<wgpu::VertexBufferLayout<'a>>]),
    pub fragment: &'a str,
    pub constants: &'a [(&'a str, f64)],
    pub format: TextureFormat,
    pub blend: Option<wgpu::BlendComponent>,
}

pub(crate) struct Passes {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The format of textures that hold light.
    pub light: TextureFormat,
    pub tube: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    blank: TextureView,
}

impl Passes {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entries: Vec<_> = (0..)
            .zip([uniform, sampler, texture, texture, texture])
            .map(|(binding, ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            })
            .collect();
        Self {
            device: device.clone(),
            queue: queue.clone(),
            light: light_format(device),
            tube: buffer(device, size_of::<Tube>(), wgpu::BufferUsages::UNIFORM),
            layout: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            }),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            // Like an overlay, its sides are not powers of two, which some drivers compile for.
            blank: surface(device, UVec2::splat(3), TextureFormat::Rgba8Unorm),
        }
    }

    pub fn shader(&self, source: &str) -> ShaderModule {
        let source = wgpu::ShaderSource::Wgsl([SHARED, source].concat().into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    /// A stage that covers a texture of light, without blending.
    pub fn cover<'a>(&self, shader: &'a ShaderModule, fragment: &'a str) -> Stage<'a> {
        Stage {
            shader,
            vertex: ("cover", &[]),
            fragment,
            constants: &[],
            format: self.light,
            blend: None,
        }
    }

    pub fn pipeline(&self, stage: Stage) -> RenderPipeline {
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.layout)],
            ..Default::default()
        });
        let options =
            wgpu::PipelineCompilationOptions { constants: stage.constants, ..Default::default() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(stage.fragment),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: stage.shader,
                entry_point: Some(stage.vertex.0),
                compilation_options: options.clone(),
                buffers: stage.vertex.1,
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: stage.shader,
                entry_point: Some(stage.fragment),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    blend: stage.blend.map(|both| wgpu::BlendState { color: both, alpha: both }),
                    ..stage.format.into()
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Binds up to three textures as `first`, `second` and `third`.
    pub fn bind(&self, textures: &[&TextureView]) -> BindGroup {
        let texture =
            |n: usize| BindingResource::TextureView(textures.get(n).unwrap_or(&&self.blank));
        let fixed = [self.tube.as_entire_binding(), BindingResource::Sampler(&self.sampler)];
        let entries: Vec<_> = (0..)
            .zip(fixed.into_iter().chain((0..3).map(texture)))
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let layout = &self.layout;
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }
}

pub(crate) fn light_format(device: &wgpu::Device) -> TextureFormat {
    match device.features().contains(WANTED_FEATURES) {
        true => TextureFormat::Rgba32Float,
        false => TextureFormat::Rgba16Float,
    }
}

/// The layout of a buffer that holds one `T` for each quad.
pub(crate) const fn instances<T>(
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    let (array_stride, step_mode) = (size_of::<T>() as u64, wgpu::VertexStepMode::Instance);
    Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
}

/// A buffer that the queue can write to.
pub(crate) fn buffer(
    device: &wgpu::Device,
    bytes: usize,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// A texture that can be drawn to, sampled and copied. It starts black.
pub fn surface(device: &wgpu::Device, size: UVec2, format: TextureFormat) -> TextureView {
    use wgpu::TextureUsages as Usage;
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usage::RENDER_ATTACHMENT
            | Usage::TEXTURE_BINDING
            | Usage::COPY_SRC
            | Usage::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}

pub(crate) fn size_of_view(view: &TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

pub(crate) fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    inputs: &BindGroup,
) -> wgpu::RenderPass<'a> {
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    });
    pass.set_bind_group(0, inputs, &[]);
    pass
}
