//! The cabinet, by scripted presses.

use std::collections::BTreeSet;

use glam::vec2;
use halation_beam::DisplayList;
use halation_games::sound::Cues;
use halation_games::{Button, Chance, Controls, GAMES, Listing, Program, Tick, Variant};

use super::action::Action::{self, *};
use super::action::Device;
use super::attract::{GAME_TICKS, LOGO_TICKS};
use super::machine::{Cabinet, IDLE_TICKS};
use super::model::{Model, Replay};
use super::press::{InputMode, Press};
use super::records::{Board, Records, Score};
use super::request::Request;
use super::settings::Settings;
use super::style::PAGE;
use super::turns::FIRE_PAUSE;

const FIRE: Controls = Controls::from_bits(1 << Button::Fire as u32);

fn listing(name: &str) -> &'static Listing {
    GAMES.iter().find(|listing| listing.name == name).unwrap()
}

fn attracting() -> Cabinet {
    Cabinet::new(Model::new(GAMES, Settings::default(), 1), true)
}

/// A cabinet at the picker, with this chosen.
fn choosing(variant: Variant, players: u8) -> Cabinet {
    let settings = Settings { variant, players, ..Settings::default() };
    let mut cabinet = Cabinet::new(Model::new(GAMES, settings, 1), true);
    cabinet.open_menu();
    cabinet
}

fn press(cabinet: &mut Cabinet, actions: &[Action]) {
    for &action in actions {
        cabinet.press(Press::Action(action));
    }
}

/// Moves down to the row whose label starts like this, and returns whether there is one.
fn find(cabinet: &mut Cabinet, label: &str) -> bool {
    (0..30).any(|_| {
        let is_there = cabinet.cursor_label().unwrap().trim().starts_with(label);
        if !is_there {
            press(cabinet, &[Down]);
        }
        is_there
    })
}

fn choose(cabinet: &mut Cabinet, labels: &[&str]) {
    for label in labels {
        assert!(find(cabinet, label), "there is no row called {label}");
        press(cabinet, &[Start]);
    }
}

fn run(cabinet: &mut Cabinet, controls: Controls, ticks: u32) -> Tick {
    let mut tick = Tick::default();
    for _ in 0..ticks {
        tick.begin();
        cabinet.tick(controls, &mut tick);
    }
    tick
}

/// Lets the autopilot play for the player until there are points.
fn score_points(cabinet: &mut Cabinet) {
    let mut score = 0;
    while score == 0 {
        let controls = cabinet.autopilot();
        score = run(cabinet, controls, 1).input.unwrap().score;
    }
}

fn play_out(cabinet: &mut Cabinet, controls: Controls) {
    while cabinet.is_playing() {
        run(cabinet, controls, 1);
    }
}

fn signatures(cabinet: &mut Cabinet) -> Vec<String> {
    let signature = |request| match request {
        Request::GameEnded(Some((board, score))) => Some(format!("{} {}", board.0, score.initials)),
        _ => None,
    };
    cabinet.take_requests().into_iter().filter_map(signature).collect()
}

#[test]
fn the_attract_mode_shows_every_game_quietly_and_off_the_record() {
    let mut cabinet = attracting();
    run(&mut cabinet, Controls::NONE, LOGO_TICKS);
    let mut presets = BTreeSet::new();
    for listing in GAMES {
        let mut loudest = 0.0_f32;
        for _ in 0..GAME_TICKS - 1 {
            let tick = run(&mut cabinet, Controls::NONE, 1);
            assert_eq!((tick.start, tick.input), (None, None));
            loudest = tick.cues.iter().map(|cue| cue.level).fold(loudest, f32::max);
        }
        assert!(loudest > 0.0 && loudest < 0.35, "{}: {loudest}", listing.name);
        presets.insert(cabinet.toured_preset().unwrap());
        run(&mut cabinet, Controls::NONE, 1);
    }
    assert!(presets.len() == GAMES.len() && presets.contains("color"));
    assert_eq!(cabinet.take_requests(), []);

    cabinet.update(|model| model.settings.attract_sound = false);
    for _ in 0..LOGO_TICKS + GAME_TICKS {
        assert_eq!(run(&mut cabinet, Controls::NONE, 1).cues, Cues::default());
    }
}

#[test]
fn two_presses_begin_the_game_on_show() {
    let mut cabinet = attracting();
    run(&mut cabinet, Controls::NONE, LOGO_TICKS + GAME_TICKS + 5);
    press(&mut cabinet, &[Start, Start]);
    assert_eq!(run(&mut cabinet, Controls::NONE, 1).start.unwrap().variant, GAMES[1].standard());
}

#[test]
fn changing_the_mode_and_modifiers_keeps_the_number_of_players() {
    let mut cabinet = choosing(listing("tennis").standard(), 1);
    choose(&mut cabinet, &["Modes", "Players", "Rally", "Narrow"]);
    press(&mut cabinet, &[Back, Right, Left]);
    choose(&mut cabinet, &["Play"]);
    let start = run(&mut cabinet, Controls::NONE, 1).start.unwrap();
    assert_eq!((start.variant.to_string().as_str(), start.seed), ("tennis rally +narrow", 1));
    assert_eq!(cabinet.model().settings.players, 2);
}

#[test]
fn the_mouse_picks_a_game_opens_a_page_and_goes_back() {
    let mut cabinet = choosing(GAMES[0].standard(), 1);
    let last_tile = vec2(1250.0, 500.0);
    cabinet.press(Press::Click(last_tile));
    assert_eq!(cabinet.model().listing().name, GAMES[GAMES.len() - 1].name);
    cabinet.press(Press::Point(vec2(200.0, 135.0)));
    assert_eq!(cabinet.cursor_label(), Some("Settings"));
    cabinet.press(Press::Click(vec2(200.0, 135.0)));
    assert_eq!(cabinet.cursor_label(), Some("Preset"));
    cabinet.press(Press::Click(vec2(100.0, 50.0)));
    cabinet.press(Press::Click(last_tile));
    assert!(cabinet.is_playing());
}

#[test]
fn a_pause_freezes_the_picture_and_the_sound() {
    let mut cabinet = choosing(listing("mothwatch").standard(), 1);
    press(&mut cabinet, &[Start]);
    run(&mut cabinet, FIRE, 200);
    press(&mut cabinet, &[Pause]);
    let [early, late] = [10, 100].map(|ticks| run(&mut cabinet, FIRE, ticks));
    assert!(early.scene.figures() == late.scene.figures() && late.cues == Cues::default());
    press(&mut cabinet, &[Back]);
    assert!(run(&mut cabinet, FIRE, 1).input.is_some());
}

#[test]
fn initials_are_typed_or_rolled_and_two_players_have_one_try_each_at_one_seed() {
    let mut cabinet = choosing(listing("mothwatch").standard(), 2);
    press(&mut cabinet, &[Start]);
    play_out(&mut cabinet, FIRE);
    for letter in ['j', 'x', '\0', '?', 'o'] {
        cabinet.press(if letter == '\0' { Press::Erase } else { Press::Letter(letter) });
    }
    press(&mut cabinet, &[Start, Start, Pause]);
    assert!(!find(&mut cabinet, "Start again"));
    press(&mut cabinet, &[Back]);
    assert_eq!(run(&mut cabinet, FIRE, 1).start.unwrap().seed, 1);
    play_out(&mut cabinet, FIRE);
    // A player who is still firing has not yet seen the screen.
    press(&mut cabinet, &[Fire, Fire, Up, Right, Down, Right, Up]);
    run(&mut cabinet, Controls::NONE, FIRE_PAUSE);
    press(&mut cabinet, &[Fire]);
    assert_eq!(signatures(&mut cabinet), ["mothwatch standard JO-", "mothwatch standard Q1A"]);
    press(&mut cabinet, &[Start]);
    assert_eq!(cabinet.model().settings.initials, "JO-");
    assert!(find(&mut cabinet, "Modifiers"), "it shows the scores");
}

#[test]
fn a_game_that_is_cut_short_keeps_its_score_unless_the_autopilot_had_a_part() {
    for (players, kept) in [(2, 1), (1, 0)] {
        let mut cabinet = choosing(listing("tennis").variant("versus", &[""; 0]).unwrap(), players);
        press(&mut cabinet, &[Start]);
        score_points(&mut cabinet);
        cabinet.submit_score();
        cabinet.submit_score();
        assert_eq!(signatures(&mut cabinet).len(), kept);
    }
}

#[test]
fn an_idle_game_over_screen_keeps_the_score_and_returns_to_the_attract_mode() {
    let mut cabinet = choosing(listing("gates").standard(), 1);
    press(&mut cabinet, &[Start]);
    score_points(&mut cabinet);
    play_out(&mut cabinet, Controls::NONE);
    run(&mut cabinet, Controls::NONE, IDLE_TICKS + 1);
    assert!(cabinet.toured_preset().is_some());
    assert_eq!(signatures(&mut cabinet), ["gates standard AAA"]);
}

#[test]
fn a_badge_is_announced_once() {
    let mut cabinet = choosing(listing("gates").standard(), 1);
    press(&mut cabinet, &[Start]);
    for _ in 0..2000 {
        let controls = cabinet.autopilot();
        run(&mut cabinet, controls, 1);
    }
    let aloft = Request::Badge { key: "gates Aloft".into(), name: "Aloft" };
    assert_eq!(cabinet.take_requests().iter().filter(|&request| *request == aloft).count(), 1);
}

#[test]
fn the_scores_page_steps_only_through_boards_that_have_scores() {
    let mut cabinet = choosing(listing("mothwatch").standard(), 1);
    let tape = "one.tape";
    let score = Score { points: 7, initials: "ZED".into(), tape: tape.into(), ..Score::default() };
    let board = Board("mothwatch midsummer +breeze +one-spark".into());
    cabinet.update(|model| model.records = Records::with_score(board, score));
    choose(&mut cabinet, &["Scores", "Mode", "1  ZED", "Make a video", "Delete", "Delete"]);
    let requests = cabinet.take_requests();
    let delete = Request::Delete { tape: tape.into(), has_score: true };
    assert_eq!(requests[1..], [Request::MakeVideo(tape.into()), delete]);
    choose(&mut cabinet, &["Play"]);
    let start = run(&mut cabinet, Controls::NONE, 1).start.unwrap();
    assert_eq!(start.variant.to_string(), "mothwatch midsummer +breeze +one-spark");
}

#[test]
fn no_lettering_glides_from_one_page_to_the_next() {
    let mut cabinet = choosing(GAMES[0].standard(), 1);
    choose(&mut cabinet, &["Settings"]);
    let mut tick = Tick::default();
    for action in [Up, Start, Up, Up, Up, Back, Up, Start, Down, Right, Back] {
        press(&mut cabinet, &[action]);
        tick.begin();
        cabinet.tick(Controls::NONE, &mut tick);
        assert!(tick.scene.figures().iter().all(|it| it.before.place == it.pose.place));
    }
}

#[test]
fn random_presses_always_leave_a_page_with_a_cursor_and_nothing_off_its_edge() {
    let mut cabinet = choosing(GAMES[0].standard(), 1);
    let replay = |n: u32| Replay {
        path: format!("{n}.tape").into(),
        title: "é".repeat(n as usize),
        time: "2027-01-31 18:05".into(),
        ticks: n,
    };
    cabinet.update(|model| model.replays = (0..40).map(replay).collect());
    let mut chance = Chance::for_looks(1);
    let mut labels = BTreeSet::new();
    let mut list = DisplayList::default();
    for n in 0..12_000 {
        // Most of a random walk would be spent in games, so it is brought back to the picker.
        if n % 20 == 0 {
            cabinet.open_menu();
            press(&mut cabinet, &vec![Down; chance.below(6)]);
            press(&mut cabinet, &[Start]);
        }
        let point = vec2(chance.below(1400) as f32, chance.below(800) as f32);
        let actions = [Left, Right, Up, Down, Down, Down, Fire, Start, Back, Back, Pause];
        cabinet.press(match (cabinet.input_mode(), chance.below(14)) {
            (InputMode::Binding(_), n) => Press::Binding(
                [Device::Keyboard, Device::Pad][n % 2],
                ["A", "P", "K"][n % 3].into(),
            ),
            (InputMode::Text, 0) => Press::Erase,
            (InputMode::Text, n @ 1..3) => Press::Letter(['é', 'q'][n - 1]),
            (_, 11) => Press::Point(point),
            (_, 12..) => Press::Click(point),
            (_, n) => Press::Action(actions[n]),
        });
        let tick = run(&mut cabinet, FIRE, 1);
        if let Some(label) = cabinet.cursor_label() {
            labels.insert(label.to_owned());
            tick.scene.trace(1.0, &mut list);
            let is_inside = |end: glam::Vec2| end == end.clamp(glam::Vec2::ZERO, PAGE.size);
            assert!(list.strokes.len() > 100, "{label}");
            assert!(list.strokes.iter().all(|stroke| is_inside(stroke.to)), "{label}");
        }
    }
    for label in ["Resume", "Players", "Modifiers", "Watch", "Music", "Format"] {
        assert!(labels.contains(label), "{label} was never reached");
    }
}
