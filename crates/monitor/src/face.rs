//! Where the field lies in the picture.

use glam::{UVec2, Vec2, vec2};

use crate::preset::Preset;

/// The face's short side, in tube units.
const SHORT_SIDE: f32 = 768.0;
/// The most that its long side measures, which bounds the glow's size for a very long field.
const MAX_LONG_SIDE: f32 = 2048.0;
/// A field's sides are kept between these, in its own units, so that scaling it stays finite.
const MIN_FIELD_SIDE: f32 = 1e-6;
const MAX_FIELD_SIDE: f32 = 1e9;

/// How far the picture is turned clockwise, for a monitor that stands on its side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rotation {
    /// Upright.
    #[default]
    None,
    /// Turned by 90 degrees.
    Quarter,
    /// Upside down.
    Half,
    /// Turned by 270 degrees.
    ThreeQuarters,
}

impl Rotation {
    /// The angle in degrees, clockwise.
    pub fn degrees(self) -> u16 {
        90 * self as u16
    }

    /// Turns a vector whose y points down.
    pub fn turn(self, v: Vec2) -> Vec2 {
        match self {
            Self::None => v,
            Self::Quarter => vec2(-v.y, v.x),
            Self::Half => -v,
            Self::ThreeQuarters => vec2(v.y, -v.x),
        }
    }

    /// The inverse of [`turn`](Self::turn).
    pub fn turn_back(self, v: Vec2) -> Vec2 {
        vec2(v.dot(self.turn(Vec2::X)), v.dot(self.turn(Vec2::Y)))
    }
}

/// The tube's face: the field, centred in the picture with its aspect kept.
///
/// Places on it are in tube units, from its centre with y down. The usual field's unit is one
/// tube unit, and the face's short side has 768 of them whatever the field or the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    /// The whole picture's size in pixels.
    pub(crate) picture: UVec2,
    field: Vec2,
    /// Half the face's size, in tube units.
    pub(crate) half: Vec2,
    pub(crate) pixels_per_unit: f32,
    units_per_field_unit: f32,
    /// How far the field is turned.
    pub rotation: Rotation,
}

impl Face {
    /// Fits a field of any size and units into a picture whose size is in pixels.
    pub fn new(picture: UVec2, field: Vec2, rotation: Rotation) -> Self {
        let field = field.map(|side| {
            if side >= MIN_FIELD_SIDE { side.min(MAX_FIELD_SIDE) } else { MIN_FIELD_SIDE }
        });
        let scale = (SHORT_SIDE / field.min_element()).min(MAX_LONG_SIDE / field.max_element());
        let half = (rotation.turn(field).abs() * scale / 2.0).max(Vec2::ONE);
        let picture = picture.max(UVec2::ONE);
        let pixels_per_unit = (picture.as_vec2() / (2.0 * half)).min_element();
        Self { picture, field, half, pixels_per_unit, units_per_field_unit: scale, rotation }
    }

    /// The face's size in pixels, at which an overlay is sharpest.
    pub fn size(&self) -> UVec2 {
        self.picture - 2 * self.origin()
    }

    /// The point of the field that shows at a pixel of the picture, through a preset's curved glass.
    pub fn point_at(&self, pixel: Vec2, preset: &Preset) -> Vec2 {
        let bent = (pixel - self.picture.as_vec2() / 2.0) / self.pixels_per_unit;
        // The bend is slight, so a few rounds of correction undo it.
        let mut place = bent;
        for _ in 0..4 {
            let outward = (place.length_squared() / self.half.length_squared()).min(1.0);
            place = bent / (1.0 - preset.curvature / 100.0 * outward);
        }
        let upright = self.rotation.turn_back(place) * vec2(1.0, -1.0);
        self.field / 2.0 + upright / self.units_per_field_unit
    }

    /// Whether the two cover the same pixels, whatever units their fields are in.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        self.picture == other.picture && self.half == other.half && self.rotation == other.rotation
    }

    /// The top left pixel.
    pub(crate) fn origin(&self) -> UVec2 {
        let margin = self.picture.as_vec2() / 2.0 - self.half * self.pixels_per_unit;
        // A margin that is a rounding error short of a whole pixel counts as that pixel.
        (margin + 0.01).as_uvec2().min((self.picture - 1) / 2)
    }

    /// A point of the field, in tube units.
    pub(crate) fn place(&self, point: Vec2) -> Vec2 {
        self.rotation.turn((point - self.field / 2.0) * vec2(1.0, -1.0) * self.units_per_field_unit)
    }
}
