//! Transparency, from a picture of light on black.
//!
//! A pixel's alpha is its brightest channel. That is the least alpha which still gives the same
//! picture over black, so over anything else the pixel hides as little as it can, and glows.

/// Gives 8-bit pixels straight alpha, in any order of colours. Browsers and editors blend codes
/// and not light, so the codes are what is divided.
pub(super) fn make_transparent(pixels: &mut [u8]) {
    for [colors @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        *alpha = colors[0].max(colors[1]).max(colors[2]);
        let gain = 255.0 / f32::from((*alpha).max(1));
        *colors = colors.map(|code| (f32::from(code) * gain + 0.5) as u8);
    }
}

/// The alpha of linear light, which is stored premultiplied and so stays as it is.
pub(super) fn alpha_of_light([red, green, blue]: [f32; 3]) -> f32 {
    red.max(green).max(blue).min(1.0)
}
