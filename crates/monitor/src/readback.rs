//! A picture on its way from the GPU to memory.

use std::sync::{Arc, Mutex, mpsc};

use glam::UVec2;
use wgpu::TextureFormat;

use crate::error::{FirstError, GpuError};
use crate::picture::{ChannelOrder, Picture};
use crate::resources::buffer;

/// The most bytes in one buffer, which is within every device's limit. A larger picture is copied
/// in bands of rows.
const MAX_BAND_BYTES: u32 = 1 << 27;

/// Copies textures of one size and format to memory.
#[derive(Clone)]
pub(crate) struct TextureReader {
    device: wgpu::Device,
    queue: wgpu::Queue,
    first_error: FirstError,
    /// Sets of bands that have been read, and can take another picture.
    spare_bands: Arc<Mutex<Vec<Vec<wgpu::Buffer>>>>,
}

impl TextureReader {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, first_error: FirstError) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            first_error,
            spare_bands: Arc::default(),
        }
    }

    /// Submits `encoder`, with a copy of `texture` at its end.
    pub fn start(&self, mut encoder: wgpu::CommandEncoder, texture: &wgpu::Texture) -> Readback {
        let size = UVec2::new(texture.width(), texture.height());
        let format = texture.format();
        let row_bytes = size.x * format.block_copy_size(None).expect("a colour format");
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let band_height = MAX_BAND_BYTES / stride;

        let spare = self.spare_bands.lock().ok().and_then(|mut spare| spare.pop());
        let mut bands = spare.unwrap_or_default();
        for (index, y) in (0..size.y).step_by(band_height as usize).enumerate() {
            let height = band_height.min(size.y - y);
            if index == bands.len() {
                let bytes = (stride * height) as usize;
                bands.push(buffer(&self.device, "readback", bytes, wgpu::BufferUsages::MAP_READ));
            }
            let origin = wgpu::Origin3d { x: 0, y, z: 0 };
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer: &bands[index], layout },
                wgpu::Extent3d { height, ..texture.size() },
            );
        }
        Readback {
            submission: self.queue.submit([encoder.finish()]),
            reader: self.clone(),
            size,
            format,
            row_bytes: row_bytes as usize,
            stride: stride as usize,
            bands,
        }
    }
}

/// A picture that is being copied to memory. Any thread can wait for it while the next is drawn.
pub struct Readback {
    reader: TextureReader,
    size: UVec2,
    format: TextureFormat,
    row_bytes: usize,
    /// The bytes from one row of a band to the next, with padding.
    stride: usize,
    bands: Vec<wgpu::Buffer>,
    submission: Option<wgpu::SubmissionIndex>,
}

impl Readback {
    /// Waits for the picture, and returns it as RGBA. It reuses the memory of `bytes`.
    ///
    /// # Errors
    ///
    /// Returns [`GpuError::Lost`] if the device has stopped working.
    pub fn wait(self, bytes: Vec<u8>) -> Result<Picture, GpuError> {
        self.wait_in_order(bytes, ChannelOrder::Rgba)
    }

    /// Like [`wait`](Self::wait), but 8-bit pixels are blue, green, red and alpha.
    ///
    /// An [`Offscreen`](crate::Offscreen) draws in that order where it can, so this saves a pass
    /// over the bytes.
    ///
    /// # Errors
    ///
    /// Returns [`GpuError::Lost`] if the device has stopped working.
    pub fn wait_bgra(self, bytes: Vec<u8>) -> Result<Picture, GpuError> {
        self.wait_in_order(bytes, ChannelOrder::Bgra)
    }

    fn wait_in_order(self, mut bytes: Vec<u8>, order: ChannelOrder) -> Result<Picture, GpuError> {
        bytes.clear();
        let copied = self.bands.iter().try_for_each(|band| self.copy_band(band, &mut bytes));
        // The device's own error explains more than a failure to map does.
        self.reader.first_error.check()?;
        copied?;
        if let Ok(mut spare) = self.reader.spare_bands.lock() {
            spare.push(self.bands);
        }
        let mut picture = Picture { size: self.size, format: self.format, bytes };
        picture.reorder(order);
        Ok(picture)
    }

    fn copy_band(&self, band: &wgpu::Buffer, bytes: &mut Vec<u8>) -> Result<(), GpuError> {
        let (sender, receiver) = mpsc::channel();
        band.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
        let submission_index = self.submission.clone();
        let wait = wgpu::PollType::Wait { submission_index, timeout: None };
        self.reader.device.poll(wait).map_err(GpuError::lost)?;
        // Another thread's poll may be the one that maps the band, so wait for the callback too.
        receiver.recv().map_err(GpuError::lost)?.map_err(GpuError::lost)?;
        for padded_row in band.get_mapped_range(..).map_err(GpuError::lost)?.chunks(self.stride) {
            bytes.extend_from_slice(&padded_row[..self.row_bytes]);
        }
        band.unmap();
        Ok(())
    }
}
