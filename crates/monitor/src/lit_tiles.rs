//! Which tiles of the phosphor hold light. Most of a vector picture is dark, and dark tiles are
//! neither faded nor read.

use std::f32::consts::LOG2_E;

use glam::{Vec2, Vec4, uvec2, vec2};

use crate::beam::{Quad, exp2_or_more};
use crate::channels::Channels;
use crate::tile_set::{Rect, TileSet, Tiling};

/// An afterglow is put out when it shows less than this share of white, which is the darkest 8-bit
/// code. That of a stroke fainter than white gets the same share of its own light, so that it fades
/// alike.
const FAINTEST: f32 = 3e-4;
/// A quad is taken to be this much larger each way, in pixels, because rasterisers round its
/// corners.
const ROUNDING: f32 = 0.25;

/// What is known about one tile, in true light rather than what the texture stores.
#[derive(Clone, Copy, Debug, Default)]
struct TileLight {
    /// No pixel of the tile holds more than this in any channel.
    bound: Vec4,
    /// The light below which the tile goes dark.
    cutoff: f32,
}

/// Follows the light in each tile from frame to frame.
///
/// Every pixel that a quad touches must be in a lit tile. Any other would miss the next fade, and
/// would come back far too bright when the phosphor's scale restarts.
pub(crate) struct LitTiles {
    lights: Vec<TileLight>,
    lit: TileSet,
    /// The tiles that have gone dark, and whose last light is still in the texture.
    stale: TileSet,
}

impl LitTiles {
    pub fn new(tiling: Tiling) -> Self {
        Self {
            lights: vec![TileLight::default(); tiling.index_count()],
            lit: TileSet::empty(tiling),
            stale: TileSet::empty(tiling),
        }
    }

    pub fn lit(&self) -> &TileSet {
        &self.lit
    }

    /// Returns the dark tiles that still hold light, which the caller must erase.
    pub fn take_stale(&mut self) -> Vec<Rect> {
        let rects = self.stale.rects();
        self.stale.clear();
        rects
    }

    /// Follows one frame's fading and quads.
    pub fn advance(&mut self, quads: &[Quad], channels: &Channels) {
        self.stale.insert_all(&self.lit);
        self.lit.retain(|index| {
            let light = &mut self.lights[index];
            light.bound *= channels.kept;
            let is_lit = (channels.emit * light.bound).max_element() > light.cutoff;
            if !is_lit {
                *light = TileLight::default();
            }
            is_lit
        });
        for quad in quads {
            self.mark(quad, channels);
        }
        self.stale.remove_all(&self.lit);
    }

    fn mark(&mut self, quad: &Quad, channels: &Channels) {
        let tiling = self.lit.tiling();
        let tile = tiling.tile.as_vec2();
        let peak = channels.deposit * quad.peak().extend(0.0);
        let brightness = (channels.emit * peak).max_element().min(1.0);
        let cutoff = (FAINTEST * brightness / channels.shown).max(f32::MIN_POSITIVE);
        let falloff = -LOG2_E / (2.0 * quad.sigma * quad.sigma);

        // Vectors called `local` run along the quad's axis and across it.
        let to_local = |offset: Vec2| vec2(quad.axis.dot(offset), quad.axis.perp_dot(offset));
        let slant = quad.axis.abs();
        let extent = |half: Vec2| vec2(slant.dot(half), slant.y * half.x + slant.x * half.y);
        // A tile whose middle is within `local_path` may have a pixel on the path, and one within
        // `local_quad` may have a pixel in the quad.
        let local_path = quad.half_path.abs() + extent((tile - 1.0) / 2.0);
        let local_quad = local_path + quad.reach + ROUNDING;
        let local_step = to_local(vec2(tile.x, 0.0));
        let inverse_step = local_step.recip();

        let half_box = extent(quad.half_path.abs() + quad.reach) + ROUNDING;
        let first = tiling.tile_at(quad.centre - half_box);
        let last = tiling.tile_at(quad.centre + half_box);
        for row in first.y..=last.y {
            let local_start = to_local((uvec2(first.x, row).as_vec2() + 0.5) * tile - quad.centre);
            // These are the steps along the row at which it crosses the quad's four sides.
            let near = (-local_quad - local_start) * inverse_step;
            let far = (local_quad - local_start) * inverse_step;
            let enter = near.min(far).max_element().max(0.0);
            let leave = near.max(far).min_element().min((last.x - first.x) as f32);
            let steps = enter.ceil() as u32..=leave as u32;
            if enter > leave || steps.is_empty() {
                continue;
            }
            self.lit.insert(row, first.x + steps.start()..=first.x + steps.end());
            let lights = &mut self.lights[tiling.index(first.x, row)..];
            for step in steps {
                let local = local_start + step as f32 * local_step;
                let gap = (local.abs() - local_path).max(Vec2::ZERO);
                let light = &mut lights[step as usize];
                light.bound += peak * exp2_or_more(falloff * gap.length_squared());
                light.cutoff = light.cutoff.max(cutoff);
            }
        }
    }
}
