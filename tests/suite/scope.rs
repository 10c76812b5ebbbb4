//! Sound files on the oscilloscope, and the live pipe.

use glam::vec2;
use halation_app::sources::{SECOND, Scope, Source, TICK};
use halation_beam::{DisplayList, Stroke};

use crate::cli::decoded;
use crate::drawings::Warnings;
use crate::picture::assert_near;
use crate::program::{Home, succeed};
use crate::signal::amplitude;

/// Makes a second of sound from an expression for each channel.
fn synthesize(home: &Home, channels: &str, rate: u32, output: &str) {
    succeed(&mut home.command(
        "ffmpeg",
        &format!("-v error -y -f lavfi -i aevalsrc={channels}:s={rate}:d=1 {output}"),
    ));
}

/// The strokes of the frame that starts half a second in, with their times as shares of it.
fn frame(home: &Home, name: &str, z: bool) -> Vec<Stroke> {
    let mut list = DisplayList::default();
    Scope::open(&home.path(name), z, false).unwrap().advance(
        30 * TICK..31 * TICK,
        &mut (),
        &mut list,
    );
    list.strokes
        .iter()
        .map(|stroke| Stroke { micros: stroke.micros / 1e6 / list.period, ..*stroke })
        .collect()
}

#[test]
fn a_fast_circle_is_round_in_every_format() {
    let home = Home::new();
    for (rate, codec, name, tolerance) in [
        (44_100, "pcm_s16le", "a.wav", 0.4),
        (8000, "pcm_u8", "a.wav", 6.0),
        (96_000, "pcm_s24le", "a.wav", 0.4),
        (192_000, "pcm_f32le", "a.wav", 0.4),
        (48_000, "pcm_f64le", "a.wav", 0.4),
        (48_000, "flac", "a.flac", 0.4),
    ] {
        synthesize(
            &home,
            "0.9*cos(2*PI*2000*t)|0.9*sin(2*PI*2000*t)",
            rate,
            &format!("-c:a {codec} {name}"),
        );
        let strokes = frame(&home, name, false);
        let error = |stroke: &Stroke| {
            (stroke.from.midpoint(stroke.to).distance(vec2(512.0, 384.0)) - 0.9 * 384.0).abs()
        };
        let worst = strokes.iter().map(error).fold(0.0, f32::max);
        assert!(worst < tolerance, "{codec}: {worst}");
        assert_near(strokes.iter().map(|stroke| stroke.micros).sum(), 1.0, 1e-3, codec);
    }
}

#[test]
fn the_third_channel_is_brightness_only_when_asked() {
    let home = Home::new();
    synthesize(&home, "sin(999*t)|cos(999*t)|0.25", 48_000, "a.wav");
    let [plain, dimmed] = [false, true].map(|z| frame(&home, "a.wav", z)[9].intensity);
    assert_near(dimmed, plain / 4.0, 0.01, "z");
}

#[test]
fn a_mono_file_is_a_steady_triggered_wave() {
    let home = Home::new();
    synthesize(&home, "0.5*sin(2*PI*173*t)", 44_100, "a.wav");
    let strokes = frame(&home, "a.wav", false);
    let wave =
        |x: f32| 384.0 + 192.0 * libm::sinf(std::f32::consts::TAU * 173.0 * 0.02 * x / 1024.0);
    assert!(
        strokes.len() > 800
            && strokes.iter().all(|stroke| (stroke.to.y - wave(stroke.to.x)).abs() < 0.5)
    );
}

#[test]
fn the_sound_is_exported_without_aliases_and_repeats_seamlessly() {
    let home = Home::new();
    synthesize(&home, "0.4*sin(2*PI*1000*t)+0.4*sin(2*PI*41000*t)|0", 192_000, "a.flac");
    home.run("render a.flac --loop --from 0.5 --seconds 2 -o b.wav");
    let left: Vec<f32> =
        bytemuck::pod_collect_to_vec(&decoded(&home, "b.wav", "-af pan=mono|c0=c0 -f f32le"));
    assert_near(amplitude(&left, 48_000, 1000.0), 0.4, 0.01, "the tone");
    let wanted = |n: usize| 0.4 * (std::f64::consts::TAU * n as f64 / 48.0).sin() as f32;
    assert!(
        left.len() == 96_000
            && left.iter().enumerate().all(|(n, sample)| (sample - wanted(n)).abs() < 0.002)
    );
}

#[test]
fn a_long_file_that_is_cut_short_says_so() {
    let home = Home::new();
    synthesize(&home, "sin(999*t)|0", 768_000, "a.wav");
    std::fs::write(home.path("a.wav"), &home.read("a.wav")[..1_600_000]).unwrap();
    let (mut scope, mut warnings) =
        (Scope::open(&home.path("a.wav"), false, false).unwrap(), Warnings::default());
    scope.advance(SECOND..SECOND, &mut warnings, &mut DisplayList::default());
    assert!(warnings.0.concat().ends_with("cut short at 0.5 s"), "{:?}", warnings.0);
}

#[test]
fn a_damaged_block_is_silent_and_the_rest_keeps_its_time() {
    let home = Home::new();
    synthesize(&home, "sin(9999*t*t)|0", 48_000, "whole.flac");
    let mut bytes = home.read("whole.flac");
    let early = 8192 + (bytes.len() - 8192) / 8;
    bytes[early..early + 9].fill(0x55);
    std::fs::write(home.path("hurt.flac"), bytes).unwrap();
    assert!(frame(&home, "hurt.flac", false) == frame(&home, "whole.flac", false));
    crate::cli::assert_fails(
        &mut home.halation("render hurt.flac -o a.wav"),
        0,
        "damaged or cut short at 0.",
    );
}
