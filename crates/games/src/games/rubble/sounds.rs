//! Rubble's sounds. Each has some of its energy above 300 Hz, where a laptop's speakers start.

use crate::kit::sounds::{A5, D3, D5};
use crate::sound::{Layer, Sound, Wave};

/// The engines, held while they burn: a roar, a hiss and a motor's growl.
pub const THRUST: Sound = Sound::new(&[
    Layer::new(Wave::Rumble { q: 1.3 }, 260.0)
        .gain(0.075)
        .attack(0.05)
        .decay(0.09)
        .slide(560.0, 0.12),
    Layer::new(Wave::AIR, 1500.0).gain(0.022).attack(0.08).decay(0.06).tremolo(19.0, 0.35),
    Layer::new(Wave::Saw { cutoff: 7.0 }, 55.0)
        .gain(0.05)
        .attack(0.04)
        .decay(0.08)
        .slide(D3 / 2.0, 0.15)
        .vibrato(11.0, 0.3),
])
.held()
.echo(0.2);

/// The cutter firing: a ringing wire, with a snap at its start.
pub const FIRE: Sound = Sound::new(&[
    Layer::new(Wave::Square { cutoff: 3.0 }, 1760.0).gain(0.07).decay(0.05).slide(440.0, 0.035),
    Layer::new(Wave::METAL, 2.0 * D5).gain(0.055).decay(0.06).slide(A5, 0.05),
    Layer::new(Wave::AIR, 4200.0).gain(0.05).decay(0.012),
])
.echo(0.45);

/// A rock cracking in two.
pub const CRACK: Sound = Sound::new(&[
    Layer::new(Wave::AIR, 2600.0).gain(0.15).decay(0.03).slide(900.0, 0.04),
    Layer::new(Wave::Rumble { q: 1.6 }, 700.0)
        .gain(0.12)
        .decay(0.11)
        .slide(190.0, 0.08)
        .tremolo(43.0, 0.7),
    Layer::new(Wave::WOOD, 230.0).gain(0.16).decay(0.06).slide(95.0, 0.04),
])
.echo(0.6);

/// A small explosion, as of a rock crumbling.
pub const EXPLOSION_SMALL: Sound = Sound::new(&[
    Layer::new(Wave::Rumble { q: 0.9 }, 2600.0).gain(0.13).decay(0.1).slide(420.0, 0.07),
    Layer::new(Wave::SINE, 240.0).gain(0.12).decay(0.05).slide(90.0, 0.04),
    Layer::new(Wave::AIR, 3300.0).gain(0.03).decay(0.11).tremolo(31.0, 2.0).delay(0.05),
])
.echo(0.6);

/// A middling explosion, as of a UFO.
pub const EXPLOSION: Sound = Sound::new(&[
    Layer::new(Wave::Rumble { q: 1.0 }, 2200.0).gain(0.17).decay(0.22).slide(260.0, 0.14),
    Layer::new(Wave::WOOD, 170.0).gain(0.18).decay(0.13).slide(52.0, 0.07),
    Layer::new(Wave::AIR, 2100.0)
        .gain(0.04)
        .decay(0.25)
        .slide(900.0, 0.3)
        .tremolo(23.0, 1.8)
        .delay(0.08),
])
.echo(0.7);

/// A large explosion, as of the tug.
pub const EXPLOSION_LARGE: Sound = Sound::new(&[
    Layer::new(Wave::Rumble { q: 1.1 }, 1900.0).gain(0.26).decay(0.48).slide(150.0, 0.28),
    Layer::new(Wave::Saw { cutoff: 5.0 }, 130.0).gain(0.16).decay(0.3).slide(34.0, 0.16),
    Layer::new(Wave::AIR, 3800.0).gain(0.09).decay(0.05),
    Layer::new(Wave::AIR, 1300.0)
        .gain(0.05)
        .decay(0.45)
        .slide(500.0, 0.5)
        .tremolo(13.0, 1.7)
        .delay(0.14),
])
.echo(0.8);

/// A UFO's siren, held while it is near: two horns that wail a fourth apart.
pub const SIREN: Sound = Sound::new(&[
    Layer::new(Wave::Saw { cutoff: 2.6 }, D5)
        .gain(0.055)
        .attack(0.12)
        .decay(0.08)
        .vibrato(1.4, 4.0),
    Layer::new(Wave::SINE, 0.75 * D5)
        .gain(0.035)
        .attack(0.2)
        .decay(0.08)
        .vibrato(1.4, 4.0)
        .tremolo(11.2, 0.6),
])
.held()
.echo(0.5);

/// A UFO's beam, held while it draws in a crystal.
pub const BEAM: Sound = Sound::new(&[Layer::new(Wave::GLASS, D5)
    .gain(0.04)
    .attack(0.05)
    .decay(0.05)
    .slide(2.0 * D5, 0.8)
    .vibrato(17.0, 1.5)])
.held();

/// A UFO firing.
pub const BOLT: Sound = Sound::new(&[Layer::new(Wave::Saw { cutoff: 4.0 }, 240.0)
    .gain(0.11)
    .decay(0.07)
    .slide(620.0, 0.07)
    .vibrato(38.0, 2.0)]);

/// A crystal coming loose.
pub const GLINT: Sound = Sound::new(&[
    Layer::new(Wave::SINE, 2.0 * A5).gain(0.055).decay(0.09).delay(0.03),
    Layer::new(Wave::SINE, 4.0 * D5).gain(0.045).decay(0.16).delay(0.09),
]);

/// A crystal being scooped.
pub const SCOOP: Sound = Sound::new(&[
    Layer::new(Wave::GLASS, D5).gain(0.15).decay(0.12),
    Layer::new(Wave::GLASS, A5).gain(0.13).decay(0.22).delay(0.055),
]);

/// A crystal shattering.
pub const SHATTER: Sound = Sound::new(&[
    Layer::new(Wave::METAL, 2490.0).gain(0.08).decay(0.07),
    Layer::new(Wave::METAL, 1660.0).gain(0.07).decay(0.11).slide(1480.0, 0.1).delay(0.05),
    Layer::new(Wave::WHISTLE, 6200.0).gain(0.06).decay(0.15).tremolo(37.0, 2.2),
]);

/// The tug jumping.
pub const JUMP: Sound = Sound::new(&[
    Layer::new(Wave::Saw { cutoff: 3.0 }, 160.0)
        .gain(0.1)
        .attack(0.2)
        .decay(0.13)
        .slide(1900.0, 0.5)
        .vibrato(24.0, 1.0),
    Layer::new(Wave::WHISTLE, 3400.0).gain(0.09).decay(0.12).slide(500.0, 0.12),
]);

/// The capacitor becoming full.
pub const CHARGED: Sound = Sound::new(&[Layer::new(Wave::SINE, D5)
    .gain(0.06)
    .attack(0.04)
    .decay(0.07)
    .slide(2.0 * D5, 0.03)]);

/// Something hard being struck without breaking.
pub const CLANK: Sound = Sound::new(&[
    Layer::new(Wave::METAL, 310.0).gain(0.14).decay(0.06),
    Layer::new(Wave::AIR, 1100.0).gain(0.07).decay(0.025),
])
.echo(0.5);

/// A pacifist skimming a rock, held while it lasts.
pub const GRAZE: Sound = Sound::new(&[Layer::new(Wave::GLASS, D5)
    .gain(0.06)
    .attack(0.03)
    .decay(0.06)
    .tremolo(15.0, 0.9)])
.held();

/// The music's drone, held throughout.
pub const DRONE: Sound = Sound::new(&[
    Layer::new(Wave::Saw { cutoff: 4.0 }, D3).gain(0.02).attack(1.2).decay(0.4).vibrato(0.19, 0.08),
    Layer::new(Wave::Saw { cutoff: 3.0 }, 1.5 * D3)
        .gain(0.014)
        .attack(1.6)
        .decay(0.4)
        .tremolo(0.23, 0.7),
])
.held()
.music();

/// A note of the music's bass line.
pub const PULSE: Sound = Sound::new(&[
    Layer::new(Wave::Saw { cutoff: 7.0 }, D3 / 2.0).gain(0.085).attack(0.006).decay(0.11),
    Layer::new(Wave::REED, D3).gain(0.04).decay(0.06),
])
.music()
.echo(0.3);

/// The music's high percussion.
pub const HAT: Sound =
    Sound::new(&[Layer::new(Wave::Noise { q: 2.5 }, 6800.0).gain(0.035).decay(0.018)]).music();

/// A note of the music's melody.
pub const PLUCK: Sound =
    Sound::new(&[Layer::new(Wave::Square { cutoff: 2.5 }, 2.0 * D3).gain(0.04).decay(0.13)])
        .music();
