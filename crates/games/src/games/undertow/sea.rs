//! The field, the tide, and what the tide carries.

use std::f32::consts::PI;

use glam::Vec2;
use halation_beam::Field;

pub const FIELD: Field = Field::WIDE;
/// The height that the shrimp walks at.
pub const FLOOR: f32 = 72.0;
/// The game ends when a zooid sinks to this height.
pub const REEF: f32 = 128.0;

/// How long the tide runs each way at a pace of 1.
const RUN_TICKS: f32 = 400.0;
/// The speed of the current at its strongest, in units a tick.
const CURRENT: f32 = 2.5;

/// A current that runs one way, slackens, and runs back.
#[derive(Clone, Copy, Debug)]
pub struct Tide {
    /// Half turns since it last ran fastest to the right. It turns at each odd half.
    phase: f32,
    /// A multiple of the normal current.
    strength: f32,
}

impl Tide {
    pub fn new(strength: f32) -> Self {
        Self { phase: 0.0, strength }
    }

    /// Moves on by a tick, and returns whether the tide has just turned.
    pub fn advance(&mut self, pace: f32) -> bool {
        let before = self.flow();
        self.phase = (self.phase + pace / RUN_TICKS) % 2.0;
        (before > 0.0) != (self.flow() > 0.0)
    }

    /// How it runs, from −1 at its fastest to the left to 1 at its fastest to the right.
    pub fn flow(self) -> f32 {
        libm::cosf(PI * self.phase)
    }

    /// How far it has carried the water, from −1 on the left to 1 on the right.
    pub fn excursion(self) -> f32 {
        libm::sinf(PI * self.phase)
    }

    /// The water's speed to the right, in units a tick.
    pub fn current(self) -> f32 {
        CURRENT * self.strength * self.flow()
    }
}

/// A bubble, a sting, or anything else that is loose in the water.
#[derive(Clone, Copy, Debug)]
pub struct Drifter {
    pub id: u32,
    pub place: Vec2,
    pub velocity: Vec2,
    pub age: u32,
}

impl Drifter {
    pub fn new(id: u32, place: Vec2, velocity: Vec2) -> Self {
        Self { id, place, velocity, age: 0 }
    }

    /// Moves it on by a tick, with some of the current added to its own velocity.
    pub fn drift(&mut self, current: f32) {
        self.place += self.velocity + current * Vec2::X;
        self.age += 1;
    }
}
