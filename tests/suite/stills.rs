//! Single pictures, and the afterglow that leads up to them.

use crate::cli::{decoded, rgb, worst_difference};
use crate::program::Home;

const TRIANGLE: &str = "move 312 234\nline 712 234\nline 512 580\nline 312 234\n";

/// Renders a small PNG, and returns its pixels.
fn png(home: &Home, arguments: &str) -> Vec<u8> {
    home.run(&format!("render {arguments} --size 160x120 --force -o still.png"));
    rgb(home, "still.png")
}

#[test]
fn a_still_is_fully_lit_whatever_the_length_of_its_source() {
    let home = Home::new();
    // Each rate gives the same power, because the time of each line is in proportion.
    let [whole, longer, shorter] = [60, 58, 240].map(|rate| {
        let micros = 30_000 / rate;
        home.write("a.beams", &format!("rate {rate}\nmove 99 384\nline 900 384 {micros}\nframe"));
        png(&home, "a.beams --preset clean")
    });
    assert!(whole.iter().any(|&code| code > 50));
    assert!(worst_difference(&whole, &longer) <= 1 && worst_difference(&whole, &shorter) <= 1);
}

#[test]
fn beam_text_with_no_frame_command_holds_still() {
    let home = Home::new();
    home.write("still.beams", TRIANGLE);
    home.write("frame.beams", &format!("{TRIANGLE}frame\n"));
    let held = png(&home, "still.beams");
    assert!(worst_difference(&held, &png(&home, "frame.beams --loop --seconds 1")) <= 1);
    assert!(png(&home, "still.beams --seconds 9").iter().any(|&code| code > 50));
    home.run("render still.beams -o copy.beams");
    assert_eq!(home.text("copy.beams").matches("frame").count(), 60);
}

#[test]
fn merging_the_frames_before_a_still_barely_changes_it() {
    let home = Home::new();
    home.write("still.beams", TRIANGLE);
    for source in
        ["still.beams --preset worn --seconds 1", "gates --preset radar --seconds 18 --fps 12"]
    {
        let merged = png(&home, source);
        let video = "--size 160x120 --quality lossless --force -o every.mp4";
        home.run(&format!("render {source} {video}"));
        let every_frame = rgb(&home, "every.mp4");
        let worst = worst_difference(&merged, &every_frame[every_frame.len() - merged.len()..]);
        assert!(worst <= 3, "{source}: {worst}");
    }
}

#[test]
fn a_transparent_png_over_black_is_the_opaque_one_without_room_light() {
    let home = Home::new();
    let dark_room = "--set room_light=0 --set overlay_light=0";
    let opaque = png(&home, &format!("test --seconds 0.1 --preset radar {dark_room}"));
    png(&home, "test --seconds 0.1 --preset radar --transparent");
    let rgba = decoded(&home, "still.png", "-pix_fmt rgba -f rawvideo");
    assert_eq!(crate::video::over_black(&rgba), opaque);
    assert_eq!(rgba[3], 0, "the corner is clear");
}

#[test]
fn a_transparent_exr_is_premultiplied_light() {
    let home = Home::new();
    home.write("a.beams", TRIANGLE);
    let [opaque, clear] = ["", "--transparent"].map(|option| {
        home.run(&format!("render a.beams --size 160x120 --force -o a.exr {option}"));
        let keep =
            |all: &mut Vec<_>, _, pixel: (f32, f32, f32, f32)| all.push(<[f32; 4]>::from(pixel));
        let image = exr::prelude::read_first_rgba_layer_from_file(
            home.path("a.exr"),
            |_, _| Vec::new(),
            keep,
        );
        let mut pixels = image.unwrap().layer_data.channel_data.pixels;
        // The file's blocks are decoded in any order.
        pixels.sort_by(|a, b| a.partial_cmp(b).unwrap());
        pixels
    });
    for (&[red, green, blue, _], clear) in opaque.iter().zip(clear) {
        assert_eq!(clear, [red, green, blue, red.max(green).max(blue).min(1.0)]);
    }
}
