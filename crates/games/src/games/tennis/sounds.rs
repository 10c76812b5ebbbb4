//! Tennis's sounds.

use crate::kit::sounds::{D3, D5};
use crate::sound::{Layer, Sound, Wave};

/// The ball on a paddle.
pub const RACKET: Sound = Sound::new(&[
    Layer::new(Wave::WOOD, 330.0).gain(0.35).decay(0.035).slide(220.0, 0.02),
    Layer::new(Wave::AIR, 1900.0).gain(0.16).decay(0.012),
]);

/// The ball on a wall.
pub const KNOCK: Sound = Sound::new(&[
    Layer::new(Wave::WOOD, 210.0).gain(0.26).decay(0.025),
    Layer::new(Wave::AIR, 800.0).gain(0.094).decay(0.015),
]);

/// A bell or a gong.
pub const BELL: Sound = Sound::new(&[
    Layer::new(Wave::Tone { ratio: 3.5, index: 1.1 }, 2.0 * D3).gain(0.23).decay(0.5),
    Layer::new(Wave::SINE, D5 * 1.004).gain(0.082).decay(0.4),
]);
