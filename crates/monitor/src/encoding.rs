//! What a target's pixels mean.

/// What a target's pixels mean.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Encoding {
    /// Tone mapped and dithered sRGB, for an 8-bit or 10-bit target with or without an sRGB format.
    Srgb,
    /// Tone mapped linear values for a float target on an HDR display (scRGB).
    Hdr {
        /// The value that the display shows as ordinary white.
        white: f32,
        /// How many times brighter than that the display can go.
        headroom: f32,
    },
    /// The light that leaves the glass, before tone mapping, dither and room light.
    Light,
}

impl Encoding {
    /// Tone mapped linear light for a float format, and sRGB for any other.
    pub(crate) fn for_format(format: wgpu::TextureFormat) -> Self {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        match format {
            Rgba16Float | Rgba32Float | Rg11b10Ufloat => Self::Hdr { white: 1.0, headroom: 1.0 },
            _ => Self::Srgb,
        }
    }

    pub(crate) fn display_range(self) -> DisplayRange {
        match self {
            Self::Hdr { white, headroom } if (white * headroom).is_finite() => {
                DisplayRange { white, headroom: headroom.max(1.0) }
            }
            _ => DisplayRange { white: 1.0, headroom: 1.0 },
        }
    }
}

/// The fields of [`Encoding::Hdr`], made safe for the shaders. Both are 1 for other encodings.
pub(crate) struct DisplayRange {
    pub white: f32,
    pub headroom: f32,
}
