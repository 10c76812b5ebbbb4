//! Halation's logo, and the figure that turns above it.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2};
use halation_beam::{Pose, Scene, Stroke};
use halation_games::kit::SHAPES;

use super::style::{ART, hue, id_of};

/// The size of the word in the sheet's units, and the middle of its O.
pub(super) const SIZE: Vec2 = vec2(1000.0, 100.0);
const HALO: Vec2 = vec2(790.0, 50.0);
/// The hues at the word's left and right ends: from amber, back through red and violet, to cyan.
const HUES: [f32; 2] = [0.12, -0.5];
/// Long strokes are cut to this length, so that the colour can change along them.
const LONGEST_PIECE: f32 = 60.0;

/// The word's strokes, in the order that the beam writes them.
static PIECES: LazyLock<Vec<Stroke>> = LazyLock::new(|| {
    let pieces = |stroke: &'static Stroke| {
        let count = (stroke.micros / LONGEST_PIECE).ceil();
        (0..count as u32).map(move |n| stroke.part(n as f32 / count, (n + 1) as f32 / count))
    };
    ART["logo"].strokes().iter().flat_map(pieces).collect()
});

fn color_at(x: f32) -> Vec3 {
    let [left, right] = HUES;
    hue(left + (right - left) * x / SIZE.x)
}

/// Draws the first `share` of the word from the pose's bottom left, and the beam while it writes.
pub(super) fn draw_word(scene: &mut Scene, pose: Pose, share: f32) {
    let place = |point: Vec2| pose.place + point * pose.scale;
    let mut left = share * PIECES.iter().map(|piece| piece.micros).sum::<f32>();
    scene.thing(id_of(("logo", pose.scale.x.to_bits())));
    for piece in PIECES.iter() {
        let is_being_written = share < 1.0 && left < piece.micros;
        let end = if is_being_written { piece.part(0.0, left / piece.micros).to } else { piece.to };
        let line = Pose::between(place(piece.from), place(end));
        scene.draw(&SHAPES["line"], line.lit(color_at(end.x), pose.intensity));
        if is_being_written {
            let beam = Pose::at(place(end)).lit(Vec3::ONE, 6.0 * pose.intensity);
            scene.thing(id_of("beam")).draw(&SHAPES["dot"], beam);
            return;
        }
        left -= piece.micros;
    }
    // The O is the ring of light that the glass throws around a bright spot.
    let spot = Pose::at(place(HALO)).lit(Vec3::ONE, 5.0 * pose.intensity * pose.scale.x);
    scene.draw(&SHAPES["dot"], spot);
}

/// Draws the first `share` of a harmonograph's curve, which drifts as `seconds` go by.
pub(super) fn draw_ribbon(scene: &mut Scene, pose: Pose, share: f32, seconds: f32) {
    const SEGMENTS: u32 = 720;
    const LOOPS: f32 = 12.0;
    let point = |n: u32| {
        let along = n as f32 / SEGMENTS as f32;
        let angle = TAU * LOOPS * along;
        let phase = 0.45 * seconds + 1.7 * along;
        let swing = vec2(libm::sinf(angle), libm::sinf(2.0 * angle + phase));
        pose.place + pose.scale * swing * (1.0 - 0.62 * along)
    };
    scene.thing(id_of("ribbon"));
    for n in 0..(share * SEGMENTS as f32) as u32 {
        let along = n as f32 / SEGMENTS as f32;
        let color = color_at(SIZE.x * (1.0 - along));
        let line = Pose::between(point(n), point(n + 1));
        scene.draw(&SHAPES["line"], line.lit(color, pose.intensity));
    }
}
