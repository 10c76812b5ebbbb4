//! PNG and EXR pictures, alone or in a numbered sequence.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use halation_monitor::Picture;

/// A file name in which `%04d`, `%d` or the like stands for the frame's number.
pub(super) struct Names {
    path: PathBuf,
    /// The text before the number, its width, and the text after.
    pattern: Option<(String, usize, String)>,
}

impl Names {
    pub fn new(path: &Path) -> Self {
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let pattern = name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let width = match width {
                // As in `100%done.png`, which is only a name.
                "" if after.starts_with(char::is_alphabetic) => return None,
                "" => 0,
                digits => digits.parse::<u8>().ok()?.into(),
            };
            Some((name[..at].into(), width, after.into()))
        });
        Self { path: path.into(), pattern }
    }

    pub fn are_numbered(&self) -> bool {
        self.pattern.is_some()
    }

    pub fn nth(&self, frame: u64) -> PathBuf {
        match &self.pattern {
            Some((before, width, after)) => {
                self.path.with_file_name(format!("{before}{frame:0width$}{after}"))
            }
            None => self.path.clone(),
        }
    }
}

pub fn write_png(picture: &Picture, path: &Path) -> Result<()> {
    let rgb: Vec<[u8; 3]> =
        picture.bytes.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut file = BufWriter::new(fs_err::File::create(path)?);
    let mut encoder = png::Encoder::new(&mut file, picture.size.x, picture.size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::RelativeColorimetric);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb.as_flattened())?;
    writer.finish()?;
    Ok(file.flush()?)
}

pub(super) fn write_exr(picture: &Picture, path: &Path) -> Result<()> {
    let (light, size) = (picture.values(), picture.size);
    let (width, height) = (size.x as usize, size.y as usize);
    Ok(exr::prelude::write_rgb_file(path, width, height, |x, y| {
        <(f32, f32, f32)>::from(light[y * width + x])
    })?)
}
