//! Video formats, qualities and encoders.

use crate::cli::{assert_fails, decoded, rgb, streams};
use crate::program::{Home, succeed};

const CLIP: &str = "render test --seconds 0.1 --fps 20 --size 320x240 --preset neon --force";

/// Blends pixels with straight alpha over black, as a browser does.
pub fn over_black(rgba: &[u8]) -> Vec<u8> {
    let blend = |&[red, green, blue, alpha]: &[u8; 4]| {
        [red, green, blue].map(|code| (f32::from(code) * f32::from(alpha) / 255.0).round() as u8)
    };
    rgba.as_chunks().0.iter().flat_map(blend).collect()
}

/// The clip's frames as they were drawn.
fn exact_frames(home: &Home) -> Vec<u8> {
    home.run(&format!("{CLIP} -o %d.png"));
    rgb(home, "%d.png")
}

fn mean_error(frames: &[u8], exact: &[u8]) -> f32 {
    assert_eq!(frames.len(), exact.len());
    let errors = frames.iter().zip(exact).map(|(code, exact)| f32::from(code.abs_diff(*exact)));
    errors.sum::<f32>() / exact.len() as f32
}

#[test]
fn each_quality_is_closer_than_the_last_and_lossless_is_exact() {
    let home = Home::new();
    let exact = exact_frames(&home);
    for file in ["a.mp4", "a.webm", "a.mov"] {
        let errors = ["low", "medium", "high", "lossless"].map(|quality| {
            home.run(&format!("{CLIP} --quality {quality} -o {file}"));
            mean_error(&rgb(&home, file), &exact)
        });
        assert!(errors.is_sorted_by(|a, b| a > b) && errors[3] == 0.0, "{file}: {errors:?}");
    }
}

#[test]
fn a_transparent_video_over_black_is_the_opaque_picture() {
    let home = Home::new();
    let exact = exact_frames(&home);
    // Only libvpx decodes VP9's alpha.
    for (output, input, tolerance) in [
        ("a.webm", "-c:v libvpx-vp9 -i a.webm", 4.0),
        ("a.mov --quality lossless", "-i a.mov", 0.0),
        ("a.mov", "-i a.mov", 1.0),
    ] {
        home.run(&format!("{CLIP} --transparent -o {output}"));
        let arguments = format!("-v error {input} -pix_fmt rgba -f rawvideo pipe:1");
        let rgba = succeed(&mut home.command("ffmpeg", &arguments));
        let error = mean_error(&over_black(&rgba), &exact);
        assert!(error <= tolerance, "{output}: {error}");
        assert!(rgba.chunks(4).any(|pixel| pixel[3] < 64), "{output} is not clear");
    }
    let video = &streams(&home, "a.mov")[0];
    assert!(video["codec_name"] == "prores" && video["profile"] == "4444");
}

#[test]
fn a_fractional_frame_rate_is_kept_exactly() {
    let home = Home::new();
    home.run("render test --from 0:01 --seconds 1.001 --fps 30000/1001 --size 36p -o a.mp4");
    let video = &streams(&home, "a.mp4")[0];
    assert!(video["r_frame_rate"] == "30000/1001" && video["nb_frames"] == "30");
    assert_eq!(decoded(&home, "a.mp4", "-pix_fmt gray -f rawvideo").len(), 30 * 64 * 36);
}

/// Puts an ffmpeg first on the path which runs some shell code, and then the real one.
fn wrap_ffmpeg(home: &Home, code: &str) -> String {
    let path = std::env::var("PATH").unwrap();
    home.write("bin/ffmpeg", &format!("#!/bin/bash\n{code}\nPATH='{path}' exec ffmpeg \"$@\"\n"));
    succeed(&mut home.command("chmod", "+x bin/ffmpeg"));
    format!("{}:{path}", home.path("bin").display())
}

#[test]
fn without_x264_another_encoder_is_used_or_both_are_named() {
    let home = Home::new();
    let lacks_x264 = "[[ $* == *libx264* ]] && { echo Unknown encoder >&2; exit 1; }";
    // Few builds have both encoders, so x264 stands in for the other.
    let path = wrap_ffmpeg(&home, &format!("{lacks_x264}\nset -- \"${{@/libopenh264/libx264}}\""));
    succeed(home.halation(&format!("{CLIP} -o a.mp4")).env("PATH", path));
    assert_eq!(streams(&home, "a.mp4")[0]["codec_name"], "h264");

    let path = wrap_ffmpeg(&home, &lacks_x264.replace("libx264", "264"));
    let mut render = home.halation(&format!("{CLIP} -o b.mp4"));
    assert_fails(render.env("PATH", path), 1, "libx264 or libopenh264");
}

#[test]
fn a_background_program_gets_the_lowest_priority() {
    let mut command = std::process::Command::new("sh");
    // It waits for its input to close, by when the priority has been set.
    command.args(["-c", "cat; nice"]);
    command.stdin(std::process::Stdio::piped()).stdout(std::process::Stdio::piped());
    let child = halation_app::files::spawn_detached(&mut command, true).unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"19\n");
}
