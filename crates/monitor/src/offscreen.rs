//! A monitor that draws to memory.

use glam::UVec2;
use halation_beam::DisplayList;
use wgpu::TextureFormat;

use crate::context::{eight_bit_format, light_format};
use crate::encoding::Encoding;
use crate::error::GpuError;
use crate::gpu::Gpu;
use crate::monitor::Monitor;
use crate::picture::Picture;
use crate::readback::{Readback, TextureReader};
use crate::resources::{command_encoder, render_texture, texture_size};

/// A monitor with a target of its own, which can be read back.
///
/// Each method that draws takes a display list and the seconds since the last frame.
pub struct Offscreen {
    /// The monitor, for its preset, rotation and overlay.
    pub monitor: Monitor,
    gpu: Gpu,
    target: wgpu::TextureView,
    reader: TextureReader,
}

impl Offscreen {
    /// Makes a monitor whose pictures have 8-bit codes for [`Encoding::Srgb`], and floats
    /// otherwise.
    ///
    /// # Errors
    ///
    /// Fails if a side of `size` is zero, or longer than [`Gpu::size_limit`].
    pub fn new(gpu: &Gpu, size: UVec2, encoding: Encoding) -> Result<Self, GpuError> {
        let format = match encoding {
            Encoding::Srgb => eight_bit_format(&gpu.device),
            Encoding::Hdr { .. } | Encoding::Light => light_format(&gpu.device),
        };
        Self::with_format(gpu, size, encoding, format)
    }

    /// Like [`new`](Self::new), with a target in any 8-bit, 10-bit or float format of four
    /// channels.
    ///
    /// # Errors
    ///
    /// Fails if a side of `size` is zero, or longer than [`Gpu::size_limit`].
    pub fn with_format(
        gpu: &Gpu,
        size: UVec2,
        encoding: Encoding,
        format: TextureFormat,
    ) -> Result<Self, GpuError> {
        let limit = gpu.size_limit();
        if size.min_element() == 0 {
            return Err(GpuError::EmptyPicture);
        }
        if size.max_element() > limit {
            return Err(GpuError::TooLarge { size, limit });
        }
        Ok(Self {
            monitor: Monitor::with_encoding(&gpu.device, &gpu.queue, format, encoding),
            gpu: gpu.clone(),
            target: render_texture(&gpu.device, "offscreen target", size, format),
            reader: TextureReader::new(&gpu.device, &gpu.queue, gpu.first_error.clone()),
        })
    }

    /// The picture's size in pixels.
    pub fn size(&self) -> UVec2 {
        texture_size(&self.target)
    }

    /// Draws one frame and waits for it, without reading it back.
    ///
    /// # Errors
    ///
    /// Returns [`GpuError::Lost`] if the device has stopped working.
    pub fn draw(&mut self, list: &DisplayList, elapsed: f64) -> Result<(), GpuError> {
        let encoder = self.record(list, elapsed);
        self.submit_and_wait(encoder)
    }

    /// Lets a frame that nobody will see leave its afterglow. This is quicker than drawing it.
    ///
    /// # Errors
    ///
    /// Returns [`GpuError::Lost`] if the device has stopped working.
    pub fn skip(&mut self, list: &DisplayList, elapsed: f64) -> Result<(), GpuError> {
        let mut encoder = command_encoder(&self.gpu.device, "skipped frame");
        self.monitor.skip(&mut encoder, list, elapsed, self.size());
        self.submit_and_wait(encoder)
    }

    /// Starts to draw one frame and read it back, without waiting for either.
    pub fn start(&mut self, list: &DisplayList, elapsed: f64) -> Readback {
        let encoder = self.record(list, elapsed);
        self.reader.start(encoder, self.target.texture())
    }

    /// Draws one frame, and returns it as RGBA.
    ///
    /// # Errors
    ///
    /// Returns [`GpuError::Lost`] if the device has stopped working.
    pub fn render(&mut self, list: &DisplayList, elapsed: f64) -> Result<Picture, GpuError> {
        self.start(list, elapsed).wait(Vec::new())
    }

    fn record(&mut self, list: &DisplayList, elapsed: f64) -> wgpu::CommandEncoder {
        let mut encoder = command_encoder(&self.gpu.device, "offscreen frame");
        self.monitor.draw(&mut encoder, list, elapsed, &self.target);
        encoder
    }

    fn submit_and_wait(&self, encoder: wgpu::CommandEncoder) -> Result<(), GpuError> {
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.wait()
    }
}
