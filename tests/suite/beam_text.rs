//! Beam text, read and written.

use glam::{vec2, vec3};
use halation_beam::text::{Frame, Mistake, Reader, Writer};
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
            list: list(&[Stroke::line(vec2(0.0, 0.0), vec2(3.0, 4.0))]),
            is_unterminated: false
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
    let commands =
        ["rate", "field", "intensity", "color", "move", "line", "DOT", "frame", "#", "é"];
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
