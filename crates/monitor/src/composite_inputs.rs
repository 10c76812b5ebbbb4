//! What the composite reads, and which parts of the picture it can fill without shading them.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, vec2};
use wgpu::BindGroup;

use crate::context::Context;
use crate::face::Face;
use crate::glow::{CELL, Glow};
use crate::overlay::OverlayTexture;
use crate::phosphor::PhosphorLayer;
use crate::tile_set::{Rect, TileSet};

/// The face's rounded corners fall away over this many tube units, as in `shaders/glow.wgsl`.
const CORNER_EDGE: f32 = 6.0;
/// The rectangles that cover the edge of each corner.
const RECTS_PER_CORNER: u8 = 12;

/// What lies between the phosphor and the eye.
#[derive(Clone, Copy)]
pub(crate) struct Glass<'a> {
    /// The rounding of the face's corners, in tube units.
    pub corner_radius: f32,
    pub overlay: Option<&'a OverlayTexture>,
}

/// What the composite reads, for one face and one [`Glass`].
pub(crate) struct CompositeInputs {
    /// The phosphor, the glow and the overlay.
    pub light: BindGroup,
    pub is_overlaid: bool,
    pub backdrop: Option<Backdrop>,
    pub all_tiles: TileSet,
    /// The parts of the picture beside the face, in the face's texture coordinates.
    pub bars: Vec<Rect>,
}

/// The finished picture of the unlit face, on the glow's coarse grid.
pub(crate) struct Backdrop {
    pub texture: BindGroup,
    /// The tiles that it can stand in for, because the glass has no fine detail near them.
    pub smooth_tiles: TileSet,
}

impl CompositeInputs {
    pub fn new(
        context: &Context,
        face: &Face,
        phosphor: &PhosphorLayer,
        glow: &Glow,
        glass: Glass,
    ) -> Self {
        let tiling = phosphor.tiles.lit().tiling();
        let all_tiles = TileSet::full(tiling);
        let backdrop = glow.backdrop.as_ref().map(|texture| {
            let mut details = corner_edges(face, glass.corner_radius);
            details.extend(glass.overlay.iter().flat_map(|overlay| &overlay.details));
            // The backdrop's filter spreads each cell as far as the next.
            let cell = CELL / (2.0 * face.half);
            let mut detailed = TileSet::empty(tiling);
            for detail in details {
                detailed.insert_rect(Rect { min: detail.min - cell, max: detail.max + cell });
            }
            let texture = context.bind("backdrop", &[texture]);
            Backdrop { texture, smooth_tiles: all_tiles.without(&detailed) }
        });
        let mut textures = vec![&phosphor.texture, &glow.light];
        textures.extend(glass.overlay.map(|overlay| &overlay.view));
        Self {
            light: context.bind("composite", &textures),
            is_overlaid: glass.overlay.is_some(),
            backdrop,
            all_tiles,
            bars: bars(face),
        }
    }
}

/// Covers the bands where the face falls away at its four corners.
fn corner_edges(face: &Face, radius: f32) -> Vec<Rect> {
    let point = |step: u8, radius_here: f32| {
        let angle = FRAC_PI_2 * f32::from(step) / f32::from(RECTS_PER_CORNER);
        (face.half - radius + radius_here * Vec2::from_angle(angle)) / (2.0 * face.half)
    };
    let outer = radius + CORNER_EDGE;
    let mut rects = Vec::new();
    for step in 0..RECTS_PER_CORNER {
        // Along the arc, x falls and y rises.
        let near = vec2(point(step + 1, radius).x, point(step, radius).y);
        let far = vec2(point(step, outer).x, point(step + 1, outer).y);
        for mirror in [Vec2::ONE, vec2(-1.0, 1.0), vec2(1.0, -1.0), Vec2::NEG_ONE] {
            let [a, b] = [near, far].map(|corner| 0.5 + mirror * corner);
            rects.push(Rect { min: a.min(b), max: a.max(b) });
        }
    }
    rects
}

fn bars(face: &Face) -> Vec<Rect> {
    let min = -face.origin().as_vec2() / face.size().as_vec2();
    let max = 1.0 - min;
    let sides = [
        Rect { min, max: vec2(max.x, 0.0) },
        Rect { min: vec2(min.x, 1.0), max },
        Rect { min: vec2(min.x, 0.0), max: Vec2::Y },
        Rect { min: Vec2::X, max: vec2(max.x, 1.0) },
    ];
    sides.into_iter().filter(|bar| bar.min.cmplt(bar.max).all()).collect()
}
