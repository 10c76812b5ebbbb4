//! Choosing between HDR and plain 8-bit for a window.

use halation_monitor::Encoding;
use wgpu::{
    DisplayHdrInfo, SurfaceCapabilities, SurfaceColorSpace, SurfaceColorSpaces, TextureFormat,
};

/// The brightness that 1.0 has in scRGB, where the system gives white in nits.
const SCRGB_NITS: f32 = 80.0;
const HDR_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

/// HDR where the display can have headroom. Otherwise plain 8-bit, which the shader encodes itself.
pub(super) fn choose(
    offered: &SurfaceCapabilities,
    display: &DisplayHdrInfo,
) -> (TextureFormat, SurfaceColorSpace) {
    let is_plain = |format: &&TextureFormat| {
        matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm)
    };
    let format = *offered.formats.iter().find(is_plain).unwrap_or(&offered.formats[0]);
    // A Mac has no headroom until something on its screen asks for some.
    let potential = display.headroom.and_then(|headroom| headroom.potential);
    let headroom = potential.or(display.tone_map_headroom()).unwrap_or(1.0);
    let spaces = offered.color_spaces(HDR_FORMAT);
    if spaces.contains(SurfaceColorSpaces::EXTENDED_SRGB_LINEAR)
        && (headroom > 1.0 || format == HDR_FORMAT)
    {
        return (HDR_FORMAT, SurfaceColorSpace::ExtendedSrgbLinear);
    }
    (format, SurfaceColorSpace::Auto)
}

/// What a surface's pixels mean on a display as it is now.
pub(super) fn encoding(space: SurfaceColorSpace, display: &DisplayHdrInfo) -> Encoding {
    if space != SurfaceColorSpace::ExtendedSrgbLinear {
        return Encoding::Srgb;
    }
    let nits = display.luminance.and_then(|luminance| luminance.sdr_white_nits);
    let white = nits.map_or(1.0, |nits| nits / SCRGB_NITS);
    Encoding::Hdr { white, headroom: display.tone_map_headroom().unwrap_or(1.0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn surface(has_hdr: bool) -> SurfaceCapabilities {
        let formats = vec![TextureFormat::Bgra8UnormSrgb, TextureFormat::Bgra8Unorm];
        let mut offered = SurfaceCapabilities { formats, ..Default::default() };
        if has_hdr {
            offered.format_capabilities.push(wgpu::SurfaceFormatCapabilities {
                format: HDR_FORMAT,
                color_spaces: SurfaceColorSpaces::EXTENDED_SRGB_LINEAR,
            });
        }
        offered
    }

    #[test]
    fn hdr_needs_both_a_float_surface_and_a_display_with_headroom() {
        let luminance = wgpu::DisplayLuminance {
            max_nits: Some(1000.0),
            sdr_white_nits: Some(200.0),
            ..Default::default()
        };
        let bright = DisplayHdrInfo { luminance: Some(luminance), ..Default::default() };
        let plain = (TextureFormat::Bgra8Unorm, SurfaceColorSpace::Auto);
        assert_eq!(choose(&surface(false), &bright), plain);
        assert_eq!(choose(&surface(true), &DisplayHdrInfo::default()), plain);
        let (_, space) = choose(&surface(true), &bright);
        assert_eq!(encoding(space, &bright), Encoding::Hdr { white: 2.5, headroom: 5.0 });
    }

    #[test]
    fn a_mac_starts_hdr_on_its_potential_and_then_follows_its_current_headroom() {
        let mac = |current| {
            let headroom = wgpu::DisplayHeadroom {
                current: Some(current),
                potential: Some(8.0),
                reference: None,
            };
            DisplayHdrInfo { headroom: Some(headroom), ..Default::default() }
        };
        let (_, space) = choose(&surface(true), &mac(1.0));
        assert_eq!(encoding(space, &mac(1.0)), Encoding::Hdr { white: 1.0, headroom: 1.0 });
        assert_eq!(encoding(space, &mac(4.0)), Encoding::Hdr { white: 1.0, headroom: 4.0 });
    }
}
