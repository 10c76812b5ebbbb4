//! The last pass: light through the glass, encoded once for the target.

use wgpu::{RenderPipeline, TextureFormat};

use super::Face;
use super::passes::{Passes, Stage, begin};
use super::phosphor::{Coating, RUNS};

/// What the target's pixels mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    /// Tone mapped and dithered sRGB, for an 8-bit target with or without an sRGB format.
    Srgb,
    /// Tone mapped linear values for a float target on an HDR display (scRGB).
    Hdr {
        /// The value that the display shows as ordinary white.
        white: f32,
        /// How many times brighter than that the display can go.
        headroom: f32,
    },
    /// The light that leaves the glass, before tone mapping, dither and room light.
    Light,
}

impl Encoding {
    /// White's value, and the headroom above it.
    pub(crate) fn range(self) -> (f32, f32) {
        match self {
            Self::Hdr { white, headroom } if (white * headroom).is_finite() => {
                (white, headroom.max(1.0))
            }
            _ => (1.0, 1.0),
        }
    }
}

pub(crate) struct Composite {
    /// Without an overlay and with one; within each, for dark tiles and for lit ones.
    pipelines: [[RenderPipeline; 2]; 2],
    warm: bool,
}

impl Composite {
    pub fn new(passes: &Passes, format: TextureFormat, encoding: Encoding) -> Self {
        let shader = passes.shader(include_str!("../shaders/composite.wgsl"));
        let encoding = match encoding {
            Encoding::Light => 0.0,
            Encoding::Srgb if format.has_srgb_suffix() => 2.0,
            Encoding::Srgb => 1.0,
            Encoding::Hdr { .. } => 3.0,
        };
        let pipeline = |overlaid, lit| {
            let constants = &[("ENCODING", encoding), ("OVERLAID", overlaid), ("LIT", lit)];
            let vertex = ("glass", RUNS);
            passes.pipeline(Stage {
                vertex,
                constants,
                format,
                ..passes.cover(&shader, "composite")
            })
        };
        let pipelines = [0.0, 1.0].map(|overlaid| [0.0, 1.0].map(|lit| pipeline(overlaid, lit)));
        Self { pipelines, warm: false }
    }

    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        face: &Face,
        coating: &Coating,
        inputs: &wgpu::BindGroup,
        overlaid: bool,
    ) {
        let mut pass = begin(encoder, target, wgpu::LoadOp::Clear(wgpu::Color::BLACK), inputs);
        let (origin, size) = (face.origin().as_vec2(), face.size().as_vec2());
        pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
        pass.set_vertex_buffer(0, coating.runs.slice(..));
        // Some drivers compile a pipeline when it first draws, which would stall a change of preset.
        if !std::mem::replace(&mut self.warm, true) {
            for pipeline in self.pipelines.as_flattened() {
                pass.set_pipeline(pipeline);
                pass.draw(0..4, 0..1);
            }
        }
        let runs = [coating.tiles.unlit(), coating.tiles.lit.clone()];
        for (pipeline, runs) in self.pipelines[usize::from(overlaid)].iter().zip(runs) {
            pass.set_pipeline(pipeline);
            pass.draw(0..4, runs);
        }
    }
}
