//! Pictures as the raw video that goes down ffmpeg's pipe.

use std::io::{self, Write};

use glam::UVec2;
use yuv::{
    YuvChromaSubsampling, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix,
};

use crate::export::encoder::{BT709, Encoder, VideoSettings};

pub(super) struct RawVideo {
    size: UVec2,
    is_transparent: bool,
    /// For an encoder of 4:2:0. Converting here is quicker than in ffmpeg, and shrinks what is piped.
    planes: Option<YuvPlanarImageMut<'static, u8>>,
    /// A picture with an odd side, once it has gained the black line that 4:2:0 needs.
    padded: Vec<u8>,
}

impl RawVideo {
    pub fn new(settings: &VideoSettings, encoder: Encoder) -> Self {
        let even = settings.size.map(|side| side.next_multiple_of(2));
        let allocate = || YuvPlanarImageMut::alloc(even.x, even.y, YuvChromaSubsampling::Yuv420);
        Self {
            size: settings.size,
            is_transparent: settings.is_transparent,
            planes: encoder.is_subsampled().then(allocate),
            padded: Vec::new(),
        }
    }

    /// The arguments that describe it to ffmpeg.
    pub fn arguments(&self) -> String {
        match &self.planes {
            Some(YuvPlanarImageMut { width, height, .. }) => {
                let pixels = if self.is_transparent { "yuva420p" } else { "yuv420p" };
                format!("-f rawvideo -pix_fmt {pixels} -video_size {width}x{height} {BT709}")
            }
            None => {
                format!("-f rawvideo -pix_fmt bgra -video_size {}x{}", self.size.x, self.size.y)
            }
        }
    }

    /// Writes one picture of BGRA pixels.
    pub fn write(&mut self, pixels: &[u8], pipe: &mut impl Write) -> io::Result<()> {
        let Some(planes) = &mut self.planes else { return pipe.write_all(pixels) };
        let stride = 4 * planes.width as usize;
        let pixels = if self.size % 2 == UVec2::ZERO {
            pixels
        } else {
            self.padded.resize(stride * planes.height as usize, 0);
            let rows = pixels.chunks(4 * self.size.x as usize);
            for (row, padded_row) in rows.zip(self.padded.chunks_mut(stride)) {
                padded_row[..row.len()].copy_from_slice(row);
            }
            &self.padded
        };
        yuv::bgra_to_yuv420(
            planes,
            pixels,
            stride as u32,
            YuvRange::Limited,
            YuvStandardMatrix::Bt709,
            YuvConversionMode::Balanced,
        )
        .expect("the planes have the picture's size");
        for plane in [&planes.y_plane, &planes.u_plane, &planes.v_plane] {
            pipe.write_all(plane.borrow())?;
        }
        if self.is_transparent {
            let alpha: Vec<u8> = pixels.as_chunks().0.iter().map(|&[_, _, _, a]| a).collect();
            pipe.write_all(&alpha)?;
        }
        Ok(())
    }
}
