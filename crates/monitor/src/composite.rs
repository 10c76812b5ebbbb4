//! The last pass: light through the glass, encoded once for the target.

use wgpu::{BlendComponent, BlendFactor, BlendState, RenderPipeline, TextureFormat};

use crate::composite_inputs::CompositeInputs;
use crate::context::{Context, PipelineSpec};
use crate::encoding::Encoding;
use crate::glow::{BACKDROP_FORMAT, COLOR_WGSL};
use crate::tile_set::TileSet;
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
