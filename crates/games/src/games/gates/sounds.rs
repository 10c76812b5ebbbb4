//! Gates's sounds.

use crate::kit::sounds::{A5, D3, D5};
use crate::sound::{Layer, Sound, Wave};

/// The wind, held throughout.
pub const WIND: Sound = Sound::new(&[
    Layer::new(Wave::Noise { q: 4.0 }, 480.0).gain(0.025).decay(0.3).attack(0.4).tremolo(0.4, 0.4),
    Layer::new(Wave::WHISTLE, 1320.0).gain(0.0082).decay(0.3).attack(0.6).tremolo(0.23, 0.9),
])
.held();

/// A tug on the string.
pub const TUG: Sound = Sound::new(&[
    Layer::new(Wave::AIR, 420.0)
        .gain(0.14)
        .decay(0.05)
        .slide(1300.0, 0.06)
        .attack(0.015)
        .tremolo(42.0, 0.6),
    Layer::new(Wave::SINE, D3).gain(0.082).decay(0.04).slide(1.5 * D3, 0.04),
]);

/// A gate being passed.
pub const PASS: Sound = Sound::new(&[
    Layer::new(Wave::GLASS, A5).gain(0.16).decay(0.14),
    Layer::new(Wave::GLASS, 2.0 * D5).gain(0.16).decay(0.25).delay(0.08),
]);

/// The kite tearing.
pub const TEAR: Sound = Sound::new(&[
    Layer::new(Wave::AIR, 3400.0).gain(0.2).decay(0.13).slide(700.0, 0.16).tremolo(57.0, 1.4),
    Layer::new(Wave::WOOD, 180.0).gain(0.21).decay(0.09).slide(80.0, 0.08),
]);

/// A note of the tune.
pub const HARP: Sound = Sound::new(&[Layer::new(Wave::Tone { ratio: 1.0, index: 1.4 }, 2.0 * D3)
    .gain(0.098)
    .decay(0.35)])
.music();
