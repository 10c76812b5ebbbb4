//! What a game asks to be heard.

use arrayvec::ArrayVec;

use super::patch::Sound;

/// Steps in one unit of a cue's level, pan and pitch. Tapes store them, so they never change.
const STEPS: [f32; 3] = [256.0, 64.0, 64.0];
const MAX_CUES: usize = 24;

impl Sound {
    /// This sound at full level, in the middle and at its own pitch.
    pub fn cue(self) -> Cue {
        Cue { sound: self, level: 1.0, pan: 0.0, pitch: 0.0, voice: 0 }
    }
}

/// One sound, as it is to be played.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// What to play.
    pub sound: Sound,
    /// How loud it is, from 0 to 1.
    pub level: f32,
    /// Where it is, from −1 on the left to 1 on the right.
    pub pan: f32,
    /// Semitones above the sound's own pitch.
    pub pitch: f32,
    /// Tells apart the things that hold the same sound at once. Each number is heard separately.
    pub voice: u32,
}

impl Cue {
    /// Sets the level, from 0 to 1.
    pub fn level(self, level: f32) -> Self {
        Self { level, ..self }
    }

    /// Sets the place, from −1 on the left to 1 on the right.
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Sets the pitch, in semitones above the sound's own.
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Says which thing holds the sound, so that two things can hold it at once.
    pub fn voice(self, voice: u32) -> Self {
        Self { voice, ..self }
    }

    /// The level, pan and pitch as whole numbers of steps too fine to hear.
    ///
    /// [`Cues`] rounds to these steps, so a tape sounds exactly as its game did.
    pub fn to_steps(self) -> [i16; 3] {
        let values = [self.level, self.pan, self.pitch];
        std::array::from_fn(|n| (values[n] * STEPS[n]).round() as i16)
    }

    /// Sets the level, pan and pitch from the result of [`to_steps`](Self::to_steps).
    pub fn with_steps(self, steps: [i16; 3]) -> Self {
        let [level, pan, pitch] = std::array::from_fn(|n| f32::from(steps[n]) / STEPS[n]);
        Self { level, pan, pitch, ..self }
    }
}

/// One tick's sounds: those that start now, and all those being held.
///
/// It owns no heap memory, so the audio callback can take and drop it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cues(ArrayVec<Cue, MAX_CUES>);

impl Cues {
    /// Adds a cue. Any after the first 24 of a tick are dropped.
    pub fn play(&mut self, cue: Cue) {
        self.0.try_push(cue.with_steps(cue.to_steps())).ok();
    }

    /// The cues, in the order that they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Cue> {
        self.0.iter()
    }
}
