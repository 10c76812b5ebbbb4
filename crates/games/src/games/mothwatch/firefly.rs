//! The firefly, the sparks that it throws and the motes that it gathers.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, vec2};

use super::garden::AIR;
use super::sounds;
use crate::game::Controls;
use crate::kit::{cue_at, nearest_on_segment};
use crate::sound::Cues;

pub const SPARKS: usize = 3;
pub const TURN: f32 = 0.085;
const WINGBEAT: f32 = 0.34;
/// The speed left after a tick in the air.
const DRAG: f32 = 0.945;
const THROW_REST: u32 = 12;
const DASH_SPEED: f32 = 15.0;
pub const DASH_TICKS: u32 = 18;
pub const DASH_REST: u32 = 80;
/// How long the firefly is safe after a sting.
const SAFE_TICKS: u32 = 150;
/// How long it is out of control after a sting.
const STUN_TICKS: u32 = 30;

pub const SPARK_SPEED: f32 = 12.0;
/// How long a spark flies straight before it turns for home.
pub const OUTWARD: u32 = 22;
const CATCH: f32 = 20.0;

pub const MOST_MOTES: u32 = 6;
pub const MOTE_LIFE: u32 = 540;
/// Motes this near are drawn to the firefly.
const MOTE_PULL: f32 = 120.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Firefly {
    pub place: Vec2,
    pub velocity: Vec2,
    pub heading: f32,
    pub flying: bool,
    pub motes: u32,
    /// The ticks until it can throw.
    throw_rest: u32,
    /// The ticks until it can dash.
    pub dash_rest: u32,
    /// The ticks until it can be stung.
    pub safe: u32,
}

impl Firefly {
    pub fn new(place: Vec2) -> Self {
        Self {
            place,
            velocity: Vec2::ZERO,
            heading: FRAC_PI_2,
            flying: false,
            motes: 0,
            throw_rest: 0,
            dash_rest: 0,
            safe: 0,
        }
    }

    pub fn facing(&self) -> Vec2 {
        Vec2::from_angle(self.heading)
    }

    pub fn is_dashing(&self) -> bool {
        self.dash_rest > DASH_REST - DASH_TICKS
    }

    pub fn is_safe(&self) -> bool {
        self.safe > 0 || self.is_dashing()
    }

    fn is_stunned(&self) -> bool {
        self.safe > SAFE_TICKS - STUN_TICKS
    }

    pub fn can_throw(&self) -> bool {
        self.throw_rest == 0 && !self.is_stunned()
    }

    pub fn fly(&mut self, controls: Controls, cues: &mut Cues) {
        for timer in [&mut self.throw_rest, &mut self.dash_rest, &mut self.safe] {
            *timer = timer.saturating_sub(1);
        }
        let reeling = Controls { left: true, ..Controls::default() };
        let controls = if self.is_stunned() { reeling } else { controls };
        let turn = -TURN * controls.steer();
        self.heading = Vec2::from_angle(self.heading + turn).to_angle();
        self.flying = controls.thrust;
        if self.flying {
            self.velocity += WINGBEAT * self.facing();
            cues.play(cue_at(sounds::WINGS, self.place).pitch(0.5 * self.velocity.length()));
        }
        if controls.dash && self.dash_rest == 0 {
            self.velocity = DASH_SPEED * self.facing();
            self.dash_rest = DASH_REST;
            cues.play(cue_at(sounds::DASH, self.place));
        }
        self.glide();
    }

    /// Settles into the grass, when the last lantern is out.
    pub fn sink(&mut self) {
        self.flying = false;
        self.safe = 0;
        self.dash_rest = 0;
        self.velocity.y -= 0.06;
        self.glide();
    }

    fn glide(&mut self) {
        self.velocity *= DRAG;
        let free = self.place + self.velocity;
        self.place = free.clamp(AIR[0], AIR[1]);
        self.velocity = Vec2::select(free.cmpeq(self.place), self.velocity, -0.5 * self.velocity);
    }

    pub fn throw(&mut self, id: u32) -> Spark {
        self.throw_rest = THROW_REST;
        let place = self.place + 14.0 * self.facing();
        Spark {
            id,
            place,
            wake: [place; 7],
            velocity: SPARK_SPEED * self.facing(),
            age: 0,
            chain: 0,
        }
    }

    pub fn stun(&mut self, from: Vec2) {
        self.velocity = 8.0 * (self.place - from).normalize_or(Vec2::Y);
        self.safe = SAFE_TICKS;
        self.motes = 0;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spark {
    pub id: u32,
    pub place: Vec2,
    /// Where it was on earlier ticks, the latest first.
    pub wake: [Vec2; 7],
    pub velocity: Vec2,
    pub age: u32,
    /// How many creatures it has struck on this throw.
    pub chain: u32,
}

impl Spark {
    /// Flies for a tick, and says whether the firefly has caught it.
    pub fn fly(&mut self, home: Vec2) -> bool {
        self.age += 1;
        // It turns ever more tightly, so it cannot circle the firefly for good.
        let homing = self.age.saturating_sub(OUTWARD) as f32;
        if homing > 0.0 {
            let speed = (SPARK_SPEED - 0.5 * homing).max(7.0 + 0.1 * homing).min(16.0);
            let way = self.velocity.rotate_towards(home - self.place, 0.1 + 0.002 * homing);
            self.velocity = speed * way.normalize_or(Vec2::Y);
        }
        self.wake.rotate_right(1);
        self.wake[0] = self.place;
        self.place += self.velocity;
        homing > 0.0 && self.distance(home) < CATCH
    }

    /// How near it came to a point during its last tick.
    pub fn distance(&self, point: Vec2) -> f32 {
        point.distance(nearest_on_segment(point, self.wake[0], self.place))
    }
}

/// A drop of light, left by a creature that had drunk or was struck in a chain.
#[derive(Clone, Debug, PartialEq)]
pub struct Mote {
    pub id: u32,
    pub place: Vec2,
    pub velocity: Vec2,
    pub age: u32,
}

impl Mote {
    /// Drifts for a tick, and says whether the firefly has gathered it.
    pub fn drift(&mut self, firefly: &Firefly) -> bool {
        self.age += 1;
        let gap = firefly.place - self.place;
        let wanted = firefly.motes < MOST_MOTES && gap.length() < MOTE_PULL;
        let pull = if wanted { 0.6 * gap.normalize_or_zero() } else { vec2(0.0, -0.02) };
        self.velocity = 0.93 * self.velocity + pull;
        self.place = (self.place + self.velocity).clamp(AIR[0], AIR[1]);
        wanted && gap.length() < CATCH
    }
}
