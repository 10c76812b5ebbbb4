//! The figures of one tick.

use std::fmt::{Display, Write};

use glam::Vec2;

use crate::field::{Field, Fit};
use crate::figure::{Figure, Id};
use crate::font::{self, Align};
use crate::outline::Outline;
use crate::pose::Pose;
use crate::stroke::{DisplayList, PERIOD};

/// The figures of one tick, and the field that they are in.
///
/// In a field that wraps, a figure glides across an edge and shows on both sides of it.
#[derive(Debug, Default)]
pub struct Scene {
    field: Field,
    figures: Vec<Figure>,
    /// The previous tick's figures, sorted by id.
    previous: Vec<Figure>,
    /// How far the whole picture is shifted at the end of this tick.
    shake: Vec2,
    previous_shake: Vec2,
    next_id: Id,
    /// The share of their intensity that new figures lose.
    dimming: f32,
    /// Maps the places of new figures into the field.
    fit: Fit,
    /// Kept between calls to `write`, so that text needs no allocation.
    text_buffer: String,
}

impl Scene {
    /// Starts a new tick, with no figures and no shake. The field stays as it was.
    pub fn begin(&mut self) {
        std::mem::swap(&mut self.figures, &mut self.previous);
        self.previous.sort_unstable_by_key(|figure| figure.id);
        self.figures.clear();
        self.previous_shake = std::mem::take(&mut self.shake);
        self.next_id = Id::default();
    }

    /// The field that the figures are in.
    pub fn field(&self) -> Field {
        self.field
    }

    /// Sets the field. Nothing glides from one field to another.
    ///
    /// The cabinet calls this with the field of the game's listing, before the game draws.
    pub fn set_field(&mut self, field: Field) {
        if field != self.field {
            self.field = field;
            self.previous.clear();
        }
    }

    /// How far the whole picture is shifted, in field units.
    pub fn shake(&self) -> Vec2 {
        self.shake
    }

    /// Shifts the whole picture for this tick, unless the player has asked for reduced motion.
    pub fn set_shake(&mut self, shift: Vec2) {
        self.shake = Pose::from_steps(Pose::at(shift).to_steps()).place;
    }

    /// Says which thing the next figures are parts of. Its parts are numbered as they are drawn.
    pub fn thing(&mut self, thing: u32) -> &mut Self {
        self.next_id = Id { thing, part: 0 };
        self
    }

    /// Adds a figure. It glides from the previous tick's figure of the same id and outline, if any.
    pub fn draw(&mut self, outline: &Outline, pose: Pose) -> &mut Self {
        let pose = Pose {
            place: self.fit.apply(pose.place),
            intensity: pose.intensity * (1.0 - self.dimming),
            ..pose.scaled(self.fit.scale)
        };
        self.put(self.next_id, outline, pose)
    }

    /// Adds a figure with exactly this id and pose, as when a recording is played.
    pub fn put(&mut self, id: Id, outline: &Outline, pose: Pose) -> &mut Self {
        self.next_id = Id { part: id.part.wrapping_add(1), ..id };
        let pose = Pose::from_steps(pose.to_steps());
        let before = match self.previous.binary_search_by_key(&id, |figure| figure.id) {
            Ok(n) if self.previous[n].outline == *outline => self.previous[n].pose,
            _ => pose,
        };
        self.figures.push(Figure { id, outline: outline.clone(), pose, before });
        self
    }

    /// Adds a line of text on the pose's baseline. At scale 1, capitals are 10 units high.
    pub fn write(&mut self, text: impl Display, align: Align, pose: Pose) -> &mut Self {
        let mut line = std::mem::take(&mut self.text_buffer);
        line.clear();
        // Only `text` itself can fail, and what it wrote before that is still shown.
        write!(line, "{text}").ok();
        let rotation = Vec2::from_angle(pose.angle);
        for (x, glyph) in font::lay_out(&line, align) {
            let offset = rotation.rotate(Vec2::new(x, 0.0) * pose.scale);
            self.draw(glyph, Pose { place: pose.place + offset, ..pose });
        }
        self.text_buffer = line;
        self
    }

    /// Draws something at a `share` of its intensity.
    pub fn dimmed(&mut self, share: f32, draw: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.dimming, 1.0 - share);
        draw(self);
        self.dimming = outer;
    }

    /// Draws something that is laid out for a field of another `size`, centred and scaled to fit.
    pub fn fitted(&mut self, size: Vec2, draw: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.fit, Fit::new(size, self.field.size));
        draw(self);
        self.fit = outer;
    }

    /// Takes another scene's field, shake and figures, keeping this one's memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.field = other.field;
        self.shake = other.shake;
        self.previous_shake = other.previous_shake;
        self.figures.clone_from(&other.figures);
    }

    /// The figures so far, in the order that they were drawn.
    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    /// Fills `list` with the picture at `fraction` of the way from the previous tick to this one.
    pub fn trace(&self, fraction: f32, list: &mut DisplayList) {
        self.trace_shifted(fraction, self.previous_shake.lerp(self.shake, fraction), list);
    }

    /// Like [`trace`](Self::trace), but without the shake.
    pub fn trace_steady(&self, fraction: f32, list: &mut DisplayList) {
        self.trace_shifted(fraction, Vec2::ZERO, list);
    }

    fn trace_shifted(&self, fraction: f32, shift: Vec2, list: &mut DisplayList) {
        list.reset(self.field.size, PERIOD);
        for figure in self.figures.iter().filter(|figure| figure.pose.intensity > 0.0) {
            figure.trace(fraction, shift, self.field, &mut list.strokes);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use glam::vec2;

    use super::*;
    use crate::field::FIELD;
    use crate::sheet::Sheet;
    use crate::stroke::Stroke;

    static SHEET: LazyLock<Sheet> = LazyLock::new(|| Sheet::parse("pin 0,0 10,0; . 0,0 20"));

    /// The strokes halfway between two ticks, each of which draws a pin as a thing in a pose.
    fn halfway(field: Field, ticks: [(u32, Pose); 2]) -> Vec<Stroke> {
        let mut scene = Scene::default();
        scene.set_field(field);
        for (thing, pose) in ticks {
            scene.begin();
            scene.thing(thing).draw(&SHEET["pin"], pose);
        }
        let mut list = DisplayList::default();
        scene.trace(0.5, &mut list);
        list.strokes
    }

    #[test]
    fn a_thing_glides_between_ticks_unless_its_id_changes() {
        let here = Pose::at(Vec2::ZERO);
        let there = Pose::at(vec2(100.0, 0.0));
        assert_eq!(halfway(Field::STANDARD, [(1, here), (1, there)])[0].from, vec2(50.0, 0.0));
        assert_eq!(halfway(Field::STANDARD, [(1, here), (2, there)])[0].from, vec2(100.0, 0.0));
    }

    #[test]
    fn a_turn_goes_the_short_way() {
        let pose = Pose::at(Vec2::ZERO);
        let tip = halfway(Field::STANDARD, [(1, pose.turned(3.0)), (1, pose.turned(-3.0))])[0].to;
        assert!(tip.distance(vec2(-10.0, 0.0)) < 0.01, "{tip}");
    }

    #[test]
    fn scaling_keeps_line_speed_and_dot_dwell() {
        let pose = Pose::at(Vec2::ZERO).scaled(3.0);
        let strokes = halfway(Field::STANDARD, [(1, pose), (1, pose)]);
        assert_eq!((strokes[0].micros, strokes[1].micros), (30.0, 20.0));
    }

    #[test]
    fn a_figure_glides_across_a_wrapping_corner_and_shows_in_all_four() {
        let ticks = [(1, Pose::at(vec2(1020.0, 760.0))), (1, Pose::at(vec2(8.0, 4.0)))];
        let strokes = halfway(Field::STANDARD.wrapping(), ticks);
        let dots = strokes.iter().filter(|stroke| stroke.from == stroke.to);
        let dots: Vec<_> = dots.map(|dot| dot.to.to_array()).collect();
        assert_eq!(dots, [[2.0, 766.0], [2.0, -2.0], [1026.0, 766.0], [1026.0, -2.0]]);
    }

    #[test]
    fn a_layout_is_fitted_to_another_field_and_the_shake_can_be_left_out() {
        let mut scene = Scene::default();
        scene.set_field(Field::new(vec2(512.0, 1000.0)));
        scene.set_shake(vec2(3.0, 0.0));
        scene.fitted(FIELD, |scene| _ = scene.draw(&SHEET["pin"], Pose::at(FIELD / 2.0)));
        let mut list = DisplayList::default();
        scene.trace_steady(1.0, &mut list);
        assert_eq!((list.field, list.strokes[0].to), (vec2(512.0, 1000.0), vec2(261.0, 500.0)));
        scene.trace(1.0, &mut list);
        assert_eq!(list.strokes[0].to, vec2(264.0, 500.0));
    }
}
