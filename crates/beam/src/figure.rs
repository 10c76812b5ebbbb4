//! Figures: what games draw once a tick, and the strokes that they make between ticks.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec2, Vec3, vec2, vec3};

use crate::{DisplayList, FIELD, Outline, PERIOD, Stroke};

/// Steps in one unit of each of a pose's values. Tapes store them, so they never change.
const STEPS: [f32; 9] = [16.0, 16.0, 1024.0, 512.0, 512.0, 512.0, 256.0, 256.0, 256.0];

/// Where and how an outline is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub place: Vec2,
    /// Radians, anticlockwise.
    pub angle: f32,
    /// Along the outline's own axes, before it is turned.
    pub scale: Vec2,
    pub intensity: f32,
    pub color: Vec3,
}

impl Pose {
    pub fn at(place: Vec2) -> Self {
        Self { place, angle: 0.0, scale: Vec2::ONE, intensity: 1.0, color: Vec3::ONE }
    }

    /// Lays an outline's unit x axis from one point to another.
    pub fn between(from: Vec2, to: Vec2) -> Self {
        Self::at(from).turned((to - from).to_angle()).stretched(from.distance(to), 1.0)
    }

    pub fn turned(self, angle: f32) -> Self {
        Self { angle: self.angle + angle, ..self }
    }

    pub fn scaled(self, scale: f32) -> Self {
        self.stretched(scale, scale)
    }

    pub fn stretched(self, x: f32, y: f32) -> Self {
        Self { scale: self.scale * Vec2::new(x, y), ..self }
    }

    pub fn lit(self, color: Vec3, intensity: f32) -> Self {
        Self { color, intensity, ..self }
    }

    /// Each value in binary steps too fine to see. A scene keeps its poses to these.
    #[doc(hidden)]
    pub fn to_steps(self) -> [i32; 9] {
        let Self { place, angle, scale, intensity, color } = self;
        let values =
            [place.x, place.y, angle, scale.x, scale.y, intensity, color.x, color.y, color.z];
        std::array::from_fn(|n| (values[n] * STEPS[n]).round() as i32)
    }

    /// The inverse of [`to_steps`](Self::to_steps).
    #[doc(hidden)]
    pub fn from_steps(steps: [i32; 9]) -> Self {
        let [x, y, angle, width, height, intensity, r, g, b] =
            std::array::from_fn(|n| steps[n] as f32 / STEPS[n]);
        Self {
            place: vec2(x, y),
            angle,
            scale: vec2(width, height),
            intensity,
            color: vec3(r, g, b),
        }
    }

    fn lerp(self, to: Self, t: f32) -> Self {
        let short_way = (to.angle - self.angle + PI).rem_euclid(TAU) - PI;
        Self {
            place: self.place.lerp(to.place, t),
            angle: self.angle + short_way * t,
            scale: self.scale.lerp(to.scale, t),
            intensity: self.intensity.lerp(to.intensity, t),
            color: self.color.lerp(to.color, t),
        }
    }
}

/// Names a figure from tick to tick: a thing, and one of its parts.
///
/// A thing that jumps takes a new id, so that it never streaks across the gap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    pub thing: u32,
    pub part: u32,
}

/// An outline, its pose, and the pose that it had a tick ago.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub id: Id,
    pub outline: Outline,
    pub pose: Pose,
    pub before: Pose,
}

impl Figure {
    fn strokes(&self, fraction: f32) -> impl Iterator<Item = Stroke> {
        let pose = self.before.lerp(self.pose, fraction);
        let turn = Vec2::from_angle(pose.angle);
        let place = move |point: Vec2| pose.place + turn.rotate(point * pose.scale);
        self.outline.strokes().iter().map(move |stroke| {
            let (from, to) = (place(stroke.from), place(stroke.to));
            // Lines keep the beam's speed at any scale, and dots keep their dwell.
            let micros = if stroke.from == stroke.to { stroke.micros } else { from.distance(to) };
            Stroke { from, to, micros, intensity: pose.intensity, color: pose.color }
        })
    }
}

/// The figures of one tick, in the usual field.
#[derive(Debug, Default)]
pub struct Scene {
    figures: Vec<Figure>,
    /// The last tick's figures, sorted by id.
    previous: Vec<Figure>,
    next: Id,
    /// The share of their intensity that new figures lose.
    shade: f32,
    pub(super) line: String,
}

impl Scene {
    /// Starts a new tick.
    pub fn begin(&mut self) {
        std::mem::swap(&mut self.figures, &mut self.previous);
        self.previous.sort_unstable_by_key(|figure| figure.id);
        self.figures.clear();
        self.next = Id::default();
    }

    /// Says which thing the next figures are parts of. Its parts are numbered as they are drawn.
    pub fn thing(&mut self, thing: u32) -> &mut Self {
        self.next = Id { thing, part: 0 };
        self
    }

    /// Adds a figure. It glides from last tick's figure of the same id and outline, if any.
    pub fn draw(&mut self, outline: &Outline, pose: Pose) -> &mut Self {
        self.put(self.next, outline, pose.lit(pose.color, pose.intensity * (1.0 - self.shade)))
    }

    /// Like [`draw`](Self::draw), with the id given.
    #[doc(hidden)]
    pub fn put(&mut self, id: Id, outline: &Outline, pose: Pose) -> &mut Self {
        self.next = Id { part: id.part.wrapping_add(1), ..id };
        let pose = Pose::from_steps(pose.to_steps());
        let before = match self.previous.binary_search_by_key(&id, |figure| figure.id) {
            Ok(n) if self.previous[n].outline == *outline => self.previous[n].pose,
            _ => pose,
        };
        self.figures.push(Figure { id, outline: outline.clone(), pose, before });
        self
    }

    /// Draws something at a `share` of its intensity.
    pub fn dimmed(&mut self, share: f32, draw: impl FnOnce(&mut Self)) {
        let shade = std::mem::replace(&mut self.shade, 1.0 - share);
        draw(self);
        self.shade = shade;
    }

    /// Takes another scene's figures, keeping this one's memory.
    #[doc(hidden)]
    pub fn copy_from(&mut self, other: &Self) {
        self.figures.clone_from(&other.figures);
    }

    #[doc(hidden)]
    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    /// Fills `list` with the picture at `fraction` of the way from the last tick to this one.
    pub fn trace(&self, fraction: f32, list: &mut DisplayList) {
        list.reset(FIELD, PERIOD);
        for figure in self.figures.iter().filter(|figure| figure.pose.intensity > 0.0) {
            list.strokes.extend(figure.strokes(fraction));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::Sheet;

    static SHEET: LazyLock<Sheet> = LazyLock::new(|| Sheet::parse("pin 0,0 10,0; . 0,0 20"));

    fn halfway(first: (u32, Pose), second: (u32, Pose)) -> Vec<Stroke> {
        let (mut scene, mut list) = (Scene::default(), DisplayList::default());
        for (thing, pose) in [first, second] {
            scene.begin();
            scene.thing(thing).draw(&SHEET["pin"], pose);
        }
        scene.trace(0.5, &mut list);
        list.strokes
    }

    #[test]
    fn a_thing_glides_between_ticks_unless_its_id_changes() {
        let (here, there) = (Pose::at(Vec2::ZERO), Pose::at(vec2(100.0, 0.0)));
        assert_eq!(halfway((1, here), (1, there))[0].from, vec2(50.0, 0.0));
        assert_eq!(halfway((1, here), (2, there))[0].from, vec2(100.0, 0.0));
    }

    #[test]
    fn a_turn_goes_the_short_way() {
        let pose = Pose::at(Vec2::ZERO);
        let tip = halfway((1, pose.turned(3.0)), (1, pose.turned(-3.0)))[0].to;
        assert!(tip.distance(vec2(-10.0, 0.0)) < 0.01, "{tip}");
    }

    #[test]
    fn scaling_keeps_line_speed_and_dot_dwell() {
        let pose = Pose::at(Vec2::ZERO).scaled(3.0);
        let strokes = halfway((1, pose), (1, pose));
        assert_eq!((strokes[0].micros, strokes[1].micros), (30.0, 20.0));
    }
}
