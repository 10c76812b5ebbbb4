//! Beam text, read and written.

use glam::{Vec2, vec2, vec3};
use halation_beam::text::{Frame, Mistake, Reader, Sound, SoundName, Writer};
use halation_beam::{DisplayList, Stroke};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::picture::{list, random_lines};

fn read(text: &str) -> Result<Vec<Frame>, Mistake> {
    let (mut reader, mut frames) = (Reader::default(), Vec::new());
    for line in text.lines() {
        frames.extend(reader.read_line(line)?);
    }
    frames.extend(reader.finish());
    Ok(frames)
}

#[test]
fn defaults_apply_and_state_carries_over() {
    let frames = read("line 3 4\nframe\n\n  RATE\t50 # Hz\nField 10 10\nintensity 2\ncolor 1 .5 0\nline 3 0 7\nframe\ndot 1e0 +2").unwrap();
    assert_eq!(
        frames[0],
        Frame {
            rate: 60.0,
            list: list(&[Stroke::line(Vec2::ZERO, vec2(3.0, 4.0))]),
            ..Frame::default()
        }
    );
    let pen = Stroke { intensity: 2.0, color: vec3(1.0, 0.5, 0.0), ..Stroke::dot(vec2(1.0, 2.0)) };
    assert_eq!(
        frames[1].list.strokes,
        [Stroke { from: vec2(3.0, 4.0), to: vec2(3.0, 0.0), micros: 7.0, ..pen }]
    );
    assert_eq!(
        frames[2].list,
        DisplayList { field: vec2(10.0, 10.0), period: 0.02, strokes: vec![pen] }
    );
    assert_eq!((frames.len(), pen.micros), (3, 85.0));
}

#[test]
fn a_mistake_names_its_line_and_cause() {
    for (line, cause) in [
        ("lien 1 2", "`lien` is not a command"),
        ("line 1,2", "expected `line X Y [US]`"),
        ("dot 1 2 3 4", "expected `dot X Y [US]`"),
        ("move 1,5 2", "`1,5` is not a number"),
        ("move nan 2", "a coordinate must be from"),
        ("intensity inf", "the intensity must be from"),
        ("color 255 0 0", "from 0 to 1, not `255`"),
        ("rate 0", "the rate must be from"),
        ("field 0 1", "a field's side must be from"),
        ("view 0 0 0 1", "a view needs a width and a height"),
        ("text 1 2", "expected `text X Y HEIGHT WORDS`"),
        ("align middle", "`middle` is not an alignment"),
        ("sound boom", "`boom` is not a sound; use thrust, siren"),
        ("sound fire 2", "a sound's level must be from 0 to 1"),
        ("dot 1 2 -1", "microseconds must be from 0"),
    ] {
        let mistake = read(&format!("# fine\n\n{line}")).unwrap_err();
        assert!(mistake.line == 3 && mistake.cause.contains(cause), "{mistake}");
    }
}

#[test]
fn what_is_written_reads_back_exactly_at_the_same_power() {
    let mut strokes = random_lines(7, 200);
    strokes.extend([
        Stroke::dot(vec2(1.0, 2.0)),
        Stroke { color: vec3(0.1, 0.2, 0.3), ..Stroke::line(vec2(1.0, 2.0), vec2(9.0, 9.0)) },
    ]);
    let lists =
        [list(&strokes), list(&[]), DisplayList { field: vec2(2.0, 3.0), ..list(&strokes) }];
    let copy = |rate| {
        let mut writer = Writer::new(Vec::new(), rate).unwrap();
        lists.iter().for_each(|list| writer.write(list).unwrap());
        read(str::from_utf8(writer.get_mut()).unwrap())
            .unwrap()
            .into_iter()
            .map(|frame| frame.list)
            .collect::<Vec<_>>()
    };
    assert_eq!(copy(60.0), lists);
    assert_eq!(copy(30.0)[0].strokes[0].micros, 2.0 * strokes[0].micros);
}

#[test]
fn any_jumble_of_words_gives_finite_strokes_or_a_mistake() {
    let commands = [
        "rate",
        "field",
        "intensity",
        "color",
        "move",
        "line",
        "DOT",
        "view 0",
        "text",
        "frame",
        "#",
        "é",
    ];
    let values =
        ["", "", "0", "1", ".5", "-3", "1e7", "1e39", "1e-50", "NaN", "-inf", "0x1", "\0", "#"];
    let (mut rng, mut reader, mut strokes) =
        (rand_pcg::Pcg32::seed_from_u64(8), Reader::default(), 0);
    for _ in 0..50_000 {
        let line = [&commands[..], &values, &values, &values]
            .map(|words| *words.choose(&mut rng).unwrap())
            .join(" ");
        if let Ok(Some(Frame { list, .. })) = reader.read_line(&line) {
            assert!(list.period.is_normal() && list.field.min_element().is_normal());
            assert!(
                list.strokes
                    .iter()
                    .all(|s| (s.from + s.to + s.intensity * s.micros + s.color.x).is_finite())
            );
            strokes += list.strokes.len();
        }
    }
    assert!(strokes > 100);
}

#[test]
fn a_view_gives_the_same_picture_and_light_in_the_writers_own_units() {
    let plain = read("move 0 0\nline 1024 384\ntext 512 192 96 Hi!").unwrap();
    for text in [
        "view -2 -1.5 2 1.5\nmove -2 -1.5\nline 2 0\ntext 0 -0.75 0.375 Hi!",
        "view 0 240 320 0\nmove 0 240\nline 320 120\ntext 160 180 30 Hi!",
        "field 1024 768\nview 0 0 1 1\nmove 0 0\nline 1 0.5\ntext 0.5 0.25 0.125 Hi!",
    ] {
        assert_eq!(read(text).unwrap(), plain, "{text}");
    }
    assert_eq!(read("view 0 0 1 1\ndot 1 1").unwrap()[0].list.field, vec2(768.0, 768.0));
}

#[test]
fn text_is_aligned_keeps_every_character_and_leaves_the_beam_where_it_was() {
    let strokes = |text| read(text).unwrap().remove(0).list.strokes;
    let extent = |text| {
        let ends = strokes(text).into_iter().flat_map(|stroke| [stroke.from, stroke.to]);
        ends.fold([Vec2::MAX, Vec2::MIN], |[low, high], end| [low.min(end), high.max(end)])
    };
    assert_eq!(extent("text 100 50 20 H  H"), [vec2(100.0, 50.0), vec2(166.0, 70.0)]);
    assert_eq!(extent("align CENTER\ntext 100 50 20\tH  H ")[0], vec2(67.0, 50.0));
    assert!(strokes("text 0 0 10 H #1").len() > strokes("text 0 0 10 H 1").len());
    assert_eq!(strokes("move 1 2\ntext 9 9 9 H\nline 3 4").last().unwrap().from, vec2(1.0, 2.0));
}

#[test]
fn a_sound_belongs_to_one_frame() {
    let frames = read("sound Fire\nsound thrust 0.5 -1 12\nframe\nframe").unwrap();
    let fire = Sound { name: SoundName::Fire, level: 1.0, pan: 0.0, pitch: 0.0 };
    let thrust = Sound { name: SoundName::Thrust, level: 0.5, pan: -1.0, pitch: 12.0 };
    assert_eq!(frames[0].sounds, [fire, thrust]);
    assert_eq!(frames[1].sounds, []);
}
