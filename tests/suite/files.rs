//! Settings and scores on disk.

use std::path::Path;
use std::time::{Duration, SystemTime};

use halation_app::cabinet::{Action, Board, Device, Records, Score, Settings, Slot, VideoFormat};
use halation_app::storage::{Folders, ScoreKeeper, config, scores, tapes};
use halation_games::GAMES;

use crate::program::Home;

const CONFIG: &str = include_str!("../fixtures/config-1.toml");

fn load(text: &str) -> (Settings, String) {
    let home = Home::new();
    home.write("c.toml", text);
    let (settings, outcome) = config::load(&home.path("c.toml"), GAMES);
    (settings, outcome.err().map(|error| format!("{error:#}")).unwrap_or_default())
}

fn add(path: &Path, points: u32) -> anyhow::Result<()> {
    let board = Board(GAMES[0].standard().to_string());
    let new = Records::with_score(board, Score { points, ..Score::default() });
    scores::update(path, |records| drop(records.merge(&new))).map(drop)
}

fn folders(home: &Home) -> Folders {
    Folders::within(home.path(""), &home.path(""), &home.path(""))
}

/// Ends a game on the tape of that name, with a place on a leaderboard if there are `points`.
fn end_game(keeper: &mut ScoreKeeper, tape: &str, points: Option<u32>) {
    let score = |points| Score { points, tape: tape.into(), ..Score::default() };
    keeper.end_game(tape, points.map(|points| (Board("any".into()), score(points)))).unwrap();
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
        ..Settings::default()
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
fn settings_of_format_2_open_whole() {
    let mut expected = Settings {
        preset: "radar".into(),
        attract_sound: false,
        video_format: VideoFormat::WebM,
        video_size: glam::uvec2(1280, 720),
        video_rate: 30,
        variant: halation_games::rubble::LISTING.variant("survival", &["gravity"]).unwrap(),
        ..Settings::default()
    };
    for (action, keys) in
        [(Action::Down, "Down"), (Action::Special, "V"), (Action::Start, "Enter 1 S")]
    {
        expected.bindings.set(
            action,
            Device::Keyboard,
            keys.split(' ').map(String::from).collect(),
        );
    }
    assert_eq!(load(include_str!("../fixtures/config-2.toml")), (expected, String::new()));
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
    after.bindings.trade(Slot { action: Action::Dash, index: 0 }, Device::Keyboard, "K").unwrap();
    config::save(&home.path("c.toml"), &before, &after).unwrap();
    assert_eq!(
        home.text("c.toml"),
        text.replace("30", "50") + "\n[keys]\ndash = [\"K\", \"Shift\"]\n"
    );

    config::save(&home.path("new/c.toml"), &Settings::default(), &after).unwrap();
    assert_eq!(config::load(&home.path("new/c.toml"), GAMES).0, after);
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
        for outcome in [add(&path, 1), config::save(&path, &Settings::default(), &changed)] {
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
            scope.spawn(move || add(&path, points).unwrap());
        }
    });
    assert_eq!(
        scores::load(&home.path("scores.toml")).unwrap().scores[&GAMES[0].standard().to_string()]
            .len(),
        10
    );
}

#[test]
fn s_moves_to_down_only_where_the_old_defaults_were_nobodys_choice() {
    let keys = |text: &str, action| load(text).0.bindings.names(action, Device::Keyboard).join(" ");
    let old = "[keys]\ndown = ['Down']\nstart = ['Enter', '1', 'S']\n";
    assert_eq!([Action::Down, Action::Start].map(|it| keys(old, it)), ["S Down", "Enter 1"]);
    assert_eq!(keys(&format!("format = 2\n{old}"), Action::Down), "Down");
    assert_eq!(keys("keys.start = ['Enter', '1', 'S']", Action::Down), "Down");
    assert_eq!(keys("keys.fire = 'S'", Action::Fire), "S");

    let home = Home::new();
    home.write("c.toml", old);
    let mut settings = load(old).0;
    for names in [["S", "J"], ["Down", "Down"]] {
        let before = settings.clone();
        let mut names = Vec::from(names.map(String::from));
        names.dedup();
        settings.bindings.set(Action::Down, Device::Keyboard, names);
        config::save(&home.path("c.toml"), &before, &settings).unwrap();
        assert_eq!(load(&home.text("c.toml")), (settings.clone(), String::new()));
    }
}

#[test]
fn any_settings_are_saved_and_read_back() {
    let home = Home::new();
    let mut chance = halation_games::Chance::for_looks(1);
    let mut saved = Settings::default();
    for _ in 0..60 {
        let mut settings = Settings {
            videos: ["", "a \"b\" \\ # é"][chance.below(2)].into(),
            music: chance.below(101) as u8,
            attract_sound: chance.below(2) == 0,
            video_format: VideoFormat::ALL[chance.below(4)],
            video_size: glam::uvec2(1 + chance.below(8192) as u32, 720),
            variant: GAMES[chance.below(GAMES.len())].standard(),
            ..saved.clone()
        };
        let action = Action::all().nth(chance.below(10)).unwrap();
        let key = ["S", "\\", "Down", "Enter", "'"][chance.below(5)];
        settings
            .bindings
            .trade(Slot { action, index: chance.below(3) }, Device::Keyboard, key)
            .ok();
        config::save(&home.path("c.toml"), &saved, &settings).unwrap();
        assert_eq!(load(&home.text("c.toml")), (settings.clone(), String::new()));
        saved = settings;
    }
}

#[test]
fn another_programs_game_may_share_a_name_with_ours() {
    let home = Home::new();
    home.write("c.toml", "variant = 'tennis doubles'");
    let (before, outcome) = config::load(&home.path("c.toml"), &[]);
    outcome.unwrap();
    config::save(&home.path("c.toml"), &before, &Settings { music: 0, ..before.clone() }).unwrap();
    assert_eq!(home.text("c.toml"), "variant = 'tennis doubles'\nmusic = 0\n");
}

#[test]
fn a_score_made_while_the_file_is_damaged_is_saved_by_a_later_run() {
    let home = Home::new();
    home.write("scores.toml", "[[");
    let mut first = ScoreKeeper::new(folders(&home));
    end_game(&mut first, "a.tape", Some(7));
    assert!(first.save().is_err());

    let mut second = ScoreKeeper::new(folders(&home));
    second.recover(GAMES).unwrap();
    assert_eq!(*second.unsaved(), Records::default(), "the first is still running");
    drop(first);
    home.write("scores.toml", "");
    second.recover(GAMES).unwrap();
    second.save().unwrap();
    assert!(home.text("scores.toml").contains("points = 7"));
    assert!(home.files("pending/records", "").is_empty());
}

#[test]
fn pruning_takes_only_old_tapes_of_ours_that_no_score_has() {
    let home = Home::new();
    let mut keeper = ScoreKeeper::new(folders(&home));
    let copied_in = tapes::stamped("gates", "tape");
    let names = ["new.tape", "newer.tape", "old.tape", "displaced.tape", "best.tape", &copied_in];
    for (age, name) in (0..).zip(names) {
        home.write(&format!("tapes/{name}"), "");
        let file = std::fs::File::create(home.path("tapes").join(name)).unwrap();
        file.set_len(tapes::SPARE_BUDGET * 2 / 5).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
    }
    for name in &names[..3] {
        end_game(&mut keeper, name, None);
    }
    end_game(&mut keeper, "displaced.tape", Some(1));
    end_game(&mut keeper, "best.tape", Some(100));
    keeper.save().unwrap();
    for points in 2..11 {
        end_game(&mut keeper, &format!("{points}.tape"), Some(points));
    }
    keeper.save().unwrap();

    std::fs::remove_file(home.path("scores.toml")).unwrap();
    tapes::prune(&home.path("tapes")).unwrap();
    let is_left = names.map(|name| home.path("tapes").join(name).exists());
    assert_eq!(is_left, [true, true, false, false, true, true]);
}
