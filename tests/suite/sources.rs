//! Sources over time.

use std::ops::Range;

use halation_app::cabinet::{Demonstration, Service};
use halation_app::sources::{Beams, Flicks, Host, SECOND, Source, Ticker, flicks};
use halation_beam::DisplayList;
use halation_games::GAMES;
use halation_games::Tick;
use halation_games::sound::Cues;

use crate::picture::assert_near;

pub fn spans(fps: f64, frames: u32) -> impl Iterator<Item = Range<Flicks>> {
    (0..frames).map(move |n| flicks(f64::from(n) / fps)..flicks(f64::from(n + 1) / fps))
}

/// Each dot's x, and its power.
fn powers(source: &mut Beams, span: Range<Flicks>) -> Vec<(f32, f32)> {
    let mut list = DisplayList::default();
    source.advance(span, &mut (), &mut list);
    list.strokes.iter().map(|stroke| (stroke.to.x, (stroke.micros / list.period).round())).collect()
}

#[test]
fn frames_of_beam_text_count_by_their_overlap() {
    let text = "rate 10\ndot 1 0 100\nframe\nrate 20\ndot 2 0 100\nframe\n";
    let [mut once, mut looped] =
        [false, true].map(|repeats| Beams::read(text.as_bytes(), Flicks::MAX, repeats).unwrap());
    let ms = |from: u64, to: u64| from * SECOND / 1000..to * SECOND / 1000;
    assert_eq!(once.length(), Some(ms(0, 150).end));
    assert_eq!(powers(&mut once, ms(10, 20)), [(1.0, 1000.0)]);
    assert_eq!(powers(&mut once, ms(85, 105)), [(1.0, 750.0), (2.0, 500.0)]);
    assert_eq!(powers(&mut once, ms(140, 160)), [(2.0, 1000.0)]);
    assert_eq!(powers(&mut once, ms(150, 160)), []);
    assert_eq!(powers(&mut looped, ms(140, 160)), [(2.0, 1000.0), (1.0, 500.0)]);
    assert_eq!(powers(&mut looped, ms(100, 3100)), [(2.0, 667.0), (1.0, 667.0)]);
}

#[test]
fn a_still_picture_is_steady_at_any_frame_rate() {
    let mut source = Beams::read(
        format!("rate 61.52\n{}", "dot 1 1\nframe\n".repeat(7)).as_bytes(),
        Flicks::MAX,
        true,
    )
    .unwrap();
    for span in [24.0, 59.94, 144.0].into_iter().flat_map(|fps| spans(fps, 200)) {
        let power = powers(&mut source, span.clone()).iter().map(|(_, power)| power).sum();
        assert_near(power, 85.0 * 61.52, 0.001, span);
    }
}

#[derive(Default, PartialEq)]
struct Ears(Vec<(Flicks, Cues)>);

impl Host for Ears {
    fn on_tick(&mut self, at: Flicks, Tick { cues, .. }: &Tick) {
        self.0.push((at, cues.clone()));
    }
}

#[test]
fn a_game_is_the_same_at_any_frame_rate() {
    let [usual, slow, fast] = [60, 30, 144].map(|fps| {
        let (mut source, mut ears, mut list) = (
            Ticker::new(Demonstration::new(&GAMES[0], &GAMES[0].standard(), 5)),
            Ears::default(),
            DisplayList::default(),
        );
        spans(fps.into(), 10 * fps).for_each(|span| source.advance(span, &mut ears, &mut list));
        (ears, list)
    });
    assert!(usual.0.0.len() == 600 && usual == slow && usual == fast);
}

#[test]
fn motion_is_even_between_ticks() {
    let (mut source, mut list) = (Ticker::new(Service::default()), DisplayList::default());
    let mut orbiting_dot = |span| {
        source.advance(span, &mut (), &mut list);
        list.strokes.last().unwrap().to
    };
    let places: Vec<_> = spans(144.0, 160).map(&mut orbiting_dot).skip(130).collect();
    for pair in places.windows(2) {
        assert_near(
            pair[0].distance(pair[1]),
            190.0 * std::f32::consts::TAU / (4.0 * 144.0),
            0.03,
            pair,
        );
    }
}
