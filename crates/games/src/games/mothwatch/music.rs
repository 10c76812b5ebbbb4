//! The night's music. Each lantern sings its own notes of the tune, as loudly as it burns, so the
//! tune thins as the flames go out.

use super::lantern::Lantern;
use super::night::{DAWN, Night};
use super::sounds;
use crate::kit::{self, REST, cue_at, degree};
use crate::sound::Cues;

/// Ticks in one step.
const STEP: u32 = 12;
/// Steps in one bar.
const BAR: u32 = 12;
/// Degrees of the scale, one a step, with rests.
#[rustfmt::skip]
const TUNE: [i32; 48] = [
    0, REST, 3,    2, REST, REST,  4, 3, REST,    1, REST, 2,
    -1, REST, 2,   1, REST, REST,  3, REST, 5,    4, REST, REST,
    -2, REST, 1,   3, REST, 1,     6, REST, 4,    3, REST, 2,
    1, REST, REST, -1, 1, REST,    2, REST, -2,   -1, REST, REST,
];
/// Each bar's bass note, in semitones from D.
const ROOTS: [f32; 4] = [0.0, -3.0, -7.0, -5.0];

pub fn play(night: &Night, lanterns: &[Lantern], cues: &mut Cues) {
    if night.is_day() {
        if night.clock.is_multiple_of(75) {
            let call = (night.clock / 75 % 3) as f32 - 1.0;
            cues.play(sounds::BIRDSONG.cue().pan(0.6 * call).pitch(2.0 * call).level(0.7));
        }
        return;
    }
    let lateness = night.clock as f32 / DAWN as f32;
    cues.play(sounds::CRICKETS.cue().level(1.0 - lateness));
    if night.clock % STEP != 1 {
        return;
    }
    let step = night.clock / STEP;
    let root = ROOTS[(step / BAR) as usize % ROOTS.len()];
    // The bass walks faster as dawn nears.
    let stride = if lateness < 0.25 {
        12
    } else if lateness < 0.75 {
        6
    } else {
        3
    };
    if step.is_multiple_of(stride) {
        let fifth = if step % BAR == 6 { 7.0 } else { 0.0 };
        cues.play(kit::sounds::BASS.cue().pitch(root + fifth).level(if step.is_multiple_of(BAR) {
            1.0
        } else {
            0.65
        }));
    }
    let note = TUNE[step as usize % TUNE.len()];
    if note != REST {
        let singer = &lanterns[note.rem_euclid(lanterns.len() as i32) as usize];
        let pitch = degree(note + [0, 1, -1][night.number as usize % 3]);
        cues.play(cue_at(sounds::CHIME, singer.place()).pitch(pitch).level(singer.flame.sqrt()));
    }
}
