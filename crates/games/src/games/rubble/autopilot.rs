//! A player that sees what a person sees and presses the same buttons.

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::Vec2;

use super::crystal::{FREE_REACH, SHATTER_REACH};
use super::options::Goal;
use super::rock::Rock;
use super::space::{Body, FIELD};
use super::tug::{self, FINE_TURN, THRUST, TURN, Tug};
use super::ufo;
use super::weapons::SHOT_SPEED;
use super::world::World;
use crate::game::Controls;
use crate::kit::least;

/// How many ticks it looks ahead for collisions.
const FORESIGHT: f32 = 48.0;
/// It dodges anything that would pass nearer than this.
const MARGIN: f32 = 14.0;
/// How long a dodge burns the engines for.
const BURN: f32 = 22.0;
/// It flies to within this distance of a rock before it cuts.
const WORKING_RANGE: f32 = 300.0;
const CRUISING_SPEED: f32 = 3.6;

/// Something that can wreck the tug, as seen from the tug.
#[derive(Clone, Copy)]
struct Threat {
    offset: Vec2,
    velocity: Vec2,
    /// The distance between centres at which the two would touch.
    reach: f32,
    can_be_shot: bool,
}

impl Threat {
    /// The ticks until it is nearest if the tug coasts, and the gap then.
    fn closest_approach(&self) -> (f32, f32) {
        let ticks = -self.offset.dot(self.velocity) / self.velocity.length_squared().max(1e-6);
        let ticks = ticks.clamp(0.0, FORESIGHT);
        (ticks, (self.offset + self.velocity * ticks).length() - self.reach)
    }

    /// The ticks until it touches the tug if it comes straight on.
    fn time_left(&self) -> f32 {
        (self.offset.length() - self.reach) / self.velocity.length().max(0.1)
    }
}

pub fn controls(world: &World) -> Controls {
    let tug = &world.tug;
    if tug.flying().is_none() {
        return Controls::NONE;
    }
    let threats = threats(world);
    let on_course = threats.iter().filter(|threat| threat.closest_approach().1 < MARGIN);
    let Some(worst) = least(on_course, |threat| threat.time_left()) else {
        return work(world);
    };
    // A rock's radius overstates it, so a rock counts only if its true edge is near too.
    let is_at_hand =
        !worst.can_be_shot || world.clearance(tug.body.place, 40.0) < 1.5 * tug::RADIUS;
    let is_exposed = tug.can_be_hit() && !tug.has_shield;
    let is_too_late =
        is_exposed && is_at_hand && worst.time_left() < 3.0 && worst.closest_approach().1 < 0.0;
    let target = Body::new(tug.body.place + worst.offset, tug.body.velocity + worst.velocity);
    let turning_time = tug.facing().angle_to(worst.offset.normalize_or(Vec2::X)).abs() / TURN;
    let can_shoot = world.setup.has_gun() && worst.can_be_shot && worst.reach < 50.0;
    let response = if can_shoot && worst.time_left() > turning_time + 10.0 {
        shoot(tug, target, worst.reach / 2.0)
    } else {
        dodge(tug, &threats)
    };
    Controls {
        dash: is_too_late && tug.bombs == 0 && tug.charge > 0.15,
        special: worst.time_left() < 10.0,
        ..response
    }
}

fn threats(world: &World) -> ArrayVec<Threat, 48> {
    let tug = &world.tug;
    let seen = |body: Body, radius: f32, can_be_shot| Threat {
        offset: tug.body.offset(body.place),
        velocity: body.velocity - tug.body.velocity,
        reach: radius + tug::RADIUS,
        can_be_shot,
    };
    let rocks = world.rocks.iter().map(|rock| seen(rock.body, 0.92 * rock.radius(), true));
    let ufos = world.ufos.iter().map(|it| seen(it.body, ufo::RADIUS, true));
    let bolts = world.bolts.iter().map(|bolt| seen(bolt.body, 3.0, false));
    let is_near = |threat: &Threat| threat.offset.length() < threat.reach + 240.0;
    rocks.chain(ufos).chain(bolts).filter(is_near).take(48).collect()
}

/// Turns towards a direction. Also returns the angle that is left to turn.
fn turn_to(tug: &Tug, direction: Vec2) -> (Controls, f32) {
    let error = tug.facing().angle_to(direction.normalize_or(tug.facing()));
    let slack = 0.6 * FINE_TURN;
    // Letting go before the end makes the last of the turn a fine one.
    let is_easing = error.abs() < TURN && tug.is_turning_fast();
    let controls = Controls { left: error > slack, right: error < -slack, ..Controls::NONE };
    (if is_easing { Controls::NONE } else { controls }, error.abs())
}

/// Aims at a target, and fires if the shot would pass within `tolerance` of it.
fn shoot(tug: &Tug, target: Body, tolerance: f32) -> Controls {
    let lead = tug.body.lead(target, SHOT_SPEED);
    let (turning, error) = turn_to(tug, lead);
    Controls { fire: error * lead.length() < tolerance, ..turning }
}

/// Turns and burns so as to take on a velocity.
fn match_velocity(tug: &Tug, velocity: Vec2) -> Controls {
    let change = velocity - tug.body.velocity;
    let (turning, error) = turn_to(tug, change);
    Controls { thrust: error < 0.5 && change.length() > 0.6, ..turning }
}

fn fly_to(tug: &Tug, target: Body) -> Controls {
    let approach = (tug.body.offset(target.place) / 45.0).clamp_length_max(CRUISING_SPEED);
    match_velocity(tug, target.velocity + approach)
}

/// Tries a burn in each of several directions, and starts the one that stays clearest.
fn dodge(tug: &Tug, threats: &[Threat]) -> Controls {
    const DIRECTIONS: i32 = 10;
    let danger = |&turn: &f32| {
        let direction = tug.facing().rotate_angle(turn);
        let delay = (turn.abs() - 0.4).max(0.0) / TURN;
        let mut danger = 0.002 * turn.abs();
        for ticks in [6.0_f32, 13.0, 20.0, 28.0, 37.0, FORESIGHT] {
            let since_start = (ticks - delay).max(0.0);
            let burnt = since_start.min(BURN);
            let shift = direction * THRUST * burnt * (since_start - burnt / 2.0);
            for threat in threats {
                let gap = (threat.offset + threat.velocity * ticks - shift).length() - threat.reach;
                danger += (1.0 - gap / 45.0).max(0.0).powi(2) * 10.0 / (10.0 + ticks);
            }
        }
        danger
    };
    let turns = (0..DIRECTIONS).map(|n| TAU * (n - DIRECTIONS / 2) as f32 / DIRECTIONS as f32);
    let (turn, _) =
        least(turns.map(|turn| (turn, danger(&turn))), |&(_, it)| it).unwrap_or_default();
    let (turning, error) = turn_to(tug, tug.facing().rotate_angle(turn));
    Controls { thrust: error < 0.7, ..turning }
}

/// What it does while nothing is about to hit it.
fn work(world: &World) -> Controls {
    let tug = &world.tug;
    let distance = |body: &Body| tug.body.distance(body.place);
    if !world.setup.has_gun() {
        return skim(world);
    }
    // It lets a poacher that is busy stealing fill its hold a little, for the larger haul.
    let ufos =
        world.ufos.iter().filter(|ufo| ufo.has_arrived() && ufo.age > 200 && ufo.beam.is_none());
    if let Some(ufo) = least(ufos.map(|ufo| ufo.body), distance).filter(|it| distance(it) < 480.0) {
        return shoot(tug, ufo, ufo::RADIUS);
    }
    let loose = world.crystals.iter().filter(|crystal| !crystal.is_won && !crystal.is_pulled);
    let pickups = loose.map(|crystal| crystal.body).chain(world.pods.iter().map(|pod| pod.body));
    let pickup = least(pickups, distance);
    let wants_all = world.setup.goal == Goal::Clearance;
    let rocks = world.rocks.iter().filter(|rock| wants_all || !rock.crystals.is_empty());
    let rock = least(rocks, |rock| {
        let bearing = tug.body.offset(rock.body.place).normalize_or(Vec2::X);
        // It favours the middle of the field, where it is easier to watch.
        let outlying = rock.body.distance(FIELD.centre());
        distance(&rock.body) + 60.0 * tug.facing().angle_to(bearing).abs() + 0.6 * outlying
    });
    // Zones bend and slow shots, so among them it works from nearer.
    let range = if world.zones.is_empty() { WORKING_RANGE } else { WORKING_RANGE / 2.0 };
    match (pickup, rock) {
        (Some(pickup), None) => fly_to(tug, pickup),
        (Some(pickup), Some(rock))
            if !wants_all && distance(&pickup) < distance(&rock.body) + 90.0 =>
        {
            fly_to(tug, pickup)
        }
        (_, Some(rock)) if distance(&rock.body) > range + rock.radius() => fly_to(tug, rock.body),
        (_, Some(rock)) => mine(tug, rock),
        (None, None) => match_velocity(tug, 1.5 * Vec2::from_angle(0.012 * world.ticks as f32)),
    }
}

/// Aims just beside a rock's first crystal, on the side of the rock's centre.
fn mine(tug: &Tug, rock: &Rock) -> Controls {
    let Some(&crystal) = rock.crystals.first() else {
        return shoot(tug, rock.body, rock.mass.sqrt() / 4.0);
    };
    let crystal = rock.point(crystal);
    let across = tug.body.offset(crystal.place).normalize_or(Vec2::X).perp();
    let side = across.dot(crystal.offset(rock.body.place)).signum();
    let beside = across * side * SHATTER_REACH.midpoint(FREE_REACH) * 0.85;
    shoot(tug, Body { place: crystal.place + beside, ..crystal }, 4.5)
}

/// Circles the nearest rock, just clear of it.
fn skim(world: &World) -> Controls {
    let tug = &world.tug;
    let Some(rock) = least(&world.rocks, |rock| tug.body.distance(rock.body.place)) else {
        return Controls::NONE;
    };
    let outward = rock.body.offset(tug.body.place).normalize_or(Vec2::X).rotate_angle(0.4);
    fly_to(tug, Body { place: rock.body.place + outward * (rock.radius() + 42.0), ..rock.body })
}
