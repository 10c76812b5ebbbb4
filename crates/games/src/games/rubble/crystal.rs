//! Crystals that have come loose.

use super::space::Body;

/// A shot or a crack that passes nearer than this to a crystal shatters it.
pub const SHATTER_REACH: f32 = 5.0;
/// A crack that passes nearer than this, but does not shatter it, frees it.
pub const FREE_REACH: f32 = 21.0;
/// The tug draws in crystals from this far, and takes them at this distance.
const PULL_REACH: f32 = 105.0;
const SCOOP_REACH: f32 = 24.0;
/// Shots pass through a crystal for this long after it is freed, so that a burst does not spoil it.
const SAFE_TICKS: u32 = 45;
/// A crystal that is not being pulled slows to this speed.
const DRIFT_SPEED: f32 = 0.7;

#[derive(Clone, Copy, Debug)]
pub struct Crystal {
    pub id: u32,
    pub body: Body,
    pub age: u32,
    /// Whether it was won from a UFO, and so flies to the tug from anywhere.
    pub is_won: bool,
    /// Whether the tug is drawing it in.
    pub is_pulled: bool,
}

impl Crystal {
    pub fn new(id: u32, body: Body) -> Self {
        Self { id, body, age: 0, is_won: false, is_pulled: false }
    }

    /// Whether a shot would shatter it, or a UFO may take it.
    pub fn is_exposed(&self) -> bool {
        self.age > SAFE_TICKS && !self.is_won && !self.is_pulled
    }

    /// Moves it on by a tick, and returns whether the tug, if there is one, has scooped it.
    pub fn drift(&mut self, tug: Option<Body>) -> bool {
        self.age += 1;
        let puller = tug.filter(|tug| self.is_won || tug.distance(self.body.place) < PULL_REACH);
        self.is_pulled = puller.is_some();
        if let Some(tug) = puller {
            let offset = self.body.offset(tug.place);
            let speed = 5.0 + offset.length() / 40.0;
            let wanted = tug.velocity + speed * offset.normalize_or_zero();
            self.body.velocity = self.body.velocity.lerp(wanted, 0.08);
        } else if self.body.velocity.length() > DRIFT_SPEED {
            self.body.velocity *= 0.985;
        }
        self.body.step();
        puller.is_some_and(|tug| tug.distance(self.body.place) < SCOOP_REACH)
    }
}
