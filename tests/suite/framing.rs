//! Fit, zoom and flip.

use glam::{UVec2, Vec2, bvec2, uvec2, vec2};
use halation_app::sources::{Fit, Framing, Layout};
use halation_beam::{DisplayList, FIELD, Stroke};
use halation_monitor::{Preset, Rotation};

use crate::cli::rgb;
use crate::picture::assert_near;
use crate::program::Home;

const WIDE: UVec2 = uvec2(1920, 1080);
const PHONE: UVec2 = uvec2(1080, 1920);

/// A line from the standard field's centre to a point, once it is framed.
fn framed(framing: Framing, to: Vec2, size: UVec2, preset: &str) -> DisplayList {
    let mut list = DisplayList::default();
    list.strokes.push(Stroke::line(FIELD / 2.0, to));
    framing.apply(&mut list, size, Rotation::None, &Preset::built_in(preset).unwrap());
    list
}

/// Where the line ends, as shares of the new field.
fn end(list: &DisplayList) -> [f32; 2] {
    ((list.strokes[0].to / list.field * 1000.0).round() / 1000.0).to_array()
}

#[test]
fn by_default_a_field_is_left_exactly_as_it_is() {
    let to = vec2(2000.1, 7.3);
    let list = framed(Framing::default(), to, WIDE, "arcade");
    assert_eq!((list.field, list.strokes), (FIELD, vec![Stroke::line(FIELD / 2.0, to)]));
}

#[test]
fn cover_fills_the_picture_and_lines_stay_as_bright() {
    let cover = Framing { fit: Fit::Cover, ..Framing::default() };
    let list = framed(cover, vec2(512.0, 768.0), PHONE, "arcade");
    assert_near(list.field.y / list.field.x, 16.0 / 9.0, 1e-5, "the shape");
    assert_eq!(end(&list), [0.5, 1.0]);
    let line = list.strokes[0];
    assert_near(line.micros, line.from.distance(line.to), 1e-5, "the beam's speed");
}

#[test]
fn zoom_and_flip_are_about_the_centre() {
    let framing = Framing { zoom: 0.5, flip: bvec2(true, false), ..Framing::default() };
    // What lay outside the field stays unseen.
    let list = framed(framing, 1.5 * FIELD, WIDE, "arcade");
    assert_eq!((list.field, end(&list)), (FIELD, [0.25, 0.75]));
}

#[test]
fn a_zoomed_signal_keeps_its_time_and_a_waveform_spans_the_picture() {
    let zoomed = |layout| Framing { layout, zoom: 4.0, ..Framing::default() };
    let signals = framed(zoomed(Layout::Signals), vec2(512.0, 480.0), WIDE, "scope");
    assert_eq!((end(&signals), signals.strokes[0].micros), ([0.5, 1.0], 96.0));
    assert_eq!(
        end(&framed(zoomed(Layout::Waveform), vec2(1024.0, 480.0), WIDE, "scope")),
        [1.0; 2]
    );
}

#[test]
fn in_neon_the_glow_goes_on_beside_the_field() {
    let home = Home::new();
    home.write("edge.beams", "intensity 4\nmove 4 100\nline 4 700\nline -900 700");
    home.run("render edge.beams --preset neon --size 640x360 -o a.png");
    let pixels = rgb(&home, "a.png");
    let green = |x: usize, y: usize| pixels[3 * (y * 640 + x) + 1];
    // The field starts at 80, and the line is at 82.
    assert!(green(72, 180) > 20 && green(72, 180).abs_diff(green(91, 180)) < 8);
    assert!(green(20, 32) < 20, "the stroke outside the field is cut off");
}
