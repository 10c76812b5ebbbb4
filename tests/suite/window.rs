//! The real window, with real keys and real sound.

use std::fs;

use crate::desktop::{Desktop, SCREEN};
use crate::program::{eventually, succeed};
use crate::signal::amplitude;

#[test]
fn a_game_is_played_by_keys_and_heard() {
    let desktop = Desktop::new();
    let sound = desktop.listen();
    let program = desktop.launch("play mothwatch --seed 1");
    let is_fullscreen = || desktop.xdotool("getactivewindow getwindowgeometry").contains(SCREEN);
    let is_silent = || {
        let heard = desktop.heard();
        !heard.is_empty() && heard.iter().all(|sample| sample.abs() < 1e-3)
    };
    // Only the first night's crickets sing at this pitch.
    let crickets = || amplitude(&desktop.heard(), 48_000, 4300.0) > 1e-3;
    eventually("it is fullscreen", is_fullscreen);
    eventually("the picker is silent", is_silent);

    desktop.xdotool("key Return");
    eventually("play starts", crickets);
    // At full speed, wings buzz about three semitones above 220 Hz.
    desktop.xdotool("keydown Up keydown Left");
    let buzz =
        || (234..244).map(|hz| amplitude(&desktop.heard(), 48_000, hz.into())).fold(0.0, f32::max);
    eventually("wings buzz", || buzz() > 0.02);
    desktop.xdotool("keyup Up keyup Left key p");
    eventually("a pause is silent", is_silent);
    desktop.xdotool("key p");
    eventually("play resumes", crickets);

    drop(sound);
    let _sound = desktop.listen();
    eventually("sound returns with its device", || !is_silent());
    desktop.xdotool("key m");
    eventually("mute is silent", is_silent);

    desktop.xdotool("key F11");
    eventually("it is a window", || !is_fullscreen());
    for size in ["1 1", "700 3", "333 222"] {
        desktop.xdotool(&format!("getactivewindow windowsize {size}"));
    }
    desktop.xdotool("key alt+Return");
    eventually("it is fullscreen again", is_fullscreen);
    desktop.quit(program);
}

#[test]
fn with_no_sound_device_one_line_says_so_and_play_goes_on() {
    let desktop = Desktop::new();
    let program = desktop.launch("play mothwatch --autopilot");
    eventually("it says so", || desktop.stderr().contains("no sound device"));
    let before = desktop.pixels();
    eventually("the picture moves", || desktop.pixels() != before);
    desktop.quit(program);
    assert_eq!(desktop.stderr().lines().count(), 1, "{}", desktop.stderr());
}

#[test]
fn presets_are_cycled_reloaded_tuned_and_saved() {
    let desktop = Desktop::new();
    let tint = |color: &str| {
        desktop
            .home
            .write(".config/halation/presets/mine.toml", &format!("phosphor = {color}\ntail = 0"))
    };
    let shows = |channel: usize| desktop.color()[channel] > 0.5 * desktop.color().element_sum();
    let program = desktop.launch("play test --mute");
    desktop.xdotool("key F2 F2 bracketright");
    eventually("scope is green", || shows(1));

    tint("[1, 0, 0]");
    desktop.xdotool("key bracketleft bracketleft bracketleft bracketleft");
    eventually("a new file joins the cycle", || shows(0));
    tint("[0, 0, 1.0]");
    eventually("it reloads", || shows(2));
    tint("[0, 1");
    eventually("its mistake is shown", || desktop.stderr().contains("mine.toml: line"));
    assert!(shows(2));

    // F, M and P would be commands, were they not being typed.
    desktop.xdotool("key Tab Down Left Return f m p Return");
    let saved = desktop.home.path(".config/halation/presets/fmp.toml");
    eventually("it is saved", || saved.exists());
    let text = fs::read_to_string(saved).unwrap();
    assert!(text.contains("focus = 95") && text.contains("phosphor = [0, 0, 1]"), "{text}");
    desktop.quit(program);
}

#[test]
fn the_window_and_a_screenshot_show_what_a_png_holds() {
    let desktop = Desktop::new();
    desktop.home.write("v.beams", "move 100 100\nline 512 700\nline 924 100\ndot 512 300");
    let look = "v.beams --preset console --set hum=0 --set jitter=0";
    desktop.home.run(&format!("render {look} --loop --seconds 3 --size {SCREEN} -o v.png"));
    let decode = |name: &str| {
        let arguments = format!("-v error -i {name} -pix_fmt bgra -f rawvideo pipe:1");
        succeed(&mut desktop.home.command("ffmpeg", &arguments))
    };
    let png = decode("v.png");
    let is_alike = |pixels: &[u8]| {
        let is_near =
            |(shown, held): (&[u8], &[u8])| (0..3).all(|n| shown[n].abs_diff(held[n]) <= 1);
        pixels.len() == png.len() && pixels.chunks(4).zip(png.chunks(4)).all(is_near)
    };
    let program = desktop.launch(&format!("play {look}"));
    eventually("they agree", || is_alike(desktop.pixels().as_flattened()));
    desktop.xdotool("key F1");
    eventually("help shows", || !is_alike(desktop.pixels().as_flattened()));
    desktop.xdotool("key F12");
    let screenshot = || desktop.home.files("Pictures/Halation", ".png").pop();
    eventually("there is a screenshot", || screenshot().is_some());
    assert!(is_alike(&decode(&screenshot().unwrap())));
    desktop.quit(program);

    let report =
        succeed(&mut desktop.halation("bench v.beams --window --size 320x240 --frames 3 --json"));
    assert!(String::from_utf8(report).unwrap().contains("\"width\":320"));
}
