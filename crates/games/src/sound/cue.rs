//! What a game asks to be heard.

use arrayvec::ArrayVec;

use super::Sound;

/// Steps in one unit of a cue's level, pan and pitch. Tapes store them, so they never change.
const STEPS: [f32; 3] = [256.0, 64.0, 64.0];

impl Sound {
    /// This sound at full level, in the middle and at its own pitch.
    pub fn cue(self) -> Cue {
        Cue { sound: self, level: 1.0, pan: 0.0, pitch: 0.0 }
    }
}

/// One sound, as it is to be played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub sound: Sound,
    /// From 0 to 1.
    pub level: f32,
    /// From −1, left, to 1, right.
    pub pan: f32,
    /// Semitones above the sound's own pitch.
    pub pitch: f32,
}

impl Cue {
    pub fn level(self, level: f32) -> Self {
        Self { level, ..self }
    }

    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    pub fn to_steps(self) -> [i16; 3] {
        std::array::from_fn(|n| ([self.level, self.pan, self.pitch][n] * STEPS[n]).round() as i16)
    }

    pub fn from_steps(sound: Sound, steps: [i16; 3]) -> Self {
        let [level, pan, pitch] = std::array::from_fn(|n| f32::from(steps[n]) / STEPS[n]);
        Self { sound, level, pan, pitch }
    }
}

/// One tick's sounds: those that start now, and all those being held.
///
/// It owns no memory, so the audio callback can take and drop it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cues(ArrayVec<Cue, 24>);

impl Cues {
    /// Adds a cue. A tick that is already full would not be heard to miss it.
    pub fn play(&mut self, cue: Cue) {
        self.0.try_push(Cue::from_steps(cue.sound, cue.to_steps())).ok();
    }

    pub fn iter(&self) -> impl Iterator<Item = &Cue> {
        self.0.iter()
    }
}
