//! The colours, lettering and margins that every screen shares.

use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2, vec3};
use halation_beam::{Align, Field, Outline, Pose, Scene, Sheet};
use halation_games::kit::SHAPES;

pub static ART: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../../assets/cabinet.txt")));

/// The field of the attract mode and the menus.
pub const PAGE: Field = Field::WIDE;
/// The margins of a page, which keep it clear of a curved tube's corners.
pub const LEFT: f32 = 84.0;
pub const RIGHT: f32 = PAGE.size.x - LEFT;
/// The baselines of a page's title, and of its last line.
pub const TITLE_Y: f32 = 664.0;
pub const FOOTER_Y: f32 = 44.0;

pub const AMBER: Vec3 = vec3(1.0, 0.6, 0.1);
pub const ICE: Vec3 = vec3(0.45, 0.76, 1.0);

pub const TITLE: Text = Text::new(36.0, AMBER, 1.5);
pub const BODY: Text = Text::new(16.0, ICE, 0.6);
/// The row under the cursor, and other words that ask to be read first.
pub const CHOSEN: Text = Text::new(16.0, AMBER, 1.5);
pub const SMALL: Text = Text::new(12.5, ICE, 0.42);

/// The step from one letter to the next, as a share of a capital's height.
const PITCH: f32 = 0.9;

/// A style of lettering.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    /// The height of a capital, in field units.
    pub height: f32,
    pub color: Vec3,
    pub intensity: f32,
    align: Align,
}

impl Text {
    pub const fn new(height: f32, color: Vec3, intensity: f32) -> Self {
        Self { height, color, intensity, align: Align::Left }
    }

    pub const fn sized(self, height: f32) -> Self {
        Self { height, ..self }
    }

    pub const fn colored(self, color: Vec3) -> Self {
        Self { color, ..self }
    }

    /// Multiplies the intensity.
    pub const fn times(self, share: f32) -> Self {
        Self { intensity: self.intensity * share, ..self }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn width(self, text: &str) -> f32 {
        PITCH * self.height * text.chars().count() as f32
    }

    /// How many letters fit in a width.
    pub fn letters_in(self, width: f32) -> usize {
        (width / (PITCH * self.height)) as usize
    }

    /// The same style, made smaller if `text` would not otherwise fit in `width`.
    pub fn fitting(self, text: &str, width: f32) -> Self {
        self.sized(self.height * (width / self.width(text)).min(1.0))
    }

    /// A pose in this style's colour and intensity.
    pub fn pose(self, place: Vec2) -> Pose {
        Pose::at(place).lit(self.color, self.intensity)
    }

    /// Writes a line with its baseline at `y`.
    pub fn write(self, scene: &mut Scene, text: impl Display, x: f32, y: f32) {
        let text = text.to_string();
        scene.thing(id_of((&text, x.to_bits(), y.to_bits())));
        scene.write(text, self.align, self.pose(vec2(x, y)).scaled(self.height / 10.0));
    }

    /// Draws a line in this style's colour and intensity.
    pub fn line(self, scene: &mut Scene, from: Vec2, to: Vec2) {
        draw_still(scene, &SHAPES["line"], Pose::between(from, to).lit(self.color, self.intensity));
    }
}

/// An id for a thing, made from what it is. Different things then never glide into each other.
pub fn id_of(thing: impl Hash) -> u32 {
    /// Keeps these ids clear of those of games and the kit.
    const CABINET_BIT: u32 = 1 << 31;
    let mut hasher = DefaultHasher::new();
    thing.hash(&mut hasher);
    hasher.finish() as u32 | CABINET_BIT
}

/// Draws an outline that does not glide from anywhere.
pub fn draw_still(scene: &mut Scene, outline: &Outline, pose: Pose) {
    let [x, y, angle, ..] = pose.to_steps();
    scene.thing(id_of([x, y, angle])).draw(outline, pose);
}

/// A fully saturated colour. Hues repeat at every whole number, starting from red.
pub fn hue(turns: f32) -> Vec3 {
    let sectors = (6.0 * turns + vec3(0.0, 4.0, 2.0)).rem_euclid(Vec3::splat(6.0));
    let encoded = ((sectors - 3.0).abs() - 1.0).clamp(Vec3::splat(0.2), Vec3::ONE);
    encoded * encoded
}

/// A name from the command line as plain words: `time-trial` becomes `Time trial`.
pub fn plain_words(name: &str) -> String {
    let mut words = name.replace('-', " ");
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}

/// The end of a text, if the whole has more than `most` letters.
pub fn ending(text: &str, most: usize) -> String {
    const MARK: &str = "..";
    let length = text.chars().count();
    if length <= most {
        return text.into();
    }
    MARK.chars().chain(text.chars().skip(length + MARK.len() - most)).collect()
}

/// Moves some steps along a list whose ends are joined.
pub fn cycle(index: usize, steps: isize, length: usize) -> usize {
    (index as isize + steps).rem_euclid(length.max(1) as isize) as usize
}

/// A rectangle whose sides are level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub const fn new(left: f32, bottom: f32, right: f32, top: f32) -> Self {
        Self { min: vec2(left, bottom), max: vec2(right, top) }
    }

    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Draws its four sides.
    pub fn outline(self, scene: &mut Scene, thing: u32, style: Text) {
        let half = self.size() / 2.0;
        scene.thing(thing).draw(&ART["frame"], style.pose(self.centre()).stretched(half.x, half.y));
    }
}
