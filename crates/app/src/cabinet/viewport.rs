//! A game's picture, shown small inside a page.

use glam::Vec2;
use halation_beam::{Figure, Id, Pose, Scene, Stroke};
use halation_games::kit::{Ids, SHAPES};

use super::style::{Rect, id_of};

/// Below this scale a game's score line and banners cannot be read, so they are left out.
const SMALLEST_LETTERING: f32 = 0.45;

/// Where and how brightly a game is shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Viewport {
    /// The game's field is as high as this, and centred in it. Whatever sticks out is cut off.
    pub area: Rect,
    pub intensity: f32,
    /// Tells apart the viewports of one page.
    pub number: usize,
}

impl Viewport {
    /// The largest viewport within `bounds` that shows the whole of a field.
    pub fn fitting(field: Vec2, bounds: Rect) -> Self {
        let size = field * (bounds.size() / field).min_element();
        Self { area: Rect::around(bounds.centre(), size), intensity: 1.0, number: 0 }
    }

    /// Copies the figures of `game` into `page`.
    pub fn draw(self, game: &Scene, page: &mut Scene) {
        let field = game.field();
        let scale = self.area.size().y / field.size.y;
        for figure in game.figures() {
            let is_lettering = Ids::LETTERING.contains(&figure.id.thing);
            if figure.pose.intensity <= 0.0 || (is_lettering && scale < SMALLEST_LETTERING) {
                continue;
            }
            let pose = Pose {
                place: self.area.centre() + (figure.pose.place - field.centre()) * scale,
                // Lines crowd together in a small picture, which would otherwise burn white.
                intensity: figure.pose.intensity * self.intensity * scale.sqrt(),
                ..figure.pose.scaled(scale)
            };
            // A figure that has wrapped round the field must not glide back across it.
            let has_wrapped = figure.pose.place.distance(figure.before.place) > field.centre().y;
            let thing = id_of((self.number, figure.id.thing, has_wrapped));
            self.draw_clipped(figure, Id { thing, ..figure.id }, pose, page);
        }
    }

    fn draw_clipped(self, figure: &Figure, id: Id, pose: Pose, page: &mut Scene) {
        let rotation = Vec2::from_angle(pose.angle);
        let place = |point: Vec2| pose.place + rotation.rotate(point * pose.scale);
        let strokes = figure.outline.strokes();
        let mut ends = strokes.iter().flat_map(|stroke| [stroke.from, stroke.to]);
        if ends.all(|end| self.area.contains(place(end))) {
            page.put(id, &figure.outline, pose);
            return;
        }
        for (n, stroke) in strokes.iter().enumerate() {
            let mut part = Stroke { from: place(stroke.from), to: place(stroke.to), ..*stroke };
            if !part.clip(self.area.min, self.area.max) {
                continue;
            }
            let Stroke { from, to, .. } = part;
            page.thing(id_of((id, n)));
            if stroke.from == stroke.to {
                let share = stroke.micros / SHAPES["dot"].strokes()[0].micros;
                page.draw(&SHAPES["dot"], Pose::at(from).lit(pose.color, pose.intensity * share));
            } else {
                page.draw(&SHAPES["line"], Pose::between(from, to).lit(pose.color, pose.intensity));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use halation_beam::DisplayList;

    use super::*;

    #[test]
    fn lines_are_cut_at_the_edge_and_those_outside_are_left_out() {
        let mut game = Scene::default();
        for y in [384.0, 900.0] {
            game.draw(&SHAPES["line"], Pose::between(vec2(-500.0, y), vec2(2000.0, y)));
        }
        let mut page = Scene::default();
        let area = Rect::new(100.0, 100.0, 200.0, 300.0);
        Viewport { area, intensity: 1.0, number: 0 }.draw(&game, &mut page);
        let mut list = DisplayList::default();
        page.trace(1.0, &mut list);
        let ends: Vec<_> = list.strokes.iter().map(|line| [line.from, line.to]).collect();
        assert_eq!(ends, [[vec2(100.0, 200.0), vec2(200.0, 200.0)]]);
    }
}
