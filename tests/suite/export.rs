//! Exports of tapes, and the formats and options that go with them.

use crate::cli::{decoded, rgb, streams};
use crate::program::{Home, succeed};

#[test]
fn a_tape_renders_as_its_game_did_in_its_own_preset_or_another() {
    let home = Home::new();
    home.run("render starshell --seconds 4 --preset console -o a.tape");
    assert!(home.run("verify a.tape").starts_with("starshell standard, seed 1: score "));
    for (n, (game, tape)) in
        [("--preset console", ""), ("--preset worn", "--preset worn")].into_iter().enumerate()
    {
        home.run(&format!("render starshell --seconds 4 --size 160x120 {game} -o game{n}.png"));
        home.run(&format!("render a.tape --size 160x120 {tape} -o tape{n}.png"));
        assert!(home.read(&format!("game{n}.png")) == home.read(&format!("tape{n}.png")));
    }
    home.run("render starshell --from 2 --seconds 2 -o game.wav");
    home.run("render a.tape --from 2 -o tape.wav");
    home.run("render a.tape --size 160x120 --show-controls -o shown.png");
    assert!(
        home.read("game.wav") == home.read("tape.wav")
            && home.read("shown.png") != home.read("tape0.png")
    );
}

#[test]
fn speed_scales_the_length_and_ends_on_the_same_picture() {
    let home = Home::new();
    for (name, speed) in [("slow", 0.5), ("fast", 4.0)] {
        for ending in ["wav", "png"] {
            home.run(&format!("render gates --from 1 --seconds 2 --speed {speed} --preset clean --size 64x48 -o {name}.{ending}"));
        }
        assert_eq!(
            decoded(&home, &format!("{name}.wav"), "-f s16le").len() as f32,
            4.0 * 96_000.0 / speed
        );
    }
    assert!(home.read("slow.png") == home.read("fast.png"));
}

#[test]
fn webm_is_vp9_and_opus() {
    let home = Home::new();
    home.run("render gates --seconds 0.5 --size 65x49 -o a.WebM");
    let streams = streams(&home, "a.WebM");
    assert!(streams[0]["codec_name"] == "vp9" && streams[0]["color_space"] == "bt709");
    assert!(streams[1]["codec_name"] == "opus" && streams[0]["width"] == 66);
}

#[test]
fn a_gif_has_the_right_length_and_keeps_the_glow() {
    let home = Home::new();
    for ending in ["gif", "png"] {
        home.run(&format!(
            "render mothwatch --seconds 2 --fps 30 --preset neon --size 321x241 -o a.{ending}"
        ));
    }
    let mut decoder = gif::Decoder::new(std::io::Cursor::new(home.read("a.gif"))).unwrap();
    let delays = std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|frame| frame.delay));
    assert_eq!(delays.sum::<u16>(), 200);
    let [gif, png] = ["a.gif", "a.png"].map(|file| rgb(&home, file));
    let errors = gif[gif.len() - png.len()..].iter().zip(&png).filter(|(_, code)| **code < 64);
    let errors: Vec<_> = errors.map(|(gif, png)| f32::from(gif.abs_diff(*png))).collect();
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    assert!(mean < 2.0, "{mean}");
}

#[test]
fn a_gif_is_640_wide_by_default() {
    let home = Home::new();
    home.run("render test --seconds 0.04 -o a.gif");
    assert_eq!(streams(&home, "a.gif")[0]["width"], 640);
}

#[test]
fn a_flash_and_its_click_agree_after_half_an_hour() {
    let home = Home::new();
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: 1000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = hound::WavWriter::create(home.path("a.wav"), spec).unwrap();
    // The spot sits on the left, but for a moment on the right.
    for ms in 0..1_801_000 {
        let x: i16 = if (1_800_000..1_800_200).contains(&ms) { 16_000 } else { -16_000 };
        [x, 0].into_iter().for_each(|sample| file.write_sample(sample).unwrap());
    }
    file.finalize().unwrap();
    home.run("render a.wav --fps 1.001 --size 16x12 --preset clean -o a.mp4");
    let picture = decoded(&home, "a.mp4", "-pix_fmt gray -f rawvideo");
    let frame = picture.chunks(16 * 12).position(|frame| frame[6 * 16 + 11] > 20).unwrap();
    let sound: Vec<f32> =
        bytemuck::pod_collect_to_vec(&decoded(&home, "a.mp4", "-ac 1 -ar 1000 -f f32le"));
    let click = sound.iter().position(|&sample| sample > 0.1).unwrap();
    assert!(frame == 1801 && click.abs_diff(1_800_000) <= 2, "{frame} {click}");
}

#[test]
fn a_pipe_is_rendered_to_its_end_or_for_as_long_as_asked() {
    let home = Home::new();
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pipe.py");
    let pipe = |writer: &str, rest: &str| {
        let script = format!("{writer} | \"$0\" render - {rest}");
        succeed(home.command("sh", "-c").args([&script, env!("CARGO_BIN_EXE_halation"), example]));
    };
    pipe("python3 \"$1\"", "--seconds 0.1 -o endless.beams");
    pipe(r"printf '\357\273\277DOT 1 2\r\nframe\rdot 3 4'", "-o short.beams");
    assert_eq!(home.text("endless.beams").matches("frame").count(), 6);
    assert_eq!(
        home.text("short.beams"),
        "rate 60\nfield 1024 768\ndot 1 2\nframe\ndot 3 4\nframe\n"
    );
}
