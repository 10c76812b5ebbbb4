//! A part of a host's target for the monitor to draw in.

use glam::UVec2;

/// A rectangle of a target, in pixels from its top left. The face is centred in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Viewport {
    /// The top left pixel.
    pub origin: UVec2,
    /// The width and height.
    pub size: UVec2,
    /// Whether what the target holds shows through the picture.
    pub transparent: bool,
}

impl Viewport {
    /// A rectangle that the picture replaces, with black bars where the face does not fill it.
    pub fn opaque(origin: UVec2, size: UVec2) -> Self {
        Self { origin, size, transparent: false }
    }

    /// A rectangle where the tube's light is laid over what the target holds, like a reflection in
    /// glass. Black changes nothing. On a target cleared to zero, the result has premultiplied
    /// alpha.
    pub fn transparent(origin: UVec2, size: UVec2) -> Self {
        Self { origin, size, transparent: true }
    }
}
