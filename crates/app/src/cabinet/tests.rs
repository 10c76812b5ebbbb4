//! The front, by scripted presses.

use super::Action::*;
use super::front::{SHOWING, Screen};
use super::menu::Menu;
use super::*;
use halation_games::sound::Cues;
use halation_games::{Chance, Controls, GAMES, Program, Tick};

const FIRE: Controls = Controls::from_bits(1 << halation_games::Button::Fire as u32);

fn cabinet() -> Cabinet {
    let mut cabinet = Cabinet::new(&GAMES[1..], Settings::default(), 1);
    cabinet.open_menu();
    cabinet
}

fn press(cabinet: &mut Cabinet, actions: &[Action]) {
    actions.iter().for_each(|&action| cabinet.press(Press::Action(action)));
}

fn run(cabinet: &mut Cabinet, controls: Controls, ticks: u32) -> Tick {
    let mut tick = Tick::default();
    for _ in 0..ticks {
        tick.begin();
        cabinet.tick(controls, &mut tick);
    }
    tick
}

fn play_out(cabinet: &mut Cabinet, controls: Controls) {
    while cabinet.is_playing() {
        run(cabinet, controls, 1);
    }
}

fn scores(cabinet: &mut Cabinet) -> Vec<(String, String)> {
    let score = |request| match request {
        Request::Score(variant, score) => Some((variant.0, score.initials)),
        _ => None,
    };
    cabinet.requests.drain(..).filter_map(score).collect()
}

#[test]
fn the_attract_mode_shows_every_game_silently_and_off_the_record() {
    let mut cabinet = Cabinet::new(GAMES, Settings::default(), 1);
    for listing in GAMES {
        let tick = run(&mut cabinet, Controls::NONE, SHOWING - 1);
        assert_eq!(cabinet.backdrop.listing.name, listing.name);
        assert_eq!((tick.cues, tick.input), (Cues::default(), None));
    }
    cabinet.close();
    assert_eq!(cabinet.requests, []);
}

#[test]
fn a_press_in_the_attract_mode_opens_the_game_on_show() {
    let mut cabinet = Cabinet::new(GAMES, Settings::default(), 1);
    run(&mut cabinet, Controls::NONE, SHOWING + 5);
    press(&mut cabinet, &[Start]);
    assert_eq!(cabinet.listing().name, GAMES[1].name);
}

#[test]
fn the_menu_chooses_the_game_mode_and_modifiers() {
    let mut cabinet = cabinet();
    press(&mut cabinet, &[Right, Right, Down, Down, Right, Down, Start, Up, Up, Up, Start]);
    let opening = run(&mut cabinet, Controls::NONE, 1).start.unwrap();
    assert_eq!((opening.variant.to_string().as_str(), opening.seed), ("tennis rally +narrow", 1));
}

#[test]
fn a_pause_freezes_the_picture_and_the_sound() {
    let mut cabinet = cabinet();
    press(&mut cabinet, &[Start]);
    run(&mut cabinet, FIRE, 200);
    press(&mut cabinet, &[Pause]);
    let [early, late] = [10, 100].map(|ticks| run(&mut cabinet, FIRE, ticks));
    assert!(early.scene.figures() == late.scene.figures() && late.cues == Cues::default());
    press(&mut cabinet, &[Back]);
    assert!(run(&mut cabinet, FIRE, 1).input.is_some());
}

#[test]
fn initials_are_typed_or_rolled_and_two_players_take_turns_at_one_seed() {
    let mut cabinet = cabinet();
    cabinet.settings.players = 2;
    press(&mut cabinet, &[Start]);
    play_out(&mut cabinet, FIRE);
    press(&mut cabinet, &[Start]);
    [Press::Letter('j'), Press::Letter('x'), Press::Erase, Press::Letter('?'), Press::Letter('o')]
        .into_iter()
        .for_each(|key| cabinet.press(key));
    press(&mut cabinet, &[Start, Start]);
    assert_eq!(run(&mut cabinet, FIRE, 1).start.unwrap().seed, 1);
    play_out(&mut cabinet, FIRE);
    press(&mut cabinet, &[Fire, Fire, Fire, Up, Right, Down, Right, Up, Fire]);
    let variant = || "mothwatch standard".to_string();
    assert_eq!(scores(&mut cabinet), [(variant(), "JO-".into()), (variant(), "Q1A".into())]);
    assert!(matches!(&cabinet.screen, Screen::Outcome([first, second]) if first == second));
    press(&mut cabinet, &[Start]);
    assert_eq!(cabinet.settings.initials, "JO-");
    assert_eq!(cabinet.screen, Screen::Menus(vec![(Menu::Main, 0), (Menu::Scores, 0)]));
}

#[test]
fn closing_in_mid_game_keeps_the_score_unless_the_autopilot_had_a_part() {
    for (players, kept) in [(2, 1), (1, 0)] {
        let mut cabinet = cabinet();
        cabinet.settings.variant =
            halation_games::tennis::LISTING.variant("versus", &[""; 0]).unwrap();
        cabinet.settings.players = players;
        press(&mut cabinet, &[Start]);
        for _ in 0..600 {
            let good = cabinet.round.as_ref().unwrap().game.autopilot();
            run(&mut cabinet, if players == 2 { good } else { good.with_rival(Controls::NONE) }, 1);
        }
        assert!(cabinet.round.as_ref().unwrap().game.score() > 0);
        cabinet.close();
        assert_eq!(scores(&mut cabinet).len(), kept);
    }
}

#[test]
fn a_badge_is_announced_once() {
    let mut cabinet = cabinet();
    press(&mut cabinet, &[Left, Start]);
    for _ in 0..2000 {
        let good = cabinet.round.as_ref().unwrap().game.autopilot();
        run(&mut cabinet, good, 1);
    }
    let aloft = Request::Badge { key: "gates Aloft".into(), name: "Aloft" };
    assert_eq!(cabinet.requests.iter().filter(|&request| *request == aloft).count(), 1);
}

#[test]
fn a_board_keeps_the_best_ten_of_two_copies() {
    let variant = Board("any".into());
    let records = |points: std::ops::Range<u32>| Records {
        scores: [(
            variant.0.clone(),
            points.map(|points| Score { points, ..Default::default() }).collect(),
        )]
        .into(),
        ..Default::default()
    };
    let mut ours = records(1..9);
    ours.merge(&records(6..14));
    let points: Vec<_> = ours.board(&variant).iter().map(|score| score.points).collect();
    assert_eq!(points, [13, 12, 11, 10, 9, 8, 7, 6, 5, 4]);
    assert_eq!(
        [4, 5, 14].map(|points| ours.place(&variant, &Score { points, ..Default::default() })),
        [None, Some(9), Some(0)]
    );
}

#[test]
fn times_rank_lowest_first_and_count_only_when_won() {
    let time = |ticks, is_won| Score::new(halation_games::Ranking::Time, ticks, is_won);
    let mut records = Records::default();
    let scores = [("trial".into(), vec![time(900, true), time(600, true)])].into();
    records.merge(&Records { scores, ..Default::default() });
    let board = Board("trial".into());
    assert_eq!(records.board(&board)[0].to_string(), "0:10.00");
    assert_eq!(records.place(&board, &time(700, true)), Some(1));
    assert_eq!(records.place(&board, &time(100, false)), None);
}

#[test]
fn rebinding_never_leaves_an_action_without_a_key() {
    let mut bindings = Bindings::default();
    assert_eq!(bindings.trade(Dash, Device::Keyboard, 0, "P"), Ok(()));
    assert_eq!(bindings.of(Pause, Device::Keyboard), ["X"]);
    assert_eq!(bindings.trade(Down, Device::Keyboard, 1, "Esc"), Err(Back));
    assert_eq!(bindings.trade(Down, Device::Keyboard, 1, "S"), Ok(()));
    assert_eq!(bindings.find(Device::Keyboard, "S"), Some((Down, 1)));
}

#[test]
fn random_presses_always_leave_a_screen_to_draw() {
    let (mut cabinet, mut chance) = (cabinet(), Chance::for_looks(1));
    for _ in 0..30_000 {
        let press = match (cabinet.wants(), chance.below(12)) {
            (Wants::Binding { .. }, n) => Press::Binding(
                [Device::Keyboard, Device::Pad][n % 2],
                ["A", "P", "K"][n % 3].into(),
            ),
            (Wants::Letters, 9) => Press::Erase,
            (Wants::Letters, 10..) => Press::Letter(['é', 'q'][chance.below(2)]),
            (_, n) => Press::Action(Action::all().nth(n % 10).unwrap()),
        };
        cabinet.press(press);
        assert!(run(&mut cabinet, FIRE, 1).scene.figures().len() > 5);
    }
}
