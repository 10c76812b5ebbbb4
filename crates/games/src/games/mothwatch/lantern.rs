//! Paper lanterns, hung from the bough.

use glam::{Vec2, vec2};

use super::firefly::Firefly;
use super::garden::BOUGH;
use super::sounds;
use crate::kit::cue_at;
use crate::sound::Cues;

/// The firefly can pour from this near.
const REACH: f32 = 52.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Lantern {
    pub hook: Vec2,
    cord: f32,
    /// How far it has swung sideways.
    sway: f32,
    /// How fast it is swinging.
    speed: f32,
    /// From 0, out, to 1, full.
    pub flame: f32,
}

impl Lantern {
    pub fn new(place: Vec2, flame: f32) -> Self {
        Self { hook: vec2(place.x, BOUGH), cord: BOUGH - place.y, sway: 0.0, speed: 0.0, flame }
    }

    pub fn place(&self) -> Vec2 {
        self.hook + self.cord * vec2(self.sway, -self.cord).normalize()
    }

    pub fn is_lit(&self) -> bool {
        self.flame > 0.0
    }

    /// Whether a mote would not be mostly wasted on it.
    pub fn has_room(&self) -> bool {
        self.flame < 0.92
    }

    pub fn is_near(&self, place: Vec2) -> bool {
        self.place().distance(place) < REACH
    }

    pub fn drain(&mut self, amount: f32, cues: &mut Cues) {
        if self.is_lit() && amount >= self.flame {
            cues.play(cue_at(sounds::GUTTER, self.place()));
        }
        self.flame = (self.flame - amount).max(0.0);
    }

    /// Swings in the breeze, and in the wind of a passing firefly.
    pub fn swing(&mut self, ticks: u32, firefly: &Firefly) {
        let breeze = 0.004 * libm::sinf(ticks as f32 * 0.013 + self.hook.x);
        let wind = if self.is_near(firefly.place) { 0.009 * firefly.velocity.x } else { 0.0 };
        self.speed = 0.99 * self.speed + breeze + wind - 0.35 * self.sway / self.cord;
        self.sway += self.speed;
    }
}
