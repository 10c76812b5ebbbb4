//! A player that sees what a person sees and presses the same buttons.

use super::colony::{HIT_REACH, Kind, Zooid};
use super::rules::{BUBBLE_SPEED, STING_DRIFT, Undertow};
use super::sea::{Drifter, FIELD, FLOOR, REEF};
use super::shrimp::{CLAW_HEIGHT, HALF_SIZE, MARGIN, START, WALK_SPEED};
use crate::game::Controls;
use crate::kit::least;

/// It heeds stings that will land within this many ticks.
const FORESIGHT: f32 = 42.0;
/// It keeps this far from where a sting will land.
const SAFE_GAP: f32 = HALF_SIZE.x + 20.0;

pub fn controls(game: &Undertow) -> Controls {
    let shrimp = &game.shrimp;
    let rest = shrimp.x + 2.3 * shrimp.speed;
    let targets = game.colony.strands.iter().flat_map(|strand| {
        let cuts = strand.zooids.iter().rev().zip(1..);
        cuts.filter_map(|(zooid, count)| Some((stand_for(game, zooid)?, worth(zooid, count))))
    });
    let best = least(targets, |&(stand, worth)| (stand - rest).abs() - worth);
    let goal = best.map_or(START, |(stand, _)| stand);
    let wanted = if (goal - rest).abs() < 6.0 { 0.0 } else { (goal - rest).signum() };
    let steer = least([wanted, 0.0, -1.0, 1.0], |&steer| danger(game, steer)).unwrap_or(wanted);
    Controls {
        left: steer < 0.0,
        right: steer > 0.0,
        fire: best.is_some() && (goal - shrimp.x).abs() < 0.6 * HIT_REACH,
        dash: steer != 0.0 && (danger(game, steer) > 1.0 || (goal - shrimp.x) * steer > 330.0),
        ..Controls::NONE
    }
}

/// How far it would walk for a zooid whose loss would cut `count` loose.
fn worth(zooid: &Zooid, count: u32) -> f32 {
    let urgency = (REEF + 200.0 - zooid.place.y).max(0.0);
    let pearl = if zooid.kind == Kind::Pearl { 120.0 } else { 0.0 };
    45.0 * count as f32 + 2.0 * urgency + pearl
}

/// Where to stand for a bubble to reach a zooid, unless something would be in the way.
fn stand_for(game: &Undertow, target: &Zooid) -> Option<f32> {
    let current = game.tide.current();
    let ticks_to = |height: f32| (height - FLOOR - CLAW_HEIGHT) / BUBBLE_SPEED;
    let direct = |it: &Zooid| it.place.x + (it.velocity.x - current) * ticks_to(it.place.y);
    let stand = direct(target);
    let hides =
        |other: &Zooid| other.place.y < target.place.y && (direct(other) - stand).abs() < HIT_REACH;
    let mut branches = game.corals.iter().flat_map(|coral| &coral.branches[1..]);
    let is_clear = (MARGIN..FIELD.size.x - MARGIN).contains(&stand)
        && target.place.y < FIELD.size.y
        && !game.colony.zooids().any(hides)
        && !branches.any(|it| {
            it.is_alive() && (it.to.x - current * ticks_to(it.to.y) - stand).abs() < 12.0
        });
    is_clear.then_some(stand)
}

/// How badly stings threaten it if it walks one way, or stands still. It is 0 if none does.
fn danger(game: &Undertow, steer: f32) -> f32 {
    let threat = |sting: &Drifter| {
        let ticks = ((sting.place.y - FLOOR) / -sting.velocity.y).max(0.0);
        let landing =
            sting.place.x + (sting.velocity.x + STING_DRIFT * game.tide.current()) * ticks;
        let walked = game.shrimp.x + steer * WALK_SPEED * ticks.min(FORESIGHT / 2.0);
        let gap = (landing - walked.clamp(MARGIN, FIELD.size.x - MARGIN)).abs();
        if ticks < FORESIGHT { (SAFE_GAP - gap).max(0.0) / (ticks + 10.0) } else { 0.0 }
    };
    game.stings.iter().map(threat).sum()
}
