//! The phosphor's textures, and the pass that fades them and adds the beam.

use glam::UVec2;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, RenderPipeline};

use crate::beam::{Grid, Quad, QuadList};
use crate::channels::PhosphorStep;
use crate::context::{Context, PipelineSpec, begin_pass};
use crate::face::Face;
use crate::glow;
use crate::lit_tiles::LitTiles;
use crate::resources::render_texture;
use crate::tile_set::Tiling;
use crate::vertices::{RECT_LAYOUT, VertexBuffers};

/// A tile's size in pixels at 1080p. Smaller tiles skip more darkness, but make more rectangles.
const TILE: UVec2 = UVec2::new(8, 4);
/// Half floats are faded in every frame, where each rectangle costs more.
const HALF_FLOAT_TILE: UVec2 = UVec2::new(16, 16);
/// Tiles grow by their own size for each this many pixels of the face's short side.
const PIXELS_PER_TILE_STEP: f32 = 1080.0;

/// A grid of phosphor, and the quads that will next land on it.
pub(crate) struct PhosphorLayer {
    pub texture: wgpu::TextureView,
    pub quads: QuadList,
    pub tiles: LitTiles,
    label: &'static str,
    /// Whether dark tiles are read too, so that they must be erased as soon as they go dark.
    is_read_whole: bool,
}

impl PhosphorLayer {
    /// The layer that takes the spot, at the picture's resolution. Only its lit tiles are read.
    pub fn spot(context: &Context, face: &Face) -> Self {
        let size = face.size();
        let grid = Grid { size, pixels_per_unit: face.pixels_per_unit };
        let steps = (size.min_element() as f32 / PIXELS_PER_TILE_STEP).round().max(1.0) as u32;
        let tile = steps * if context.has_full_floats() { TILE } else { HALF_FLOAT_TILE };
        Self::new(context, "phosphor", grid, tile)
    }

    /// The coarse layer that takes the same strokes with a wide spot. The glow reads all of it.
    pub fn bloom(context: &Context, face: &Face) -> Self {
        let size = glow::grid_size(face);
        let grid = Grid { size, pixels_per_unit: glow::CELL.recip() };
        Self { is_read_whole: true, ..Self::new(context, "bloom", grid, size) }
    }

    fn new(context: &Context, label: &'static str, grid: Grid, tile: UVec2) -> Self {
        Self {
            texture: render_texture(&context.device, label, grid.size, context.light_format),
            quads: QuadList::new(grid),
            tiles: LitTiles::new(Tiling::new(grid.size, tile)),
            label,
            is_read_whole: false,
        }
    }
}

/// The pipelines that change a [`PhosphorLayer`] in place.
pub(crate) struct PhosphorPass {
    fade: RenderPipeline,
    erase: RenderPipeline,
    excite: RenderPipeline,
    /// Half floats overflow under a resting beam, and infinity would never fade.
    limit: Option<RenderPipeline>,
    inputs: wgpu::BindGroup,
}

impl PhosphorPass {
    pub fn new(context: &Context) -> Self {
        let formats = &[context.light_format];
        let blending = |src_factor, dst_factor, operation| {
            let both = BlendComponent { src_factor, dst_factor, operation };
            Some(BlendState { color: both, alpha: both })
        };
        let multiply = blending(BlendFactor::Zero, BlendFactor::Src, BlendOperation::Add);
        let add = blending(BlendFactor::One, BlendFactor::One, BlendOperation::Add);
        let least = blending(BlendFactor::One, BlendFactor::One, BlendOperation::Min);

        let fade_shader = context.shader("fade", &[include_str!("../shaders/fade.wgsl")]);
        let on_rects = |fragment, blend| {
            let spec = PipelineSpec::new(&fade_shader, "phosphor_rect", fragment, formats);
            context.pipeline(PipelineSpec { layout: Some(&RECT_LAYOUT), blend, ..spec })
        };
        let beam_shader = context.shader("beam", &[include_str!("../shaders/beam.wgsl")]);
        let beam = PipelineSpec::new(&beam_shader, "sweep_quad", "excite", formats);
        let beam = PipelineSpec { layout: Some(&Quad::LAYOUT), blend: add, ..beam };
        Self {
            fade: on_rects("fade", multiply),
            erase: on_rects("erase", None),
            excite: context.pipeline(beam),
            limit: (!context.has_full_floats()).then(|| on_rects("limit", least)),
            inputs: context.bind("phosphor", &[]),
        }
    }

    /// Moves a layer on by one frame: fades its texture if that is due, and then adds its quads.
    pub fn record(
        &self,
        context: &Context,
        encoder: &mut wgpu::CommandEncoder,
        vertices: &mut VertexBuffers,
        layer: &mut PhosphorLayer,
        step: &PhosphorStep,
    ) {
        let must_fade = step.stored.fade.is_some();
        layer.tiles.advance(layer.quads.as_slice(), &step.channels);
        let mut pass = begin_pass(encoder, layer.label, &[&layer.texture], wgpu::LoadOp::Load);
        pass.set_bind_group(0, &self.inputs, &[]);
        if must_fade || layer.is_read_whole {
            vertices.draw_rects(context, &mut pass, &self.erase, &layer.tiles.take_stale());
        }
        if must_fade {
            vertices.draw_rects(context, &mut pass, &self.fade, &layer.tiles.lit().rects());
        }
        vertices.draw_quads(context, &mut pass, &self.excite, layer.quads.as_slice());
        if let Some(limit) = &self.limit {
            vertices.draw_rects(context, &mut pass, limit, &layer.tiles.lit().rects());
        }
    }
}
