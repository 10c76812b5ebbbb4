//! The last pass: light through the glass, encoded once for the target.

use wgpu::{RenderPipeline, TextureFormat};

use super::Face;
use super::passes::{Passes, Stage, begin};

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
    pub(super) fn range(self) -> (f32, f32) {
        match self {
            Self::Hdr { white, headroom } if (white * headroom).is_finite() => (white, headroom.max(1.0)),
            _ => (1.0, 1.0),
        }
    }
}

pub(super) struct Composite {
    /// Without an overlay, and with one.
    pipelines: [RenderPipeline; 2],
}

impl Composite {
    pub fn new(passes: &Passes, format: TextureFormat, encoding: Encoding) -> Self {
        let shader = passes.shader(include_str!("../../shaders/composite.wgsl"));
        let encoding = match encoding {
            Encoding::Light => 0.0,
            Encoding::Srgb if format.has_srgb_suffix() => 2.0,
            Encoding::Srgb => 1.0,
            Encoding::Hdr { .. } => 3.0,
        };
        let pipelines = [0.0, 1.0].map(|overlaid| {
            let constants = &[("ENCODING", encoding), ("OVERLAID", overlaid)];
            passes.pipeline(Stage { constants, format, ..passes.cover(&shader, "composite") })
        });
        Self { pipelines }
    }

    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        face: &Face,
        inputs: &wgpu::BindGroup,
        overlaid: bool,
    ) {
        let mut pass = begin(encoder, target, wgpu::LoadOp::Clear(wgpu::Color::BLACK), inputs);
        let (origin, size) = (face.origin(), face.size());
        // Some drivers compile a pipeline when it first draws. One pixel of the other, soon
        // covered, keeps that wait away from a change of preset.
        for (overlaid, size) in [(!overlaid, glam::UVec2::ONE), (overlaid, size)] {
            pass.set_scissor_rect(origin.x, origin.y, size.x, size.y);
            pass.set_pipeline(&self.pipelines[usize::from(overlaid)]);
            pass.draw(0..3, 0..1);
        }
    }
}
