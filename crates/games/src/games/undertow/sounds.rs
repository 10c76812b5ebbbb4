//! Undertow's sounds.

use crate::kit::sounds::{A5, D3, D5};
use crate::sound::{Layer, Sound, Wave};

/// The claw snapping, and its bubble setting off.
pub const SNAP: Sound = Sound::new(&[
    Layer::new(Wave::AIR, 3100.0).gain(0.16).decay(0.009),
    Layer::new(Wave::WOOD, 620.0).gain(0.11).decay(0.014),
    Layer::new(Wave::SINE, 330.0).gain(0.12).attack(0.012).decay(0.05).slide(A5, 0.07).delay(0.015),
]);

/// A zooid or a bubble bursting.
pub const POP: Sound = Sound::new(&[
    Layer::new(Wave::SINE, 2.0 * D3).gain(0.25).decay(0.055).slide(D5, 0.018),
    Layer::new(Wave::Noise { q: 4.0 }, 1500.0).gain(0.062).decay(0.03).slide(2600.0, 0.03),
]);

/// A strand being cut: four drops that rise.
pub const CUT: Sound = Sound::new(&[
    Layer::new(Wave::GLASS, D5).gain(0.11).decay(0.1).delay(0.04),
    Layer::new(Wave::GLASS, A5).gain(0.11).decay(0.1).delay(0.11),
    Layer::new(Wave::SINE, 2.0 * D5).gain(0.099).decay(0.14).delay(0.18),
    Layer::new(Wave::SINE, 2.0 * A5).gain(0.074).decay(0.3).vibrato(6.0, 0.2).delay(0.25),
]);

/// A bract tearing.
pub const TEAR: Sound = Sound::new(&[
    Layer::new(Wave::AIR, 900.0).gain(0.17).decay(0.05).slide(1900.0, 0.05).tremolo(60.0, 1.2),
    Layer::new(Wave::WOOD, 196.0).gain(0.15).decay(0.04),
]);

/// A zooid letting go a sting.
pub const STING: Sound = Sound::new(&[Layer::new(Wave::Saw { cutoff: 2.0 }, 1320.0)
    .gain(0.05)
    .attack(0.01)
    .decay(0.09)
    .slide(520.0, 0.16)
    .vibrato(21.0, 1.2)]);

/// A branch of coral breaking.
pub const CHIP: Sound = Sound::new(&[
    Layer::new(Wave::METAL, 1040.0).gain(0.099).decay(0.022),
    Layer::new(Wave::WHISTLE, 2300.0).gain(0.087).decay(0.06).tremolo(33.0, 2.5),
]);

/// Coral starting to grow back.
pub const SPROUT: Sound = Sound::new(&[Layer::new(Wave::SINE, A5)
    .gain(0.043)
    .attack(0.15)
    .decay(0.2)
    .slide(2.0 * D5, 0.2)
    .tremolo(14.0, 1.0)
    .delay(0.3)]);

/// The shrimp being stung.
pub const STUNG: Sound = Sound::new(&[
    Layer::new(Wave::Square { cutoff: 3.0 }, 520.0)
        .gain(0.17)
        .decay(0.25)
        .slide(110.0, 0.3)
        .vibrato(13.0, 2.5),
    Layer::new(Wave::Rumble { q: 3.0 }, 1400.0).gain(0.17).decay(0.22).slide(240.0, 0.2),
]);

/// The shrimp darting.
pub const DART: Sound = Sound::new(&[Layer::new(Wave::Rumble { q: 4.0 }, 350.0)
    .gain(0.15)
    .attack(0.03)
    .decay(0.07)
    .slide(1300.0, 0.09)]);

/// The tide turning, as the colony sinks.
pub const TURN: Sound = Sound::new(&[
    Layer::new(Wave::Rumble { q: 2.5 }, 900.0).gain(0.068).attack(0.3).decay(0.4).slide(240.0, 0.5),
    Layer::new(Wave::REED, D3).gain(0.087).attack(0.2).decay(0.4).slide(0.75 * D3, 0.3),
]);

/// The water, held throughout.
pub const WATER: Sound = Sound::new(&[Layer::new(Wave::Rumble { q: 1.8 }, 330.0)
    .gain(0.022)
    .attack(0.8)
    .decay(0.4)
    .vibrato(0.6, 2.0)])
.held();

/// A note of the tune, on wooden bars.
pub const MARIMBA: Sound = Sound::new(&[
    Layer::new(Wave::GLASS, 2.0 * D3).gain(0.093).decay(0.16),
    Layer::new(Wave::SINE, 4.0 * D5).gain(0.0099).decay(0.03),
])
.music();

/// A long low note under the tune.
pub const SWELL: Sound = Sound::new(&[Layer::new(Wave::WOOD, D3)
    .gain(0.087)
    .attack(0.12)
    .decay(0.5)
    .vibrato(4.5, 0.08)])
.music();
