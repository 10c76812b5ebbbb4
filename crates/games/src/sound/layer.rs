//! One wave with its envelope and modulation. Pitches are in hertz and times in seconds.
//!
//! Tapes store these types as serde writes them. A new wave goes at the end of its list, and a new
//! field needs a new tape format.

use serde::{Deserialize, Serialize};

/// What a layer's oscillator makes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Wave {
    /// A sine whose phase is modulated by another sine. It grows duller as it fades, as a struck
    /// thing does.
    Tone {
        /// The modulator's pitch as a multiple of the tone's, from 0.01 to 100.
        ratio: f32,
        /// The modulation's depth in radians at full loudness, from 0 to 100.
        index: f32,
    },
    /// Noise through a band-pass filter at the layer's pitch.
    Noise {
        /// The filter's quality, from 0.1 to 100. A high one whistles.
        q: f32,
    },
    /// Noise through a low-pass filter at the layer's pitch.
    Rumble {
        /// The filter's quality, from 0.1 to 100. It is flat at 0.7, and resonates above that.
        q: f32,
    },
    /// A sawtooth through a low-pass filter.
    Saw {
        /// The filter's cutoff as a multiple of the pitch, from 0.1 to 100.
        cutoff: f32,
    },
    /// A square wave through a low-pass filter.
    Square {
        /// The filter's cutoff as a multiple of the pitch, from 0.1 to 100.
        cutoff: f32,
    },
}

impl Wave {
    /// A pure tone.
    pub const SINE: Self = Self::Tone { ratio: 1.0, index: 0.0 };
    /// A nasal tone with every harmonic.
    pub const REED: Self = Self::Tone { ratio: 1.0, index: 2.6 };
    /// A hollow tone with odd harmonics.
    pub const WOOD: Self = Self::Tone { ratio: 2.0, index: 1.3 };
    /// A clear tone with a high sparkle.
    pub const GLASS: Self = Self::Tone { ratio: 4.0, index: 0.7 };
    /// A clang, whose overtones are not harmonics.
    pub const METAL: Self = Self::Tone { ratio: 1.41, index: 2.5 };
    /// A broad band of noise.
    pub const AIR: Self = Self::Noise { q: 1.5 };
    /// A narrow band of noise.
    pub const WHISTLE: Self = Self::Noise { q: 9.0 };

    const fn is_valid(self) -> bool {
        match self {
            Self::Tone { ratio, index } => within(ratio, 0.01, 100.0) && within(index, 0.0, 100.0),
            Self::Noise { q } | Self::Rumble { q } => within(q, 0.1, 100.0),
            Self::Saw { cutoff } | Self::Square { cutoff } => within(cutoff, 0.1, 100.0),
        }
    }
}

/// A change of pitch that slows as it nears its end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slide {
    /// The final pitch, from 1 to 24,000 Hz.
    pub hz: f32,
    /// The time constant, from 0.001 to 10 s.
    pub seconds: f32,
}

/// A slow sine that varies a layer's loudness or pitch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lfo {
    /// The rate, from 0 to 1,000 Hz.
    pub hz: f32,
    /// How much it varies them, from 0 to 48.
    pub depth: f32,
}

impl Lfo {
    const OFF: Self = Self { hz: 0.0, depth: 0.0 };

    const fn is_valid(self) -> bool {
        within(self.hz, 0.0, 1000.0) && within(self.depth, 0.0, 48.0)
    }
}

/// One of the waves that make up a [`Sound`](super::Sound).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// What the oscillator makes.
    pub wave: Wave,
    /// The pitch that it starts at, from 1 to 24,000 Hz.
    pub hz: f32,
    /// The peak amplitude, from 0 to 1. Loud effects have about 0.3.
    pub gain: f32,
    /// The silence before it starts, from 0 to 10 s.
    pub delay: f32,
    /// How long it takes to reach its peak, from 0.001 to 10 s.
    pub attack: f32,
    /// The time constant of its fall, from 0.001 to 10 s. A held sound falls once it is released.
    pub decay: f32,
    /// Where its pitch goes.
    pub slide: Slide,
    /// Varies the loudness. A depth of 1 dips to silence, and more leaves gaps between the pulses.
    pub tremolo: Lfo,
    /// Varies the pitch, by a depth in semitones each way.
    pub vibrato: Lfo,
}

impl Layer {
    /// A steady wave with a gain of 0.1, which starts in 3 ms and has a decay of 0.1 s.
    pub const fn new(wave: Wave, hz: f32) -> Self {
        Self {
            wave,
            hz,
            gain: 0.1,
            delay: 0.0,
            attack: 0.003,
            decay: 0.1,
            slide: Slide { hz, seconds: 1.0 },
            tremolo: Lfo::OFF,
            vibrato: Lfo::OFF,
        }
    }

    /// Sets the peak amplitude.
    pub const fn gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    /// Sets the seconds of silence before it starts.
    pub const fn delay(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// Sets the seconds that it takes to reach its peak.
    pub const fn attack(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    /// Sets the time constant of its fall, in seconds.
    pub const fn decay(self, decay: f32) -> Self {
        Self { decay, ..self }
    }

    /// Slides the pitch to `hz`, with a time constant in seconds.
    pub const fn slide(self, hz: f32, seconds: f32) -> Self {
        Self { slide: Slide { hz, seconds }, ..self }
    }

    /// Varies the loudness `hz` times a second. A `depth` of 1 dips to silence.
    pub const fn tremolo(self, hz: f32, depth: f32) -> Self {
        Self { tremolo: Lfo { hz, depth }, ..self }
    }

    /// Varies the pitch `hz` times a second, by some semitones each way.
    pub const fn vibrato(self, hz: f32, semitones: f32) -> Self {
        Self { vibrato: Lfo { hz, depth: semitones }, ..self }
    }

    pub(super) const fn is_valid(&self) -> bool {
        self.wave.is_valid()
            && within(self.hz, 1.0, 24_000.0)
            && within(self.gain, 0.0, 1.0)
            && within(self.delay, 0.0, 10.0)
            && within(self.attack, 0.001, 10.0)
            && within(self.decay, 0.001, 10.0)
            && within(self.slide.hz, 1.0, 24_000.0)
            && within(self.slide.seconds, 0.001, 10.0)
            && self.tremolo.is_valid()
            && self.vibrato.is_valid()
    }
}

pub(super) const fn within(value: f32, least: f32, most: f32) -> bool {
    least <= value && value <= most
}
