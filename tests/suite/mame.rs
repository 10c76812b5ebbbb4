//! `halation mame` against the real MAME, with a stand-in program of our own in place of the ROMs.

use std::ffi::OsString;

use glam::{Vec2, vec2};
use halation_app::sources::Mame;
use halation_beam::{FIELD, Stroke};
use halation_games::{Button, Controls};

use crate::cli::assert_fails;
use crate::desktop::Desktop;
use crate::live::{Viewer, taped_ticks};
use crate::picture::assert_near;
use crate::program::{Home, eventually, succeed};

const STANDIN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/standin.py");
/// The stand-in draws a frame of four lines and two dots, and then its bars.
const FIRST_DOT: usize = 4;
const FIRST_BAR: usize = 6;

struct Board {
    sets: &'static str,
    rate: f32,
    /// The bottom left and size of the visible area, in the generator's units.
    corner: Vec2,
    size: Vec2,
}

const BOARDS: [Board; 3] = [
    Board {
        sets: "asteroid asteroid1 asteroid2 asteroidb1 asteroidb2 aerolitos asterock asterockv \
               hyperspc meteorbl meteorho meteorite meteorts spcrocks astdelux astdelux1 astdelux2",
        rate: 61.523,
        corner: vec2(-10.0, 117.0),
        size: vec2(1045.0, 789.0),
    },
    Board {
        sets: "llander llander1 llandert",
        rate: 41.016,
        corner: vec2(-10.0, -19.0),
        size: vec2(1045.0, 801.0),
    },
    Board {
        sets: "omegrace omegrace2 deltrace",
        rate: 40.0,
        corner: vec2(-10.0, -11.0),
        size: vec2(1045.0, 1045.0),
    },
];

fn write_standin(home: &Home, set: &str) {
    succeed(home.command("python3", "").args([STANDIN, "roms", set]));
}

/// Starts a set with all MAME's files in `home`, and waits for its picture.
fn start(home: &Home, set: &str) -> Viewer {
    write_standin(home, set);
    let mut options: Vec<OsString> = ["-noreadconfig", "-sound", "none"].map(Into::into).into();
    for option in ["-rompath", "-homepath", "-cfg_directory", "-nvram_directory"] {
        let folder = if option == "-rompath" { "roms" } else { "saved" };
        options.extend([option.into(), home.path(folder).into()]);
    }
    let mut viewer = Viewer::new(Mame::start(None, set, &options).unwrap());
    viewer.until(set, |strokes| strokes.len() > FIRST_BAR);
    viewer
}

/// The stand-in halts its list as soon as the generator has started, so any picture at all shows
/// that memory was read at that instant.
#[test]
fn every_set_shows_at_its_own_rate_on_its_own_tube_with_true_times() {
    let home = Home::new();
    let mut sets = 0;
    for Board { sets: names, rate, corner, size } in BOARDS {
        for set in names.split_whitespace() {
            let list = start(&home, set).list;
            assert_near(list.period.recip(), rate, 0.001, set);
            let expected = (vec2(100.0, 200.0) - corner) / size * FIELD;
            assert!(list.strokes[0].from.abs_diff_eq(expected, 0.01), "{set}");
            let [long, short] = [FIRST_DOT, FIRST_DOT + 1].map(|n| list.strokes[n].micros);
            assert_near(long, 256.0 / 1.512, 0.001, set);
            assert_near(long / short, 64.0, 0.001, set);
            sets += 1;
        }
    }
    assert_eq!(sets, 23);
}

/// The bars that are not where they were.
fn moved_bars(before: &[Stroke], now: &[Stroke]) -> Vec<usize> {
    let bars = before.iter().zip(now).skip(FIRST_BAR).enumerate();
    bars.filter(|(_, (before, now))| before.to != now.to).map(|(n, _)| n).collect()
}

#[test]
fn each_button_works_its_own_input_on_each_machine() {
    use Button::*;
    let asteroids: &[(Button, &[usize])] = &[
        (Left, &[0]),
        (Right, &[1]),
        (Thrust, &[2]),
        (Fire, &[3, 5]),
        (Dash, &[4]),
        (Down, &[6]),
        (Special, &[7]),
    ];
    let lander: &[(Button, &[usize])] = &[
        (Left, &[0]),
        (Right, &[1]),
        (Thrust, &[2]),
        (Dash, &[3]),
        (Fire, &[4]),
        (Down, &[5]),
        (Special, &[6]),
    ];
    // The dial stays where it is turned to, so it comes last.
    let omega: &[(Button, &[usize])] =
        &[(Thrust, &[0]), (Special, &[0]), (Fire, &[0, 1]), (Down, &[1]), (Left, &[2])];
    let home = Home::new();
    for (set, start_bar, buttons) in [
        ("asteroid", 5, asteroids),
        ("astdelux", 5, asteroids),
        ("llander", 4, lander),
        ("omegrace", 1, omega),
    ] {
        let mut viewer = start(&home, set);
        let at_rest = viewer.list.strokes.clone();
        viewer.host.start = true;
        viewer.until("start", |now| moved_bars(&at_rest, now) == [start_bar]);
        viewer.host.start = false;
        for &(button, bars) in buttons {
            viewer.host.controls = Controls::NONE;
            viewer.until("all is let go", |now| now == at_rest);
            viewer.host.controls = button.into();
            viewer.until(&format!("{button:?} in {set}"), |now| moved_bars(&at_rest, now) == bars);
        }
    }
}

#[test]
fn quitting_lets_mame_save() {
    let home = Home::new();
    let viewer = start(&home, "omegrace");
    assert!(!home.path("saved/omegrace/nvram").exists());
    drop(viewer);
    assert!(home.path("saved/omegrace/nvram").exists());
}

#[test]
fn what_is_missing_gets_one_clear_line() {
    let home = Home::new();
    for (arguments, status, message) in [
        ("mame --mame ./absent asteroid", 1, "MAME was not found"),
        ("mame asteroid -- -rompath absent", 1, "no complete ROM set for asteroid"),
        ("mame tempest", 1, "tempest has no Digital Vector Generator"),
        ("mame nosuch", 1, "no machine called `nosuch`"),
        ("mame asteroid -- -nosuch", 1, "unknown option: -nosuch"),
        ("mame aster*", 2, "short name"),
    ] {
        assert_fails(&mut home.halation(arguments), status, message);
    }
}

#[test]
fn a_machine_is_played_by_real_keys_and_taped() {
    let desktop = Desktop::new();
    write_standin(&desktop.home, "asteroid");
    let program =
        desktop.launch("mame --record a.tape --mute asteroid -- -rompath roms -sound none");
    desktop.xdotool("keydown Left");
    eventually("the first bar rises on the tape", || {
        let ticks = taped_ticks(&desktop.home, "a.tape");
        let bars = ticks.last().and_then(|tick| tick.strokes.get(FIRST_BAR..FIRST_BAR + 2));
        bars.is_some_and(|bars| bars[0].to.y != bars[1].to.y)
    });
    desktop.xdotool("keyup Left");
    desktop.quit(program);
}
