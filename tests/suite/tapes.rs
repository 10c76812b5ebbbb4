//! Tapes: written, read, damaged and verified.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use halation_app::cabinet::Demonstration;
use halation_app::sources::{Source, TICK, TapeSource, Ticker};
use halation_app::tape::{Reader, Writer, verify};
use halation_beam::{DisplayList, Field};
use halation_games::{Controls, GAMES, Listing};
use halation_games::{Program, Tick};
use halation_monitor::Preset;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::cli::assert_fails;
use crate::program::Home;
use crate::sources::spans;

fn demonstration(listing: &'static Listing) -> Demonstration {
    Demonstration::new(listing, &listing.standard(), 3)
}

/// A tape whose preset turns to `neon` on tick 70. `forge` may change each tick first.
fn tape(listing: &'static Listing, ticks: u32, forge: impl Fn(u32, &mut Tick)) -> Vec<u8> {
    let presets = ["arcade", "neon"].map(|name| Preset::built_in(name).unwrap());
    let (mut game, mut tick, mut writer) =
        (demonstration(listing), Tick::default(), Writer::new(Vec::new()).unwrap());
    for n in 0..ticks {
        tick.begin();
        game.tick(Controls::NONE, &mut tick);
        forge(n, &mut tick);
        writer.push(&tick, &presets[usize::from(n >= 70)]).unwrap();
    }
    writer.finish().unwrap()
}

fn open(bytes: &[u8]) -> Reader<Cursor<&[u8]>> {
    Reader::new(Cursor::new(bytes)).unwrap()
}

#[test]
fn a_minute_of_each_game_is_small_exact_and_verified() {
    for listing in GAMES {
        let bytes = tape(listing, 3600, |_, _| ());
        assert!(bytes.len() < 500_000, "{}: {}", listing.name, bytes.len());
        let (mut reader, mut game) = (open(&bytes), demonstration(listing));
        let (mut live, mut taped) = (Tick::default(), Tick::default());
        for n in 0..3600 {
            live.begin();
            game.tick(Controls::NONE, &mut live);
            assert!(reader.read(n, &mut taped) && live.scene.figures() == taped.scene.figures());
            assert_eq!(
                (&live.cues, live.input, &live.start, live.scene.field(), live.scene.shake()),
                (&taped.cues, taped.input, &taped.start, taped.scene.field(), taped.scene.shake())
            );
        }
        assert_eq!(reader.damage(), None);
        assert_eq!(
            verify(&mut reader, GAMES).unwrap().last().unwrap().score,
            live.input.unwrap().score
        );
    }
}

#[test]
fn a_tape_glides_as_its_game_did_and_seeks_to_the_same_picture() {
    let home = Home::new();
    std::fs::write(home.path("a.tape"), tape(&halation_games::starshell::LISTING, 300, |_, _| ()))
        .unwrap();
    let (mut deck, mut game) = (
        TapeSource::open(&home.path("a.tape"), false).unwrap(),
        Ticker::new(demonstration(&halation_games::starshell::LISTING)),
    );
    let (mut live, mut taped, mut seen) =
        (DisplayList::default(), DisplayList::default(), Vec::new());
    for span in spans(144.0, 720) {
        game.advance(span.clone(), &mut (), &mut live);
        deck.advance(span.clone(), &mut (), &mut taped);
        assert!(live == taped, "{span:?}");
        seen.push((span, live.clone()));
    }
    for (span, live) in seen.iter().rev().step_by(7) {
        deck.advance(span.clone(), &mut (), &mut taped);
        assert!(*live == taped, "{span:?}");
    }
    let neon = Preset::built_in("neon");
    assert_eq!([69, 70].map(|tick| deck.preset(tick * TICK) == neon.as_ref()), [false, true]);
}

#[test]
fn verify_finds_a_forgery_and_names_other_rules() {
    let said = |forge: fn(u32, &mut Tick)| {
        verify(&mut open(&tape(&GAMES[0], 600, forge)), GAMES).unwrap_err().to_string()
    };
    assert!(
        said(|n, tick| tick.input.as_mut().unwrap().score += u32::from(n > 130))
            .contains("at 0:02")
    );
    let idle = said(|_, tick| tick.input.as_mut().unwrap().controls = Controls::NONE);
    assert!(idle.contains("another score"), "{idle}");
    assert!(
        said(|_, tick| tick.start.iter_mut().for_each(|opening| opening.rules = 0))
            .contains("under rules 0")
    );
    assert!(said(|_, tick| tick.start = None).contains("no game starts"));
}

/// It was made by `halation render gates --seconds 4 --preset radar`, and is never made again.
#[test]
fn format_1_plays_whole() {
    let (mut reader, mut tick) =
        (Reader::open(Path::new("tests/fixtures/format-1.tape")).unwrap(), Tick::default());
    assert!(reader.read(0, &mut tick) && tick.start.as_ref().unwrap().variant.game == "gates");
    assert_eq!(reader.preset(0).unwrap().overlay(), Some("rings"));
    let mut list = DisplayList::default();
    assert!(reader.read(239, &mut tick) && !reader.read(240, &mut Tick::default()));
    tick.scene.trace(1.0, &mut list);
    let light: f32 = list.strokes.iter().map(|stroke| stroke.intensity * stroke.micros).sum();
    assert_eq!(
        (tick.input.unwrap().score, list.strokes.len(), light.round(), reader.damage()),
        (1, 465, 3846.0, None)
    );
}

/// The fixture's sound, as the release that wrote it played it.
#[test]
fn format_1_sounds_as_it_did() {
    let home = Home::new();
    std::fs::copy("tests/fixtures/format-1.tape", home.path("a.tape")).unwrap();
    home.run("render a.tape -o a.wav");
    assert_eq!(crc32fast::hash(&home.read("a.wav")), 0xf96f1111);
}

/// It was made by `halation render rubble --from 66 --seconds 2 --preset radar`, and is never made again.
#[test]
fn format_2_plays_whole() {
    let path = "tests/fixtures/format-2.tape";
    let mut reader = Reader::open(Path::new(path)).unwrap();
    let mut tick = Tick::default();
    assert_eq!(reader.preset(0).unwrap().overlay(), Some("rings"));
    assert!(reader.read(119, &mut tick) && tick.scene.field() == Field::WIDE.wrapping());
    let mut list = DisplayList::default();
    tick.scene.trace(1.0, &mut list);
    let light: f32 = list.strokes.iter().map(|stroke| stroke.intensity * stroke.micros).sum();
    assert_eq!(
        (reader.ticks(), tick.input.unwrap().score, list.strokes.len(), light.round()),
        (120, 4675, 1341, 7242.0)
    );

    let home = Home::new();
    std::fs::copy(path, home.path("a.tape")).unwrap();
    home.run("render a.tape -o a.wav");
    assert_eq!(crc32fast::hash(&home.read("a.wav")), 0x4b11d95b);
}

#[test]
fn a_score_still_verifies_when_the_art_has_changed() {
    let bytes = tape(&GAMES[0], 600, |_, tick| {
        tick.scene.begin();
        tick.cues = Default::default();
    });
    assert!(verify(&mut open(&bytes), GAMES).unwrap()[0].score > 0);
}

#[test]
fn a_damaged_tape_plays_up_to_the_damage_and_says_so() {
    let (home, mut bytes) = (Home::new(), tape(&halation_games::gates::LISTING, 600, |_, _| ()));
    assert_eq!(open(&bytes[..bytes.len() - 30]).ticks(), 570);
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    assert!((200..300).contains(&open(&bytes).ticks()));
    std::fs::write(home.path("a.tape"), &bytes).unwrap();
    assert_fails(
        &mut home.halation("render a.tape -o a.wav"),
        0,
        "a.tape: the tape is damaged or cut short at 0:0",
    );
    assert_fails(&mut home.halation("verify a.tape"), 1, "damaged");
    bytes[8] = 9;
    std::fs::write(home.path("a.tape"), &bytes).unwrap();
    assert_fails(&mut home.halation("verify a.tape"), 1, "reads tape formats up to 2, not 9");
}

/// Pieces are changed inside their compression and checksums, so that the changes reach the decoder.
#[test]
fn no_tape_makes_the_reader_panic() {
    let (whole, mut pieces) = (tape(&halation_games::tennis::LISTING, 80, |_, _| ()), Vec::new());
    let mut rest = &whole[9..];
    while let Some((header, after)) = rest.split_first_chunk::<10>() {
        let packed;
        (packed, rest) =
            after.split_at(u32::from_le_bytes(header[6..].try_into().unwrap()) as usize);
        let mut content = header[4..6].to_vec();
        flate2::read::DeflateDecoder::new(packed).read_to_end(&mut content).unwrap();
        pieces.push(content);
    }
    let (mut rng, mut tick, mut list, mut played) =
        (Pcg32::seed_from_u64(1), Tick::default(), DisplayList::default(), 0);
    for _ in 0..600 {
        let (mut bytes, victim) = (whole[..9].to_vec(), rng.random_range(0..pieces.len()));
        for (n, mut content) in pieces.iter().cloned().enumerate() {
            for _ in 0..if n == victim { rng.random_range(1..4) } else { 0 } {
                let reach = content.len().min([40, 700, usize::MAX][rng.random_range(0..3)]);
                content[rng.random_range(0..reach)] = rng.random();
            }
            let mut packer =
                flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::none());
            packer.write_all(&content[2..]).unwrap();
            let packed = packer.finish().unwrap();
            let piece = [&content[..2], &(packed.len() as u32).to_le_bytes(), &packed].concat();
            bytes.extend(crc32fast::hash(&piece).to_le_bytes().into_iter().chain(piece));
        }
        let Ok(mut reader) = Reader::new(Cursor::new(bytes)) else { continue };
        for n in (0..90).step_by(7) {
            reader.preset(n);
            played += u32::from(reader.read(n, &mut tick));
            tick.scene.trace(0.5, &mut list);
        }
        verify(&mut reader, GAMES).ok();
    }
    assert!((2000..7000).contains(&played), "{played}");
}

#[test]
fn play_allocates_only_for_new_outlines_and_when_a_list_grows() {
    for listing in GAMES {
        let mut game = demonstration(listing);
        let mut tick = Tick::default();
        let mut list = DisplayList::default();
        let mut seen = Vec::new();
        let mut growths = 0;
        for n in 0..1500 {
            let allocations = allocation_counter::measure(|| {
                tick.begin();
                game.tick(Controls::NONE, &mut tick);
                tick.scene.trace(1.0, &mut list);
            });
            let outlines_before = seen.len();
            for figure in tick.scene.figures() {
                if !seen.contains(&figure.outline) {
                    seen.push(figure.outline.clone());
                }
            }
            if n >= 600 && allocations.count_total > 0 && seen.len() == outlines_before {
                growths += 1;
            }
        }
        // A list doubles when a tick is busier than any before, which soon becomes rare.
        assert!(growths <= 4, "{}: {growths}", listing.name);
    }
}
