//! The player's pistol shrimp.

use glam::{Vec2, vec2};

use super::sea::{FIELD, FLOOR};
use super::sounds;
use crate::game::Controls;
use crate::kit::cue_in;
use crate::sound::Cues;

pub const WALK_SPEED: f32 = 5.2;
/// The share of the way to its wanted speed that it gets in a tick.
const GRIP: f32 = 0.3;
const DART_SPEED: f32 = 15.0;
const DART_TICKS: u32 = 10;
const DART_REST: u32 = 70;
/// The ticks that its claw takes to cock again.
pub const RELOAD: u32 = 24;
/// How far above its origin a bubble starts.
pub const CLAW_HEIGHT: f32 = 38.0;
/// Half the width and height of the box that stings hit. It is smaller than the shrimp.
pub const HALF_SIZE: Vec2 = vec2(19.0, 14.0);
/// How near to the sides of the field it can go.
pub const MARGIN: f32 = 50.0;
/// Where it starts: between two corals, so that its first bubbles rise clear.
pub const START: f32 = 0.36 * FIELD.size.x;
/// After a sting it is helpless for the first of these, and cannot be stung for the second.
const STUN: u32 = 60;
const GRACE: u32 = 190;

#[derive(Clone, Debug)]
pub struct Shrimp {
    pub x: f32,
    pub speed: f32,
    /// 1 if it faces right and −1 if left. It passes through the values between as it turns.
    pub facing: f32,
    /// The ticks until it can snap.
    pub reload: u32,
    /// The ticks until it can dart.
    pub dart_rest: u32,
    /// The ticks until it can be stung.
    pub grace: u32,
}

impl Shrimp {
    pub fn new() -> Self {
        Self { x: START, speed: 0.0, facing: 1.0, reload: RELOAD, dart_rest: 0, grace: 0 }
    }

    pub fn place(&self) -> Vec2 {
        vec2(self.x, FLOOR)
    }

    pub fn is_stunned(&self) -> bool {
        self.grace > GRACE - STUN
    }

    fn is_darting(&self) -> bool {
        self.dart_rest > DART_REST - DART_TICKS
    }

    /// Moves it on by a tick, and returns whether it snaps its claw.
    pub fn act(&mut self, controls: Controls, cues: &mut Cues) -> bool {
        for timer in [&mut self.reload, &mut self.dart_rest, &mut self.grace] {
            *timer = timer.saturating_sub(1);
        }
        let controls = if self.is_stunned() { Controls::NONE } else { controls };
        let steer = controls.steer();
        let side = if steer == 0.0 { self.facing.signum() } else { steer };
        self.facing = (self.facing + 0.3 * side).clamp(-1.0, 1.0);
        if controls.dash && self.dart_rest == 0 {
            self.dart_rest = DART_REST;
            self.speed = DART_SPEED * side;
            cues.play(cue_in(FIELD, sounds::DART, self.place()));
        }
        if !self.is_darting() {
            self.speed += GRIP * (WALK_SPEED * steer - self.speed);
        }
        self.x = (self.x + self.speed).clamp(MARGIN, FIELD.size.x - MARGIN);
        let snaps = controls.fire && self.reload == 0;
        if snaps {
            self.reload = RELOAD;
            cues.play(cue_in(FIELD, sounds::SNAP, self.place()));
        }
        snaps
    }

    pub fn is_hit_by(&self, point: Vec2) -> bool {
        self.grace == 0 && (point - self.place()).abs().cmplt(HALF_SIZE).all()
    }

    pub fn stun(&mut self) {
        self.grace = GRACE;
    }
}
