//! Figures: what games draw once a tick, and the strokes that they make between ticks.

use glam::{Vec2, vec2};

use crate::field::Field;
use crate::outline::Outline;
use crate::pose::Pose;
use crate::stroke::Stroke;

/// How far past the edge of a wrapping field strokes are still drawn, as a share of its longer side.
/// A curved tube pulls the picture inwards, which brings that strip into view.
const OVERSCAN: f32 = 0.025;

/// Names a figure from tick to tick.
///
/// A thing that jumps takes a new id, so that it never streaks across the gap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    /// The number that the game gave to [`Scene::thing`](crate::Scene::thing).
    pub thing: u32,
    /// The figure's position among that thing's figures, counted from 0.
    pub part: u32,
}

/// An outline in a pose.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// What matches it to a figure of the previous tick.
    pub id: Id,
    /// Its shape.
    pub outline: Outline,
    /// Its pose at the end of this tick.
    pub pose: Pose,
    /// Its pose at the end of the previous tick, or `pose` if it is new.
    pub before: Pose,
}

impl Figure {
    /// Adds the figure's strokes at `fraction` of the way through the tick, moved by `shift`.
    pub(crate) fn trace(&self, fraction: f32, shift: Vec2, field: Field, out: &mut Vec<Stroke>) {
        let pose = self.before.glide(self.pose, fraction, field);
        if !field.wraps {
            out.extend(self.strokes(pose, shift));
            return;
        }
        let low = Vec2::splat(-OVERSCAN * field.size.max_element());
        let high = field.size - low;
        let shows = |min: Vec2, max: Vec2| min.cmple(high).all() && max.cmpge(low).all();
        let stroke_shows =
            |stroke: &Stroke| shows(stroke.from.min(stroke.to), stroke.from.max(stroke.to));
        let radius = self.outline.radius() * pose.scale.abs().max_element();
        for x in [0.0, -1.0, 1.0] {
            for y in [0.0, -1.0, 1.0] {
                let shift = shift + vec2(x, y) * field.size;
                let centre = pose.place + shift;
                if shows(centre - radius, centre + radius) {
                    out.extend(self.strokes(pose, shift).filter(stroke_shows));
                }
            }
        }
    }

    fn strokes(&self, pose: Pose, shift: Vec2) -> impl Iterator<Item = Stroke> {
        let origin = pose.place + shift;
        let rotation = Vec2::from_angle(pose.angle);
        let place = move |point: Vec2| origin + rotation.rotate(point * pose.scale);
        self.outline.strokes().iter().map(move |stroke| {
            let from = place(stroke.from);
            let to = place(stroke.to);
            // Lines keep the beam's speed at any scale, and dots keep their dwell.
            let micros = if stroke.from == stroke.to { stroke.micros } else { from.distance(to) };
            Stroke { from, to, micros, intensity: pose.intensity, color: pose.color }
        })
    }
}
