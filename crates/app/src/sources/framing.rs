//! Placing a source's strokes in a picture of any shape: fit, zoom and flip.

use glam::{BVec2, UVec2, Vec2};
use halation_beam::{DisplayList, FIELD};
use halation_monitor::preset::Value;
use halation_monitor::{Preset, Rotation};

/// A tube shows its edge if any of these is not zero.
const EDGE_PARAMETERS: [&str; 4] = ["curvature", "corner_radius", "vignette", "room_light"];

/// What a source's field stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Layout {
    /// A screen of a fixed shape, as in a game. The tube has that shape, and nothing shows outside.
    #[default]
    Field,
    /// The bounds of some art. The tube takes the picture's shape.
    Drawing,
    /// The full scale of two signals. The tube takes the picture's shape.
    Signals,
    /// The full scale of one signal against time, which is stretched across the picture.
    Waveform,
}

/// How a field is sized in a picture of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Fit {
    /// Show all of it
    #[default]
    Contain,
    /// Fill the picture, and crop what does not fit
    Cover,
}

/// How to place a source in a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    pub layout: Layout,
    pub fit: Fit,
    /// Magnifies about the centre, after the fit.
    pub zoom: f32,
    /// Which of the source's own axes are mirrored.
    pub flip: BVec2,
}

impl Default for Framing {
    fn default() -> Self {
        Self { layout: Layout::Field, fit: Fit::Contain, zoom: 1.0, flip: BVec2::FALSE }
    }
}

impl Framing {
    /// Moves a list's strokes to a field that suits a picture of that size, rotation and preset.
    pub fn apply(&self, list: &mut DisplayList, size: UVec2, rotation: Rotation, preset: &Preset) {
        let picture = rotation.turn(size.max(UVec2::ONE).as_vec2()).abs();
        let ratio = picture / list.field;
        let fitted = match self.fit {
            Fit::Contain => ratio.min_element(),
            Fit::Cover => ratio.max_element(),
        };
        // Pixels to one of the source's units, along each axis.
        let scale = match self.layout {
            Layout::Waveform => ratio * Vec2::new(1.0, self.zoom),
            _ => Vec2::splat(fitted * self.zoom),
        };
        let contained = list.field * ratio.min_element();
        // Glow stops where the tube does, so a tube with no edge to show must fill the picture.
        let tube = if self.layout == Layout::Field && has_visible_edge(preset) {
            (list.field * scale).max(contained).min(picture)
        } else {
            picture
        };
        let is_own_shape = tube.abs_diff_eq(contained, 0.5);
        if self.layout == Layout::Field && is_own_shape && self.zoom == 1.0 {
            self.transform(list, list.field, Vec2::ONE);
            return;
        }
        if self.layout == Layout::Field {
            let field = list.field;
            list.strokes.retain_mut(|stroke| stroke.clip(Vec2::ZERO, field));
        }
        // A signal takes the time that it takes, but other lines stay as bright at any size.
        if matches!(self.layout, Layout::Field | Layout::Drawing) {
            let growth = scale.x * list.field.min_element() / tube.min_element();
            for line in list.strokes.iter_mut().filter(|stroke| stroke.from != stroke.to) {
                line.micros *= growth;
            }
        }
        let units_per_pixel = FIELD.y / tube.min_element();
        self.transform(list, tube * units_per_pixel, scale * units_per_pixel);
    }

    /// Scales and flips the strokes about the centre of a new `field`.
    fn transform(&self, list: &mut DisplayList, field: Vec2, scale: Vec2) {
        let scale = Vec2::select(self.flip, -scale, scale);
        let offset = (field - list.field * scale) / 2.0;
        for stroke in &mut list.strokes {
            stroke.from = stroke.from * scale + offset;
            stroke.to = stroke.to * scale + offset;
        }
        list.field = field;
    }
}

fn has_visible_edge(preset: &Preset) -> bool {
    let is_set = |name| preset.get(name) != Some(Value::Number(0.0));
    preset.overlay().is_some() || EDGE_PARAMETERS.into_iter().any(is_set)
}
