//! Starshell's sounds.

use crate::kit::sounds::{D3, D5};
use crate::sound::{Layer, Sound, Wave};

/// A rocket's whistle, held while it climbs.
pub const ROCKET: Sound = Sound::new(&[
    Layer::new(Wave::WHISTLE, 1500.0).gain(0.05).decay(0.04).attack(0.04),
    Layer::new(Wave::SINE, 1500.0).gain(0.02).decay(0.04).attack(0.08).tremolo(31.0, 0.5),
])
.held();

/// The crowd's murmur, held throughout.
pub const CROWD: Sound = Sound::new(&[
    Layer::new(Wave::WHISTLE, 520.0).gain(0.018).decay(0.4).attack(0.5).tremolo(0.7, 0.3),
    Layer::new(Wave::WHISTLE, 1150.0).gain(0.008).decay(0.4).attack(0.5).tremolo(3.1, 0.4),
])
.held();

/// The mortar firing.
pub const LAUNCH: Sound = Sound::new(&[
    Layer::new(Wave::SINE, 190.0).gain(0.26).decay(0.06).slide(60.0, 0.04),
    Layer::new(Wave::AIR, 700.0).gain(0.13).decay(0.06).slide(2200.0, 0.1),
]);

/// A rocket bursting.
pub const BOOM: Sound = Sound::new(&[
    Layer::new(Wave::SINE, 120.0).gain(0.26).decay(0.16).slide(42.0, 0.06),
    Layer::new(Wave::AIR, 900.0).gain(0.2).decay(0.2).slide(110.0, 0.09),
]);

/// A shell bursting.
pub const CRACKLE: Sound = Sound::new(&[
    Layer::new(Wave::GLASS, D5).gain(0.13).decay(0.22),
    Layer::new(Wave::AIR, 1500.0).gain(0.13).decay(0.05).slide(300.0, 0.05),
    Layer::new(Wave::AIR, 5200.0).gain(0.06).decay(0.2).attack(0.1).tremolo(23.0, 4.0).delay(0.16),
]);

/// A shell falling in the lake.
pub const SPLASH: Sound = Sound::new(&[
    Layer::new(Wave::SINE, 260.0).gain(0.16).decay(0.045).slide(820.0, 0.06),
    Layer::new(Wave::AIR, 4200.0)
        .gain(0.07)
        .decay(0.22)
        .slide(2000.0, 0.3)
        .attack(0.04)
        .delay(0.04),
]);

/// Startled geese.
pub const HONK: Sound = Sound::new(&[
    Layer::new(Wave::REED, 370.0).gain(0.2).decay(0.05).slide(470.0, 0.03).attack(0.03),
    Layer::new(Wave::REED, 350.0)
        .gain(0.18)
        .decay(0.07)
        .slide(440.0, 0.03)
        .attack(0.03)
        .delay(0.17),
]);

/// The crowd cheering.
pub const CHEER: Sound = Sound::new(&[
    Layer::new(Wave::WHISTLE, 420.0).gain(0.09).decay(0.4).slide(760.0, 0.3).attack(0.25),
    Layer::new(Wave::AIR, 2100.0).gain(0.09).decay(0.5).attack(0.3).tremolo(11.0, 0.8).delay(0.15),
]);

/// A note of the band's waltz.
pub const HORN: Sound = Sound::new(&[
    Layer::new(Wave::REED, 2.0 * D3).gain(0.06).decay(0.13).attack(0.025),
    Layer::new(Wave::SINE, D5).gain(0.025).decay(0.16).attack(0.03),
])
.music();
