//! What beam text says about one refresh.

use crate::stroke::DisplayList;

/// One refresh, with its rate as written: a period alone is too coarse to keep time by.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// Frames a second.
    pub rate: f64,
    /// The frame's strokes, field and period.
    pub list: DisplayList,
    /// The sounds that start in this frame, or are held through it.
    pub sounds: Vec<Sound>,
    /// Whether the text ended with no `frame` command after these strokes.
    pub is_unterminated: bool,
}

/// An empty, silent frame at 60 frames a second.
impl Default for Frame {
    fn default() -> Self {
        let list = DisplayList::default();
        Self { rate: 60.0, list, sounds: Vec::new(), is_unterminated: false }
    }
}

/// A `sound` command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    /// Which sound to play.
    pub name: SoundName,
    /// How loud it is, from 0 to 1.
    pub level: f32,
    /// Where it is, from −1 on the left to 1 on the right.
    pub pan: f32,
    /// Semitones above the sound's own pitch.
    pub pitch: f32,
}

/// The built-in sounds that beam text can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundName {
    /// A rocket's roar, which is held.
    Thrust,
    /// A warble, which is held.
    Siren,
    /// A shot.
    Fire,
    /// A small explosion.
    SmallExplosion,
    /// An explosion.
    Explosion,
    /// A large explosion.
    LargeExplosion,
    /// A short click.
    Blip,
    /// Two rising notes.
    Accept,
    /// Four rising notes.
    Fanfare,
    /// Three falling notes.
    Miss,
}

pub(super) const SOUND_NAMES: [(&str, SoundName); 10] = [
    ("thrust", SoundName::Thrust),
    ("siren", SoundName::Siren),
    ("fire", SoundName::Fire),
    ("small-explosion", SoundName::SmallExplosion),
    ("explosion", SoundName::Explosion),
    ("large-explosion", SoundName::LargeExplosion),
    ("blip", SoundName::Blip),
    ("accept", SoundName::Accept),
    ("fanfare", SoundName::Fanfare),
    ("miss", SoundName::Miss),
];
