//! Sound files on the oscilloscope, and the live pipe.

use glam::vec2;
use halation_app::sources::{Flicks, SECOND, Scope, Source, TICK};
use halation_beam::{DisplayList, Stroke};

use crate::cli::{assert_fails, decoded};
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
        (48_000, "pcm_s16le -rf64 always", "a.wav", 0.4),
        (48_000, "pcm_s24be", "a.aiff", 0.4),
        (48_000, "flac", "a.oga", 0.4),
        (44_100, "alac", "a.m4a", 0.4),
        (44_100, "aac -b:a 256k", "a.m4a", 12.0),
        (44_100, "libmp3lame -b:a 320k", "a.mp3", 6.0),
        (44_100, "libvorbis -q:a 9", "a.ogg", 12.0),
        (48_000, "libopus -b:a 256k", "a.opus", 12.0),
    ] {
        synthesize(
            &home,
            "0.9*cos(2*PI*2000*t)|0.9*sin(2*PI*2000*t)",
            rate,
            &format!("-c:a {codec} {name}"),
        );
        let strokes = frame(&home, name, false);
        let error = |stroke: &Stroke| {
            (stroke.from.midpoint(stroke.to).distance(vec2(384.0, 384.0)) - 0.9 * 384.0).abs()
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
fn the_length_is_what_a_file_holds_whatever_its_header_or_tags_say() {
    let home = Home::new();
    synthesize(&home, "sin(999*t)|0", 8000, "-bitexact a.wav");
    synthesize(&home, "sin(999*t)|0", 8000, "a.flac");
    let with_sizes = |riff: u32, data: u32| {
        let mut bytes = home.read("a.wav");
        bytes[4..8].copy_from_slice(&riff.to_le_bytes());
        bytes[40..44].copy_from_slice(&data.to_le_bytes());
        bytes
    };
    let long_tag = [&b"ID3\x04\0\0\0\x60\0\0"[..], &vec![0; 0x60 << 14]].concat();
    for (name, bytes) in [
        ("piped.wav", with_sizes(0x7FFF_F024, 0x7FFF_F000)),
        ("streamed.wav", with_sizes(u32::MAX, u32::MAX)),
        ("zero.wav", with_sizes(0, 0)),
        ("short.wav", with_sizes(32_000, 32_000)),
        ("-i concat:a|b.flac", [long_tag, home.read("a.flac")].concat()),
        ("tail.flac", [&home.read("a.flac")[..], b"TAG", &[0; 125]].concat()),
    ] {
        std::fs::write(home.path(name), bytes).unwrap();
        let mut scope = Scope::open(&home.path(name), false, false).unwrap();
        let mut warnings = Warnings::default();
        scope.advance(0..TICK, &mut warnings, &mut DisplayList::default());
        assert_eq!((scope.length(), warnings.0), (Some(SECOND), vec![]), "{name}");
    }
}

#[test]
fn a_big_endian_wav_has_the_same_samples() {
    let home = Home::new();
    synthesize(&home, "sin(999*t)|cos(99*t)", 8000, "-bitexact little.wav");
    let mut bytes = home.read("little.wav");
    bytes[3] = b'X';
    let header_numbers = [4..8, 16..20, 20..22, 22..24, 24..28, 28..32, 32..34, 34..36, 40..44];
    let samples = (44..bytes.len()).step_by(2).map(|start| start..start + 2);
    for number in header_numbers.into_iter().chain(samples) {
        bytes[number].reverse();
    }
    std::fs::write(home.path("big.wav"), bytes).unwrap();
    assert!(frame(&home, "big.wav", false) == frame(&home, "little.wav", false));
}

#[test]
fn sound_that_cannot_be_read_rightly_is_refused_with_its_cause() {
    let home = Home::new();
    synthesize(&home, "sin(999*t)|0", 8000, "-bitexact a.wav");
    let mut padded = home.read("a.wav");
    // Eight bytes for two samples of 24 bits.
    padded[32..36].copy_from_slice(&[8, 0, 24, 0]);
    std::fs::write(home.path("padded.wav"), padded).unwrap();
    home.write("playlist.mp3", "ffconcat version 1.0\nfile a.wav\n");
    for (name, cause) in [("padded.wav", "32-bit slots"), ("playlist.mp3", "is not sound")] {
        assert_fails(&mut home.halation(&format!("render {name} -o b.wav")), 1, cause);
    }
    let mut render = home.halation("render a.wav -o b.wav");
    assert_fails(render.env("PATH", home.path("bin")), 1, "install ffmpeg");
}

#[test]
fn seeking_back_in_a_long_file_gives_what_playing_it_did() {
    let home = Home::new();
    for name in ["a.wav", "a.flac", "a.mp3"] {
        // It is longer than what is kept in memory.
        let chirp = "sine=f=997:r=48000:d=100,vibrato=0.3,pan=stereo|c0=c0|c1=-1*c0";
        succeed(&mut home.command("ffmpeg", &format!("-v error -f lavfi -i {chirp} {name}")));
        let mut scope = Scope::open(&home.path(name), false, false).unwrap();
        let mut end_of_frame_at = |second: Flicks| {
            let mut list = DisplayList::default();
            scope.advance(second * SECOND..second * SECOND + TICK, &mut (), &mut list);
            list.strokes.last().unwrap().to
        };
        let forwards: Vec<_> = (0..100).map(&mut end_of_frame_at).collect();
        let mut scope = Scope::open(&home.path(name), false, false).unwrap();
        for second in [99, 70, 50, 1] {
            let mut list = DisplayList::default();
            let end = second * SECOND + TICK;
            scope.advance(end..end, &mut (), &mut list);
            let error = list.strokes.last().unwrap().to.distance(forwards[second as usize]);
            assert!(error < 0.01, "{name} at {second} s: {error}");
        }
    }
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
    assert_fails(&mut home.halation("render hurt.flac -o a.wav"), 0, "hurt.flac is damaged");
}
