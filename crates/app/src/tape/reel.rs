//! A run of ticks, laid out so that it compresses well.
//!
//! Each figure has a track, and each of a track's values is stored as its change of speed. Steady
//! motion is then a row of zeros.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{MAX_FIGURES, MAX_STROKES};
use crate::cabinet::{Opening, Tick, Turn};
use halation_beam::{Id, Outline, Pose};
use halation_games::Controls;
use halation_games::sound::{Cue, Sound};

type Steps = [i32; 9];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Track {
    thing: u32,
    part: u32,
    outline: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Head {
    /// The controls and the score.
    turn: Option<(u8, u32)>,
    cues: u8,
    figures: u16,
}

/// A reel as it is stored.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Packed {
    /// The game that starts on the first tick.
    opening: Option<Opening>,
    ticks: Vec<Head>,
    cues: Vec<(u8, [i16; 3])>,
    tracks: Vec<Track>,
    /// Each figure's track, less the one after the last figure's.
    order: Vec<i32>,
    /// For each of a pose's values: every track's, one track after another.
    columns: [Vec<i32>; 9],
}

/// How many cues and figures some ticks have.
fn counts(ticks: &[Head]) -> (usize, usize) {
    ticks.iter().fold((0, 0), |sum, head| {
        (sum.0 + usize::from(head.cues), sum.1 + usize::from(head.figures))
    })
}

/// A reel that is being filled.
#[derive(Default)]
pub(super) struct Packer {
    packed: Packed,
    numbers: HashMap<Track, usize>,
    poses: Vec<Vec<Steps>>,
}

impl Packer {
    pub fn ticks(&self) -> usize {
        self.packed.ticks.len()
    }

    pub fn push(&mut self, tick: &Tick, mut number: impl FnMut(&Outline) -> u32) {
        let (packed, figures) = (&mut self.packed, tick.scene.figures());
        packed.opening = packed.opening.take().or_else(|| tick.opening.clone());
        let turn = tick.turn.map(|turn| (turn.controls.to_bits(), turn.score));
        packed.ticks.push(Head {
            turn,
            cues: tick.cues.iter().count() as u8,
            figures: figures.len() as u16,
        });
        packed.cues.extend(tick.cues.iter().map(|cue| (cue.sound as u8, cue.to_steps())));
        let mut expected = 0;
        for figure in figures {
            let track = Track {
                thing: figure.id.thing,
                part: figure.id.part,
                outline: number(&figure.outline),
            };
            let n = *self.numbers.entry(track).or_insert_with(|| {
                packed.tracks.push(track);
                self.poses.push(Vec::new());
                self.poses.len() - 1
            });
            self.poses[n].push(figure.pose.to_steps());
            packed.order.push(n as i32 - std::mem::replace(&mut expected, n as i32 + 1));
        }
    }

    pub fn finish(mut self) -> Packed {
        for (value, column) in self.packed.columns.iter_mut().enumerate() {
            for poses in &self.poses {
                let mut motion = Motion::default();
                column.extend(poses.iter().map(|pose| motion.surprise(pose[value])));
            }
        }
        self.packed
    }
}

/// Guesses that a value keeps its speed.
#[derive(Default)]
struct Motion {
    last: Option<i32>,
    speed: i32,
}

impl Motion {
    fn guess(&self) -> i32 {
        self.last.unwrap_or(0).wrapping_add(self.speed)
    }

    fn follow(&mut self, value: i32) -> i32 {
        self.speed = value.wrapping_sub(self.last.replace(value).unwrap_or(value));
        value
    }

    fn surprise(&mut self, value: i32) -> i32 {
        let guess = self.guess();
        self.follow(value).wrapping_sub(guess)
    }
}

/// A reel that is ready to play.
#[derive(Debug, Default)]
pub(super) struct Reel {
    packed: Packed,
    /// Each figure's track, and its place in the columns.
    figures: Vec<(usize, usize)>,
}

impl Reel {
    /// `None` unless all of it makes sense.
    pub fn unpack(mut packed: Packed, ticks: u8, outlines: &[Outline]) -> Option<Self> {
        let total = packed.order.len();
        let fits = packed.ticks.len() == usize::from(ticks)
            && packed.ticks.iter().all(|tick| usize::from(tick.figures) <= MAX_FIGURES)
            && counts(&packed.ticks) == (packed.cues.len(), total)
            && packed.columns.iter().all(|column| column.len() == total);
        fits.then_some(())?;

        let (mut lengths, mut figures) = (vec![0; packed.tracks.len()], Vec::with_capacity(total));
        let mut order = packed.order.iter();
        for head in &packed.ticks {
            let (mut expected, mut strokes) = (0_usize, 0);
            for &step in order.by_ref().take(head.figures.into()) {
                let track = expected.checked_add_signed(step as isize)?;
                strokes +=
                    outlines.get(packed.tracks.get(track)?.outline as usize)?.strokes().len();
                figures.push((track, lengths[track]));
                (lengths[track], expected) = (lengths[track] + 1, track + 1);
            }
            (strokes <= MAX_STROKES).then_some(())?;
        }
        let (mut starts, mut start) = (Vec::with_capacity(lengths.len()), 0);
        for length in lengths {
            for column in &mut packed.columns {
                let mut motion = Motion::default();
                for value in &mut column[start..start + length] {
                    *value = motion.follow(motion.guess().wrapping_add(*value));
                }
            }
            starts.push(start);
            start += length;
        }
        figures.iter_mut().for_each(|(track, place)| *place += starts[*track]);
        Some(Self { packed, figures })
    }

    /// Fills a tick that has just begun.
    pub fn play(&self, n: usize, outlines: &[Outline], tick: &mut Tick) {
        let Packed { opening, ticks, cues, tracks, columns, .. } = &self.packed;
        let (first_cue, first_figure) = counts(&ticks[..n]);
        let Head { turn, cues: cue_count, figures: figure_count } = ticks[n];
        tick.opening = opening.as_ref().filter(|_| n == 0).cloned();
        tick.turn = turn.map(|(bits, score)| Turn { controls: Controls::from_bits(bits), score });
        for &(sound, steps) in &cues[first_cue..][..cue_count.into()] {
            // A sound from a later Halation is left out.
            if let Some(&sound) = Sound::ALL.get(usize::from(sound)) {
                tick.cues.play(Cue::from_steps(sound, steps));
            }
        }
        for &(track, place) in &self.figures[first_figure..][..figure_count.into()] {
            let Track { thing, part, outline } = tracks[track];
            let pose = Pose::from_steps(columns.each_ref().map(|column| column[place]));
            tick.scene.put(Id { thing, part }, &outlines[outline as usize], pose);
        }
    }
}
