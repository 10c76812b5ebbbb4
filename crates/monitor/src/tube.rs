//! The tube's state: the light on its phosphor, for one shape and size of face.

use glam::{Vec2, Vec4};
use halation_beam::DisplayList;

use crate::channels::{Channels, LightScale, PhosphorStep, StoredChannels};
use crate::composite_inputs::{CompositeInputs, Glass};
use crate::context::Context;
use crate::deflection::{Exposure, deflect};
use crate::encoding::Encoding;
use crate::face::Face;
use crate::glow::{self, Glow, GlowPipelines};
use crate::phosphor::PhosphorLayer;
use crate::preset::Preset;
use crate::tracer::Tracer;
use crate::uniforms::Uniforms;

/// All that depends on the face, and is made again when that changes.
pub(crate) struct Tube {
    pub face: Face,
    pub spot: PhosphorLayer,
    pub bloom: PhosphorLayer,
    pub glow: Glow,
    pub composite_inputs: CompositeInputs,
    /// The rounding of the face's corners, in tube units.
    pub corner_radius: f32,
    scale: LightScale,
    /// Whether the last frame had three guns, for which the channels mean something else.
    had_three_guns: bool,
}

impl Tube {
    /// A dark tube.
    pub fn new(
        context: &Context,
        glow_pipelines: &GlowPipelines,
        face: Face,
        glass: Glass,
    ) -> Self {
        let spot = PhosphorLayer::spot(context, &face);
        let bloom = PhosphorLayer::bloom(context, &face);
        let glow = Glow::new(context, glow_pipelines, &bloom.texture, glass.overlay);
        Self {
            composite_inputs: CompositeInputs::new(context, &face, &spot, &glow, glass),
            corner_radius: glass.corner_radius,
            face,
            spot,
            bloom,
            glow,
            scale: LightScale::new(context.has_full_floats()),
            had_three_guns: false,
        }
    }

    /// Changes the overlay or the corners, and keeps the afterglow.
    pub fn set_glass(&mut self, context: &Context, glass: Glass) {
        self.corner_radius = glass.corner_radius;
        self.glow.set_overlay(context, glass.overlay);
        self.composite_inputs =
            CompositeInputs::new(context, &self.face, &self.spot, &self.glow, glass);
    }

    /// Fills both layers' quads from a display list, and moves the phosphor's scale on by a frame.
    pub fn trace(
        &mut self,
        preset: &Preset,
        list: &DisplayList,
        exposure: Exposure,
    ) -> PhosphorStep {
        let time = exposure.middle();
        let mut tracer =
            Tracer::new(preset, &self.face, time, &mut self.spot.quads, &mut self.bloom.quads);
        deflect(preset, &self.face, exposure, list, &mut tracer);
        tracer.finish();

        let mut channels = Channels::new(preset, exposure.length as f32);
        if self.had_three_guns != preset.three_guns {
            self.had_three_guns = preset.three_guns;
            channels.kept = Vec4::ZERO;
        }
        PhosphorStep { stored: self.scale.advance(&channels), channels }
    }

    pub fn uniforms(
        &self,
        preset: &Preset,
        encoding: Encoding,
        stored: &StoredChannels,
    ) -> Uniforms {
        let face = &self.face;
        let face_pixels = face.size().as_vec2();
        let face_units = face_pixels / face.pixels_per_unit;
        let from_room =
            |percent: f32| if encoding == Encoding::Light { 0.0 } else { percent / 100.0 };
        let range = encoding.display_range();
        Uniforms {
            deposit: stored.deposit,
            emit: stored.emit,
            fade: stored.fade.unwrap_or(Vec4::ONE),
            glow_shares: glow::level_shares(preset),
            face_pixels,
            face_units,
            face_in_picture: face_pixels / face.picture.as_vec2(),
            face_in_glow: face_units / glow::finished_extent(face),
            ring_radius: glow::ring_radius(preset, face),
            unscattered: 1.0 - preset.scattered(),
            halation: preset.halation / 100.0,
            glare: preset.glare / 100.0,
            corner_radius: self.corner_radius,
            room_light: from_room(preset.room_light),
            overlay_light: from_room(preset.overlay_light),
            white: range.white,
            headroom: range.headroom,
            padding: Vec2::ZERO,
        }
    }
}
