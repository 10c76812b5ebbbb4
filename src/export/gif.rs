//! Animated GIF. Each frame holds only the pixels that have visibly changed, in its own palette.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use glam::{UVec2, uvec2};
use quantette::PaletteSize;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};

use crate::monitor::Picture;

/// The index that leaves a pixel as it was.
const CLEAR: u8 = 255;

pub(super) struct Gif {
    encoder: gif::Encoder<BufWriter<fs_err::File>>,
    fps: f64,
    /// What each pixel was when it was last written.
    written: Vec<[u8; 3]>,
}

/// The palette is chosen among square roots of codes, which gives the dim glow most of it.
fn stretch(code: u8) -> u8 {
    (255.0 * f32::from(code)).sqrt().round() as u8
}

fn unstretch(root: u8) -> u8 {
    (f32::from(root).powi(2) / 255.0).round() as u8
}

/// The brighter a pixel, the more it may drift unseen. One that turns black always does so.
fn has_changed(old: [u8; 3], new: [u8; 3]) -> bool {
    let slack = 2 + old.into_iter().max().unwrap_or(0) / 10;
    (0..3).any(|n| old[n].abs_diff(new[n]) > slack)
        || new == [0; 3] && old.iter().any(|&code| code > 1)
}

impl Gif {
    pub fn create(path: &Path, size: UVec2, fps: f64) -> Result<Self> {
        let file = BufWriter::new(fs_err::File::create(path)?);
        let mut encoder = gif::Encoder::new(file, size.x as u16, size.y as u16, &[0; 6])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, fps, written: vec![[0; 3]; size.element_product() as usize] })
    }

    pub fn add(&mut self, number: u64, picture: &Picture) -> Result<()> {
        let roots: [u8; 256] = std::array::from_fn(|code| stretch(code as u8));
        let (mut places, mut colors) = (Vec::new(), Vec::new());
        let pixels = picture.bytes.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]);
        for (n, (old, new)) in (0..).zip(self.written.iter_mut().zip(pixels)) {
            // A frame needs at least one pixel.
            if number == 0 || n == 0 || has_changed(*old, new) {
                *old = new;
                places.push(uvec2(n % picture.size.x, n / picture.size.x));
                colors.push(Srgb::from(new.map(|code| roots[usize::from(code)])));
            }
        }
        let size = PaletteSize::try_from(u16::from(CLEAR))?;
        let map = WuU8x3::run_slice(&colors, BinnerU8x3::<64, 64, 64>::new())?.color_map(size);
        let indices = quantette::color_map::IndexedColorMap::map_to_indices(&map, &colors);
        let mut palette: Vec<u8> =
            map.palette().iter().flat_map(|&color| <[u8; 3]>::from(color).map(unstretch)).collect();
        palette.resize(3 * 256, 0);

        let size = places.iter().copied().fold(UVec2::ZERO, UVec2::max) + 1;
        let mut buffer = vec![CLEAR; size.element_product() as usize];
        for (place, index) in places.into_iter().zip(indices) {
            buffer[(place.y * size.x + place.x) as usize] = index;
        }
        // Delays are whole hundredths, so each makes up for the rounding before it.
        let hundredths = |frame: u64| (100.0 * frame as f64 / self.fps).round() as u64;
        Ok(self.encoder.write_frame(&gif::Frame {
            delay: (hundredths(number + 1) - hundredths(number)) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(CLEAR),
            width: size.x as u16,
            height: size.y as u16,
            palette: Some(palette),
            buffer: buffer.into(),
            ..Default::default()
        })?)
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.encoder.into_inner()?.flush()?)
    }
}
