//! Packs loose strokes and recorded sound into columns of small differences, and unpacks them.

use glam::{IVec2, Vec2, Vec3};
use halation_beam::Stroke;

/// Steps along the longer side of the field, in which the ends of strokes are stored.
const PLACE_STEPS: f32 = 16_384.0;
/// The low bits of an `f32` that are rounded away, which leaves it right to 1 part in 2,048.
const DROPPED_BITS: u32 = 13;
/// The largest time, intensity or colour that is stored.
const MAX_LEVEL: f32 = 1e18;

/// For each of a stroke's nine values: that value of every stroke, in order.
pub(super) type StrokeColumns = [Vec<i32>; 9];
/// The left and right samples, each as its difference from the one before.
pub(super) type SampleColumns = [Vec<i16>; 2];

/// What the next stroke is stored relative to. Each tick starts from zeros.
#[derive(Default)]
struct Previous {
    end: IVec2,
    levels: [i32; 5],
}

/// Adds one tick's strokes to the columns.
pub(super) fn pack_strokes(strokes: &[Stroke], field: Vec2, columns: &mut StrokeColumns) {
    let to_steps = |point: Vec2| (point * (PLACE_STEPS / field.max_element())).round().as_ivec2();
    let mut previous = Previous::default();
    for stroke in strokes {
        let start = to_steps(stroke.from);
        let end = to_steps(stroke.to);
        let Vec3 { x: red, y: green, z: blue } = stroke.color;
        let levels = [stroke.micros, stroke.intensity, red, green, blue].map(store_level);

        let jump = start.wrapping_sub(previous.end).to_array();
        let travel = end.wrapping_sub(start).to_array();
        let changes = levels.iter().zip(previous.levels).map(|(level, before)| level - before);
        for (column, value) in columns.iter_mut().zip(jump.into_iter().chain(travel).chain(changes))
        {
            column.push(value);
        }
        previous = Previous { end, levels };
    }
}

/// One tick's strokes, from some rows of the columns. `None` if they are damaged.
pub(super) fn unpack_strokes(
    columns: &StrokeColumns,
    rows: std::ops::Range<usize>,
    field: Vec2,
) -> Option<Vec<Stroke>> {
    if columns.iter().any(|column| column.len() < rows.end) {
        return None;
    }
    let to_point = |steps: IVec2| steps.as_vec2() * (field.max_element() / PLACE_STEPS);
    let mut strokes = Vec::with_capacity(rows.len());
    let mut previous = Previous::default();
    for row in rows {
        let [jump_x, jump_y, travel_x, travel_y, changes @ ..] =
            columns.each_ref().map(|column| column[row]);
        let start = previous.end.wrapping_add(IVec2::new(jump_x, jump_y));
        let end = start.wrapping_add(IVec2::new(travel_x, travel_y));
        let levels = std::array::from_fn(|n| previous.levels[n].wrapping_add(changes[n]));
        let [micros, intensity, red, green, blue] = levels.map(load_level);
        strokes.push(Stroke {
            from: to_point(start),
            to: to_point(end),
            micros: micros?,
            intensity: intensity?,
            color: Vec3::new(red?, green?, blue?),
        });
        previous = Previous { end, levels };
    }
    Some(strokes)
}

fn store_level(level: f32) -> i32 {
    // NaN and negative values, -0 among them, are stored as 0.
    let level = if level > 0.0 { level.min(MAX_LEVEL) } else { 0.0 };
    ((level.to_bits() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS) as i32
}

fn load_level(stored: i32) -> Option<f32> {
    let is_valid = (0..=store_level(MAX_LEVEL)).contains(&stored);
    is_valid.then(|| f32::from_bits((stored as u32) << DROPPED_BITS))
}

pub(super) fn pack_samples(samples: &[[i16; 2]]) -> SampleColumns {
    [0, 1].map(|side| {
        let mut previous = 0;
        let difference = |sample: &[i16; 2]| {
            sample[side].wrapping_sub(std::mem::replace(&mut previous, sample[side]))
        };
        samples.iter().map(difference).collect()
    })
}

pub(super) fn unpack_samples([left, right]: &SampleColumns) -> Vec<[i16; 2]> {
    let mut sample = [0_i16; 2];
    let next = |(&left, &right)| {
        sample = [sample[0].wrapping_add(left), sample[1].wrapping_add(right)];
        sample
    };
    left.iter().zip(right).map(next).collect()
}
