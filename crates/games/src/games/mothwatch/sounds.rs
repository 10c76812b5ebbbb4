//! Mothwatch's sounds.

use crate::kit::sounds::{A5, D3, D5};
use crate::sound::{Layer, Sound, Wave};

/// The firefly's wings, held while it flies.
pub const WINGS: Sound = Sound::new(&[
    Layer::new(Wave::REED, D3 * 1.5).gain(0.034).decay(0.05).attack(0.03).tremolo(27.0, 0.6),
    Layer::new(Wave::AIR, 1400.0).gain(0.02).decay(0.05).attack(0.03).tremolo(27.0, 0.9),
])
.held();

/// Creatures drinking, held while any does.
pub const SIPPING: Sound = Sound::new(&[
    Layer::new(Wave::WOOD, 311.1).gain(0.034).decay(0.1).attack(0.1).tremolo(7.0, 0.9),
    Layer::new(Wave::SINE, 329.6).gain(0.023).decay(0.1).attack(0.1).tremolo(7.0, 0.9),
])
.held();

/// Crickets, held through the night.
pub const CRICKETS: Sound = Sound::new(&[
    Layer::new(Wave::SINE, 4300.0).gain(0.0068).decay(0.3).attack(0.6).tremolo(17.0, 1.6),
    Layer::new(Wave::SINE, 4710.0).gain(0.0046).decay(0.3).attack(0.9).tremolo(2.3, 3.0),
])
.held();

/// A spark being thrown.
pub const THROW: Sound = Sound::new(&[
    Layer::new(Wave::WHISTLE, 900.0).gain(0.085).decay(0.09).slide(2600.0, 0.1).attack(0.015),
    Layer::new(Wave::SINE, D5).gain(0.068).decay(0.06).slide(2.0 * D5, 0.05),
]);

/// A spark coming back.
pub const CATCH: Sound =
    Sound::new(&[Layer::new(Wave::WOOD, A5).gain(0.04).decay(0.025).slide(D5, 0.02)]);

/// A creature being struck.
pub const STRIKE: Sound = Sound::new(&[
    Layer::new(Wave::GLASS, D5).gain(0.14).decay(0.2),
    Layer::new(Wave::SINE, D3 * 2.0).gain(0.11).decay(0.05).slide(D3, 0.03),
    Layer::new(Wave::AIR, 2400.0).gain(0.068).decay(0.035).slide(900.0, 0.05),
]);

/// A spark glancing off.
pub const GLANCE: Sound = Sound::new(&[
    Layer::new(Wave::METAL, 520.0).gain(0.13).decay(0.045),
    Layer::new(Wave::WHISTLE, 3100.0).gain(0.057).decay(0.03),
]);

/// The firefly's dash.
pub const DASH: Sound = Sound::new(&[Layer::new(Wave::AIR, 500.0)
    .gain(0.15)
    .decay(0.08)
    .slide(3200.0, 0.15)
    .attack(0.04)]);

/// A bat's call.
pub const SONAR: Sound = Sound::new(&[
    Layer::new(Wave::SINE, 3600.0).gain(0.08).decay(0.025).slide(1500.0, 0.03),
    Layer::new(Wave::SINE, 3600.0).gain(0.057).decay(0.025).slide(1500.0, 0.03).delay(0.07),
]);

/// The firefly being stung.
pub const STUNG: Sound = Sound::new(&[
    Layer::new(Wave::REED, 440.0).gain(0.17).decay(0.2).slide(90.0, 0.18).tremolo(19.0, 0.7),
    Layer::new(Wave::AIR, 1800.0).gain(0.17).decay(0.1).slide(250.0, 0.1),
]);

/// A mote being gathered.
pub const GATHER: Sound = Sound::new(&[
    Layer::new(Wave::SINE, 2.0 * D5).gain(0.057).decay(0.06),
    Layer::new(Wave::SINE, 2.0 * A5).gain(0.034).decay(0.08).delay(0.04),
]);

/// A flame growing.
pub const KINDLE: Sound = Sound::new(&[
    Layer::new(Wave::WOOD, D3 * 2.0).gain(0.091).decay(0.22).attack(0.03),
    Layer::new(Wave::WOOD, D3 * 3.0).gain(0.063).decay(0.22).attack(0.03).delay(0.05),
    Layer::new(Wave::AIR, 300.0).gain(0.046).decay(0.12).slide(1100.0, 0.1).attack(0.05),
]);

/// A flame going out.
pub const GUTTER: Sound = Sound::new(&[
    Layer::new(Wave::AIR, 1200.0).gain(0.13).decay(0.25).slide(200.0, 0.25).tremolo(13.0, 0.7),
    Layer::new(Wave::METAL, D3).gain(0.17).decay(0.55),
]);

/// A bird at dawn.
pub const BIRDSONG: Sound = Sound::new(&[
    Layer::new(Wave::SINE, 2100.0).gain(0.063).decay(0.04).slide(3100.0, 0.04).attack(0.02),
    Layer::new(Wave::SINE, 2300.0)
        .gain(0.063)
        .decay(0.04)
        .slide(3400.0, 0.04)
        .attack(0.02)
        .delay(0.16),
    Layer::new(Wave::SINE, 3500.0)
        .gain(0.068)
        .decay(0.16)
        .slide(2350.0, 0.2)
        .attack(0.03)
        .tremolo(24.0, 1.0)
        .delay(0.34),
]);

/// A note of the lanterns' tune.
pub const CHIME: Sound = Sound::new(&[
    Layer::new(Wave::GLASS, D5).gain(0.048).decay(0.33),
    Layer::new(Wave::SINE, D5 * 1.003).gain(0.023).decay(0.5).attack(0.02),
])
.music();
