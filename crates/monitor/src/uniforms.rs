//! The values that the shaders read.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec4};

/// The WGSL that every shader starts with.
pub(crate) const COMMON_WGSL: &str = include_str!("../shaders/common.wgsl");

/// The twin of `Uniforms` in `shaders/common.wgsl`. Shares are fractions, not percentages.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Uniforms {
    /// From the guns' light to what the phosphor's four channels store.
    pub deposit: Mat4,
    /// From what the channels store to linear red, green and blue.
    pub emit: Mat4,
    /// The factor for each channel, in a frame when the textures are faded.
    pub fade: Vec4,
    /// The share of the light that each of the glow's four largest levels carries.
    pub glow_shares: Vec4,
    /// The face's size in pixels.
    pub face_pixels: Vec2,
    /// The face's size in tube units.
    pub face_units: Vec2,
    /// The face's size as a share of the picture's.
    pub face_in_picture: Vec2,
    /// The face's size as a share of the finished glow's.
    pub face_in_glow: Vec2,
    /// The radius of halation's ring, in the pyramid's texture coordinates.
    pub ring_radius: Vec2,
    /// The share of the light that is not scattered.
    pub unscattered: f32,
    /// The share of the light that lands in the ring.
    pub halation: f32,
    /// The share of the light that is spread as a veil.
    pub glare: f32,
    /// The rounding of the face's corners, in tube units.
    pub corner_radius: f32,
    /// The room's light on the glass, as a share of white.
    pub room_light: f32,
    /// The room's light on the overlay, as a share of white.
    pub overlay_light: f32,
    /// What an HDR target holds for ordinary white.
    pub white: f32,
    /// The display's brightest light, as a multiple of ordinary white.
    pub headroom: f32,
    /// WGSL rounds the struct's size up to a multiple of 16 bytes.
    pub padding: Vec2,
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;

    #[test]
    fn rust_and_wgsl_lay_the_uniforms_out_alike() {
        macro_rules! offsets {
            ($($field:ident)*) => { [$((stringify!($field), offset_of!(Uniforms, $field))),*] };
        }
        let rust = offsets!(deposit emit fade glow_shares face_pixels face_units face_in_picture
            face_in_glow ring_radius unscattered halation glare corner_radius room_light
            overlay_light white headroom);
        let module = naga::front::wgsl::parse_str(COMMON_WGSL).unwrap();
        let mut types = module.types.iter().map(|(_, ty)| ty);
        let uniforms = types.find(|ty| ty.name.as_deref() == Some("Uniforms")).unwrap();
        let naga::TypeInner::Struct { members, span } = &uniforms.inner else {
            panic!("`Uniforms` is not a struct");
        };
        let wgsl: Vec<_> = members
            .iter()
            .map(|member| (member.name.as_deref().unwrap(), member.offset as usize))
            .collect();
        assert_eq!(wgsl, rust);
        assert_eq!(*span as usize, size_of::<Uniforms>());
    }
}
