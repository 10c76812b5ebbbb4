//! A sheet of film or a graticule in front of the tube.

use glam::{UVec2, uvec2};

use crate::context::Context;
use crate::resources::render_texture;
use crate::tile_set::{Rect, TileSet, Tiling};

/// A pixel that is more than this many codes from its neighbours' mean is detail, which the
/// backdrop would blur.
const MAX_SMOOTH_BEND: u8 = 2;
/// Detail is looked for in blocks of this many pixels.
const DETAIL_BLOCK: UVec2 = uvec2(8, 4);

/// A sheet of film or a graticule in front of the tube.
#[derive(Clone, Debug)]
pub struct Overlay {
    /// The size in pixels. It is stretched over the face, and is sharpest at
    /// [`Face::size`](crate::Face::size).
    pub size: UVec2,
    /// The pixels in sRGB with premultiplied alpha, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

/// An overlay on the GPU.
pub(crate) struct OverlayTexture {
    pub view: wgpu::TextureView,
    /// The parts with edges or fine detail. They are found only if there is a backdrop.
    pub details: Vec<Rect>,
}

impl OverlayTexture {
    pub fn new(context: &Context, overlay: &Overlay, has_backdrop: bool) -> Self {
        let Overlay { size, pixels } = overlay;
        let limit = context.device.limits().max_texture_dimension_2d;
        assert!(
            size.min_element() > 0 && size.max_element() <= limit,
            "an overlay's sides must be from 1 to {limit} pixels, not {size}"
        );
        assert!(
            pixels.len() == size.x as usize * size.y as usize,
            "an overlay of size {size} cannot have {} pixels",
            pixels.len()
        );
        let view =
            render_texture(&context.device, "overlay", *size, wgpu::TextureFormat::Rgba8Unorm);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * size.x), ..Default::default() };
        let texture = view.texture();
        let bytes = pixels.as_flattened();
        context.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());
        Self { view, details: if has_backdrop { find_details(overlay) } else { Vec::new() } }
    }
}

fn find_details(Overlay { size, pixels }: &Overlay) -> Vec<Rect> {
    const BLOCK_BYTES: usize = 4 * DETAIL_BLOCK.x as usize;
    let width = size.x as usize;
    let row = |y: u32| &pixels[y.min(size.y - 1) as usize * width..][..width];
    let mut blocks = TileSet::empty(Tiling::new(*size, DETAIL_BLOCK));
    for block_row in 0..size.y.div_ceil(DETAIL_BLOCK.y) {
        let mut flags = vec![0; (4 * width).next_multiple_of(BLOCK_BYTES)];
        for y in block_row * DETAIL_BLOCK.y..(block_row + 1) * DETAIL_BLOCK.y {
            let middle = row(y);
            flag_bends(&mut flags, row(y.saturating_sub(1)), middle, row(y + 1));
            let right = &middle[width.min(2)..];
            flag_bends(&mut flags[4..], middle, &middle[1..], right);
        }
        for (column, block) in (0..).zip(flags.as_chunks::<BLOCK_BYTES>().0) {
            if *block != [0; BLOCK_BYTES] {
                blocks.insert(block_row, column..=column);
            }
        }
    }
    blocks.rects()
}

/// Makes a flag non-zero for each byte of `middle` that is far from the mean of its two neighbours.
///
/// It works on bytes with no branches, so that it vectorises and a change of preset drops no frame.
fn flag_bends(flags: &mut [u8], before: &[[u8; 4]], middle: &[[u8; 4]], after: &[[u8; 4]]) {
    let sides = before.as_flattened().iter().zip(after.as_flattened());
    let means = sides.map(|(&before, &after)| before.midpoint(after));
    for ((flag, middle), mean) in flags.iter_mut().zip(middle.as_flattened()).zip(means) {
        *flag |= middle.abs_diff(mean).saturating_sub(MAX_SMOOTH_BEND);
    }
}
