//! Transparency, from a picture of light on black.
//!
//! A pixel's alpha is its brightest channel. That is the least alpha which still gives the same
//! picture over black, so over anything else the pixel hides as little as it can, and glows.

use glam::Vec3;

/// Pixels may share a colour within squares of this side, which line up with an encoder's blocks.
const BLOCK: usize = 16;
/// How many codes a pixel may then be off, over black.
const TOLERANCE: f32 = 1.5;

type Pixel = [u8; 4];

/// Gives 8-bit pixels straight alpha, in any order of colours. Browsers and editors blend codes
/// and not light, so the codes are what is divided.
pub(super) fn make_transparent(bytes: &mut [u8]) {
    for pixel in bytes.as_chunks_mut().0 {
        let codes = codes_of(*pixel);
        *pixel = straight(full_strength(codes), codes);
    }
}

/// The same, for lossy video. Dividing a dim pixel turns its dither into strong noise, which would
/// take most of the file. So a pixel takes its block's mean colour if that looks the same.
pub(super) fn make_transparent_smoothly(bytes: &mut [u8], width: usize) {
    for band in bytes.as_chunks_mut().0.chunks_mut(BLOCK * width) {
        for left in (0..width).step_by(BLOCK) {
            let columns = left..width.min(left + BLOCK);
            let block = band.chunks(width).flat_map(|row| &row[columns.clone()]);
            let mean = full_strength(block.copied().map(codes_of).sum());
            for pixel in band.chunks_mut(width).flat_map(|row| &mut row[columns.clone()]) {
                let codes = codes_of(*pixel);
                let is_alike = codes.abs_diff_eq(mean * codes.max_element(), TOLERANCE);
                *pixel = straight(if is_alike { mean } else { full_strength(codes) }, codes);
            }
        }
    }
}

fn codes_of([first, second, third, _]: Pixel) -> Vec3 {
    Vec3::from([first, second, third].map(f32::from))
}

/// A colour scaled so that its brightest channel is 1. Black stays black.
fn full_strength(codes: Vec3) -> Vec3 {
    codes / codes.max_element().max(1.0)
}

/// A pixel of that colour, with the alpha that its codes need.
fn straight(color: Vec3, codes: Vec3) -> Pixel {
    (255.0 * color + 0.5).extend(codes.max_element()).to_array().map(|value| value as u8)
}

/// The alpha of linear light, which is stored premultiplied and so stays as it is.
pub(super) fn alpha_of_light([red, green, blue]: [f32; 3]) -> f32 {
    red.max(green).max(blue).min(1.0)
}
