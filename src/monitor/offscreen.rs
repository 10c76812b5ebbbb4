//! A monitor that draws to memory.

use glam::UVec2;
use wgpu::TextureFormat;

use super::passes::{buffer, light_format, size_of_view, surface};
use super::{Encoding, Gpu, GpuError, Monitor};
use crate::beam::DisplayList;

/// The most bytes that one copy reads back, which is within every device's buffer limit.
const BAND: u32 = 1 << 27;

/// A monitor with a picture of its own, which can be read back.
pub struct Offscreen {
    pub monitor: Monitor,
    gpu: Gpu,
    picture: wgpu::TextureView,
    readback: Option<wgpu::Buffer>,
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
            monitor: Monitor::new(&gpu.device, &gpu.queue, format, encoding),
            gpu: gpu.clone(),
            picture: surface(&gpu.device, size, format),
            readback: None,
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
        self.monitor.expose(&mut encoder, list, elapsed, self.size());
        self.finish(encoder)
    }

    fn finish(&self, encoder: wgpu::CommandEncoder) -> Result<(), GpuError> {
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.wait()
    }

    /// Replaces `bytes` with the picture in its own format, row by row from the top.
    pub fn read(&mut self, bytes: &mut Vec<u8>) -> Result<(), GpuError> {
        let (size, texture) = (self.size(), self.picture.texture());
        let row = size.x * texture.format().block_copy_size(None).expect("a colour format");
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let band = (BAND / stride).min(size.y);
        let usage = wgpu::BufferUsages::MAP_READ;
        let make = || buffer(&self.gpu.device, (stride * band) as usize, usage);
        let readback = self.readback.get_or_insert_with(make).clone();
        bytes.clear();
        for y in (0..size.y).step_by(band as usize) {
            let height = band.min(size.y - y);
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z: 0 },
                    ..texture.as_image_copy()
                },
                wgpu::TexelCopyBufferInfo {
                    buffer: &readback,
                    layout: wgpu::TexelCopyBufferLayout {
                        bytes_per_row: Some(stride),
                        ..Default::default()
                    },
                },
                wgpu::Extent3d { height, ..texture.size() },
            );
            // A failure to map shows when the range is asked for.
            encoder.map_buffer_on_submit(&readback, wgpu::MapMode::Read, .., drop);
            self.finish(encoder)?;
            let mapped =
                readback.get_mapped_range(..).map_err(|error| GpuError::Lost(error.to_string()))?;
            for padded in mapped.chunks(stride as usize).take(height as usize) {
                bytes.extend_from_slice(&padded[..row as usize]);
            }
            drop(mapped);
            readback.unmap();
        }
        Ok(())
    }

    /// The picture as red, green and blue values. 8-bit codes run from 0 to 1.
    pub fn values(&mut self) -> Result<Vec<[f32; 3]>, GpuError> {
        fn convert<T: bytemuck::Pod>(bytes: &[u8], value: impl Fn(T) -> f32) -> Vec<[f32; 3]> {
            let pixels =
                bytes.chunks(size_of::<[T; 4]>()).map(bytemuck::pod_read_unaligned::<[T; 4]>);
            pixels.map(|[r, g, b, _]| [r, g, b].map(&value)).collect()
        }
        let mut bytes = Vec::new();
        self.read(&mut bytes)?;
        Ok(match self.picture.texture().format() {
            TextureFormat::Rgba32Float => convert(&bytes, |value: f32| value),
            TextureFormat::Rgba16Float => convert(&bytes, half::f16::to_f32),
            _ => convert(&bytes, |code: u8| f32::from(code) / 255.0),
        })
    }
}
