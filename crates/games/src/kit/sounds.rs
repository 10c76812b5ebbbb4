//! Sounds and pitches that the cabinet and several games use. Pitched sounds are in the key of D.

use crate::sound::{Layer, Sound, Wave};

/// The D below middle C, in hertz.
pub const D3: f32 = 146.83;
/// The D two octaves above [`D3`].
pub const D5: f32 = 4.0 * D3;
/// The A above [`D5`].
pub const A5: f32 = 880.0;

/// A menu's cursor moving.
pub const BLIP: Sound = Sound::new(&[Layer::new(Wave::WOOD, A5).gain(0.07).decay(0.02)]);

/// A menu's row being chosen.
pub const ACCEPT: Sound = Sound::new(&[
    Layer::new(Wave::WOOD, D5).gain(0.09).decay(0.04),
    Layer::new(Wave::WOOD, A5).gain(0.09).decay(0.07).delay(0.06),
]);

/// Four rising notes, for an award.
pub const FANFARE: Sound = Sound::new(&[
    Layer::new(Wave::GLASS, D5).gain(0.12).decay(0.15),
    Layer::new(Wave::GLASS, 1.26 * D5).gain(0.12).decay(0.15).delay(0.09),
    Layer::new(Wave::GLASS, A5).gain(0.12).decay(0.15).delay(0.18),
    Layer::new(Wave::GLASS, 2.0 * D5).gain(0.14).decay(0.4).delay(0.27),
]);

/// Three falling notes, for a loss.
pub const MISS: Sound = Sound::new(&[
    Layer::new(Wave::WOOD, 2.0 * D3).gain(0.22).decay(0.12),
    Layer::new(Wave::WOOD, 1.41 * D3).gain(0.22).decay(0.14).delay(0.16),
    Layer::new(Wave::WOOD, D3).gain(0.26).decay(0.35).slide(0.94 * D3, 0.3).delay(0.32),
]);

/// A plucked bass note on D.
pub const BASS: Sound =
    Sound::new(&[Layer::new(Wave::REED, D3).gain(0.15).decay(0.38).attack(0.012)]).music();
