//! Gravity wells, dust clouds and magnetic fields: round areas that change how things move.

use glam::{Vec2, vec2};

use super::options::{FRICTION, GRAVITY, MAGNETS, Setup};
use super::space::{Body, FIELD};
use crate::kit::{Chance, Ids};

/// A well's pull at a distance r is `PULL · r / (r² + CORE²)`, which stays finite at its centre.
const PULL: f32 = 3.6;
const CORE: f32 = 70.0;
/// Dust leaves a thing this share of its speed each tick, until it is as slow as `CRAWL`.
const DUST_DRAG: f32 = 0.965;
const CRAWL: f32 = 0.45;
/// How far a magnetic field turns a shot, in radians for each unit that it flies.
const BEND: f32 = 0.0036;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ZoneKind {
    Well,
    Dust,
    /// It turns shots anticlockwise if `sense` is 1, and clockwise if it is −1.
    Magnet {
        sense: f32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub id: u32,
    pub kind: ZoneKind,
    pub body: Body,
}

impl Zone {
    /// Two zones for each modifier that has them. They drift together, so they never overlap.
    pub fn lay_out(setup: &Setup, ids: &mut Ids, chance: &mut Chance) -> Vec<Self> {
        let magnets = [1.0, -1.0].map(|sense| ZoneKind::Magnet { sense });
        let pairs = [
            (GRAVITY, [ZoneKind::Well; 2], vec2(-340.0, 130.0)),
            (FRICTION, [ZoneKind::Dust; 2], vec2(-270.0, -190.0)),
            (MAGNETS, magnets, vec2(-570.0, -130.0)),
        ];
        let mirror = vec2(chance.sign(), chance.sign());
        let velocity = 0.12 * chance.direction();
        let mut zones = Vec::new();
        for (_, kinds, offset) in pairs.into_iter().filter(|&(modifier, ..)| setup.has(modifier)) {
            for (kind, side) in kinds.into_iter().zip([1.0, -1.0]) {
                let body = Body::new(FIELD.centre() + side * mirror * offset, velocity);
                zones.push(Self { id: ids.take(), kind, body });
            }
        }
        zones
    }

    pub fn radius(&self) -> f32 {
        match self.kind {
            ZoneKind::Well => 300.0,
            ZoneKind::Dust => 135.0,
            ZoneKind::Magnet { .. } => 120.0,
        }
    }

    /// Acts for a tick on anything but a shot.
    pub fn affect(&self, body: &mut Body) {
        self.pull_or_slow(body, 1.0);
    }

    /// Acts for a tick on a shot or a bolt.
    pub fn affect_shot(&self, body: &mut Body) {
        let speed = body.velocity.length();
        match self.kind {
            ZoneKind::Magnet { sense } if self.inward(body).is_some() => {
                body.velocity = body.velocity.rotate_angle(sense * BEND * speed);
            }
            // A fast shot is past a well too soon to bend visibly, unless it is pulled harder.
            _ => self.pull_or_slow(body, (speed * speed / 12.0).clamp(1.0, 16.0)),
        }
    }

    fn pull_or_slow(&self, body: &mut Body, pull_factor: f32) {
        let Some(inward) = self.inward(body) else { return };
        match self.kind {
            ZoneKind::Well => {
                // The pull fades to nothing at the zone's edge.
                let edge = 1.0 - inward.length_squared() / (self.radius() * self.radius());
                let pull = PULL * pull_factor * edge / (inward.length_squared() + CORE * CORE);
                body.velocity += inward * pull;
            }
            ZoneKind::Dust if body.velocity.length() > CRAWL => body.velocity *= DUST_DRAG,
            ZoneKind::Dust | ZoneKind::Magnet { .. } => {}
        }
    }

    /// The way from a body to the zone's centre, if the body is in the zone.
    fn inward(&self, body: &Body) -> Option<Vec2> {
        Some(body.offset(self.body.place)).filter(|inward| inward.length() < self.radius())
    }
}
