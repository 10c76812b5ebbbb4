//! The cabinet in a real window: scores, settings and recordings from end to end.

use halation_app::desktop::files::scores;
use halation_app::tape::Reader;
use halation_games::Tick;
use halation_monitor::Preset;

use crate::cli::{assert_fails, streams};
use crate::desktop::Desktop;
use crate::program::{CONFIG, SCORES, TAPES, eventually};

/// The newest game's ticks, as far as they are on disk.
pub fn taped(desktop: &Desktop) -> Vec<halation_games::TickInput> {
    let tape = desktop.home.files(TAPES, ".tape").pop();
    let Some(Ok(mut tape)) = tape.map(|name| Reader::open(&desktop.home.path(&name))) else {
        return Vec::new();
    };
    let mut tick = Tick::default();
    (0..).map_while(|n| tape.read(n, &mut tick).then_some(tick.input)?).collect()
}

pub fn await_points(desktop: &Desktop) {
    eventually("there are points", || taped(desktop).last().is_some_and(|turn| turn.score > 0));
}

#[test]
fn a_score_is_entered_kept_verified_and_watched() {
    let desktop = Desktop::new();
    let program = desktop.launch("--mute --seed 1");
    desktop.xdotool("key Return Right Right Right Return keydown Left");
    // Once its game has settled, the tape stops growing.
    let mut ticks = 0;
    eventually("the ball is out", || {
        std::thread::sleep(std::time::Duration::from_millis(1500));
        let now = taped(&desktop).len();
        std::mem::replace(&mut ticks, now) == now && now > 0
    });
    desktop.xdotool("keyup Left key Return f p r Return");
    eventually("the score is saved", || desktop.home.text(SCORES).contains("FPR"));
    desktop.quit(program);
    let records = scores::load(&desktop.home.path(SCORES)).unwrap();
    let score = &records.scores["tennis standard"][0];
    let verified = desktop.home.run(&format!("verify {TAPES}/{}", score.tape));
    assert!(
        verified.starts_with(&format!("tennis standard, seed 1: score {} in", score.points)),
        "{verified}"
    );

    // The menu comes back on Tennis. Only the top score's game can ring a bell: the menu's is silent.
    let program = desktop.launch("--mute --record again.tape");
    desktop.xdotool("key Return Up Up Up Up Up Return Down Return");
    eventually("its game is watched", || {
        let (mut tick, Ok(mut tape)) =
            (Tick::default(), Reader::open(&desktop.home.path("again.tape")))
        else {
            return false;
        };
        (0..tape.ticks()).any(|n| {
            tape.read(n, &mut tick)
                && tick.cues.iter().any(|cue| cue.sound == halation_games::tennis::sounds::BELL)
        })
    });
    desktop.quit(program);
    assert_eq!(desktop.home.files(TAPES, ".tape").len(), 1);
    assert_fails(&mut desktop.home.halation("verify again.tape"), 1, "no game starts");
}

#[test]
fn settings_are_saved_with_their_comments_and_flags_are_not() {
    let desktop = Desktop::new();
    desktop.home.write(CONFIG, "music = 50 # mine\n");
    let program = desktop.launch("play gates --mute --windowed --preset neon");
    desktop.xdotool("key Up Up Return Down Down Down Down Down Left Up Up Up Up Up Up Return Down Down Down Down Return k");
    eventually("the key is saved", || desktop.home.text(CONFIG).contains("fire"));
    desktop.quit(program);
    assert_eq!(
        desktop.home.text(CONFIG),
        "music = 40 # mine\n\n[keys]\nfire = [\"K\", \"Click\"]\n"
    );
}

#[test]
fn recordings_clips_and_screenshots_outlast_quitting() {
    let desktop = Desktop::new();
    let program = desktop.launch("play gates --mute");
    desktop.xdotool("key F9 sleep 0.3 key F2");
    eventually("the preset changes", || desktop.home.text(CONFIG).contains("color"));
    desktop.xdotool("sleep 0.3 key F9 F12");
    eventually("there is a screenshot", || {
        desktop.home.files("Pictures/Halation", ".png").len() == 1
    });
    desktop.quit(program);

    let [tape, video] =
        [".tape", ".mp4"].map(|ending| desktop.home.files("Videos/Halation", ending).remove(0));
    let mut tape = Reader::open(&desktop.home.path(&tape)).unwrap();
    assert_eq!(tape.preset(0), Some(&Preset::default()));
    assert_eq!(tape.preset(tape.ticks() - 1), Preset::built_in("color").as_ref());
    let streams = streams(&desktop.home, &video);
    assert!(
        streams[0]["nb_frames"].as_str() == Some(&tape.ticks().to_string())
            && streams[1]["codec_name"] == "aac"
    );
    assert!(desktop.stderr().contains(&video));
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
