//! What the passes share: the device, one uniform buffer, one bind group layout, and the wgpu
//! boilerplate around them.

use glam::UVec2;
use wgpu::{
    BindGroup, BindingResource, BindingType, FilterMode, LoadOp, RenderPipeline, ShaderModule,
    TextureFormat, TextureView,
};

use crate::gpu::WANTED_FEATURES;
use crate::resources::{buffer, render_texture};
use crate::uniforms::{COMMON_WGSL, Uniforms};

/// The textures that a shader can bind, after the uniforms and the two samplers.
const TEXTURE_SLOTS: usize = 3;

/// The format of textures that hold light.
pub(crate) fn light_format(device: &wgpu::Device) -> TextureFormat {
    if device.features().contains(WANTED_FEATURES) {
        TextureFormat::Rgba32Float
    } else {
        TextureFormat::Rgba16Float
    }
}

/// The format for an 8-bit target. llvmpipe draws fastest to BGRA, but OpenGL ES may be unable to
/// read that back.
pub(crate) fn eight_bit_format(device: &wgpu::Device) -> TextureFormat {
    if is_opengl(device) { TextureFormat::Rgba8Unorm } else { TextureFormat::Bgra8Unorm }
}

fn is_opengl(device: &wgpu::Device) -> bool {
    device.adapter_info().backend == wgpu::Backend::Gl
}

/// What differs between one pipeline and another.
#[derive(Clone, Copy)]
pub(crate) struct PipelineSpec<'a> {
    pub shader: &'a ShaderModule,
    pub vertex: &'a str,
    /// The vertex buffer's layout, if there is one. Each instance is a strip of triangles, and
    /// vertices make a list of them.
    pub layout: Option<&'a wgpu::VertexBufferLayout<'a>>,
    /// The fragment stage's entry point, which is also the pipeline's label.
    pub fragment: &'a str,
    pub constants: &'a [(&'a str, f64)],
    pub formats: &'a [TextureFormat],
    pub blend: Option<wgpu::BlendState>,
}

impl<'a> PipelineSpec<'a> {
    /// A pipeline with no vertex buffer, constants or blending.
    pub fn new(
        shader: &'a ShaderModule,
        vertex: &'a str,
        fragment: &'a str,
        formats: &'a [TextureFormat],
    ) -> Self {
        Self { shader, vertex, layout: None, fragment, constants: &[], formats, blend: None }
    }
}

pub(crate) struct Context {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub light_format: TextureFormat,
    /// Whether the adapter is a renderer that runs on the CPU.
    pub is_software: bool,
    uniforms: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    bilinear: wgpu::Sampler,
    nearest: wgpu::Sampler,
    /// A transparent texture, for the slots that a pass leaves empty.
    blank: TextureView,
}

impl Context {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let sampler = |label, filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some(label),
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        };
        let usage = wgpu::BufferUsages::UNIFORM;
        Self {
            device: device.clone(),
            queue: queue.clone(),
            light_format: light_format(device),
            is_software: device.adapter_info().device_type == wgpu::DeviceType::Cpu,
            uniforms: buffer(device, "uniforms", size_of::<Uniforms>(), usage),
            layout: bind_group_layout(device),
            bilinear: sampler("bilinear", FilterMode::Linear),
            nearest: sampler("nearest", FilterMode::Nearest),
            // Like an overlay's, its sides are not powers of two. llvmpipe compiles a shader for
            // each case, which would stall the first frame that has an overlay.
            blank: render_texture(device, "blank", UVec2::splat(3), TextureFormat::Rgba8Unorm),
        }
    }

    pub fn has_full_floats(&self) -> bool {
        self.light_format == TextureFormat::Rgba32Float
    }

    pub fn set_uniforms(&self, uniforms: &Uniforms) {
        self.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(uniforms));
    }

    /// Compiles `shaders/common.wgsl` followed by `sources`.
    pub fn shader(&self, label: &str, sources: &[&str]) -> ShaderModule {
        let mut source = COMMON_WGSL.to_owned() + &sources.concat();
        // OpenGL ES has no linear interpolation. With w = 1 the default is the same, only slower.
        if is_opengl(&self.device) {
            source = source.replace("@interpolate(linear)", "");
        }
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(label),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        })
    }

    pub fn pipeline(&self, spec: PipelineSpec) -> RenderPipeline {
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(spec.fragment),
            bind_group_layouts: &[Some(&self.layout)],
            ..Default::default()
        });
        let options =
            wgpu::PipelineCompilationOptions { constants: spec.constants, ..Default::default() };
        let buffers: Vec<_> = spec.layout.into_iter().cloned().map(Some).collect();
        let topology = match spec.layout.map(|layout| layout.step_mode) {
            Some(wgpu::VertexStepMode::Instance) => wgpu::PrimitiveTopology::TriangleStrip,
            _ => wgpu::PrimitiveTopology::TriangleList,
        };
        let targets: Vec<_> = spec
            .formats
            .iter()
            .map(|&format| Some(wgpu::ColorTargetState { blend: spec.blend, ..format.into() }))
            .collect();
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(spec.fragment),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: spec.shader,
                entry_point: Some(spec.vertex),
                compilation_options: options.clone(),
                buffers: &buffers,
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: spec.shader,
                entry_point: Some(spec.fragment),
                compilation_options: options,
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Binds the uniforms, the samplers, and up to three textures in the order of their bindings.
    pub fn bind(&self, label: &str, textures: &[&TextureView]) -> BindGroup {
        let mut resources = vec![
            self.uniforms.as_entire_binding(),
            BindingResource::Sampler(&self.bilinear),
            BindingResource::Sampler(&self.nearest),
        ];
        for slot in 0..TEXTURE_SLOTS {
            resources
                .push(BindingResource::TextureView(textures.get(slot).unwrap_or(&&self.blank)));
        }
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout: &self.layout,
            entries: &entries,
        })
    }

    /// The cheapest way to start a pass that writes every pixel of its targets without blending.
    ///
    /// A GPU clears for nothing, while a tile-based one pays for a load. A software renderer pays
    /// for a clear, and wgpu clears a window's texture before loading it.
    pub fn overwrite(&self) -> LoadOp<wgpu::Color> {
        if !self.is_software {
            return LoadOp::Clear(wgpu::Color::BLACK);
        }
        // SAFETY: each caller writes every pixel before the pass ends, and does not blend.
        #[allow(unsafe_code)]
        LoadOp::DontCare(unsafe { wgpu::LoadOpDontCare::enabled() })
    }
}

fn bind_group_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let uniforms = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let texture = BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = (0..)
        .zip([uniforms, sampler, sampler].into_iter().chain([texture; TEXTURE_SLOTS]))
        .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    let descriptor = wgpu::BindGroupLayoutDescriptor { label: Some("monitor"), entries: &entries };
    device.create_bind_group_layout(&descriptor)
}

pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    targets: &[&TextureView],
    load: LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let attach = |view| wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    };
    let attachments: Vec<_> = targets.iter().copied().map(attach).map(Some).collect();
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &attachments,
        ..Default::default()
    })
}
