//! Short-lived things to see that change nothing: debris, ripples and score pop-ups.

use glam::{Vec2, Vec3, vec2};
use halation_beam::{Align, Pose, Scene};

use super::chance::Chance;
use super::ids;
use super::shapes::{GOLD, SHAPES};

/// How many ticks an effect lasts.
const LIFETIME: u32 = 50;
/// Pop-ups nearer to one another than this cannot be read.
const POP_UP_SPACING: f32 = 70.0;

/// The effects on screen. Call [`tick`](Self::tick) and [`draw`](Self::draw) from the game's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Effects {
    chance: Chance,
    next_id: u32,
    showing: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Effect {
    id: u32,
    pose: Pose,
    age: u32,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Burst,
    Ripple,
    Points { points: u32, multiplier: u32 },
    Caption(&'static str),
}

impl Effects {
    /// No effects yet. The seed is the game's.
    pub fn new(seed: u64) -> Self {
        let showing = Vec::with_capacity(64);
        Self { chance: Chance::for_looks(seed), next_id: ids::FIRST_EFFECT, showing }
    }

    /// Scatters the debris of a thing of that radius.
    pub fn burst(&mut self, place: Vec2, color: Vec3, radius: f32) {
        let pose = Pose::at(place).turned(self.chance.direction().to_angle());
        self.add(Kind::Burst, pose.scaled(radius).lit(color, 1.0));
    }

    /// Spreads a ring.
    pub fn ripple(&mut self, place: Vec2, color: Vec3) {
        self.add(Kind::Ripple, Pose::at(place).lit(color, 1.0));
    }

    /// Spreads a ring on water, seen from the side.
    pub fn splash(&mut self, place: Vec2, color: Vec3) {
        self.add(Kind::Ripple, Pose::at(place).stretched(1.0, 0.18).lit(color, 1.0));
    }

    /// Floats some points upwards, with their multiplier if that is over 1.
    pub fn points(&mut self, place: Vec2, points: u32, multiplier: u32) {
        self.pop_up(Kind::Points { points, multiplier }, place);
    }

    /// Floats a word or two upwards.
    pub fn caption(&mut self, place: Vec2, text: &'static str) {
        self.pop_up(Kind::Caption(text), place);
    }

    /// The new pop-up replaces any that it would cover.
    fn pop_up(&mut self, kind: Kind, place: Vec2) {
        self.showing.retain(|old| {
            let is_pop_up = matches!(old.kind, Kind::Points { .. } | Kind::Caption(_));
            !is_pop_up || old.pose.place.distance(place) >= POP_UP_SPACING
        });
        self.add(kind, Pose::at(place));
    }

    fn add(&mut self, kind: Kind, pose: Pose) {
        self.showing.push(Effect { id: self.next_id, pose, age: 0, kind });
        self.next_id += 1;
    }

    /// Ages every effect by one tick, and drops those that have ended.
    pub fn tick(&mut self) {
        self.showing.retain_mut(|effect| {
            effect.age += 1;
            effect.age < LIFETIME
        });
    }

    /// Adds the effects' figures.
    pub fn draw(&self, scene: &mut Scene) {
        for &Effect { id, pose, age, kind } in &self.showing {
            let left = 1.0 - age as f32 / LIFETIME as f32;
            let spread = 1.0 - left * left * left;
            let grown = |size, light| pose.scaled(size).lit(pose.color, light * (1.0 - spread));
            let risen =
                Pose::at(pose.place + vec2(0.0, 34.0 + 24.0 * spread)).lit(GOLD, 0.8 * left);
            scene.thing(id);
            match kind {
                Kind::Burst => scene.draw(&SHAPES["burst"], grown(0.06 + 0.3 * spread, 1.6)),
                Kind::Ripple => scene.draw(&SHAPES["ring"], grown(0.5 + 2.2 * spread, 0.7)),
                Kind::Caption(text) => scene.write(text, Align::Centre, risen.scaled(1.3)),
                Kind::Points { points, multiplier: 1 } => scene.write(points, Align::Centre, risen),
                Kind::Points { points, multiplier } => {
                    let text = format_args!("{points}x{multiplier}");
                    scene.write(text, Align::Centre, risen.scaled(1.5))
                }
            };
        }
    }
}
