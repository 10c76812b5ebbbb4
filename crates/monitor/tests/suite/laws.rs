//! The monitor's six laws, as `docs/monitor.md` states them.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, uvec2, vec2};
use halation_beam::{FIELD, Stroke};
use halation_monitor::preset::BUILT_IN;
use halation_monitor::{Encoding, Offscreen};
use wgpu::TextureFormat;

use crate::picture::*;
use crate::scene::polygon;

fn divided(stroke: Stroke, pieces: u16) -> Vec<Stroke> {
    let at = |n: u16| stroke.from.lerp(stroke.to, f32::from(n) / f32::from(pieces));
    (0..pieces)
        .map(|n| Stroke {
            from: at(n),
            to: at(n + 1),
            micros: stroke.micros / f32::from(pieces),
            ..stroke
        })
        .collect()
}

/// Stamps a Gaussian spot at many points along each stroke.
fn brute_force(strokes: &[Stroke]) -> Vec<Vec3> {
    // `clean` has a 0.7 mm spot on a 19-inch tube, and a pixel adds 1/12 to its variance.
    let variance = (0.7 * 1280.0 / (0.96 * 25.4 * 19.0) / 2.3548_f32).powi(2) + 1.0 / 12.0;
    let mut pixels = vec![Vec3::ZERO; NATIVE.element_product() as usize];
    for stroke in strokes {
        for step in divided(*stroke, 8 + (8.0 * stroke.from.distance(stroke.to)) as u16) {
            let at = step.from.midpoint(step.to);
            let at = vec2(at.x, FIELD.y - at.y);
            let peak = 2.0 * step.intensity * step.micros / (TAU * variance);
            for cell in (0..13 * 13).map(|n| at.as_uvec2() + uvec2(n % 13, n / 13) - 6) {
                let falloff =
                    libm::expf(-at.distance_squared(cell.as_vec2() + 0.5) / (2.0 * variance));
                pixels[(cell.y * NATIVE.x + cell.x) as usize] += step.color * peak * falloff;
            }
        }
    }
    pixels
}

#[test]
fn the_picture_matches_a_numerical_sweep() {
    let mut tube = Tube::new("clean", NATIVE);
    // Small circles of many short strokes, at an uneven pace, are the hardest to join.
    let circle = |radius: f32| {
        let at = move |n: u16| CENTRE + radius * Vec2::from_angle(f32::from(n) * TAU / 2000.0);
        (0..2000)
            .map(|n| Stroke {
                micros: 0.1 + f32::from(n / 7 % 3) * 0.1,
                ..Stroke::line(at(n), at(n + 1))
            })
            .collect()
    };
    for strokes in (0..12)
        .map(|seed| random_lines(seed, 1 + seed as usize / 3))
        .chain([3.0, 40.0, 300.0].map(circle))
    {
        let picture = tube.show(&strokes, FRAME);
        let error = picture.difference(&brute_force(&strokes)) / picture.peak();
        assert!(error < 0.01, "{error} for {:?}", strokes[0]);
    }
}

#[test]
fn polygons_match_a_numerical_sweep_whether_or_not_they_are_joined_into_arcs() {
    let mut tube = Tube::new("clean", NATIVE);
    for radius in [2.5, 3.6, 4.3, 6.0, 12.0, 90.0] {
        for sides in [10, 12, 19, 28, 250] {
            let circle = polygon(CENTRE + 0.3, radius, sides, 0.2);
            // The ellipse goes round the other way, and stops short.
            let squash = |point: Vec2| CENTRE + (point - CENTRE) * vec2(1.0, -0.9);
            let ellipse =
                circle[1..].iter().map(|side| Stroke::line(squash(side.from), squash(side.to)));
            for strokes in [ellipse.collect(), circle] {
                let picture = tube.show(&strokes, FRAME);
                let error = picture.difference(&brute_force(&strokes)) / picture.peak();
                assert!(error < 0.01, "{error} for {sides} sides and a radius of {radius}");
            }
        }
    }
}

#[test]
fn law_1_a_line_is_the_same_in_one_stroke_or_500() {
    let mut tube = Tube::new("clean", NATIVE);
    for stroke in random_lines(1, 8) {
        let whole = tube.show(&[stroke], FRAME);
        let mut pieces = divided(stroke, 500);
        for _ in ["in order", "in reverse, so that none is joined"] {
            assert!(
                whole.difference(&tube.show(&pieces, FRAME).pixels) < 0.01 * whole.peak(),
                "{stroke:?}"
            );
            pieces.reverse();
        }
    }
}

#[test]
fn law_1_crossings_add_and_a_dot_is_round() {
    let mut tube = Tube::new("clean", NATIVE);
    let cross =
        [vec2(90.0, 20.0), vec2(-30.0, 70.0)].map(|arm| Stroke::line(CENTRE - arm, CENTRE + arm));
    let [a, b] = cross.map(|stroke| tube.show(&[stroke], FRAME));
    let sum: Vec<_> = a.pixels.iter().zip(&b.pixels).map(|(a, b)| a + b).collect();
    assert!(tube.show(&cross, FRAME).difference(&sum) < 1e-4);

    let middle = CENTRE + 0.5;
    let dot = Tube::new("clean spot=3", NATIVE).show(&[Stroke::dot(middle)], FRAME);
    for offset in [vec2(0.0, 5.0), vec2(3.0, 4.0), vec2(-4.0, 3.0)] {
        assert_near(dot.at(middle + offset).x, dot.at(middle + vec2(5.0, 0.0)).x, 0.005, offset);
    }
}

#[test]
fn law_2_light_is_intensity_times_time() {
    let mut tube = Tube::new("clean", uvec2(640, 480));
    let unit = tube.show(&[Stroke::dot(CENTRE)], FRAME).total() / Stroke::DWELL;
    for stroke in random_lines(2, 40) {
        assert_near(
            tube.show(&[stroke], FRAME).total(),
            unit * stroke.intensity * stroke.micros,
            0.02,
            stroke,
        );
    }
}

#[test]
fn law_2_mean_luminance_is_the_same_from_480p_to_4k() {
    let strokes = random_lines(3, 30);
    let [small, medium, large] = [480, 1080, 2160]
        .map(|high| Tube::new("clean", uvec2(high * 16 / 9, high)).show(&strokes, FRAME).mean());
    assert_near(small, medium, 0.03, "480p");
    assert_near(large, medium, 0.03, "4K");
}

#[test]
fn law_3_brightness_and_afterglow_keep_real_time() {
    struct Totals {
        fps: u32,
        lit: f32,
        afterglow: f32,
    }
    let strokes = random_lines(4, 10);
    for name in BUILT_IN.iter().map(|preset| preset.name) {
        let mut tube = Tube::new(name, SMALL);
        let measured = [60, 30, 144, 240].map(|fps| {
            assert_eq!(tube.steady(&[]).peak(), 0.0, "{name} ends in true black");
            let lit = tube.hold(&strokes, fps / 2, fps).total();
            let afterglow = tube.hold(&[], fps / 6, fps).total();
            Totals { fps, lit, afterglow }
        });
        let usual = &measured[0];
        for Totals { fps, lit, afterglow } in &measured {
            assert_near(*lit, usual.lit, 0.03, (name, fps));
            assert_near(afterglow + 1e-9, usual.afterglow + 1e-9, 0.15, (name, fps));
        }
    }
}

#[test]
fn law_3_an_afterglow_reaches_true_black_frame_by_frame() {
    for name in BUILT_IN.iter().map(|preset| preset.name) {
        let mut tube = Tube::new(name, SMALL);
        tube.steady(&[Stroke::dot(CENTRE)]);
        let fps = if name == "radar" { 2 } else { 30 };
        assert_eq!(
            tube.hold(&[], 1 + (preset(name).afterglow() * fps as f32) as u32, fps).peak(),
            0.0,
            "{name}"
        );
    }
}

#[test]
fn law_4_phosphor_drops_at_once_then_lingers() {
    let mut tube = Tube::new("arcade", uvec2(640, 480));
    let faint_line = Stroke { intensity: 0.05, ..Stroke::line(vec2(100.0, 100.0), CENTRE) };
    let fainter_dot = Stroke { intensity: 1e-4, ..Stroke::dot(CENTRE) };
    for flash in
        random_lines(5, 3).into_iter().chain([Stroke::dot(CENTRE), faint_line, fainter_dot])
    {
        tube.steady(&[]);
        let first = tube.show(&[flash], FRAME).total();
        let next = tube.show(&[], FRAME).total() / first;
        let tenth = tube.hold(&[], 9, 60).total() / first;
        assert!(
            (0.03..0.12).contains(&next) && (0.0005..0.015).contains(&tenth),
            "{next} {tenth} {flash:?}"
        );
    }
}

#[test]
fn law_4_a_shots_trail_is_under_code_8_after_half_a_second() {
    let mut tube = Tube::encoded("arcade", uvec2(1920, 1080), Encoding::Srgb);
    assert!(tube.show(&[Stroke { intensity: 2.0, ..Stroke::dot(CENTRE) }], FRAME).peak() > 0.99);
    let code = 255.0 * tube.hold(&[], 30, 60).peak();
    assert!(code < 7.5, "{code}");
}

/// The light in each of several directions, at one distance from a point.
fn around(picture: &Image, point: Vec2, radius: f32) -> [f32; 7] {
    [0.0, 0.4, 0.79, 1.57, 2.5, 3.5, 5.5]
        .map(|angle| picture.at(point + radius * Vec2::from_angle(angle)).y)
}

#[test]
fn law_5_a_faint_dot_has_the_same_halo_scaled() {
    let mut tube = Tube::new("arcade jitter=0", NATIVE);
    let [faint, bright] =
        [0.001, 100.0].map(|intensity| tube.steady(&[Stroke { intensity, ..Stroke::dot(CENTRE) }]));
    for radius in [20.0, 35.0, 50.0, 90.0, 200.0] {
        assert_near(
            around(&faint, CENTRE, radius)[1] * 1e5,
            around(&bright, CENTRE, radius)[1],
            0.01,
            radius,
        );
    }
}

#[test]
fn law_5_a_halo_neither_shimmers_nor_turns_square_and_has_a_ring() {
    let mut tube = Tube::new("arcade jitter=0 curvature=0", NATIVE);
    // In any one direction the halo may be 10% out: on its slopes that is a shift of half a unit.
    let radii = [16.0, 24.0, 32.0, 50.0, 70.0, 110.0];
    let halos: Vec<_> = (0..12u8)
        .map(|step| {
            let at = CENTRE + f32::from(step) * vec2(4.3, 1.7);
            let picture = tube.steady(&[Stroke::dot(at)]);
            radii.map(|radius| around(&picture, at, radius))
        })
        .collect();
    let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
    let usual: [f32; 6] =
        std::array::from_fn(|n| mean(&halos.iter().map(|halo| mean(&halo[n])).collect::<Vec<_>>()));
    for halo in &halos {
        for ((ring, usual), radius) in halo.iter().zip(usual).zip(radii) {
            assert_near(mean(ring), usual, 0.03, radius);
            ring.iter().for_each(|&light| assert_near(light, usual, 0.1, radius));
        }
    }
    let [.., inside, ring, outside, _] = usual;
    assert!(ring > 1.05 * inside && ring > 2.0 * outside, "{usual:?}");
}

fn ramp() -> Vec<Stroke> {
    let bar = |n: u8| {
        let y = 40.0 + 28.0 * f32::from(n);
        Stroke {
            intensity: libm::exp2f(f32::from(n) / 1.2 - 12.0),
            ..Stroke::line(vec2(100.0, y), vec2(900.0, y))
        }
    };
    (0..24).map(bar).collect()
}

#[test]
fn law_6_light_is_encoded_once_for_any_target() {
    let light = Tube::new("clean", NATIVE).show(&ramp(), FRAME);
    for format in
        [TextureFormat::Rgba8Unorm, TextureFormat::Bgra8Unorm, TextureFormat::Rgba8UnormSrgb]
    {
        let offscreen = Offscreen::with_format(&GPU, NATIVE, Encoding::Srgb, format).unwrap();
        let codes = Tube::on(offscreen, "clean").show(&ramp(), FRAME);
        for (light, code) in light.pixels.iter().zip(&codes.pixels) {
            let light = light.x;
            let code = 255.0 * code.x;
            let srgb = if light < 0.0031308 {
                12.92 * light
            } else {
                1.055 * libm::powf(light, 1.0 / 2.4) - 0.055
            };
            match light {
                0.0 => assert_eq!(code, 0.0),
                ..0.5 => assert!(
                    (code - 255.0 * srgb).abs() < 1.3,
                    "{light} became {code} in {format:?}"
                ),
                _ => assert!(code > 186.0),
            }
        }
    }
}

#[test]
fn law_6_white_is_approached_and_dither_hides_the_steps() {
    let mut tube = Tube::encoded("clean spot=3", NATIVE, Encoding::Srgb);
    let mut level = |intensity: f32| {
        let picture = tube.show(
            &[Stroke { intensity, ..Stroke::line(vec2(0.0, 300.5), vec2(1024.0, 300.5)) }],
            FRAME,
        );
        (100..900u16).map(|x| 255.0 * picture.at(vec2(f32::from(x) + 0.5, 300.5)).x).sum::<f32>()
            / 800.0
    };
    // Bright lines stay apart, and so do dark ones less than a code apart.
    let levels = [0.004, 0.0044, 0.0048, 4.0, 8.0, 16.0, 32.0, 64.0].map(&mut level);
    assert!(
        levels.is_sorted_by(|a, b| a + 0.1 < *b)
            && levels[2] - levels[0] < 1.0
            && levels[7] < 255.0,
        "{levels:?}"
    );
}

#[test]
fn law_6_on_an_hdr_display_dots_are_brighter_than_white() {
    let strokes = [
        Stroke::dot(CENTRE),
        Stroke { intensity: 0.3, ..Stroke::line(vec2(50.0, 99.5), vec2(950.0, 99.5)) },
    ];
    let light = Tube::new("clean", NATIVE).show(&strokes, FRAME);
    let hdr = Encoding::Hdr { white: 2.5, headroom: 4.0 };
    let picture = Tube::on(
        Offscreen::with_format(&GPU, NATIVE, hdr, TextureFormat::Rgba16Float).unwrap(),
        "clean",
    )
    .show(&strokes, FRAME);
    assert!((3.0 * 2.5..4.0 * 2.5).contains(&picture.peak()), "{}", picture.peak());
    assert_near(
        picture.at(vec2(500.0, 99.5)).x,
        2.5 * light.at(vec2(500.0, 99.5)).x,
        0.002,
        "a dim line",
    );
    assert_eq!(picture.at(vec2(9.0, 9.0)), Vec3::ZERO);
}
