//! Shots and blasts.

use glam::Vec2;

use super::space::Body;

pub const SHOT_SPEED: f32 = 14.0;
/// How long the tug's shots fly.
pub const SHOT_TICKS: u32 = 42;
/// How long a UFO's shots fly.
pub const BOLT_TICKS: u32 = 170;

/// One of the tug's shots, or a UFO's bolt.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub id: u32,
    pub body: Body,
    pub ticks_left: u32,
}

impl Shot {
    /// Flies for a tick, unless it is spent. Returns whether it flew.
    pub fn fly(&mut self) -> bool {
        if self.ticks_left == 0 {
            return false;
        }
        self.ticks_left -= 1;
        self.body.step();
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BlastKind {
    /// From a small rock, under the `chain` modifier. It hits rocks as a shot would.
    Chain,
    /// It destroys all but the tug and the crystals, which it frees.
    Bomb,
    /// A bomb that reaches the whole field, at the end of a wave.
    Sweep,
}

/// A ring that spreads from a point.
#[derive(Clone, Copy, Debug)]
pub struct Blast {
    /// It spares rocks with later ids than its own, which are the pieces that it has made.
    pub id: u32,
    pub kind: BlastKind,
    pub place: Vec2,
    pub radius: f32,
}

impl Blast {
    /// The radius at which it ends.
    pub fn reach(&self) -> f32 {
        match self.kind {
            BlastKind::Chain => 85.0,
            BlastKind::Bomb => 380.0,
            BlastKind::Sweep => 800.0,
        }
    }

    /// Grows it by a tick, and returns whether it goes on.
    pub fn spread(&mut self) -> bool {
        self.radius += if self.kind == BlastKind::Chain { 4.5 } else { 11.0 };
        self.radius < self.reach()
    }
}
