//! Each built-in preset against a stored picture, so that no look changes by accident.
//!
//! After a change that is meant, refresh the pictures with `UPDATE_REFERENCES=1 cargo test`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use glam::{UVec2, Vec3, uvec2};
use halation_monitor::preset::BUILT_IN;
use halation_monitor::{Encoding, Offscreen};

use crate::picture::{GPU, Image, NATIVE, Tube};
use crate::scene::scene;

/// The whole picture is stored at a quarter of its width, beside a strip of its middle at full
/// size.
const SHRINK: u32 = 4;
const OVERVIEW: UVec2 = uvec2(NATIVE.x / SHRINK, NATIVE.y / SHRINK);
const STRIP_ORIGIN: UVec2 = uvec2(480, 288);
const STRIP_WIDTH: u32 = 64;
const SIZE: UVec2 = uvec2(OVERVIEW.x + STRIP_WIDTH, OVERVIEW.y);
/// Adapters may differ by this many codes in one value, and on average.
const MAX_DIFFERENCE: u8 = 4;
const MAX_MEAN_DIFFERENCE: f32 = 0.3;

/// The picture as it is stored, in RGB bytes.
fn summary(image: &Image) -> Vec<u8> {
    let block = (0..SHRINK * SHRINK).map(|n| uvec2(n % SHRINK, n / SHRINK));
    let color = |at: UVec2| match at.x.checked_sub(OVERVIEW.x) {
        Some(x) => image.pixel(STRIP_ORIGIN + uvec2(x, at.y)),
        None => {
            let sum: Vec3 = block.clone().map(|offset| image.pixel(at * SHRINK + offset)).sum();
            sum / block.len() as f32
        }
    };
    (0..SIZE.element_product())
        .flat_map(|n| color(uvec2(n % SIZE.x, n / SIZE.x)).to_array())
        .map(|level| (255.0 * level).round() as u8)
        .collect()
}

fn write_png(path: &Path, bytes: &[u8]) {
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), SIZE.x, SIZE.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
}

fn read_png(path: &Path) -> Vec<u8> {
    let file = File::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut reader = png::Decoder::new(BufReader::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes
}

#[test]
fn each_preset_looks_like_its_reference_picture() {
    for name in BUILT_IN.iter().map(|preset| preset.name) {
        // This format never has the backdrop, so every adapter draws it the same way.
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let offscreen = Offscreen::with_format(&GPU, NATIVE, Encoding::Srgb, format).unwrap();
        let found = summary(&Tube::on(offscreen, name).play(scene, 30));

        let file = format!("{name}.png");
        let reference = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/references").join(&file);
        if std::env::var_os("UPDATE_REFERENCES").is_some_and(|value| value == "1") {
            write_png(&reference, &found);
        }
        let expected = read_png(&reference);
        assert_eq!(found.len(), expected.len(), "{name}");
        let differences = found.iter().zip(expected).map(|(a, b)| a.abs_diff(b));
        let greatest = differences.clone().max().unwrap();
        let mean = differences.map(f32::from).sum::<f32>() / found.len() as f32;
        if greatest > MAX_DIFFERENCE || mean > MAX_MEAN_DIFFERENCE {
            let saved = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&file);
            write_png(&saved, &found);
            panic!("{name} is up to {greatest} codes out, {mean} on average: {}", saved.display());
        }
    }
}
