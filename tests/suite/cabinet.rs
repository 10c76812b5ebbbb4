//! The cabinet in a real window: scores, settings and recordings from end to end.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use halation_app::storage::scores;
use halation_app::tape::Reader;
use halation_games::{Tick, TickInput};
use halation_monitor::Preset;

use crate::cli::{assert_fails, streams};
use crate::desktop::Desktop;
use crate::program::{CONFIG, SCORES, TAPES, eventually, succeed};

const VIDEOS: &str = "Videos/Halation";

/// What a game was given on each tick of a tape, as far as the tape is on disk.
pub fn inputs_on(path: &Path) -> Vec<Option<TickInput>> {
    let Ok(mut tape) = Reader::open(path) else { return Vec::new() };
    let mut tick = Tick::default();
    (0..).map_while(|n| tape.read(n, &mut tick).then_some(tick.input)).collect()
}

/// The same for the newest game.
pub fn taped(desktop: &Desktop) -> Vec<TickInput> {
    let tape = desktop.home.files(TAPES, ".tape").pop().unwrap_or_default();
    inputs_on(&desktop.home.path(&tape)).into_iter().flatten().collect()
}

pub fn await_points(desktop: &Desktop) {
    eventually("there are points", || taped(desktop).last().is_some_and(|input| input.score > 0));
}

#[test]
fn a_score_is_entered_kept_verified_watched_and_deleted() {
    let desktop = Desktop::new();
    let program = desktop.launch("play tennis --mute --seed 1");
    desktop.xdotool("key Return space");
    await_points(&desktop);
    desktop.xdotool("key p Down Down Return f p r Return");
    eventually("the score is saved", || desktop.home.text(SCORES).contains("FPR"));
    desktop.quit(program);
    let records = scores::load(&desktop.home.path(SCORES)).unwrap();
    let score = &records.scores["tennis standard"][0];
    let verified = desktop.home.run(&format!("verify {TAPES}/{}", score.tape));
    let expected = format!("tennis standard, seed 1: score {} in", score.points);
    assert!(verified.starts_with(&expected), "{verified}");

    // Only the score's game can ring a bell, because the picker's games are silent.
    let program = desktop.launch("play tennis --mute --record again.tape");
    desktop.xdotool("key Down Down Return Up Return Return");
    eventually("its game is watched", || {
        let Ok(mut tape) = Reader::open(&desktop.home.path("again.tape")) else { return false };
        let mut tick = Tick::default();
        let bell = halation_games::tennis::sounds::BELL;
        (0..tape.ticks())
            .any(|n| tape.read(n, &mut tick) && tick.cues.iter().any(|cue| cue.sound == bell))
    });
    assert_eq!(desktop.home.files(TAPES, ".tape").len(), 1);
    desktop.xdotool("key Escape Down Down Return Down Return");
    desktop.quit(program);
    assert!(desktop.home.files(TAPES, ".tape").is_empty());
    assert!(!desktop.home.text(SCORES).contains("FPR"));
    assert_fails(&mut desktop.home.halation("verify again.tape"), 1, "no game starts");
}

#[test]
fn settings_are_saved_with_their_comments_and_flags_are_not() {
    let desktop = Desktop::new();
    desktop.home.write(CONFIG, "music = 50 # mine\n");
    let program = desktop.launch("play gates --mute --windowed --preset neon");
    // Settings, then Controls, then Fire; then back, and up to Music.
    desktop.xdotool("key Up Up Return Up Return Down Down Down Down Return k Escape Up Up Up Left");
    desktop.quit(program);
    assert_eq!(
        desktop.home.text(CONFIG),
        "music = 40 # mine\n\n[keys]\nfire = [\"K\", \"Click\"]\n"
    );
}

#[test]
fn the_mouse_finds_a_row_through_curved_glass_and_on_a_turned_monitor() {
    // Where the picker's Quit row is, on the 800x600 screen.
    for (options, quit) in [("--set curvature=12", "101 453"), ("--rotate 90", "278 61")] {
        let desktop = Desktop::new();
        let program = desktop.launch(&format!("play gates --mute --record a.tape {options}"));
        eventually("it runs", || Reader::open(&desktop.home.path("a.tape")).is_ok());
        desktop.xdotool(&format!("mousemove {quit} click 1"));
        desktop.await_exit(program);
    }
}

#[test]
fn recordings_and_screenshots_take_the_games_name_and_outlast_quitting() {
    let desktop = Desktop::new();
    desktop.home.write(CONFIG, "video_size = '160x90'");
    let program = desktop.launch("play gates --mute");
    let last_preset = || {
        let name = desktop.home.files(VIDEOS, "-gates.tape").pop()?;
        let mut tape = Reader::open(&desktop.home.path(&name)).ok()?;
        tape.preset(tape.ticks() - 1).cloned()
    };
    desktop.xdotool("key F9");
    eventually("it records", || last_preset() == Some(Preset::default()));
    desktop.xdotool("key F2");
    eventually("the new preset is taped", || last_preset() == Preset::built_in("color"));
    desktop.xdotool("key F9 F12");
    eventually("there is a screenshot", || {
        desktop.home.files("Pictures/Halation", "-gates.png").len() == 1
    });
    desktop.quit(program);

    let [tape, video] = [".tape", ".mp4"].map(|end| desktop.home.files(VIDEOS, end).remove(0));
    let ticks = Reader::open(&desktop.home.path(&tape)).unwrap().ticks();
    let streams = streams(&desktop.home, &video);
    assert_eq!(streams[0]["nb_frames"], ticks.to_string());
    assert!(streams[0]["width"] == 160 && streams[1]["codec_name"] == "aac");
    assert!(desktop.stderr().contains(&video));
}

/// Starts recording the test pattern, with a script in ffmpeg's place, and stops once it has begun.
fn record_with_ffmpeg(desktop: &Desktop, script: &str) -> crate::desktop::Running {
    let real = succeed(desktop.command("sh", "-c").arg("command -v ffmpeg"));
    let real = String::from_utf8(real).unwrap();
    desktop.home.write("bin/ffmpeg", &format!("#!/bin/sh\n{script}\nexec {} \"$@\"", real.trim()));
    let executable = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(desktop.home.path("bin/ffmpeg"), executable).unwrap();
    desktop.home.write(CONFIG, "video_size = '160x120'");
    let path = format!("{}:/usr/bin:/bin", desktop.home.path("bin").display());
    let program = desktop.launch_with(desktop.halation("play test --mute").env("PATH", path));
    desktop.xdotool("key F9");
    eventually("it records", || {
        let tape = desktop.home.files(VIDEOS, ".tape").pop().unwrap_or_default();
        Reader::open(&desktop.home.path(&tape)).is_ok()
    });
    desktop.xdotool("key F9");
    program
}

#[test]
fn with_no_h264_encoder_a_recording_becomes_webm() {
    let desktop = Desktop::new();
    desktop.quit(record_with_ffmpeg(&desktop, "case \"$*\" in *264*) exit 1 ;; esac"));
    let video = desktop.home.files(VIDEOS, "-test.webm").remove(0);
    assert_eq!(streams(&desktop.home, &video)[0]["codec_name"], "vp9");
}

#[test]
fn a_video_can_be_cancelled_even_if_ffmpeg_has_stalled() {
    let desktop = Desktop::new();
    let stall = "case \"$*\" in *160x120*) touch \"$HOME/stalled\"; exec sleep 600 ;; esac";
    let program = record_with_ffmpeg(&desktop, stall);
    eventually("ffmpeg stalls", || desktop.home.path("stalled").exists());
    desktop.xdotool("key F8");
    eventually("it is cancelled", || desktop.stderr().contains("cancelled. The tape is kept"));
    desktop.quit(program);
    assert_eq!(desktop.home.files(VIDEOS, ""), desktop.home.files(VIDEOS, ".tape"));
}

#[test]
fn a_daily_game_takes_no_seed() {
    let home = crate::program::Home::new();
    assert_fails(&mut home.halation("play rubble --mode daily --seed 3"), 2, "seed is the date");
}

#[test]
fn a_users_game_has_its_own_window_folders_and_remembered_choices() {
    let desktop = Desktop::new();
    // `cargo test` builds the examples.
    let lander = Path::new(env!("CARGO_BIN_EXE_halation")).with_file_name("examples/lander");
    let config = ".config/halation-lander/config.toml";
    desktop.home.write(config, "players = 2\nvideo_size = '160x120'\n");
    let program = desktop.launch_with(&mut desktop.command(lander.to_str().unwrap(), ""));
    assert_eq!(desktop.xdotool("getwindowfocus getwindowname"), "Lander\n");
    // The row under Play on the page of modes turns two players into one, if two were remembered.
    desktop.xdotool("key Return Down Return Down Return");
    eventually("there is one player", || desktop.home.text(config).contains("players = 1"));
    desktop.xdotool("key F10");
    desktop.quit(program);
    assert_eq!(desktop.home.files(VIDEOS, "-lander-clip.mp4").len(), 1);
}

#[test]
fn without_ffmpeg_the_last_thirty_seconds_are_kept_with_the_command_to_finish() {
    let desktop = Desktop::new();
    desktop.home.run("render gates --seconds 70 -o a.tape");
    let program =
        desktop.launch_with(desktop.halation("play a.tape --mute --record b.tape").env("PATH", ""));
    desktop.xdotool("key Up Up Up Up");
    eventually("a minute goes by", || {
        Reader::open(&desktop.home.path("b.tape")).is_ok_and(|tape| tape.ticks() > 3000)
    });
    desktop.xdotool("key p F10");
    eventually("it says how to finish", || {
        desktop.stderr().contains("to finish, run: halation render '")
    });
    desktop.xdotool("key Escape");
    eventually("it quits", || desktop.xdotool("search --name Halation").is_empty());
    drop(program);
    let clip = Reader::open(&desktop.home.path(&desktop.home.files("Videos/Halation", ".tape")[0]))
        .unwrap();
    assert_eq!((clip.ticks(), clip.damage()), (1800, None));
}
