//! Presets as files, and the tuner.

use std::fs;
use std::path::Path;

use glam::{uvec2, vec2};
use halation_app::presets::LoadedPreset;
use halation_app::presets::{PresetSpec, PresetStore};
use halation_monitor::preset::{BUILT_IN, Knob, PARAMETERS, PresetFile};
use halation_monitor::{Face, Preset, Rotation};
use tempfile::TempDir;

use crate::picture::preset;

fn store(files: &[(&str, &str)]) -> (TempDir, PresetStore) {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let store = PresetStore { folder: folder.path().into() };
    (folder, store)
}

fn open(store: &PresetStore, name: &str) -> Result<LoadedPreset, String> {
    store
        .open(&PresetSpec { name: name.into(), settings: vec![] }, &mut vec![])
        .map_err(|error| format!("{error:#}"))
}

#[test]
fn every_built_in_preset_is_its_own_and_prints_as_toml_that_reads_back() {
    let mut seen = Vec::new();
    for name in BUILT_IN.iter().map(|preset| preset.name) {
        let preset = open(&store(&[]).1, name).unwrap().preset;
        assert_eq!(PresetFile::parse(&preset.to_string()).unwrap().over(Preset::default()), preset);
        assert!(!seen.contains(&preset));
        seen.push(preset);
    }
}

#[test]
fn format_1_still_opens() {
    let found =
        open(&store(&[]).1, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.toml"))
            .unwrap()
            .preset;
    assert_eq!(
        found,
        preset("scope phosphor=#ffb000 tail_color=1,0.3,0 tail_decay=900 overlay=none strobe=on")
    );
    assert!(found.to_string().contains("phosphor = [1, 0.434"));
}

#[test]
fn files_as_people_save_them_give_the_same_preset() {
    let untidy = "\u{feff}\r\n\tBase = 'NEON'\r\n\r\nTail-Decay\t=\t\"90 ms\"  # short\r\n";
    let (folder, store) = store(&[("Mine.TOML", untidy), (".#mine.toml", ""), ("notes.txt", "")]);
    fs::write(
        folder.path().join("wide.toml"),
        untidy.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    )
    .unwrap();
    for name in ["mine", "WIDE"] {
        assert_eq!(open(&store, name).unwrap().preset, preset("neon tail_decay=90"));
    }
    assert_eq!(store.names()[BUILT_IN.len()..], ["mine", "wide"]);
}

#[test]
fn bases_chain_and_a_file_may_build_on_the_preset_that_it_hides() {
    let (_folder, store) = store(&[
        ("scope.toml", "base = 'scope'\nhum = 1"),
        ("b.toml", "base = 'scope.toml'\nglow = 1"),
        ("c.toml", "glow = 2"),
    ]);
    assert_eq!(open(&store, "b").unwrap().preset, preset("scope hum=1 glow=1"));
    assert_eq!(open(&store, "c").unwrap().preset, preset("arcade glow=2"));
}

#[test]
fn files_that_would_matter_are_watched_before_they_exist() {
    let (folder, store) = store(&[("child.toml", "base = 'Parent'")]);
    for (name, missing) in [("child", "parent.toml"), ("arcade", "arcade.toml")] {
        let mut files = Vec::new();
        store.open(&PresetSpec { name: name.into(), settings: vec![] }, &mut files).ok();
        assert!(files.contains(&folder.path().join(missing)), "{files:?}");
    }
}

#[test]
fn a_mistake_names_the_file_the_line_and_the_fix() {
    for (text, message) in [
        ("\nblom = 1", "a.toml: line 2: no parameter is called `blom`; did you mean `bloom`?"),
        ("bloom = 99", "line 1: `bloom` takes 0 to 40 %, not `99`"),
        ("bloom = nan", "`bloom` takes 0 to 40 %"),
        ("phosphor = [1, 1]", "`phosphor` takes [R, G, B]"),
        ("bloom = 1\nBloom = 2", "line 2: `bloom` is set twice"),
        ("\n\nbloom 1", "a.toml: line 3: "),
        ("warp = 1\nformat = 2", "line 2: this Halation reads format 1, not 2"),
        ("format = '1'", "write `format = 1`, without quotes"),
        ("base = 'scop'", "a.toml: no preset is called `scop`; did you mean `scope`?"),
        ("base = 'a'", "`a` is its own base"),
        ("overlay = 'ring'", "did you mean `rings`?"),
        ("overlay = 'gone.svg'", "gone.svg"),
    ] {
        let error = open(&store(&[("a.toml", text)]).1, "a").err().unwrap();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn an_overlay_is_found_beside_its_preset_and_reads_nothing_else() {
    let svg = |body: &str| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'>{body}</svg>")
    };
    let (folder, store) = store(&[
        ("a.toml", "overlay = 'half.SVG'"),
        ("b.toml", "overlay = 'half.png'"),
        ("blue.svg", &svg("<rect width='2' height='2' fill='blue'/>")),
    ]);
    let outside = format!(
        "<image href='{}' width='2' height='2'/>",
        folder.path().join("blue.svg").display()
    );
    fs::write(
        folder.path().join("half.SVG"),
        svg(&(outside + "<rect width='1' height='2' fill='red'/>")),
    )
    .unwrap();
    let mut png =
        png::Encoder::new(fs::File::create(folder.path().join("half.png")).unwrap(), 64, 64);
    png.set_color(png::ColorType::Rgba);
    png.write_header()
        .unwrap()
        .write_image_data(&[[255, 0, 0, 255].repeat(32), [0; 4].repeat(32)].concat().repeat(64))
        .unwrap();

    for name in ["a", "b"] {
        let look = open(&store, name).unwrap();
        let overlay =
            look.overlay(&Face::new(uvec2(20, 8), vec2(1.0, 1.0), Rotation::None)).unwrap();
        assert_eq!(
            (overlay.size, overlay.pixels[25], overlay.pixels[30]),
            (uvec2(8, 8), [255, 0, 0, 255], [0; 4])
        );
        let saved =
            fs::read_to_string(store.save(&format!("{name}2"), name, &look.preset).unwrap())
                .unwrap();
        assert!(saved.contains("overlay = \"half."), "{saved}");
    }
}

#[test]
fn saving_replaces_only_the_plain_file_that_was_tuned() {
    let tuned = preset("arcade focus=95");
    let (_folder, store) = store(&[]);
    store.save("my-look", "arcade", &Preset::default()).unwrap();
    assert!(store.save("my-look", "neon", &tuned).is_err());
    assert!(store.save("neon", "neon", &tuned).is_err());
    let path = store.save("my-look", "my-look", &tuned).unwrap();
    assert_eq!(open(&store, "my-look").unwrap().preset, tuned);
    fs::write(path, format!("{tuned}# By hand\n")).unwrap();
    assert!(store.save("my-look", "my-look", &Preset::default()).is_err());
    assert_eq!(open(&store, "my-look").unwrap().preset, tuned);
}

#[test]
fn every_click_of_every_slider_moves_it_to_a_round_number() {
    for knob in Knob::all() {
        let mut preset = Preset::default();
        knob.turn(&mut preset, -99);
        assert_eq!(knob.position(&preset), 0.0);
        while knob.position(&preset) < 1.0 {
            let before = knob.position(&preset);
            knob.turn(&mut preset, 1);
            assert!(knob.position(&preset) > before, "{}", knob.label());
            let reading = knob.reading(&preset);
            let digits: String = reading.chars().filter(char::is_ascii_digit).collect();
            assert!(digits.trim_matches('0').len() <= 2, "{reading}");
        }
    }
}

#[test]
fn the_manual_lists_the_table_of_parameters() {
    let rows: String = PARAMETERS
        .iter()
        .map(|p| format!("| `{}` | {} | {} |\n", p.name, p.takes(), p.help))
        .collect();
    let manual =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/presets.md")).unwrap();
    assert!(
        manual.contains(&format!("|---|---|---|\n{rows}\n")),
        "docs/presets.md needs these rows:\n{rows}"
    );
}
