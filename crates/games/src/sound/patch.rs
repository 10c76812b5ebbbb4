//! A whole sound: its layers, and how the synthesizer treats them.

use serde::{Deserialize, Serialize};

use super::layer::{Layer, within};

/// A synthesized sound. It is plain data, so a tape can hold it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sound {
    layers: [Option<Layer>; Self::MAX_LAYERS],
    is_held: bool,
    is_music: bool,
    echo: f32,
}

impl Sound {
    /// The most layers that a sound may have.
    pub const MAX_LAYERS: usize = 4;

    /// An effect that starts when it is cued and then dies away.
    ///
    /// # Panics
    ///
    /// If there are too many layers, or one has a value outside its range. In a constant, that is
    /// an error at compile time.
    pub const fn new(layers: &[Layer]) -> Self {
        assert!(layers.len() <= Self::MAX_LAYERS, "a sound has at most four layers");
        let mut sound =
            Self { layers: [None; Self::MAX_LAYERS], is_held: false, is_music: false, echo: 1.0 };
        let mut n = 0;
        while n < layers.len() {
            assert!(layers[n].is_valid(), "a layer has a value outside its range");
            sound.layers[n] = Some(layers[n]);
            n += 1;
        }
        sound
    }

    /// Makes it last for as long as it is cued on every tick.
    pub const fn held(self) -> Self {
        Self { is_held: true, ..self }
    }

    /// Puts it under the music's volume instead of the effects'.
    pub const fn music(self) -> Self {
        Self { is_music: true, ..self }
    }

    /// Sets the share of it that goes to the synthesizer's echo, which is all of it by default.
    ///
    /// # Panics
    ///
    /// If the share is not from 0 to 1.
    pub const fn echo(self, share: f32) -> Self {
        assert!(within(share, 0.0, 1.0), "the echo's share is from 0 to 1");
        Self { echo: share, ..self }
    }

    /// The layers, which all start together.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.layers.iter().flatten()
    }

    /// Whether it lasts for as long as it is cued on every tick.
    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// Whether the music's volume applies to it.
    pub fn is_music(&self) -> bool {
        self.is_music
    }

    /// The share of it that goes to the echo.
    pub fn echo_share(&self) -> f32 {
        self.echo
    }

    /// Whether every value is within its range. Only a deserialized sound can fail this.
    pub fn is_valid(&self) -> bool {
        within(self.echo, 0.0, 1.0) && self.layers().all(Layer::is_valid)
    }
}
