//! The last pass: light through the glass, encoded once for the target.

use glam::{Vec2, vec2};
use wgpu::{BindGroup, BlendComponent, BlendFactor, BlendState, RenderPipeline, TextureFormat};

use crate::context::{Context, PipelineSpec};
use crate::encoding::Encoding;
use crate::face::Face;
use crate::glow::{BACKDROP_FORMAT, CELL, COLOR_WGSL, Glow};
use crate::overlay::OverlayTexture;
use crate::phosphor::PhosphorLayer;
use crate::tile_set::{Rect, TileSet};
use crate::vertices::{RECT_LAYOUT, VertexBuffers};

/// How light becomes a target's values. `shaders/composite.wgsl` has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Transfer {
    Light = 0,
    SrgbCodes = 1,
    /// The target's format encodes sRGB itself, so the dithered codes are decoded for it.
    SrgbForEncodingTarget = 2,
    Scrgb = 3,
}

/// All that the composite's pipelines depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Output {
    format: TextureFormat,
    transfer: Transfer,
    transparent: bool,
}

impl Output {
    pub fn new(format: TextureFormat, encoding: Encoding, transparent: bool) -> Self {
        let transfer = match encoding {
            Encoding::Light => Transfer::Light,
            Encoding::Srgb if format.has_srgb_suffix() => Transfer::SrgbForEncodingTarget,
            Encoding::Srgb => Transfer::SrgbCodes,
            Encoding::Hdr { .. } => Transfer::Scrgb,
        };
        Self { format, transfer, transparent }
    }

    /// Whether unlit tiles can be copied from the backdrop, instead of being shaded one pixel at a
    /// time. A GPU would gain nothing, so it keeps the finer dither.
    pub fn suits_backdrop(self, context: &Context) -> bool {
        context.is_software && self == Self::new(BACKDROP_FORMAT, Encoding::Srgb, false)
    }

    fn blend(self) -> Option<BlendState> {
        // Codes are screened, so that they approach white without clipping. Linear light adds.
        let dst_factor = match self.transfer {
            Transfer::SrgbCodes | Transfer::SrgbForEncodingTarget => BlendFactor::OneMinusSrc,
            Transfer::Light | Transfer::Scrgb => BlendFactor::One,
        };
        let color = BlendComponent { dst_factor, ..BlendComponent::OVER };
        self.transparent.then_some(BlendState { color, alpha: BlendComponent::OVER })
    }
}

/// What the composite reads, for one face and one overlay.
pub(crate) struct CompositeInputs {
    light: BindGroup,
    is_overlaid: bool,
    backdrop: Option<Backdrop>,
    all_tiles: TileSet,
    /// The parts of the picture beside the face, in the face's texture coordinates.
    bars: Vec<Rect>,
}

struct Backdrop {
    texture: BindGroup,
    /// The tiles that it can stand in for: those that are not near the overlay's details.
    smooth_tiles: TileSet,
}

impl CompositeInputs {
    pub fn new(
        context: &Context,
        face: &Face,
        phosphor: &PhosphorLayer,
        glow: &Glow,
        overlay: Option<&OverlayTexture>,
    ) -> Self {
        let tiling = phosphor.tiles.lit().tiling();
        let all_tiles = TileSet::full(tiling);
        let backdrop = glow.backdrop.as_ref().map(|texture| {
            // The backdrop's filter spreads each cell as far as the next.
            let cell = CELL / (2.0 * face.half);
            let mut detailed = TileSet::empty(tiling);
            for detail in overlay.iter().flat_map(|overlay| &overlay.details) {
                detailed.insert_rect(Rect { min: detail.min - cell, max: detail.max + cell });
            }
            let texture = context.bind("backdrop", &[texture]);
            Backdrop { texture, smooth_tiles: all_tiles.without(&detailed) }
        });
        let mut textures = vec![&phosphor.texture, &glow.light];
        textures.extend(overlay.map(|overlay| &overlay.view));
        Self {
            light: context.bind("composite", &textures),
            is_overlaid: overlay.is_some(),
            backdrop,
            all_tiles,
            bars: bars(face),
        }
    }
}

fn bars(face: &Face) -> Vec<Rect> {
    let min = -face.origin().as_vec2() / face.size().as_vec2();
    let max = 1.0 - min;
    let sides = [
        Rect { min, max: vec2(max.x, 0.0) },
        Rect { min: vec2(min.x, 1.0), max },
        Rect { min: vec2(min.x, 0.0), max: Vec2::Y },
        Rect { min: Vec2::X, max: vec2(max.x, 1.0) },
    ];
    sides.into_iter().filter(|bar| bar.min.cmplt(bar.max).all()).collect()
}

/// The pipelines that shade tiles one pixel at a time.
struct Shading {
    lit: RenderPipeline,
    unlit: RenderPipeline,
}

/// The composite's pipelines for one [`Output`].
pub(crate) struct CompositePass {
    output: Output,
    bare: Shading,
    overlaid: Shading,
    copy_backdrop: Option<RenderPipeline>,
    black_bar: RenderPipeline,
    has_drawn: bool,
}

impl CompositePass {
    pub fn new(context: &Context, output: Output) -> Self {
        let formats = &[output.format];
        let layout = Some(&RECT_LAYOUT);
        let sources = [COLOR_WGSL, include_str!("../shaders/composite.wgsl")];
        let shader = context.shader("composite", &sources);
        let shade = |is_overlaid: bool, is_lit: bool| {
            let constants = &[
                ("TRANSFER", f64::from(output.transfer as u8)),
                ("TRANSPARENT", f64::from(output.transparent)),
                ("OVERLAID", f64::from(is_overlaid)),
                ("LIT", f64::from(is_lit)),
            ];
            let spec = PipelineSpec::new(&shader, "face_rect", "composite", formats);
            context.pipeline(PipelineSpec { layout, constants, blend: output.blend(), ..spec })
        };
        let shading = |is_overlaid| Shading {
            lit: shade(is_overlaid, true),
            unlit: shade(is_overlaid, false),
        };

        let shader = context.shader("backdrop", &[include_str!("../shaders/backdrop.wgsl")]);
        let fill = |fragment| {
            let spec = PipelineSpec::new(&shader, "backdrop_rect", fragment, formats);
            context.pipeline(PipelineSpec { layout, ..spec })
        };
        Self {
            output,
            bare: shading(false),
            overlaid: shading(true),
            copy_backdrop: output.suits_backdrop(context).then(|| fill("copy_backdrop")),
            black_bar: fill("black_bar"),
            has_drawn: false,
        }
    }

    /// Draws each pixel of the pass's viewport once. A transparent output has no bars.
    pub fn record(
        &mut self,
        context: &Context,
        pass: &mut wgpu::RenderPass,
        vertices: &mut VertexBuffers,
        inputs: &CompositeInputs,
        lit: &TileSet,
    ) {
        pass.set_bind_group(0, &inputs.light, &[]);
        if !self.output.transparent {
            self.warm_up(context, pass, vertices, inputs);
            vertices.draw_rects(context, pass, &self.black_bar, &inputs.bars);
        }
        let shading = if inputs.is_overlaid { &self.overlaid } else { &self.bare };
        vertices.draw_rects(context, pass, &shading.lit, &lit.rects());

        let mut unlit = inputs.all_tiles.without(lit);
        if let (Some(pipeline), Some(backdrop)) = (&self.copy_backdrop, &inputs.backdrop) {
            pass.set_bind_group(0, &backdrop.texture, &[]);
            vertices.draw_rects(
                context,
                pass,
                pipeline,
                &backdrop.smooth_tiles.without(lit).rects(),
            );
            pass.set_bind_group(0, &inputs.light, &[]);
            unlit.remove_all(&backdrop.smooth_tiles);
        }
        vertices.draw_rects(context, pass, &shading.unlit, &unlit.rects());
    }

    /// Draws one tile with each pipeline, in the first frame only. Some drivers compile a pipeline
    /// when it first draws, which would otherwise stall a change of preset.
    fn warm_up(
        &mut self,
        context: &Context,
        pass: &mut wgpu::RenderPass,
        vertices: &mut VertexBuffers,
        inputs: &CompositeInputs,
    ) {
        if self.has_drawn {
            return;
        }
        self.has_drawn = true;
        let mut one_tile = TileSet::empty(inputs.all_tiles.tiling());
        one_tile.insert(0, 0..=0);
        for pipeline in [&self.bare.lit, &self.bare.unlit, &self.overlaid.lit, &self.overlaid.unlit]
        {
            vertices.draw_rects(context, pass, pipeline, &one_tile.rects());
        }
    }
}
