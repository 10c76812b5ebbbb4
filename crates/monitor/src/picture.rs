//! A picture in memory.

use glam::UVec2;
use wgpu::TextureFormat;

/// A picture in memory.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The width and height in pixels.
    pub size: UVec2,
    /// The layout of each pixel in `bytes`.
    pub format: TextureFormat,
    /// The pixels, row by row from the top. Each is red, green, blue and alpha, unless the picture
    /// came from [`Readback::wait_bgra`](crate::Readback::wait_bgra).
    pub bytes: Vec<u8>,
}

/// The order of the colours in an 8-bit pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChannelOrder {
    Rgba,
    Bgra,
}

impl Picture {
    /// Each pixel's red, green and blue. Integer codes are scaled to run from 0 to 1.
    pub fn values(&self) -> Vec<[f32; 3]> {
        let code = |code: u8| f32::from(code) / 255.0;
        match self.format.remove_srgb_suffix() {
            TextureFormat::Rgba32Float => self.convert(|[r, g, b, _]: [f32; 4]| [r, g, b]),
            TextureFormat::Rgba16Float => {
                self.convert(|[r, g, b, _]: [half::f16; 4]| [r, g, b].map(f32::from))
            }
            TextureFormat::Rgb10a2Unorm => self.convert(|bits: u32| {
                [0, 10, 20].map(|shift| (bits >> shift & 1023) as f32 / 1023.0)
            }),
            TextureFormat::Bgra8Unorm => self.convert(|[b, g, r, _]: [u8; 4]| [r, g, b].map(code)),
            _ => self.convert(|[r, g, b, _]: [u8; 4]| [r, g, b].map(code)),
        }
    }

    fn convert<T: bytemuck::Pod>(&self, to_rgb: impl Fn(T) -> [f32; 3]) -> Vec<[f32; 3]> {
        self.bytes.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned).map(to_rgb).collect()
    }

    /// Swaps red and blue if the picture has 8-bit pixels in the other order.
    pub(crate) fn reorder(&mut self, order: ChannelOrder) {
        self.format = match (self.format, order) {
            (TextureFormat::Bgra8Unorm, ChannelOrder::Rgba) => TextureFormat::Rgba8Unorm,
            (TextureFormat::Bgra8UnormSrgb, ChannelOrder::Rgba) => TextureFormat::Rgba8UnormSrgb,
            (TextureFormat::Rgba8Unorm, ChannelOrder::Bgra) => TextureFormat::Bgra8Unorm,
            (TextureFormat::Rgba8UnormSrgb, ChannelOrder::Bgra) => TextureFormat::Bgra8UnormSrgb,
            _ => return,
        };
        for pixel in self.bytes.as_chunks_mut::<4>().0 {
            // Whole words vectorise, where swapping two bytes does not.
            let word = u32::from_le_bytes(*pixel);
            let green_and_alpha = word & 0xff00_ff00;
            let red_and_blue = word & 0x00ff_00ff;
            *pixel = (green_and_alpha | red_and_blue.rotate_left(16)).to_le_bytes();
        }
    }
}
