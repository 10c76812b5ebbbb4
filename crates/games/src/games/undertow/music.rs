//! The reef's music: a tune in five that rocks with the tide, and hurries as the colony sinks.

use super::sea::{REEF, Tide};
use super::sounds;
use crate::kit::{REST, degree};
use crate::sound::Cues;

/// The ticks in a step, while the colony is high and as it reaches the reef.
const SLOWEST_STEP: f32 = 15.0;
const FASTEST_STEP: f32 = 8.0;
/// The height above the reef at which the tune starts to hurry.
const CALM_HEIGHT: f32 = 330.0;
const BAR: usize = 10;
#[rustfmt::skip]
const TUNE: [i32; 40] = [
    1, 3, 4,  REST, 3,   6, REST, 4,  3, REST,
    0, 2, 3,  REST, 2,   5, REST, 3,  1, REST,
    -1, 1, 3, REST, 4,   6, 7, REST,  5, 4,
    -2, 0, 2, REST, 3,   1, REST, 2,  -1, REST,
];
/// Each bar's low note, in degrees.
const ROOTS: [i32; 4] = [1, 0, -1, -2];

#[derive(Debug, Default)]
pub struct Music {
    /// The ticks until the next step.
    wait: f32,
    steps: usize,
}

impl Music {
    /// `lowest` is the height of the lowest zooid, if there is any.
    pub fn play(&mut self, tide: Tide, lowest: Option<f32>, cues: &mut Cues) {
        let rush = tide.flow().abs();
        cues.play(
            sounds::WATER.cue().level(0.4 + 0.6 * rush).pitch(7.0 * rush).pan(0.5 * tide.flow()),
        );
        self.wait -= 1.0;
        if self.wait > 0.0 {
            return;
        }
        let calm = lowest.map_or(1.0, |lowest| ((lowest - REEF) / CALM_HEIGHT).clamp(0.0, 1.0));
        self.wait += FASTEST_STEP + (SLOWEST_STEP - FASTEST_STEP) * calm;
        let note = TUNE[self.steps % TUNE.len()];
        if note != REST {
            cues.play(sounds::MARIMBA.cue().pitch(degree(note)).pan(0.6 * tide.excursion()));
        }
        if self.steps.is_multiple_of(BAR) {
            cues.play(sounds::SWELL.cue().pitch(degree(ROOTS[self.steps / BAR % ROOTS.len()])));
        }
        self.steps += 1;
    }
}
