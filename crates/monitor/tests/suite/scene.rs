//! A moving scene that has a little of everything.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use halation_beam::{FIELD, Stroke};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const COLORS: [Vec3; 4] =
    [Vec3::ONE, vec3(1.0, 0.2, 0.1), vec3(0.2, 1.0, 0.3), vec3(0.2, 0.4, 1.0)];

/// A regular polygon, or a circle if it has many sides.
pub fn polygon(centre: Vec2, radius: f32, sides: u16, angle: f32) -> Vec<Stroke> {
    let corner = |n: u16| {
        centre + radius * Vec2::from_angle(angle + TAU * f32::from(n % sides) / f32::from(sides))
    };
    (0..sides).map(|n| Stroke::line(corner(n), corner(n + 1))).collect()
}

/// A still border and ramp, with polygons, circles and dots that drift across the field and off it.
pub fn scene(frame: u16) -> Vec<Stroke> {
    let corners = [vec2(0.04, 0.05), vec2(0.96, 0.05), vec2(0.96, 0.95), vec2(0.04, 0.95)];
    let border = (0..4).map(|n| Stroke::line(FIELD * corners[n], FIELD * corners[(n + 1) % 4]));
    let mut strokes: Vec<_> = border.collect();
    for step in (0..8u8).map(f32::from) {
        let start = vec2(460.0, 320.0 + 18.0 * step);
        let intensity = libm::exp2f(step - 5.0);
        strokes.push(Stroke { intensity, ..Stroke::line(start, start + vec2(60.0, 9.0)) });
    }

    // The same seed in every frame gives each thing the same shape and course.
    let mut rng = Pcg32::seed_from_u64(7);
    let time = f32::from(frame);
    for n in 0..24 {
        let room = 1.1 * FIELD;
        let start = room * vec2(rng.random(), rng.random());
        let velocity = rng.random_range(1.0..9.0) * Vec2::from_angle(rng.random_range(0.0..TAU));
        let centre = (start + time * velocity).rem_euclid(room) - (room - FIELD) / 2.0;
        let shape = match n % 3 {
            0 => vec![Stroke::dot(centre)],
            1 => polygon(centre, rng.random_range(15.0..70.0), rng.random_range(3..8), 0.03 * time),
            _ => polygon(centre, rng.random_range(4.0..40.0), 90, 0.0),
        };
        let color = COLORS[n % COLORS.len()];
        let intensity = rng.random_range(0.4..1.2);
        strokes.extend(shape.into_iter().map(|stroke| Stroke { color, intensity, ..stroke }));
    }
    strokes
}
