//! Tapes of strokes that belong to no figure, and of recorded sound.

use std::io::{self, Cursor};

use glam::{Vec2, vec2, vec3};
use halation_app::tape::{MAX_LOOSE_STROKES, Reader, Writer};
use halation_beam::{Field, Stroke};
use halation_games::Tick;
use halation_monitor::Preset;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::picture::random_lines;

fn tick_of(field: Vec2, strokes: Vec<Stroke>) -> Tick {
    let mut tick = Tick::default();
    tick.scene.set_field(Field::new(field));
    tick.strokes = strokes;
    tick
}

fn tape<'a>(ticks: impl IntoIterator<Item = &'a Tick>) -> io::Result<Vec<u8>> {
    let preset = Preset::default();
    let mut writer = Writer::new(Vec::new())?;
    for tick in ticks {
        writer.push(tick, &preset)?;
    }
    writer.finish()
}

fn random_tick(rng: &mut Pcg32, field: Vec2, count: usize) -> Tick {
    let stroke = |_| Stroke {
        from: field * vec2(rng.random_range(-2.0..2.0), rng.random()),
        to: field * vec2(rng.random(), rng.random()),
        intensity: libm::exp10f(rng.random_range(-6.0..9.0)),
        color: vec3(rng.random(), 0.0, 1.0),
        micros: libm::exp10f(rng.random_range(-6.0..9.0)),
    };
    let mut tick = tick_of(field, (0..count).map(stroke).collect());
    if rng.random() {
        tick.samples = (0..Tick::SAMPLES).map(|_| rng.random()).collect();
    }
    tick
}

#[test]
fn any_strokes_and_samples_come_back_from_any_place_on_the_tape() {
    let mut rng = Pcg32::seed_from_u64(20);
    let mut ticks = Vec::new();
    for (field, count) in [(vec2(1024.0, 768.0), 30), (vec2(0.002, 0.003), 1), (Vec2::ONE, 0)] {
        for _ in 0..40 {
            let tick = random_tick(&mut rng, field, count);
            let repeat = tick_of(field, tick.strokes.clone());
            ticks.extend([tick, repeat]);
        }
    }
    ticks.extend((0..3).map(|_| random_tick(&mut rng, Vec2::ONE, MAX_LOOSE_STROKES)));

    let mut reader = Reader::new(Cursor::new(tape(&ticks).unwrap())).unwrap();
    let mut read = Tick::default();
    for (n, written) in ticks.iter().enumerate().rev() {
        assert!(reader.read(n as u32, &mut read));
        assert_eq!(read.samples, written.samples);
        assert_eq!(read.strokes.len(), written.strokes.len());
        let step = written.scene.field().size.max_element() / 16_384.0;
        for (read, written) in read.strokes.iter().zip(&written.strokes) {
            assert!(read.from.abs_diff_eq(written.from, step));
            assert!(read.to.abs_diff_eq(written.to, step));
            assert!(read.color.abs_diff_eq(written.color, 0.001));
            let light = read.micros * read.intensity / (written.micros * written.intensity);
            assert!((light - 1.0).abs() < 0.001, "{read:?} was {written:?}");
        }
    }
}

#[test]
fn a_still_picture_is_stored_once_a_block() {
    let still = tick_of(Field::STANDARD.size, random_lines(1, 5000));
    let once = tape([&still]).unwrap().len();
    assert!(tape([&still; 50]).unwrap().len() < once + 100);
}

#[test]
fn a_frame_over_the_limit_is_refused_by_name() {
    let crowded = tick_of(Vec2::ONE, vec![Stroke::dot(Vec2::ZERO); MAX_LOOSE_STROKES + 1]);
    assert!(tape([&crowded]).unwrap_err().to_string().contains("at most 50000 strokes"));
}

/// The fixture was written from this tick, and is never made again.
#[test]
fn format_2_keeps_loose_strokes_and_samples() {
    let line = Stroke::line(vec2(0.0, 256.0), vec2(512.0, 128.0));
    let stroke = Stroke { intensity: 2.0, color: vec3(1.0, 0.5, 0.0), micros: 64.0, ..line };
    let mut written = tick_of(vec2(512.0, 512.0), vec![stroke]);
    written.samples = (0..Tick::SAMPLES as i16).map(|n| [40 * n, -n]).collect();

    let mut reader = Reader::open("tests/fixtures/format-2-loose.tape".as_ref()).unwrap();
    let mut read = Tick::default();
    assert!(reader.read(0, &mut read) && reader.damage().is_none());
    assert_eq!((read.strokes, read.samples), (written.strokes, written.samples));
    assert_eq!(read.scene.field(), written.scene.field());
}
