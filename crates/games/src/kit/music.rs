//! Tunes in a pentatonic scale, in which any notes sound well together.

use crate::sound::{Cue, Cues};

/// A silent step of a tune.
pub const REST: i32 = i32::MIN;

/// A degree of the major pentatonic scale, in semitones above its root. Five degrees make an octave.
pub fn degree(degree: i32) -> f32 {
    const SCALE: [i32; 5] = [0, 2, 4, 7, 9];
    (SCALE[degree.rem_euclid(5) as usize] + 12 * degree.div_euclid(5)) as f32
}

/// Repeats a tune of degrees, at `step` ticks a note. Call it on every tick, counted from 1.
///
/// # Panics
///
/// If the tune is empty or `step` is 0.
pub fn play_tune(tune: &[i32], step: u32, ticks: u32, instrument: Cue, cues: &mut Cues) {
    let note = tune[(ticks / step) as usize % tune.len()];
    if ticks % step == 1 && note != REST {
        cues.play(instrument.pitch(instrument.pitch + degree(note)));
    }
}
