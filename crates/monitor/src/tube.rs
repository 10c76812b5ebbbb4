//! The values that the shaders read.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec4};

/// The twin of `Tube` in `shaders/tube.wgsl`. Shares are fractions, not percentages.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Tube {
    /// From the guns to the phosphor's four channels.
    pub deposit: Mat4,
    /// From the channels to linear red, green and blue.
    pub emit: Mat4,
    /// The light that each of the glow's four largest levels carries.
    pub glow_shares: Vec4,
    /// The face's size in pixels, in tube units, and in the glow's texture coordinates.
    pub face_pixels: Vec2,
    pub face_units: Vec2,
    pub face_in_glow: Vec2,
    /// Halation's radius, in the glow's texture coordinates.
    pub ring: Vec2,
    /// The light that is not scattered.
    pub core: f32,
    pub halation: f32,
    pub glare: f32,
    /// In tube units.
    pub corner_radius: f32,
    pub room_light: f32,
    pub overlay_light: f32,
    /// What an HDR target holds for ordinary white.
    pub white: f32,
    /// The display's brightest light, as a multiple of ordinary white.
    pub headroom: f32,
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;
    use crate::passes::SHARED;

    #[test]
    fn rust_and_wgsl_lay_the_tube_out_alike() {
        macro_rules! offsets {
            ($($field:ident)*) => { [$((stringify!($field), offset_of!(Tube, $field))),*] };
        }
        let rust = offsets!(deposit emit glow_shares face_pixels face_units face_in_glow ring
            core halation glare corner_radius room_light overlay_light white headroom);
        let module = naga::front::wgsl::parse_str(SHARED).unwrap();
        let (_, tube) =
            module.types.iter().find(|(_, t)| t.name.as_deref() == Some("Tube")).unwrap();
        let naga::TypeInner::Struct { members, span } = &tube.inner else { panic!("not a struct") };
        let wgsl: Vec<_> =
            members.iter().map(|m| (m.name.as_deref().unwrap(), m.offset as usize)).collect();
        assert_eq!(wgsl, rust);
        assert_eq!(*span as usize, size_of::<Tube>());
    }
}
