//! Animated GIF. Each frame holds only the pixels that have visibly changed, in its own palette.

mod budget;
mod lzw;
mod repaint;

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use glam::UVec2;
use halation_monitor::Picture;

use crate::export::sink::{Needs, Pixels, Sink};
use budget::Budget;
use repaint::{Color, KEEP, Repaint};

pub(in crate::export) struct GifSink {
    encoder: gif::Encoder<BufWriter<fs_err::File>>,
    fps: f64,
    /// What each pixel stands for on the viewer's screen.
    held: Vec<Color>,
    budget: Budget,
}

impl GifSink {
    pub fn create(path: &Path, size: UVec2, fps: f64) -> Result<Self> {
        let file = BufWriter::new(fs_err::File::create(path)?);
        let mut encoder = gif::Encoder::new(file, size.x as u16, size.y as u16, &[0; 6])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let pixels = size.element_product() as usize;
        Ok(Self { encoder, fps, held: vec![[0; 3]; pixels], budget: Budget::new(pixels, fps) })
    }
}

impl Sink for GifSink {
    fn needs(&self) -> Needs {
        Needs { pixels: Some(Pixels::Rgba), ..Needs::default() }
    }

    fn write_picture(&mut self, frame: u64, picture: &mut Picture) -> Result<()> {
        let pixels = picture.bytes.as_chunks().0;
        let is_first = frame == 0;
        let mut repaint = Repaint::new(pixels, &mut self.held, is_first, self.budget.roughness())?;
        let buffer = lzw::compress(pixels.len(), &mut repaint);
        let palette = repaint.palette.as_flattened().to_vec();
        // The first frame holds every pixel, so it says nothing of what the others will cost.
        if !is_first {
            self.budget.spend(buffer.len() + palette.len());
        }
        // Delays are whole hundredths, so each makes up for the rounding before it.
        let hundredths = |frame: u64| (100.0 * frame as f64 / self.fps).round() as u64;
        Ok(self.encoder.write_lzw_pre_encoded_frame(&gif::Frame {
            delay: (hundredths(frame + 1) - hundredths(frame)) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(KEEP),
            width: picture.size.x as u16,
            height: picture.size.y as u16,
            palette: Some(palette),
            buffer: buffer.into(),
            ..Default::default()
        })?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(self.encoder.into_inner()?.flush()?)
    }
}
