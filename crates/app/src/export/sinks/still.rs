//! PNG and EXR pictures, alone or in a numbered sequence.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use exr::prelude::{write_rgb_file, write_rgba_file};
use glam::UVec2;
use halation_monitor::Picture;
use png::ColorType;

use crate::export::alpha::{alpha_of_light, make_transparent};
use crate::export::output::Output;
use crate::export::sink::{Needs, Pixels, Sink};

pub(in crate::export) struct PngSink<'a> {
    pub output: &'a Output,
    pub is_transparent: bool,
}

impl Sink for PngSink<'_> {
    fn needs(&self) -> Needs {
        Needs { pixels: Some(Pixels::Rgba), ..Needs::default() }
    }

    fn write_picture(&mut self, frame: u64, picture: &mut Picture) -> Result<()> {
        let path = self.output.draft(frame);
        if self.is_transparent {
            make_transparent(&mut picture.bytes);
            encode_png(&picture.bytes, picture.size, ColorType::Rgba, &path)?;
        } else {
            write_png(picture, &path)?;
        }
        self.output.frame_written(frame)
    }
}

/// Writes a picture of 8-bit RGBA as an opaque PNG.
pub fn write_png(picture: &Picture, path: &Path) -> Result<()> {
    let pixels = picture.bytes.as_chunks().0;
    let rgb: Vec<[u8; 3]> =
        pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    encode_png(rgb.as_flattened(), picture.size, ColorType::Rgb, path)
}

fn encode_png(bytes: &[u8], size: UVec2, color_type: ColorType, path: &Path) -> Result<()> {
    let mut file = BufWriter::new(fs_err::File::create(path)?);
    let mut encoder = png::Encoder::new(&mut file, size.x, size.y);
    encoder.set_color(color_type);
    encoder.set_source_srgb(png::SrgbRenderingIntent::RelativeColorimetric);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytes)?;
    writer.finish()?;
    Ok(file.flush()?)
}

pub(in crate::export) struct ExrSink<'a> {
    pub output: &'a Output,
    pub is_transparent: bool,
}

impl Sink for ExrSink<'_> {
    fn needs(&self) -> Needs {
        Needs { pixels: Some(Pixels::Light), ..Needs::default() }
    }

    fn write_picture(&mut self, frame: u64, picture: &mut Picture) -> Result<()> {
        let path = self.output.draft(frame);
        let width = picture.size.x as usize;
        let height = picture.size.y as usize;
        let values = picture.values();
        let light = |x: usize, y: usize| values[y * width + x];
        if self.is_transparent {
            write_rgba_file(path, width, height, |x, y| {
                let [red, green, blue] = light(x, y);
                (red, green, blue, alpha_of_light([red, green, blue]))
            })?;
        } else {
            write_rgb_file(path, width, height, |x, y| <(f32, f32, f32)>::from(light(x, y)))?;
        }
        self.output.frame_written(frame)
    }
}
