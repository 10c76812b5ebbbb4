//! A sheet of film or a graticule in front of the tube.

use glam::{UVec2, uvec2};

use crate::context::Context;
use crate::resources::render_texture;
use crate::tile_set::{Rect, TileSet, Tiling};

/// A second difference above this many 8-bit codes is detail that the backdrop would blur.
const MAX_SMOOTH_STEP: u16 = 4;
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
    let width = size.x as usize;
    let row = |y: u32| &pixels[y.min(size.y - 1) as usize * width..][..width];
    let mut blocks = TileSet::empty(Tiling::new(*size, DETAIL_BLOCK));
    let mut padded = Vec::with_capacity(width + 2);
    let mut steps = vec![0; 4 * width];
    for y in 0..size.y {
        let middle = row(y);
        padded.clear();
        padded.push(middle[0]);
        padded.extend_from_slice(middle);
        padded.push(middle[width - 1]);

        steps.fill(0);
        raise_to_second_differences(&mut steps, &padded, middle, &padded[2..]);
        raise_to_second_differences(&mut steps, row(y.saturating_sub(1)), middle, row(y + 1));
        for (column, block) in (0..).zip(steps.chunks(4 * DETAIL_BLOCK.x as usize)) {
            if block.iter().copied().fold(0, u16::max) > MAX_SMOOTH_STEP {
                blocks.insert(y / DETAIL_BLOCK.y, column..=column);
            }
        }
    }
    blocks.rects()
}

/// Raises each of `steps` to the second difference of one byte across three rows of pixels.
fn raise_to_second_differences(
    steps: &mut [u16],
    before: &[[u8; 4]],
    middle: &[[u8; 4]],
    after: &[[u8; 4]],
) {
    let sides = before.as_flattened().iter().zip(after.as_flattened());
    for ((step, &middle), (&before, &after)) in
        steps.iter_mut().zip(middle.as_flattened()).zip(sides)
    {
        let difference = (u16::from(before) + u16::from(after)).abs_diff(2 * u16::from(middle));
        *step = difference.max(*step);
    }
}
