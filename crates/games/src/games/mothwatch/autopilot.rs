//! A player that sees what a person sees and presses the same buttons.

use glam::Vec2;

use super::creature::{Activity, Creature, Kind};
use super::firefly::{Firefly, MOST_MOTES, OUTWARD, SPARK_SPEED, TURN};
use super::night::{DAWN, FIRST_ARRIVAL};
use super::rules::Mothwatch;
use crate::game::Controls;
use crate::kit::least;
use halation_beam::FIELD;

/// How far a spark flies straight.
const RANGE: f32 = SPARK_SPEED * OUTWARD as f32;

pub fn controls(game: &Mothwatch) -> Controls {
    let firefly = &game.firefly;
    let Plan { goal, stop_at } = escape(game)
        .or_else(|| carry_light(game))
        .or_else(|| hunt(game))
        .unwrap_or_else(|| patrol(game));
    let gap = goal - firefly.place;
    let error = firefly.facing().angle_to(gap.normalize_or(firefly.facing()));
    let coasting = 10.0 * firefly.velocity.dot(gap.normalize_or_zero());
    Controls {
        left: error > TURN / 2.0,
        right: error < -TURN / 2.0,
        thrust: error.abs() < 0.7 && gap.length() - coasting > stop_at,
        fire: game.creatures.iter().any(|creature| would_strike(firefly, creature)),
        dash: game.creatures.iter().any(|creature| would_sting(firefly, creature, 6.0))
            || error.abs() < 0.15 && gap.length() > stop_at + 330.0,
        ..Controls::default()
    }
}

/// Where a creature will be when a spark gets there.
fn lead(firefly: &Firefly, creature: &Creature) -> Vec2 {
    creature.place + creature.velocity * (firefly.place.distance(creature.place) / SPARK_SPEED)
}

fn is_shielded(firefly: &Firefly, creature: &Creature) -> bool {
    let shot = (creature.place - firefly.place).normalize_or_zero();
    creature.kind == Kind::Beetle && shot.dot(creature.facing) < -0.2
}

fn would_strike(firefly: &Firefly, creature: &Creature) -> bool {
    let gap = lead(firefly, creature) - firefly.place;
    (0.0..RANGE + 40.0).contains(&firefly.facing().dot(gap))
        && firefly.facing().perp_dot(gap).abs() < creature.kind.species().radius + 6.0
        && !is_shielded(firefly, creature)
}

fn would_sting(firefly: &Firefly, creature: &Creature, within: f32) -> bool {
    let closing = firefly.velocity - creature.velocity;
    let gap = creature.place - firefly.place;
    let when = (gap.dot(closing) / closing.length_squared().max(0.01)).clamp(0.0, within);
    let species = creature.kind.species();
    species.stings && !firefly.is_safe() && gap.distance(closing * when) < species.radius + 20.0
}

/// Where to fly next.
struct Plan {
    goal: Vec2,
    /// How near to the goal to go.
    stop_at: f32,
}

fn approach(goal: Vec2, stop_at: f32) -> Plan {
    Plan { goal, stop_at }
}

fn escape(game: &Mothwatch) -> Option<Plan> {
    let firefly = &game.firefly;
    let threat = game.creatures.iter().find(|creature| would_sting(firefly, creature, 30.0))?;
    let away = (firefly.place - threat.place).normalize_or(Vec2::Y);
    let way = match threat.activity {
        Activity::Swooping(_) => {
            threat.facing.perp() * threat.facing.perp().dot(firefly.facing()).signum()
        }
        _ => away,
    };
    Some(approach(firefly.place + 150.0 * way, 0.0))
}

/// Takes light to the dimmest lantern, or fetches more while nothing is drinking.
fn carry_light(game: &Mothwatch) -> Option<Plan> {
    let firefly = &game.firefly;
    let dimmest = least(&game.lanterns, |lantern| lantern.flame)?;
    let calm = !game.creatures.iter().any(Creature::is_drinking);
    if firefly.motes > 0
        && dimmest.has_room()
        && (calm || firefly.motes >= 4 && dimmest.flame < 0.5)
    {
        return Some(approach(dimmest.place(), 15.0));
    }
    let mote = least(&game.motes, |mote| mote.place.distance(firefly.place))?;
    (calm && firefly.motes < MOST_MOTES).then_some(approach(mote.place, 70.0))
}

fn hunt(game: &Mothwatch) -> Option<Plan> {
    let firefly = &game.firefly;
    let creature = least(&game.creatures, |creature| {
        let gap = creature.place - firefly.place;
        let harm = if creature.is_drinking() {
            150.0 + 2000.0 * creature.kind.species().thirst
        } else {
            0.0
        };
        gap.length() + 70.0 * firefly.facing().angle_to(gap.normalize_or(Vec2::X)).abs() - harm
    })?;
    if is_shielded(firefly, creature) {
        let flank = creature.facing.perp();
        let side = flank.dot(firefly.place - creature.place).signum();
        return Some(approach(creature.place + 110.0 * side * flank - 70.0 * creature.facing, 0.0));
    }
    (!game.night.is_day()).then(|| approach(lead(firefly, creature), 0.6 * RANGE))
}

/// Loops among the lanterns while there is nothing to do.
fn patrol(game: &Mothwatch) -> Plan {
    let idle = game.night.clock < FIRST_ARRIVAL || game.night.clock > DAWN;
    let turn = Vec2::from_angle(game.ticks as f32 * 0.02);
    approach(FIELD / 2.0 + turn * FIELD / 5.0, if idle { 0.0 } else { 60.0 })
}
