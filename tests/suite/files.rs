//! Settings and scores on disk.

use std::path::Path;

use halation_app::cabinet::{Action, Device, Records, Score, Settings};
use halation_app::desktop::files::{config, scores};
use halation_games::GAMES;

use crate::program::Home;

const CONFIG: &str = include_str!("../fixtures/config-1.toml");

fn load(text: &str) -> (Settings, String) {
    let home = Home::new();
    home.write("c.toml", text);
    let (settings, outcome) = config::load(&home.path("c.toml"));
    (settings, outcome.err().map(|error| format!("{error:#}")).unwrap_or_default())
}

fn record(points: u32) -> Records {
    let scores = vec![Score { points, ..Default::default() }];
    Records { scores: [(GAMES[0].standard().to_string(), scores)].into(), ..Default::default() }
}

#[test]
fn format_1_opens_whole() {
    let mut expected = Settings {
        preset: "neon".into(),
        fullscreen: false,
        monitor: "DP-1".into(),
        adaptive_resolution: false,
        reduced_motion: true,
        effects: 80,
        music: 30,
        dead_zone: 20,
        videos: "~/clips".into(),
        pictures: "shots".into(),
        variant: halation_games::tennis::LISTING.variant("rally", &["narrow"]).unwrap(),
        players: 2,
        initials: "ABC".into(),
        bindings: Default::default(),
    };
    expected.bindings.set(Action::Fire, Device::Keyboard, vec!["Z".into(), "Click".into()]);
    expected.bindings.set(Action::Quit, Device::Keyboard, vec!["Alt+F4".into()]);
    expected.bindings.set(Action::Dash, Device::Pad, vec!["Select+L3".into()]);
    assert_eq!(load(CONFIG), (expected.clone(), String::new()));

    let as_typed = CONFIG
        .replace("music", "\tMusic")
        .replace("[keys]", "[KEYS]")
        .replace("Alt+F4", "alt + f4");
    assert_eq!(
        load(&format!("\u{feff}\n{as_typed}").replace('\n', "\r\n")),
        (expected, String::new())
    );

    let records = scores::load(Path::new("tests/fixtures/scores-1.toml")).unwrap();
    let board = &records.scores["gates standard +sway"];
    assert_eq!((board[0].points, board[0].initials.as_str(), records.badges.len()), (12, "ABC", 1));
}

#[test]
fn scores_of_format_2_open_whole() {
    let records = scores::load(Path::new("tests/fixtures/scores-2.toml")).unwrap();
    let shown =
        |board: &str| records.scores[board].iter().map(Score::to_string).collect::<Vec<_>>();
    assert_eq!(shown("rubble time-trial"), ["0:58.50", "1:10.00"]);
    assert_eq!(shown("rubble daily 2027-01-04"), ["4200"]);
}

#[test]
fn a_mistake_is_named_by_its_line_and_the_other_lines_still_count() {
    for (line, message) in [
        ("musik = 3", "line 2: `musik` is not a setting; did you mean `music`?"),
        ("music = 101", "line 2: `music` takes a whole number from 0 to 100"),
        ("variant = 'gates rally'", "gates has no mode `rally`"),
        ("keys = { fire = 'X', dash = ['x'] }", "`dash` has X, and so does `fire`"),
        ("keys.fire = 'Spcae'", "did you mean `Space`?"),
    ] {
        let (settings, said) = load(&format!("effects = 10\n{line}\nplayers = 2"));
        assert!(
            said.contains(message) && (settings.effects, settings.players) == (10, 2),
            "{said}"
        );
    }
}

#[test]
fn saving_writes_only_what_changed_and_keeps_comments() {
    let home = Home::new();
    let text = "# Mine.\nMusic = 30   # not too loud\npreset = 'radar'\n";
    home.write("c.toml", text);
    // As if --windowed and --preset had been given.
    let before =
        Settings { fullscreen: false, preset: "neon".into(), music: 30, ..Default::default() };
    let mut after = Settings { music: 50, ..before.clone() };
    after.bindings.trade(Action::Dash, Device::Keyboard, 0, "K").unwrap();
    config::save(&home.path("c.toml"), &before, &after).unwrap();
    assert_eq!(
        home.text("c.toml"),
        text.replace("30", "50") + "\n[keys]\ndash = [\"K\", \"Shift\"]\n"
    );

    config::save(&home.path("new/c.toml"), &Settings::default(), &after).unwrap();
    assert_eq!(config::load(&home.path("new/c.toml")).0, after);
    assert!(home.text("new/c.toml").contains("# Volume, from 0 to 100.\nmusic = 50"));
}

#[test]
fn a_damaged_or_newer_file_is_never_overwritten() {
    let home = Home::new();
    let changed = Settings { music: 0, ..Default::default() };
    for (text, message) in [
        ("format = 9", "update it"),
        ("\n[[scores", "line 2"),
        ("\n\nnovel = 1", "line 3"),
        ("\0\0\0", "not UTF-8"),
    ] {
        home.write("f.toml", text);
        let path = home.path("f.toml");
        for outcome in [
            scores::save(&path, &record(1)).map(drop),
            config::save(&path, &Settings::default(), &changed),
        ] {
            let said = format!("{:#}", outcome.unwrap_err());
            assert!(said.contains(message) && said.contains("f.toml"), "{said}");
        }
        assert_eq!(home.text("f.toml"), text);
    }
}

#[test]
fn copies_that_save_at_once_keep_every_score() {
    let home = Home::new();
    std::thread::scope(|scope| {
        for points in 1..=10 {
            let path = home.path("scores.toml");
            scope.spawn(move || scores::save(&path, &record(points)).unwrap());
        }
    });
    assert_eq!(
        scores::load(&home.path("scores.toml")).unwrap().scores[&GAMES[0].standard().to_string()]
            .len(),
        10
    );
}
