//! Each sound as a few layers of tone and noise. Pitched sounds are in the key of D.

#[derive(Clone, Copy, Debug)]
pub(super) enum Wave {
    /// A sine, phase-modulated by one at `ratio` times its pitch. Its brightness, `index`, follows
    /// its loudness, as a struck thing's does.
    Tone { ratio: f32, index: f32 },
    /// Noise through a band-pass filter of this quality.
    Noise { q: f32 },
}

/// Pitches are in hertz and times in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layer {
    pub wave: Wave,
    pub gain: f32,
    pub hz: f32,
    /// The pitch that it slides to, and the slide's time constant.
    pub slide: (f32, f32),
    pub delay: f32,
    pub attack: f32,
    /// The time constant of the fall, which for a held sound starts on release.
    pub decay: f32,
    /// The rate of a tremolo, and its depth. Past 1, there is silence between the pulses.
    pub flutter: (f32, f32),
}

const fn layer(wave: Wave, hz: f32, gain: f32, decay: f32) -> Layer {
    Layer {
        wave,
        gain,
        hz,
        slide: (hz, 1.0),
        delay: 0.0,
        attack: 0.003,
        decay,
        flutter: (0.0, 0.0),
    }
}

impl Layer {
    const fn slide(self, hz: f32, seconds: f32) -> Self {
        Self { slide: (hz, seconds), ..self }
    }

    const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    const fn swell(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    const fn flutter(self, hz: f32, depth: f32) -> Self {
        Self { flutter: (hz, depth), ..self }
    }
}

const SINE: Wave = Wave::Tone { ratio: 1.0, index: 0.0 };
const REED: Wave = Wave::Tone { ratio: 1.0, index: 2.6 };
const WOOD: Wave = Wave::Tone { ratio: 2.0, index: 1.3 };
const GLASS: Wave = Wave::Tone { ratio: 4.0, index: 0.7 };
const SHELL: Wave = Wave::Tone { ratio: 1.41, index: 2.5 };
const AIR: Wave = Wave::Noise { q: 1.5 };
const WHISTLE: Wave = Wave::Noise { q: 9.0 };

const D3: f32 = 146.83;
const D5: f32 = 4.0 * D3;
const A5: f32 = 880.0;

macro_rules! patches {
    ($($sound:ident: $layers:expr,)*) => {
        /// Every sound that the synthesizer can make.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Sound {
            $($sound,)*
        }

        impl Sound {
            pub const ALL: &[Self] = &[$(Self::$sound,)*];
        }

        pub(super) fn layers(sound: Sound) -> &'static [Layer] {
            match sound {
                $(Sound::$sound => const { &$layers },)*
            }
        }
    };
}

impl Sound {
    /// Whether it lasts for as long as it is cued every tick, instead of starting once.
    pub fn is_held(self) -> bool {
        use Sound::*;
        matches!(self, Wings | Sipping | Crickets | Rocket | Crowd | Wind)
    }

    /// Whether the music's volume applies to it, and not the effects'.
    pub fn is_music(self) -> bool {
        matches!(self, Self::Chime | Self::Bass | Self::Horn | Self::Harp)
    }
}

// Tapes store a sound's place in this list, so new ones go at the end.
patches! {
    Wings: [
        layer(REED, D3 * 1.5, 0.06, 0.05).swell(0.03).flutter(27.0, 0.6),
        layer(AIR, 1400.0, 0.035, 0.05).swell(0.03).flutter(27.0, 0.9),
    ],
    Sipping: [
        layer(WOOD, 311.1, 0.06, 0.1).swell(0.1).flutter(7.0, 0.9),
        layer(SINE, 329.6, 0.04, 0.1).swell(0.1).flutter(7.0, 0.9),
    ],
    Crickets: [
        layer(SINE, 4300.0, 0.012, 0.3).swell(0.6).flutter(17.0, 1.6),
        layer(SINE, 4710.0, 0.008, 0.3).swell(0.9).flutter(2.3, 3.0),
    ],
    Throw: [
        layer(WHISTLE, 900.0, 0.15, 0.09).slide(2600.0, 0.1).swell(0.015),
        layer(SINE, D5, 0.12, 0.06).slide(2.0 * D5, 0.05),
    ],
    Catch: [layer(WOOD, A5, 0.07, 0.025).slide(D5, 0.02)],
    Strike: [
        layer(GLASS, D5, 0.24, 0.2),
        layer(SINE, D3 * 2.0, 0.2, 0.05).slide(D3, 0.03),
        layer(AIR, 2400.0, 0.12, 0.035).slide(900.0, 0.05),
    ],
    Glance: [layer(SHELL, 520.0, 0.22, 0.045), layer(WHISTLE, 3100.0, 0.1, 0.03)],
    Dash: [layer(AIR, 500.0, 0.26, 0.08).slide(3200.0, 0.15).swell(0.04)],
    Sonar: [
        layer(SINE, 3600.0, 0.14, 0.025).slide(1500.0, 0.03),
        layer(SINE, 3600.0, 0.1, 0.025).slide(1500.0, 0.03).after(0.07),
    ],
    Stung: [
        layer(REED, 440.0, 0.3, 0.2).slide(90.0, 0.18).flutter(19.0, 0.7),
        layer(AIR, 1800.0, 0.3, 0.1).slide(250.0, 0.1),
    ],
    Gather: [layer(SINE, 2.0 * D5, 0.1, 0.06), layer(SINE, 2.0 * A5, 0.06, 0.08).after(0.04)],
    Kindle: [
        layer(WOOD, D3 * 2.0, 0.16, 0.22).swell(0.03),
        layer(WOOD, D3 * 3.0, 0.11, 0.22).swell(0.03).after(0.05),
        layer(AIR, 300.0, 0.08, 0.12).slide(1100.0, 0.1).swell(0.05),
    ],
    Gutter: [
        layer(AIR, 1200.0, 0.22, 0.25).slide(200.0, 0.25).flutter(13.0, 0.7),
        layer(SHELL, D3, 0.3, 0.55),
    ],
    Birdsong: [
        layer(SINE, 2100.0, 0.11, 0.04).slide(3100.0, 0.04).swell(0.02),
        layer(SINE, 2300.0, 0.11, 0.04).slide(3400.0, 0.04).swell(0.02).after(0.16),
        layer(SINE, 3500.0, 0.12, 0.16).slide(2350.0, 0.2).swell(0.03).flutter(24.0, 1.0).after(0.34),
    ],
    Chime: [layer(GLASS, D5, 0.085, 0.33), layer(SINE, D5 * 1.003, 0.04, 0.5).swell(0.02)],
    Bass: [layer(REED, D3, 0.15, 0.38).swell(0.012)],

    Rocket: [
        layer(WHISTLE, 1500.0, 0.05, 0.04).swell(0.04),
        layer(SINE, 1500.0, 0.02, 0.04).swell(0.08).flutter(31.0, 0.5),
    ],
    Crowd: [
        layer(WHISTLE, 520.0, 0.018, 0.4).swell(0.5).flutter(0.7, 0.3),
        layer(WHISTLE, 1150.0, 0.008, 0.4).swell(0.5).flutter(3.1, 0.4),
    ],
    Launch: [
        layer(SINE, 190.0, 0.26, 0.06).slide(60.0, 0.04),
        layer(AIR, 700.0, 0.13, 0.06).slide(2200.0, 0.1),
    ],
    Boom: [
        layer(SINE, 120.0, 0.26, 0.16).slide(42.0, 0.06),
        layer(AIR, 900.0, 0.2, 0.2).slide(110.0, 0.09),
    ],
    Crackle: [
        layer(GLASS, D5, 0.13, 0.22),
        layer(AIR, 1500.0, 0.13, 0.05).slide(300.0, 0.05),
        layer(AIR, 5200.0, 0.06, 0.2).swell(0.1).flutter(23.0, 4.0).after(0.16),
    ],
    Splash: [
        layer(SINE, 260.0, 0.16, 0.045).slide(820.0, 0.06),
        layer(AIR, 4200.0, 0.07, 0.22).slide(2000.0, 0.3).swell(0.04).after(0.04),
    ],
    Honk: [
        layer(REED, 370.0, 0.2, 0.05).slide(470.0, 0.03).swell(0.03),
        layer(REED, 350.0, 0.18, 0.07).slide(440.0, 0.03).swell(0.03).after(0.17),
    ],
    Cheer: [
        layer(WHISTLE, 420.0, 0.09, 0.4).slide(760.0, 0.3).swell(0.25),
        layer(AIR, 2100.0, 0.09, 0.5).swell(0.3).flutter(11.0, 0.8).after(0.15),
    ],
    Horn: [layer(REED, 2.0 * D3, 0.06, 0.13).swell(0.025), layer(SINE, D5, 0.025, 0.16).swell(0.03)],

    Racket: [
        layer(WOOD, 330.0, 0.3, 0.035).slide(220.0, 0.02),
        layer(AIR, 1900.0, 0.14, 0.012),
    ],
    Knock: [layer(WOOD, 210.0, 0.22, 0.025), layer(AIR, 800.0, 0.08, 0.015)],
    Bell: [
        layer(Wave::Tone { ratio: 3.5, index: 1.1 }, 2.0 * D3, 0.2, 0.5),
        layer(SINE, D5 * 1.004, 0.07, 0.4),
    ],
    Miss: [
        layer(WOOD, 2.0 * D3, 0.22, 0.12),
        layer(WOOD, 1.41 * D3, 0.22, 0.14).after(0.16),
        layer(WOOD, D3, 0.26, 0.35).slide(0.94 * D3, 0.3).after(0.32),
    ],

    Wind: [
        layer(Wave::Noise { q: 4.0 }, 480.0, 0.03, 0.3).swell(0.4).flutter(0.4, 0.4),
        layer(WHISTLE, 1320.0, 0.01, 0.3).swell(0.6).flutter(0.23, 0.9),
    ],
    Tug: [
        layer(AIR, 420.0, 0.17, 0.05).slide(1300.0, 0.06).swell(0.015).flutter(42.0, 0.6),
        layer(SINE, D3, 0.1, 0.04).slide(1.5 * D3, 0.04),
    ],
    Pass: [layer(GLASS, A5, 0.19, 0.14), layer(GLASS, 2.0 * D5, 0.19, 0.25).after(0.08)],
    Tear: [
        layer(AIR, 3400.0, 0.24, 0.13).slide(700.0, 0.16).flutter(57.0, 1.4),
        layer(WOOD, 180.0, 0.26, 0.09).slide(80.0, 0.08),
    ],
    Harp: [layer(Wave::Tone { ratio: 1.0, index: 1.4 }, 2.0 * D3, 0.12, 0.35)],

    Blip: [layer(WOOD, A5, 0.07, 0.02)],
    Accept: [layer(WOOD, D5, 0.09, 0.04), layer(WOOD, A5, 0.09, 0.07).after(0.06)],
    Fanfare: [
        layer(GLASS, D5, 0.12, 0.15),
        layer(GLASS, 1.26 * D5, 0.12, 0.15).after(0.09),
        layer(GLASS, A5, 0.12, 0.15).after(0.18),
        layer(GLASS, 2.0 * D5, 0.14, 0.4).after(0.27),
    ],
}
