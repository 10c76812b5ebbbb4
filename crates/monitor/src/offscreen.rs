//! A monitor that draws to memory.

use glam::UVec2;
use wgpu::TextureFormat;

use super::passes::{light_format, size_of_view, surface};
use super::readback::Spares;
use super::{Encoding, Gpu, GpuError, Monitor, Picture, Readback};
use halation_beam::DisplayList;

/// A monitor with a picture of its own, which can be read back.
pub struct Offscreen {
    pub monitor: Monitor,
    gpu: Gpu,
    picture: wgpu::TextureView,
    spares: Spares,
}

impl Offscreen {
    /// The picture has 8-bit codes for [`Encoding::Srgb`], and floats otherwise.
    pub fn new(gpu: &Gpu, size: UVec2, encoding: Encoding) -> Result<Self, GpuError> {
        let format = match encoding {
            Encoding::Srgb => TextureFormat::Rgba8Unorm,
            _ => light_format(&gpu.device),
        };
        Self::with_format(gpu, size, encoding, format)
    }

    /// The same, in one of the RGBA formats of 8-bit codes or of floats.
    #[doc(hidden)]
    pub fn with_format(
        gpu: &Gpu,
        size: UVec2,
        encoding: Encoding,
        format: TextureFormat,
    ) -> Result<Self, GpuError> {
        let limit = gpu.size_limit();
        if size.min_element() == 0 || size.max_element() > limit {
            return Err(GpuError::TooLarge { size, limit });
        }
        Ok(Self {
            monitor: Monitor::with_encoding(&gpu.device, &gpu.queue, format, encoding),
            gpu: gpu.clone(),
            picture: surface(&gpu.device, size, format),
            spares: Spares::default(),
        })
    }

    pub fn size(&self) -> UVec2 {
        size_of_view(&self.picture)
    }

    /// Draws one frame, and waits for it.
    pub fn draw(&mut self, list: &DisplayList, elapsed: f64) -> Result<(), GpuError> {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.monitor.draw(&mut encoder, list, elapsed, &self.picture);
        self.finish(encoder)
    }

    /// Lets a frame that nobody will see leave its afterglow. It is quicker than drawing it.
    pub fn skip(&mut self, list: &DisplayList, elapsed: f64) -> Result<(), GpuError> {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.monitor.expose(&mut encoder, list, elapsed, self.size(), &mut |_| ());
        self.finish(encoder)
    }

    fn finish(&self, encoder: wgpu::CommandEncoder) -> Result<(), GpuError> {
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.wait()
    }

    /// Starts to draw one frame and read it back, without waiting for either.
    pub fn start(&mut self, list: &DisplayList, elapsed: f64) -> Readback {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.monitor.draw(&mut encoder, list, elapsed, &self.picture);
        Readback::start(&self.gpu, encoder, self.picture.texture(), &self.spares)
    }

    /// Draws one frame, and returns it.
    pub fn render(&mut self, list: &DisplayList, elapsed: f64) -> Result<Picture, GpuError> {
        self.start(list, elapsed).wait(Vec::new())
    }
}
