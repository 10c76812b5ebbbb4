//! The built-in overlays in front of the tube.

use glam::{Vec2, Vec3, uvec2, vec2};
use halation::monitor::Artwork;
use halation_beam::{DisplayList, Stroke};
use halation_monitor::{Encoding, Face, Rotation};

use crate::cli::assert_fails;
use crate::picture::Tube;
use crate::program::Home;

#[test]
fn rotation_turns_the_field_and_its_overlay_together() {
    let near_top_left = Stroke::dot(vec2(112.0, 744.0));
    for (rotation, place) in [
        (Rotation::None, vec2(-400.0, -360.0)),
        (Rotation::Quarter, vec2(360.0, -400.0)),
        (Rotation::Half, vec2(400.0, 360.0)),
        (Rotation::ThreeQuarters, vec2(-360.0, 400.0)),
    ] {
        let (size, mut tube) = (uvec2(512, 512), Tube::new("clean", uvec2(512, 512)));
        tube.offscreen.monitor.rotation = rotation;
        let face = Face::new(size, DisplayList::default().field, rotation);
        tube.offscreen.monitor.set_overlay(Some(&Artwork::open("bands").unwrap().render(&face)));
        let picture = tube.steady(&[near_top_left]);
        assert!(picture.centre(0).abs_diff_eq(256.0 + place / 2.0, 0.05), "{rotation:?}");
        let light: Vec3 = picture.pixels.iter().sum();
        assert!(light.x > 20.0 * light.z, "{rotation:?} should be amber: {light}");
    }
}

#[test]
fn the_rings_stay_round_on_a_face_of_any_shape() {
    for size in [uvec2(1366, 768), uvec2(768, 1366)] {
        let face = Face::new(size, size.as_vec2(), Rotation::None);
        let overlay = Artwork::open("rings").unwrap().render(&face);
        let alpha_at = |from_centre: Vec2| {
            let pixel = (size.as_vec2() / 2.0 + from_centre).as_uvec2();
            overlay.pixels[(pixel.y * size.x + pixel.x) as usize][3]
        };
        for direction in [vec2(0.28, 0.96), vec2(0.96, 0.28)] {
            assert!(alpha_at(240.0 * direction) > 40 && alpha_at(230.0 * direction) == 0);
        }
    }
}

#[test]
fn an_overlay_shows_its_text_and_names_what_it_leaves_out() {
    let home = Home::new();
    let body = "<text y='70' font-size='70' fill='var(--ink, red)'>HI</text><image href='a.png'/>";
    home.write("a.svg", &format!("<svg viewBox='0 0 100 100'>{body}</svg>"));
    let artwork = Artwork::open(home.path("a.svg").to_str().unwrap()).unwrap();
    let overlay = artwork.render(&Face::new(uvec2(99, 99), Vec2::ONE, Rotation::None));
    assert!(overlay.pixels.iter().filter(|&&pixel| pixel == [255, 0, 0, 255]).count() > 100);
    let mut render = home.halation("render test --set overlay=a.svg --seconds 0.1 -o a.wav");
    assert_fails(&mut render, 0, "a.svg: left out: images");
}

#[test]
fn the_graticule_stays_on_the_field_at_any_size() {
    for size in [uvec2(640, 480), uvec2(2000, 1500)] {
        let mut tube = Tube::encoded("scope", size, Encoding::Srgb);
        let face = Face::new(size, DisplayList::default().field, Rotation::None);
        tube.offscreen
            .monitor
            .set_overlay(Some(&Artwork::open("graticule").unwrap().render(&face)));
        let picture = tube.steady(&[]);
        for x in [128.0, 896.0] {
            let [left, on, right] =
                [-3.0, 0.0, 3.0].map(|beside| picture.at(vec2(x + beside, 200.0)).y);
            assert!(on > 1.3 * left.max(right), "{size} at {x}");
        }
    }
}
