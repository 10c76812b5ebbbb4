//! Music that follows the tension: it quickens and gains parts as danger grows.

use super::sounds;
use super::world::World;
use crate::kit::{REST, degree};
use crate::sound::Cues;

/// The ticks in a step, when all is calm and at the height of the tension.
const SLOWEST_STEP: f32 = 11.0;
const FASTEST_STEP: f32 = 7.5;
/// The degree of the scale that each bar is built on. The first makes the key B minor.
const ROOTS: [i32; 4] = [-1, -1, -3, -2];
/// One bar of each part, in degrees above the bar's root.
#[rustfmt::skip]
const BASS: [i32; 16] = [0, REST, REST, 0,  REST, REST, 3, REST,  0, REST, 0, 5,  REST, 4, 3, REST];
#[rustfmt::skip]
const MELODY: [i32; 16] = [5, REST, 3, 6,  REST, 5, REST, 8,  7, REST, 5, REST,  6, 3, REST, 4];

#[derive(Clone, Debug, Default)]
pub struct Music {
    /// From 0 to 1.
    pub tension: f32,
    /// The ticks until the next step.
    wait: f32,
    steps: usize,
}

impl Music {
    pub fn play(&mut self, world: &World, tugs: u32, cues: &mut Cues) {
        self.tension += 0.012 * (danger(world, tugs) - self.tension);
        cues.play(sounds::DRONE.cue().pitch(degree(ROOTS[0])).level(1.0 - 0.5 * self.tension));
        self.wait -= 1.0;
        if self.wait <= 0.0 {
            self.wait += SLOWEST_STEP + (FASTEST_STEP - SLOWEST_STEP) * self.tension;
            self.step(cues);
        }
    }

    fn step(&mut self, cues: &mut Cues) {
        let beat = self.steps % BASS.len();
        let root = ROOTS[self.steps / BASS.len() % ROOTS.len()];
        self.steps += 1;
        // Each part fades in over a fifth of the range of tension.
        let level_from = |tension: f32| ((self.tension - tension) * 5.0).clamp(0.0, 1.0);
        let bass_level = if BASS[beat] == 0 { 0.9 } else { level_from(0.1) };
        if BASS[beat] != REST && bass_level > 0.0 {
            cues.play(sounds::PULSE.cue().pitch(degree(root + BASS[beat])).level(bass_level));
        }
        let hat_level = level_from(if beat % 4 == 2 { 0.25 } else { 0.65 });
        if hat_level > 0.0 {
            cues.play(sounds::HAT.cue().pan(0.4).level(hat_level));
        }
        if MELODY[beat] != REST && level_from(0.45) > 0.0 {
            let note = sounds::PLUCK.cue().pitch(degree(root + MELODY[beat]));
            cues.play(note.pan(-0.35).level(level_from(0.45)));
        }
    }
}

/// How much danger the tug is in, from 0 to 1.
fn danger(world: &World, tugs: u32) -> f32 {
    let is_near = |place| world.tug.body.distance(place) < 280.0;
    let near = world.rocks.iter().filter(|rock| is_near(rock.body.place)).count();
    let rocks = 0.012 * world.rocks.len() as f32 + 0.06 * near as f32;
    let last_tug = if tugs == 1 { 0.2 } else { 0.0 };
    (rocks + 0.3 * world.ufos.len() as f32 + 0.02 * world.level as f32 + last_tug).min(1.0)
}
