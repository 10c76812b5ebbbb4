//! What each of a preset's values does to the picture, and the monitor's limits.

use glam::{Vec2, Vec3, uvec2, vec2, vec3};
use halation_beam::{DisplayList, Stroke};
use halation_monitor::preset::{BUILT_IN, Knob};
use halation_monitor::{Encoding, Gpu, Offscreen};

use crate::picture::*;

const CORNER: Vec2 = vec2(960.0, 720.0);

fn width(tube: &mut Tube, stroke: Stroke) -> f32 {
    tube.steady(&[stroke]).spread(1).y
}

#[test]
fn the_spot_widens_with_current_towards_the_corners_and_out_of_focus() {
    let mut tube = Tube::new("clean spot=2 spot_growth=0.25 spot_corner=2", NATIVE);
    let usual = width(&mut tube, Stroke::dot(CENTRE));
    assert_near(usual * 2.3548 * 0.362, 2.0, 0.02, "millimetres");
    assert_near(
        width(&mut tube, Stroke { intensity: 16.0, ..Stroke::dot(CENTRE) }),
        2.0 * usual,
        0.02,
        "current",
    );
    assert_near(width(&mut tube, Stroke::dot(CORNER)), 1.77 * usual, 0.02, "corner");
    tube.offscreen.monitor.preset.set("focus", "0").unwrap();
    assert_near(width(&mut tube, Stroke::dot(CENTRE)), 4.0 * usual, 0.02, "focus");
}

#[test]
fn vertices_sparkle_but_joints_in_a_straight_line_do_not() {
    let [a, b, c, d] =
        [vec2(300.5, 300.5), vec2(400.5, 300.5), vec2(500.5, 300.5), vec2(500.5, 400.5)];
    let picture = Tube::new("clean settle=0.5", NATIVE).steady(&[
        Stroke::line(a, b),
        Stroke::line(b, c),
        Stroke::line(c, d),
    ]);
    let line = picture.at(a.midpoint(b)).x;
    assert_near(picture.at(b).x, line, 0.01, "joint");
    assert!(picture.at(c).x > 1.4 * line);
}

#[test]
fn radar_flashes_blue_and_lingers_yellow() {
    let mut tube = Tube::new("radar", SMALL);
    let flash = tube.show(&[Stroke::dot(CENTRE)], FRAME).at(CENTRE);
    let tail = tube.show(&[], 1.0).at(CENTRE);
    assert!(flash.z > 2.0 * flash.y && tail.y > 5.0 * tail.z, "{flash} {tail}");
}

#[test]
fn a_one_colour_tube_uses_the_largest_part_of_a_colour() {
    let mut tube = Tube::new("arcade jitter=0", SMALL);
    let [blue, white] = [vec3(0.1, 0.0, 1.0), Vec3::ONE]
        .map(|color| tube.steady(&[Stroke { color, ..Stroke::dot(CENTRE) }]));
    assert!(blue == white);
}

#[test]
fn corners_are_pulled_in_dimmed_and_out_of_convergence() {
    let flat = Tube::new("clean", NATIVE).steady(&[Stroke::dot(CORNER)]);
    let picture = Tube::new("clean curvature=10 vignette=50 convergence=1", NATIVE)
        .steady(&[Stroke::dot(CORNER)]);
    let [red, green, blue] = [0, 1, 2].map(|channel| picture.centre(channel));
    assert_near(green.distance(CENTRE), 560.0 * (1.0 - 0.1 * 0.7656), 0.001, "curvature");
    assert_near(picture.total(), flat.total() * (1.0 - 0.5 * 0.7656), 0.01, "vignette");
    assert!(red.distance(green) > 1.5 && red.midpoint(blue).distance(green) < 0.05);
}

#[test]
fn scattering_moves_light_without_making_any() {
    let total = |words| Tube::new(words, NATIVE).steady(&[Stroke::dot(CENTRE)]).total();
    assert_near(
        total("clean bloom=30 glow=30 halation=15 glare=12 tail=50"),
        total("clean"),
        0.02,
        "total",
    );
}

#[test]
fn room_light_shows_the_rounded_face_but_is_not_in_linear_light() {
    let picture = Tube::encoded("worn room_light=2", SMALL, Encoding::Srgb).steady(&[]);
    assert!(picture.at(CENTRE).x > 0.1 && picture.pixels[0] == Vec3::ZERO);
    assert_eq!(Tube::new("worn room_light=2", SMALL).steady(&[]).peak(), 0.0);
}

#[test]
fn hum_and_jitter_move_the_picture_the_same_way_every_time() {
    for words in ["clean hum=1", "clean jitter=1"] {
        let path = || {
            let mut tube = Tube::new(words, SMALL);
            [(); 4].map(|()| tube.show(&[Stroke::dot(CENTRE)], 0.21).centre(1))
        };
        let places = path();
        assert_eq!(places, path());
        assert!(
            places.windows(2).all(|pair| (0.02..2.5).contains(&pair[0].distance(pair[1]))),
            "{places:?}"
        );
    }
}

#[test]
fn retrace_draws_the_jump_faintly() {
    let bars = [100.0, 600.0].map(|x| Stroke::line(vec2(x, 300.5), vec2(x + 100.0, 300.5)));
    let picture = Tube::new("clean retrace=2", NATIVE).steady(&bars);
    // The beam crosses the gap twice: on to the second bar, and back for the next refresh.
    assert_near(
        picture.at(vec2(400.0, 300.5)).x / picture.at(vec2(150.0, 300.5)).x,
        0.04 / 1.02,
        0.02,
        "retrace",
    );
}

#[test]
fn strobe_draws_each_stroke_in_its_own_time_and_keeps_the_light() {
    let halves = [300.0, 700.0].map(|x| Stroke {
        micros: 1e6 / 120.0,
        intensity: 0.01,
        ..Stroke::dot(vec2(x, 384.0))
    });
    let steady = Tube::new("clean", SMALL).show(&halves, 1.0 / 120.0).total();
    let mut tube = Tube::new("clean strobe=on", SMALL);
    for x in [300.0, 700.0, 300.0] {
        assert_near(tube.show(&halves, 1.0 / 120.0).centre(1).x * 3.2, x, 0.002, "place");
    }
    let mean = (0..12).map(|_| tube.show(&halves, 1.0 / 144.0).total()).sum::<f32>() / 12.0;
    assert_near(mean, steady, 0.01, "light");
}

#[test]
fn nothing_overflows_or_sticks_in_full_or_half_floats() {
    let wild = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e30, 1e9, 1e-40, -1.0];
    let line = Stroke::line(vec2(100.0, 100.0), CENTRE);
    let mut strokes = vec![Stroke { intensity: 1e9, micros: 1e9, ..Stroke::dot(CENTRE) }; 50];
    strokes.extend(wild.into_iter().flat_map(|value| {
        let point = vec2(value, 300.0);
        let color = Vec3::splat(value);
        [
            Stroke { from: point, ..line },
            Stroke { to: point, ..line },
            Stroke { from: point, to: -point, ..line },
            Stroke { intensity: value, ..line },
            Stroke { micros: value, ..line },
            Stroke { color, ..line },
        ]
    }));
    let plain = Gpu::with_features(GPU.adapter.clone(), wgpu::Features::empty()).unwrap();
    for gpu in [&*GPU, &plain] {
        let mut tube = Tube::on(Offscreen::new(gpu, SMALL, Encoding::Light).unwrap(), "clean");
        for name in BUILT_IN.iter().map(|preset| preset.name) {
            tube.offscreen.monitor.preset = preset(name);
            for value in wild {
                let odd = [
                    DisplayList { period: value, ..list(&strokes) },
                    DisplayList { field: vec2(value, 1.0), ..list(&strokes) },
                ];
                odd.iter().for_each(|list| tube.offscreen.skip(list, value.into()).unwrap());
            }
            let picture = tube.hold(&strokes, 5, 60);
            assert!(
                picture.pixels.iter().all(|pixel| pixel.is_finite() && pixel.min_element() >= 0.0),
                "{name}"
            );
            assert!(picture.at(CENTRE).y > 1000.0, "{name}");
            assert_eq!(tube.steady(&[]).total(), 0.0, "{name}");
        }
    }
}

#[test]
fn every_knob_is_safe_at_both_ends_and_any_size_draws() {
    for (size, clicks) in
        [(uvec2(1, 1), 99), (uvec2(801, 2), -99), (uvec2(3, 333), 99), (SMALL, 99), (SMALL, -99)]
    {
        let mut tube = Tube::new("clean", size);
        Knob::all().iter().for_each(|knob| knob.turn(&mut tube.offscreen.monitor.preset, clicks));
        tube.offscreen.monitor.preset.set("phosphor", "1,1,1").unwrap();
        let total = tube.steady(&random_lines(6, 9)).total();
        assert!(total.is_finite() && total > 0.0, "{size} {clicks}: {total}");
    }
}

#[test]
fn a_line_that_leaves_the_field_keeps_its_brightness_within_it() {
    let mut tube = Tube::new("clean", SMALL);
    let [near, far] = [600.0, 1e6].map(|reach| {
        let arm = reach * vec2(1.0, 0.25);
        tube.steady(&[Stroke::line(CENTRE - arm, CENTRE + arm)]).total()
    });
    assert_near(far, near, 0.01, "total");
}

#[test]
fn a_lost_device_is_an_error() {
    let gpu = Gpu::with_features(GPU.adapter.clone(), wgpu::Features::empty()).unwrap();
    let mut offscreen = Offscreen::new(&gpu, SMALL, Encoding::Srgb).unwrap();
    gpu.device.destroy();
    assert!(offscreen.draw(&list(&[]), FRAME).is_err());
}
