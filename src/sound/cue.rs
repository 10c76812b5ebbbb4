//! What a game asks to be heard.

use arrayvec::ArrayVec;

/// Every sound that the synthesizer can make. `patch.rs` says how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Wings,
    Sipping,
    Crickets,
    Throw,
    Catch,
    Strike,
    Glance,
    Dash,
    Sonar,
    Stung,
    Gather,
    Kindle,
    Gutter,
    Birdsong,
    Chime,
    Bass,
}

impl Sound {
    pub const ALL: [Self; 16] = {
        use Sound::*;
        [
            Wings, Sipping, Crickets, Throw, Catch, Strike, Glance, Dash, Sonar, Stung, Gather,
            Kindle, Gutter, Birdsong, Chime, Bass,
        ]
    };

    /// Whether it lasts for as long as it is cued every tick, instead of starting once.
    pub fn is_held(self) -> bool {
        matches!(self, Self::Wings | Self::Sipping | Self::Crickets)
    }

    pub fn cue(self) -> Cue {
        Cue { sound: self, level: 1.0, pan: 0.0, pitch: 0.0 }
    }
}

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
}

/// One tick's sounds: those that start now, and all those being held.
///
/// It owns no memory, so the audio callback can take and drop it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cues(ArrayVec<Cue, 24>);

impl Cues {
    /// Adds a cue. A tick that is already full would not be heard to miss it.
    pub fn play(&mut self, cue: Cue) {
        self.0.try_push(cue).ok();
    }

    pub fn iter(&self) -> impl Iterator<Item = &Cue> {
        self.0.iter()
    }
}
