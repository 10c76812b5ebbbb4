//! The glow: bloom, halo, halation and glare, on a coarse grid that ignores the picture's size.

use glam::{UVec2, Vec2, Vec4, vec4};
use wgpu::{BindGroup, RenderPipeline, TextureFormat, TextureView};

use crate::context::{Context, PipelineSpec, begin_pass};
use crate::face::Face;
use crate::overlay::OverlayTexture;
use crate::preset::Preset;
use crate::resources::{render_texture, texture_size};

/// The WGSL that turns light into codes.
pub(crate) const COLOR_WGSL: &str = include_str!("../shaders/color.wgsl");
/// The only format of texture and target for which llvmpipe has its fast copy.
pub(crate) const BACKDROP_FORMAT: TextureFormat = TextureFormat::Bgra8Unorm;
/// The side of a cell of the largest level, in tube units.
pub(crate) const CELL: f32 = 3.2;
/// The cells around the finished glow. With them, llvmpipe's fast copy never has to clamp.
const BORDER: u32 = 1;
/// The number of levels below the largest.
const HALVINGS: u32 = 4;
/// The level whose blur is as wide as halation's ring.
const RING_LEVEL: u32 = 2;
/// The radius of halation's ring as a multiple of the glass's thickness: 2 tan(critical angle).
const RING_PER_THICKNESS: f32 = 1.75;
/// How a preset's `glow` is shared among the four largest levels.
const HALO_SHARES: Vec4 = vec4(0.0, 0.4, 0.35, 0.25);

/// The largest level's size in cells. It covers the face, and halves exactly.
pub(crate) fn grid_size(face: &Face) -> UVec2 {
    // A face that overhangs by a rounding error does not need another cell.
    let cells = (2.0 * face.half / CELL - 0.01).ceil().as_uvec2();
    cells.map(|side| side.next_multiple_of(1 << HALVINGS))
}

/// The finished glow's size in tube units.
pub(crate) fn finished_extent(face: &Face) -> Vec2 {
    (grid_size(face) + 2 * BORDER).as_vec2() * CELL
}

/// The radius of halation's ring, in the pyramid's texture coordinates.
pub(crate) fn ring_radius(preset: &Preset, face: &Face) -> Vec2 {
    preset.units(RING_PER_THICKNESS * preset.glass) / (grid_size(face).as_vec2() * CELL)
}

/// The share of the light that each of the four largest levels carries.
pub(crate) fn level_shares(preset: &Preset) -> Vec4 {
    (Vec4::X * preset.bloom + HALO_SHARES * preset.glow) / 100.0
}

pub(crate) struct GlowPipelines {
    shrink_bloom: RenderPipeline,
    shrink: RenderPipeline,
    veil: RenderPipeline,
    grow: RenderPipeline,
    grow_with_ring: RenderPipeline,
    finish: RenderPipeline,
    has_backdrop: bool,
}

impl GlowPipelines {
    /// With `has_backdrop`, the last step also writes the glow as finished 8-bit codes.
    pub fn new(context: &Context, has_backdrop: bool) -> Self {
        let light = &[context.light_format];
        let pyramid = context.shader("pyramid", &[include_str!("../shaders/pyramid.wgsl")]);
        let level = |fragment| {
            context.pipeline(PipelineSpec::new(&pyramid, "cover_level", fragment, light))
        };
        let glow = context.shader("glow", &[COLOR_WGSL, include_str!("../shaders/glow.wgsl")]);
        let light_and_codes = &[context.light_format, BACKDROP_FORMAT];
        let finish = if has_backdrop {
            PipelineSpec::new(&glow, "cover_glow", "glow_and_backdrop", light_and_codes)
        } else {
            PipelineSpec::new(&glow, "cover_glow", "glow_alone", light)
        };
        Self {
            shrink_bloom: level("shrink_bloom"),
            shrink: level("shrink"),
            veil: level("veil"),
            grow: level("grow"),
            grow_with_ring: level("grow_with_ring"),
            finish: context.pipeline(finish),
            has_backdrop,
        }
    }
}

/// One pass of the pyramid.
struct Step {
    label: String,
    pipeline: RenderPipeline,
    inputs: BindGroup,
    outputs: Vec<TextureView>,
    /// The level of the outputs, from 0 for the largest.
    level: u32,
}

/// The steps from one layer of bloom to its finished glow.
pub(crate) struct Glow {
    steps: Vec<Step>,
    /// What the last step reads besides the overlay: the bloom, and the sum of the wider levels.
    last_sources: [TextureView; 2],
    /// Colour is the scattered light, and alpha is the shape of the face.
    pub light: TextureView,
    /// The finished picture of the unlit face, at the glow's size.
    pub backdrop: Option<TextureView>,
}

impl Glow {
    pub fn new(
        context: &Context,
        pipelines: &GlowPipelines,
        bloom: &TextureView,
        overlay: Option<&OverlayTexture>,
    ) -> Self {
        let size = texture_size(bloom);
        let mut steps = Vec::new();
        let mut add_step =
            |name, pipeline: &RenderPipeline, inputs: &[&TextureView], level: u32| {
                let label = format!("{name} {level}");
                let output =
                    render_texture(&context.device, &label, size >> level, context.light_format);
                let inputs = context.bind(&label, inputs);
                let outputs = vec![output.clone()];
                steps.push(Step { label, pipeline: pipeline.clone(), inputs, outputs, level });
                output
            };
        let mut levels = vec![bloom.clone()];
        for level in 1..=HALVINGS {
            let pipeline = if level == 1 { &pipelines.shrink_bloom } else { &pipelines.shrink };
            levels.push(add_step("shrink", pipeline, &[&levels[level as usize - 1]], level));
        }
        let mut wider = add_step("veil", &pipelines.veil, &[&levels[HALVINGS as usize]], HALVINGS);
        for level in (1..HALVINGS).rev() {
            let pipeline =
                if level == RING_LEVEL { &pipelines.grow_with_ring } else { &pipelines.grow };
            wider = add_step("grow", pipeline, &[&levels[level as usize], &wider], level);
        }

        let finished =
            |label, format| render_texture(&context.device, label, size + 2 * BORDER, format);
        let light = finished("glow", context.light_format);
        let backdrop = pipelines.has_backdrop.then(|| finished("backdrop", BACKDROP_FORMAT));
        let last_sources = [bloom.clone(), wider];
        steps.push(Step {
            label: "glow".into(),
            pipeline: pipelines.finish.clone(),
            inputs: bind_last_step(context, &last_sources, overlay),
            outputs: [&light].into_iter().chain(&backdrop).cloned().collect(),
            level: 0,
        });
        Self { steps, last_sources, light, backdrop }
    }

    pub fn set_overlay(&mut self, context: &Context, overlay: Option<&OverlayTexture>) {
        if let Some(last) = self.steps.last_mut() {
            last.inputs = bind_last_step(context, &self.last_sources, overlay);
        }
    }

    pub fn record(&self, context: &Context, encoder: &mut wgpu::CommandEncoder) {
        for step in &self.steps {
            let outputs: Vec<_> = step.outputs.iter().collect();
            let mut pass = begin_pass(encoder, &step.label, &outputs, context.overwrite());
            pass.set_pipeline(&step.pipeline);
            pass.set_bind_group(0, &step.inputs, &[]);
            pass.draw(0..3, step.level..step.level + 1);
        }
    }
}

fn bind_last_step(
    context: &Context,
    sources: &[TextureView],
    overlay: Option<&OverlayTexture>,
) -> BindGroup {
    let textures: Vec<_> = sources.iter().chain(overlay.map(|overlay| &overlay.view)).collect();
    context.bind("glow", &textures)
}
