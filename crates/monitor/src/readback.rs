//! A picture on its way from the GPU to memory.

use std::sync::{Arc, Mutex};

use glam::UVec2;
use wgpu::TextureFormat;

use super::passes::buffer;
use super::{Gpu, GpuError};

/// The most bytes in one buffer, which is within every device's limit.
const BAND: u32 = 1 << 27;

/// Buffers that have been read, and can take another picture of the same size and format.
pub(crate) type Spares = Arc<Mutex<Vec<Vec<wgpu::Buffer>>>>;

/// A picture in memory.
#[derive(Clone, Debug)]
pub struct Picture {
    pub size: UVec2,
    pub format: TextureFormat,
    /// Red, green, blue and alpha, row by row from the top.
    pub bytes: Vec<u8>,
}

impl Picture {
    /// Each pixel's red, green and blue. 8-bit codes run from 0 to 1.
    pub fn values(&self) -> Vec<[f32; 3]> {
        fn convert<T: bytemuck::Pod>(bytes: &[u8], value: impl Fn(T) -> f32) -> Vec<[f32; 3]> {
            let pixels =
                bytes.chunks(size_of::<[T; 4]>()).map(bytemuck::pod_read_unaligned::<[T; 4]>);
            pixels.map(|[r, g, b, _]| [r, g, b].map(&value)).collect()
        }
        match self.format {
            TextureFormat::Rgba32Float => convert(&self.bytes, |value: f32| value),
            TextureFormat::Rgba16Float => convert(&self.bytes, half::f16::to_f32),
            _ => convert(&self.bytes, |code: u8| f32::from(code) / 255.0),
        }
    }
}

/// A copy that has been asked for. It can be waited for on any thread, while the next is drawn.
pub struct Readback {
    gpu: Gpu,
    size: UVec2,
    format: TextureFormat,
    bands: Vec<wgpu::Buffer>,
    spares: Spares,
    submission: Option<wgpu::SubmissionIndex>,
}

/// The bytes in a row, without and with padding.
fn row_and_stride(size: UVec2, format: TextureFormat) -> (u32, u32) {
    let row = size.x * format.block_copy_size(None).expect("a colour format");
    (row, row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT))
}

impl Readback {
    /// Submits `encoder`, with a copy of `texture` at its end.
    pub(crate) fn start(
        gpu: &Gpu,
        mut encoder: wgpu::CommandEncoder,
        texture: &wgpu::Texture,
        spares: &Spares,
    ) -> Self {
        let (size, format) = (UVec2::new(texture.width(), texture.height()), texture.format());
        let (_, stride) = row_and_stride(size, format);
        let rows = (0..size.y)
            .step_by((BAND / stride) as usize)
            .map(|y| (y, (BAND / stride).min(size.y - y)));
        let make = |(_, height)| {
            buffer(&gpu.device, (stride * height) as usize, wgpu::BufferUsages::MAP_READ)
        };
        let spare = spares.lock().ok().and_then(|mut spares| spares.pop());
        let bands = spare.unwrap_or_else(|| rows.clone().map(make).collect());
        for (buffer, (y, height)) in bands.iter().zip(rows) {
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z: 0 },
                    ..texture.as_image_copy()
                },
                wgpu::TexelCopyBufferInfo { buffer, layout },
                wgpu::Extent3d { height, ..texture.size() },
            );
        }
        let submission = gpu.queue.submit([encoder.finish()]);
        Self { gpu: gpu.clone(), size, format, bands, spares: spares.clone(), submission }
    }

    /// Waits for the picture, and puts it in the memory of `bytes`.
    pub fn wait(self, mut bytes: Vec<u8>) -> Result<Picture, GpuError> {
        let Self { gpu, size, format, bands, spares, submission } = self;
        let lost = |error: &dyn std::error::Error| {
            gpu.check().err().unwrap_or(GpuError::Lost(error.to_string()))
        };
        let (row, stride) = row_and_stride(size, format);
        bytes.clear();
        for band in &bands {
            // Another thread's poll may be the one that maps it, so this waits for the callback too.
            let (mapped, is_mapped) = std::sync::mpsc::channel();
            band.map_async(wgpu::MapMode::Read, .., move |outcome| drop(mapped.send(outcome)));
            let wait = wgpu::PollType::Wait { submission_index: submission.clone(), timeout: None };
            gpu.device.poll(wait).map_err(|error| lost(&error))?;
            is_mapped.recv().map_err(|error| lost(&error))?.map_err(|error| lost(&error))?;
            for padded in
                band.get_mapped_range(..).map_err(|error| lost(&error))?.chunks(stride as usize)
            {
                bytes.extend_from_slice(&padded[..row as usize]);
            }
            band.unmap();
        }
        if format.remove_srgb_suffix() == TextureFormat::Bgra8Unorm {
            bytes.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        }
        if let Ok(mut spares) = spares.lock() {
            spares.push(bands);
        }
        gpu.check().map(|()| Picture { size, format, bytes })
    }
}
