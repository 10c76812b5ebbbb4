//! The table of parameters, and the [`Preset`] that holds a value for each.

use std::ops::RangeInclusive;

use glam::Vec3;

/// The tube's diagonal in tube units.
const DIAGONAL_UNITS: f32 = 1280.0;
/// The share of a tube's nominal size that the picture spans.
const VISIBLE_SHARE: f32 = 0.96;
const MILLIMETRES_PER_INCH: f32 = 25.4;
/// The time constants that the brightest usual dot takes to fade from sight.
const TIME_CONSTANTS_TO_BLACK: f32 = 16.0;

type Number = f32;
type Color = Vec3;
type Switch = bool;
type Text = String;

/// The value of one parameter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A number, in the parameter's unit.
    Number(Number),
    /// Linear red, green and blue.
    Color(Color),
    /// On or off.
    Switch(Switch),
    /// A name or a path.
    Text(Text),
}

/// One row of the table that drives validation, `--set`, the tuning screen and the docs.
#[derive(Debug)]
pub struct Parameter {
    /// The key in a preset file.
    pub name: &'static str,
    /// The unit of a number, such as `mm`. It is empty if there is none.
    pub unit: &'static str,
    /// The range of a number, or of each part of a colour.
    pub range: RangeInclusive<f32>,
    /// What the parameter does, in one line.
    pub help: &'static str,
    pub(super) get: fn(&Preset) -> Value,
    pub(super) put: fn(&mut Preset, Value),
}

impl Parameter {
    /// This parameter's value in a preset.
    pub fn value(&self, preset: &Preset) -> Value {
        (self.get)(preset)
    }

    /// A value of the kind that this parameter holds.
    pub(super) fn kind(&self) -> Value {
        self.value(&Preset::zeroed())
    }
}

macro_rules! parameters {
    ($($name:ident: $kind:ident, $unit:literal, $range:expr, $help:literal;)*) => {
        /// A monitor's whole look. Every value is within its parameter's range.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Preset {
            $(pub(crate) $name: $kind,)*
        }

        impl Preset {
            pub(super) fn zeroed() -> Self {
                Self { $($name: Default::default(),)* }
            }
        }

        /// Every parameter, those that matter most first.
        pub static PARAMETERS: &[Parameter] = &[$(Parameter {
            name: stringify!($name),
            unit: $unit,
            range: $range,
            help: $help,
            get: |preset| Value::$kind(preset.$name.clone()),
            put: |preset, value| {
                if let Value::$kind(value) = value {
                    preset.$name = value;
                }
            },
        },)*];
    };
}

const ZERO_TO_ONE: RangeInclusive<f32> = 0.0..=1.0;

parameters! {
    brightness: Number, "x", 0.05..=10.0, "The brightness knob: scales all light";
    focus: Number, "%", 0.0..=100.0, "The focus knob: at 0 the spot is four times as wide";
    bloom: Number, "%", 0.0..=40.0, "Light scattered just beside the beam";
    glow: Number, "%", 0.0..=30.0, "Light scattered into a soft halo";
    tail: Number, "%", 0.0..=95.0, "Light that comes late, as afterglow";
    tail_decay: Number, "ms", 10.0..=5000.0, "Time constant of the afterglow's slowest part";
    curvature: Number, "%", 0.0..=12.0, "How far the bulge of the glass pulls the corners in";
    three_guns: Switch, "", ZERO_TO_ONE, "Shows the strokes' own colours";
    phosphor: Color, "", ZERO_TO_ONE, "Colour of the first flash";
    tail_color: Color, "", ZERO_TO_ONE, "Colour of the afterglow";
    flash_decay: Number, "ms", 0.0..=200.0, "Time constant of the first flash";
    spot: Number, "mm", 0.1..=3.0, "The spot's width at half its peak, at intensity 1";
    spot_growth: Number, "", 0.0..=0.5, "The spot widens as this power of the intensity";
    spot_corner: Number, "x", 1.0..=3.0, "How much wider the spot is in the corners";
    settle: Number, "mm", 0.0..=3.0, "A vertex gets the light of this much extra line";
    bloom_size: Number, "mm", 3.0..=9.0, "The bloom's width at half its peak, on a 19-inch tube";
    halation: Number, "%", 0.0..=15.0, "Light reflected inside the glass into a ring";
    glass: Number, "mm", 3.0..=16.0, "Faceplate thickness: the ring's radius is 1.75 times this";
    glare: Number, "%", 0.0..=12.0, "Light spread as a veil over the whole face";
    diagonal: Number, "in", 5.0..=27.0, "Tube size, which sets the scale of every millimetre";
    corner_radius: Number, "mm", 0.0..=60.0, "Rounding of the tube's corners";
    vignette: Number, "%", 0.0..=90.0, "Light lost in the corners";
    room_light: Number, "%", 0.0..=5.0, "The room's light on the glass, as a share of white";
    overlay: Text, "", ZERO_TO_ONE, "`none`, `bands`, `graticule`, `rings`, or an SVG or PNG file";
    overlay_light: Number, "%", 0.0..=50.0, "The room's light on the overlay, as a share of white";
    convergence: Number, "mm", 0.0..=2.0, "How far red and blue miss green in the corners";
    hum: Number, "mm", 0.0..=2.0, "Slow sway from ripple in the supply";
    jitter: Number, "mm", 0.0..=1.0, "Random shift of each shape at each refresh";
    retrace: Number, "%", 0.0..=10.0, "Brightness of the jumps between lines";
    strobe: Switch, "", ZERO_TO_ONE, "Draws each refresh in real time, for displays of 120 Hz and up";
}

impl Preset {
    /// The overlay that this preset asks for: a built-in name or a file's path.
    pub fn overlay(&self) -> Option<&str> {
        Some(self.overlay.as_str())
            .filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("none"))
    }

    /// The seconds after which the brightest usual dot has faded from sight.
    pub fn afterglow(&self) -> f32 {
        TIME_CONSTANTS_TO_BLACK * self.visible_tail_decay().max(self.flash_decay) / 1000.0
    }

    /// The same look with no sway, jitter or flicker.
    pub fn steadied(self) -> Self {
        Self { hum: 0.0, jitter: 0.0, strobe: false, ..self }
    }

    /// The tail's time constant in milliseconds, or zero if there is no tail.
    pub(crate) fn visible_tail_decay(&self) -> f32 {
        if self.tail > 0.0 { self.tail_decay } else { 0.0 }
    }

    /// The share of the light that is scattered into the glow.
    pub(crate) fn scattered(&self) -> f32 {
        (self.bloom + self.glow + self.halation + self.glare) / 100.0
    }

    /// Converts millimetres on the glass to tube units.
    pub(crate) fn units(&self, millimetres: f32) -> f32 {
        millimetres * DIAGONAL_UNITS / (VISIBLE_SHARE * MILLIMETRES_PER_INCH * self.diagonal)
    }
}
