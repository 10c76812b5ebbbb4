//! The command line, with no display.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::picture::assert_near;
use crate::program::{Home, succeed};

const RED_BAR: &str = "color 1 0 0\nintensity 3\nmove 100 384\nline 924 384\nframe\n";

#[track_caller]
pub fn assert_fails(command: &mut Command, code: i32, message: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(code) && said.contains(message) && said.lines().count() == 1,
        "{:?}: {said}",
        output.status
    );
}

pub fn streams(home: &Home, file: &str) -> Value {
    let json =
        succeed(home.command("ffprobe", "-v error -show_streams -of json").arg(home.path(file)));
    serde_json::from_slice::<Value>(&json).unwrap()["streams"].take()
}

/// Every frame of a picture or video, as red, green and blue codes.
pub fn rgb(home: &Home, file: &str) -> Vec<u8> {
    decoded(home, file, "-pix_fmt rgb24 -f rawvideo")
}

/// The largest difference between the codes of two pictures of one size.
pub fn worst_difference(first: &[u8], second: &[u8]) -> u8 {
    assert_eq!(first.len(), second.len());
    first.iter().zip(second).map(|(first, second)| first.abs_diff(*second)).max().unwrap()
}

pub fn decoded(home: &Home, file: &str, format: &str) -> Vec<u8> {
    succeed(&mut home.command("ffmpeg", &format!("-v error -i {file} {format} pipe:1")))
}

/// The work folders in the home folder.
pub fn drafts(home: &Home) -> Vec<std::path::PathBuf> {
    let paths = fs::read_dir(home.path("")).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.file_name().unwrap().to_string_lossy().starts_with(".halation"))
        .collect()
}

#[test]
fn a_demo_is_h264_in_bt709_with_its_sound_in_step() {
    let home = Home::new();
    let name = "-i pipe:1 %d.MP4";
    succeed(
        home.halation("render mothwatch --from 3 --seconds 2 --size 321x241 --fps 30")
            .arg(format!("--output={name}")),
    );
    let [video, audio] = [0, 1].map(|n| streams(&home, name)[n].take());
    for (key, value) in [
        ("codec_name", "h264"),
        ("pix_fmt", "yuv420p"),
        ("color_range", "tv"),
        ("color_space", "bt709"),
        ("color_primaries", "bt709"),
        ("color_transfer", "bt709"),
        ("nb_frames", "60"),
    ] {
        assert_eq!(video[key], value);
    }
    assert!(video["width"] == 322 && video["height"] == 242 && audio["codec_name"] == "aac");

    fs::rename(home.path(name), home.path("demo.mp4")).unwrap();
    home.run("render mothwatch --from 3 --seconds 2 -o demo.wav");
    let [lossy, exact] = ["demo.mp4", "demo.wav"].map(|file| {
        bytemuck::pod_collect_to_vec::<u8, f32>(&decoded(&home, file, "-ac 1 -f f32le"))
    });
    let power = |of: &dyn Fn(usize) -> f32| (0..96_000).map(|n| of(n).powi(2)).sum::<f32>();
    assert_eq!(exact.len(), 96_000);
    assert!(power(&|n| lossy[n] - exact[n]) < 0.02 * power(&|n| exact[n]));
    assert!(drafts(&home).is_empty());
}

#[test]
fn video_and_png_agree_on_colour() {
    let home = Home::new();
    home.write("bar.beams", &RED_BAR.replace("1 0 0", "1 0.3 0.05"));
    for file in ["bar.png", "bar.mp4"] {
        home.run(&format!(
            "render bar.beams --preset clean --set spot=3 --set focus=0 --size 640x480 -o {file}"
        ));
    }
    let [png, video] = ["bar.png", "bar.mp4"].map(|file| rgb(&home, file));
    let middle = 3 * (240 * 640 + 320);
    assert!(png[middle] > 100 && (middle..middle + 3).all(|n| png[n].abs_diff(video[n]) <= 4));
    assert_eq!((&png[..3], &video[..3]), (&[0; 3][..], &[0; 3][..]));
}

#[test]
fn a_still_is_the_last_frame_of_its_range_with_the_afterglow_of_earlier_ones() {
    let home = Home::new();
    let render = |rest| home.run(&format!("render mothwatch --preset worn --size 160x120 {rest}"));
    render("--seconds 0.5 -o all-%04d.png");
    render("--seconds 0.5 -o last.png");
    render("--from 0.45 --seconds 0.05 -o late.png");
    assert!(
        home.read("all-0000.png") != home.read("all-0029.png")
            && !home.path("all-0030.png").exists()
    );
    assert!(
        home.read("last.png") == home.read("all-0029.png")
            && home.read("late.png") == home.read("last.png")
    );
}

#[test]
fn exr_holds_linear_light_and_the_beam_is_off_after_the_end_unless_looped() {
    let home = Home::new();
    home.write("bar.beams", RED_BAR);
    let peak = |rest: &str| {
        home.run(&format!(
            "render bar.beams --preset clean --size 1024x768 --force -o bar.exr {rest}"
        ));
        let keep_red = |peak: &mut f32, _, (red, ..): (f32, f32, f32, f32)| *peak = peak.max(red);
        exr::prelude::read_first_rgba_layer_from_file(home.path("bar.exr"), |_, _| 0.0, keep_red)
            .unwrap()
            .layer_data
            .channel_data
            .pixels
    };
    let usual = peak("");
    assert!(usual > 2.0);
    assert_near(peak("--set brightness=4"), 4.0 * usual, 1e-4, "four times as bright");
    assert_eq!([peak("--seconds 1"), peak("--seconds 1 --loop")], [0.0, usual]);
}

#[test]
fn a_game_written_as_beam_text_gives_the_same_picture() {
    let home = Home::new();
    home.run("render mothwatch --seconds 0.5 --fps 24 -o game.beams");
    home.run("render mothwatch --seconds 0.5 --size 160x120 -o game.png");
    home.run("render game.beams --size 160x120 -o copy.png");
    assert!(home.read("game.png") == home.read("copy.png"));
}

#[test]
fn from_renders_the_rest_of_a_file_and_no_frame_is_merged() {
    let home = Home::new();
    home.write("a.beams", "rate 1\ndot 1 1\nframe\nrate 4\ndot 2 2\nframe\ndot 3 3");
    home.run("render a.beams --from 1 -o rest.beams");
    assert_eq!(
        home.read("rest.beams"),
        b"rate 4\nfield 1024 768\ndot 2 2\nframe\ndot 3 3\nframe\n"
    );
    let plain_names = ["100%done.png", "my%20drawing.png", "a%5d.png"];
    for name in ["f%d.png", "g%02d.png"].iter().chain(&plain_names) {
        home.run(&format!("render a.beams --from 1 --fps 4 --size 8x6 -o {name}"));
    }
    let exists = |name| home.path(name).exists();
    assert!(plain_names.into_iter().chain(["f1.png", "g01.png"]).all(exists));
    assert_eq!(home.files(".", ".png").len(), 7);
}

#[test]
fn mistakes_get_one_line_and_the_right_status() {
    let home = Home::new();
    home.write("bad.beams", "\u{feff}move 1 1\r\nline 2\r\n");
    home.write("empty.beams", "# nothing");
    home.write("bar.beams", RED_BAR);
    home.write("old.wav", "precious");
    fs::File::create(home.path("huge.beams")).unwrap().set_len(1 << 30).unwrap();
    for (arguments, code, message) in [
        ("render mothwach -o a.png", 2, "did you mean `mothwatch`?"),
        ("--mute play tennis", 2, "put it before any option"),
        ("tennis", 2, "put `play` before it"),
        ("--with +bounce --mode finale", 2, "has no mode `finale`; it has: standard, survival,"),
        ("render test", 2, "--output"),
        ("render test -o a.avi", 2, ".mp4, .webm, .mov, .gif, .png"),
        ("render test -o a.png --size 0x9", 2, "like 1920x1080"),
        ("render test -o a.png --seconds -1", 2, "use a number from"),
        ("render test -o a.png --preset neno", 2, "did you mean `neon`?"),
        ("render test -o a.png --set glo=1", 2, "did you mean `glow`?"),
        ("play tennis --mode doubles", 2, "it has: standard, rally, versus"),
        ("render gates --with narow -o a.png", 2, "no modifier `narow`"),
        ("render test --mode rally -o a.png", 2, "is for a game"),
        ("render gates --players 2 -o a.png", 2, "the autopilot plays"),
        ("render bar.beams --seed 2 -o a.png", 2, "--seed or --players is for a game"),
        ("play bar.beams --seed 2", 2, "--seed or --players is for a game"),
        ("render test -o a.mp4 --transparent", 2, ".webm or .mov"),
        ("render test -o a.webm --transparent --quality lossless", 2, "write .mov"),
        ("render test -o a.png --quality high", 2, "--quality is for"),
        ("render test -o a.tape --zoom 2", 2, "is for a picture"),
        ("play gates --players 3", 2, "--players"),
        ("play gates --record a.png", 2, ".tape, .mp4"),
        ("render bar.beams -o a.tape", 2, "a tape holds a game"),
        ("render test -o a.gif --fps 60", 2, "lower --fps"),
        ("verify bar.beams", 1, "not a Halation tape"),
        ("render old.wav -o a.png", 1, "old.wav is not sound"),
        ("play --rotate 45", 2, "90, 180 or 270"),
        ("render bad.beams -o a.png", 1, "bad.beams: line 2: expected `line X Y [US]`"),
        ("render empty.beams -o a.png", 1, "nothing to draw"),
        ("render huge.beams -o a.png", 1, "limit of 256 MB"),
        ("render gone.beams -o a.png", 1, "gone.beams"),
        ("render test -o gone/a.png", 1, "there is no folder"),
        ("render bar.beams --from 1 -o a.png", 2, "past the file's end"),
        ("render test -o old.wav", 1, "--force"),
        ("", 1, "cannot open a display"),
    ] {
        assert_fails(&mut home.halation(arguments), code, message);
    }
    assert_fails(home.halation("bench test").env("WGPU_BACKEND", "noop"), 1, "no graphics adapter");
    assert_eq!(home.read("old.wav"), b"precious");
}

#[test]
fn a_missing_or_failing_ffmpeg_is_reported_and_leaves_nothing() {
    let home = Home::new();
    let render = |file: &str| {
        let mut command = home.halation(&format!("render test --seconds 1 --size 64x48 -o {file}"));
        command.env("PATH", home.path("bin"));
        command
    };
    assert_fails(&mut render("a.mp4"), 1, "cannot run ffmpeg");
    succeed(&mut render("a.png"));
    home.write("bin/ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n");
    succeed(&mut home.command("chmod", "+x bin/ffmpeg"));
    assert_fails(&mut render("a.mp4"), 1, "Unknown encoder");
    home.write("bin/ffmpeg", "#!/bin/sh\n");
    assert_fails(&mut render("a.mp4"), 1, "ffmpeg");
    assert!(!home.path("a.mp4").exists() && drafts(&home).is_empty());
}

#[test]
fn presets_are_listed_and_printed() {
    let home = Home::new();
    home.write(".config/halation/presets/mine.toml", "base = 'radar'");
    let listed = home.run("presets");
    assert!(listed.starts_with("arcade ") && listed.contains("\nmine "));
    assert_eq!(home.run("presets mine"), home.run("presets radar"));
}

#[test]
fn bench_reports_as_json() {
    let home = Home::new();
    home.write("bar.beams", RED_BAR);
    let report: Value =
        serde_json::from_str(&home.run("bench bar.beams --size 64x48 --frames 5 --json")).unwrap();
    assert!(report["adapter"].is_string() && report["strokes"] == 1 && report["frames"] == 5);
    assert!(report["width"] == 64 && report["height"] == 48);
    for key in ["/median_ms", "/p99_ms", "/floor_ms", "/passes_ms/composite"] {
        assert!(report.pointer(key).and_then(Value::as_f64) > Some(0.0), "{key}: {report}");
    }
}
