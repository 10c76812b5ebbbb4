//! The monitor: it owns the passes and the tube, and records each frame.

use std::collections::HashMap;

use glam::UVec2;
use halation_beam::DisplayList;
use wgpu::{CommandEncoder, LoadOp, TextureFormat, TextureView};

use crate::composite::{CompositePass, Output};
use crate::composite_inputs::Glass;
use crate::context::{Context, begin_pass};
use crate::deflection::Exposure;
use crate::encoding::Encoding;
use crate::error::FirstError;
use crate::face::{Face, Rotation};
use crate::glow::GlowPipelines;
use crate::overlay::{Overlay, OverlayTexture};
use crate::phosphor::PhosphorPass;
use crate::preset::Preset;
use crate::readback::{Readback, TextureReader};
use crate::resources::{command_encoder, render_texture, texture_size};
use crate::tube::Tube;
use crate::vertices::VertexBuffers;
use crate::viewport::Viewport;

/// The longest frame, in seconds, which keeps the clock finite.
const MAX_ELAPSED: f64 = 1e9;

/// An XY tube on the GPU.
///
/// It keeps the afterglow from frame to frame, for as long as the picture's size, the field's shape
/// and the rotation stay the same.
pub struct Monitor {
    /// The look. It can change between any two frames.
    pub preset: Preset,
    /// How far the picture is turned.
    pub rotation: Rotation,
    format: TextureFormat,
    encoding: Encoding,
    /// The seconds shown so far, which drive hum, jitter and the strobe.
    clock: f64,
    /// There is none until the first frame gives it a size.
    tube: Option<Tube>,
    overlay: Option<OverlayTexture>,
    has_backdrop: bool,
    context: Context,
    vertices: VertexBuffers,
    phosphor_pass: PhosphorPass,
    glow_pipelines: GlowPipelines,
    composite_passes: HashMap<Output, CompositePass>,
}

/// Where and how the composite draws.
struct Destination<'a> {
    target: &'a TextureView,
    /// The part of the target to draw in, or `None` to replace all of it.
    viewport: Option<Viewport>,
    output: Output,
}

impl Monitor {
    /// Makes a monitor with the default preset, for targets of one format.
    ///
    /// A float format gets tone mapped linear light, and any other gets sRGB. When you make the
    /// device, ask for those of [`WANTED_FEATURES`](crate::WANTED_FEATURES) that the adapter has.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: TextureFormat) -> Self {
        Self::with_encoding(device, queue, format, Encoding::for_format(format))
    }

    /// Like [`new`](Self::new), for an HDR display or for light with no tone mapping.
    pub fn with_encoding(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: TextureFormat,
        encoding: Encoding,
    ) -> Self {
        let context = Context::new(device, queue);
        let output = Output::new(format, encoding, false);
        let has_backdrop = output.suits_backdrop(&context);
        Self {
            preset: Preset::default(),
            rotation: Rotation::None,
            format,
            encoding,
            clock: 0.0,
            tube: None,
            overlay: None,
            has_backdrop,
            vertices: VertexBuffers::default(),
            phosphor_pass: PhosphorPass::new(&context),
            glow_pipelines: GlowPipelines::new(&context, has_backdrop),
            composite_passes: HashMap::from([(output, CompositePass::new(&context, output))]),
            context,
        }
    }

    /// Changes the encoding from the next frame on, and keeps the afterglow.
    ///
    /// A new white or headroom in [`Encoding::Hdr`] costs nothing, so it can follow the display's.
    pub fn set_encoding(&mut self, encoding: Encoding) {
        self.encoding = encoding;
    }

    /// Puts a sheet in front of the tube, or takes it away. A preset only names its overlay.
    ///
    /// # Panics
    ///
    /// Panics if a side of the overlay is zero or beyond the device's limit for textures, or if its
    /// size does not match its number of pixels.
    pub fn set_overlay(&mut self, overlay: Option<&Overlay>) {
        self.overlay =
            overlay.map(|overlay| OverlayTexture::new(&self.context, overlay, self.has_backdrop));
        if let Some(tube) = &mut self.tube {
            let glass = Glass { corner_radius: tube.corner_radius, overlay: self.overlay.as_ref() };
            tube.set_glass(&self.context, glass);
        }
    }

    /// Records one frame that fills `target`: `list`, shown for the `elapsed` seconds since the
    /// last.
    ///
    /// Submit the encoder before the next frame, which builds on this one and reuses its buffers.
    /// The picture takes its size from the target's texture, so use [`draw_in`](Self::draw_in) for
    /// a smaller mip level.
    pub fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        list: &DisplayList,
        elapsed: f64,
        target: &TextureView,
    ) {
        self.draw_timed(encoder, list, elapsed, target, &mut |_| ());
    }

    /// Like [`draw`](Self::draw), but draws in a viewport and leaves the rest of `target` as it is.
    pub fn draw_in(
        &mut self,
        encoder: &mut CommandEncoder,
        list: &DisplayList,
        elapsed: f64,
        target: &TextureView,
        viewport: Viewport,
    ) {
        self.skip(encoder, list, elapsed, viewport.size);
        if viewport.size.min_element() > 0 {
            let output = Output::new(self.format, self.encoding, viewport.transparent);
            let destination = Destination { target, viewport: Some(viewport), output };
            self.show(encoder, destination, &mut |_| ());
        }
    }

    /// Starts to read the last frame back in 8-bit sRGB, or returns `None` if there has been none.
    ///
    /// Submit that frame's encoder first. The picture is opaque, and holds none of the host's
    /// scene.
    pub fn snapshot(&mut self) -> Option<Readback> {
        use TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        let size = self.tube.as_ref()?.face.picture;
        // An 8-bit monitor's own pipelines are reused, so that nothing has to be compiled.
        let is_eight_bit = matches!(self.format.remove_srgb_suffix(), Rgba8Unorm | Bgra8Unorm);
        let format = if is_eight_bit { self.format } else { Rgba8Unorm };
        let target = render_texture(&self.context.device, "snapshot", size, format);
        let mut encoder = command_encoder(&self.context.device, "snapshot");
        let output = Output::new(format, Encoding::Srgb, false);
        let destination = Destination { target: &target, viewport: None, output };
        self.show(&mut encoder, destination, &mut |_| ());
        let Context { device, queue, .. } = &self.context;
        let reader = TextureReader::new(device, queue, FirstError::default());
        Some(reader.start(encoder, target.texture()))
    }

    /// Like [`draw`](Self::draw), and calls `mark` before the first pass and after each one.
    pub(crate) fn draw_timed(
        &mut self,
        encoder: &mut CommandEncoder,
        list: &DisplayList,
        elapsed: f64,
        target: &TextureView,
        mark: &mut dyn FnMut(&mut CommandEncoder),
    ) {
        mark(encoder);
        self.expose(encoder, list, elapsed, texture_size(target), mark);
        let output = Output::new(self.format, self.encoding, false);
        self.show(encoder, Destination { target, viewport: None, output }, mark);
    }

    /// Records a frame that only the phosphor sees, for a picture of `size` pixels.
    pub(crate) fn skip(
        &mut self,
        encoder: &mut CommandEncoder,
        list: &DisplayList,
        elapsed: f64,
        size: UVec2,
    ) {
        self.expose(encoder, list, elapsed, size, &mut |_| ());
    }

    /// Records the passes that move the phosphor on by one frame.
    fn expose(
        &mut self,
        encoder: &mut CommandEncoder,
        list: &DisplayList,
        elapsed: f64,
        size: UVec2,
        mark: &mut dyn FnMut(&mut CommandEncoder),
    ) {
        let length = if elapsed > 0.0 { elapsed.min(MAX_ELAPSED) } else { 0.0 };
        let exposure = Exposure { start: self.clock, length };
        self.clock += length;

        let context = &self.context;
        let face = Face::new(size, list.field, self.rotation);
        let corner_radius =
            self.preset.units(self.preset.corner_radius).min(face.half.min_element());
        let glass = Glass { corner_radius, overlay: self.overlay.as_ref() };
        self.tube.take_if(|tube| !tube.face.looks_like(&face));
        let tube =
            self.tube.get_or_insert_with(|| Tube::new(context, &self.glow_pipelines, face, glass));
        // A field of the same shape may be in other units.
        tube.face = face;
        if tube.corner_radius != corner_radius {
            tube.set_glass(context, glass);
        }

        let step = tube.trace(&self.preset, list, exposure);
        context.set_uniforms(&tube.uniforms(&self.preset, self.encoding, &step.stored));
        self.vertices.reset();
        for layer in [&mut tube.spot, &mut tube.bloom] {
            self.phosphor_pass.record(context, encoder, &mut self.vertices, layer, &step);
            mark(encoder);
        }
    }

    /// Records the passes that make a picture of the phosphor as it stands.
    fn show(
        &mut self,
        encoder: &mut CommandEncoder,
        Destination { target, viewport, output }: Destination,
        mark: &mut dyn FnMut(&mut CommandEncoder),
    ) {
        let Some(tube) = &self.tube else { return };
        let context = &self.context;
        tube.glow.record(context, encoder);
        mark(encoder);

        let load = if viewport.is_some() { LoadOp::Load } else { context.overwrite() };
        let mut pass = begin_pass(encoder, "composite", &[target], load);
        if let Some(viewport) = viewport {
            let origin = viewport.origin.as_vec2();
            let size = viewport.size.as_vec2();
            pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
        }
        let composite = self
            .composite_passes
            .entry(output)
            .or_insert_with(|| CompositePass::new(context, output));
        let lit = tube.spot.tiles.lit();
        composite.record(context, &mut pass, &mut self.vertices, &tube.composite_inputs, lit);
        drop(pass);
        mark(encoder);
    }
}
