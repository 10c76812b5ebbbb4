//! The player's mining tug.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use super::event::Event;
use super::pod::Power;
use super::rock::Contact;
use super::space::Body;
use crate::game::Controls;

/// The radius of the circle that collides. It is smaller than the hull, in the player's favour.
pub const RADIUS: f32 = 11.0;
/// A rock that meets the tug more slowly than this only bumps it.
pub const BUMP_SPEED: f32 = 2.2;
/// Radians a tick. A turn starts slowly for `FINE_TICKS`, so that a tap trims the aim.
pub const TURN: f32 = 0.078;
pub const FINE_TURN: f32 = 0.026;
const FINE_TICKS: u32 = 4;
pub const THRUST: f32 = 0.13;
/// The share of its speed that it keeps each tick, so it coasts for several seconds.
const DRAG: f32 = 0.993;
const TOP_SPEED: f32 = 5.5;
/// The ticks between shots.
const RELOAD: u32 = 14;
const RAPID_RELOAD: u32 = 6;
const RAPID_TICKS: u32 = 600;
const MAX_BOMBS: u32 = 3;
/// How long the capacitor takes to fill.
const CHARGE_TICKS: f32 = 420.0;
pub const JUMP_TICKS: u32 = 32;
/// How long nothing can hurt a new tug, and one whose shield has just been spent.
pub const GRACE: u32 = 180;
const SHIELD_GRACE: u32 = 70;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Flying,
    /// It is on its way to its body's place. `charge` is what the jump was made on.
    Jumping {
        ticks_left: u32,
        charge: f32,
    },
    /// It has been off the field for that many ticks.
    Gone(u32),
}

#[derive(Clone, Debug)]
pub struct Tug {
    /// It takes a new id whenever it appears somewhere else.
    pub id: u32,
    pub state: State,
    pub body: Body,
    pub heading: f32,
    pub is_thrusting: bool,
    /// The capacitor's charge, from 0 to 1.
    pub charge: f32,
    /// The ticks for which nothing can hurt it.
    pub grace: u32,
    pub has_shield: bool,
    pub rapid_ticks: u32,
    pub bombs: u32,
    reload: u32,
    turning_ticks: u32,
    /// The controls on the previous tick.
    previous: Controls,
}

/// What the player has the tug do on one tick, besides flying.
#[derive(Clone, Copy, Debug, Default)]
pub struct Orders {
    pub fire: bool,
    pub jump: bool,
    pub bomb: bool,
}

impl Tug {
    pub fn new(id: u32, place: Vec2) -> Self {
        Self {
            id,
            state: State::Flying,
            body: Body::new(place, Vec2::ZERO),
            heading: FRAC_PI_2,
            is_thrusting: false,
            charge: 1.0,
            grace: GRACE,
            has_shield: false,
            rapid_ticks: 0,
            bombs: 0,
            reload: 0,
            turning_ticks: 0,
            // A button that is still down from before must be pressed again to jump.
            previous: Controls { dash: true, ..Controls::NONE },
        }
    }

    pub fn facing(&self) -> Vec2 {
        Vec2::from_angle(self.heading)
    }

    /// Its body, while it is on the field.
    pub fn flying(&self) -> Option<Body> {
        (self.state == State::Flying).then_some(self.body)
    }

    pub fn can_be_hit(&self) -> bool {
        self.state == State::Flying && self.grace == 0
    }

    /// Whether holding on to the turn would turn it at the full rate.
    pub fn is_turning_fast(&self) -> bool {
        self.previous.steer() != 0.0 && self.turning_ticks + 1 >= FINE_TICKS
    }

    /// Flies for a tick.
    pub fn fly(&mut self, controls: Controls, events: &mut Vec<Event>) -> Orders {
        for timer in [&mut self.grace, &mut self.reload, &mut self.rapid_ticks] {
            *timer = timer.saturating_sub(1);
        }
        if self.charge < 1.0 {
            self.charge = (self.charge + CHARGE_TICKS.recip()).min(1.0);
            if self.charge == 1.0 {
                events.push(Event::Charged);
            }
        }
        let previous = std::mem::replace(&mut self.previous, controls);
        self.turn(controls.steer(), previous.steer());
        self.is_thrusting = controls.thrust;
        if self.is_thrusting {
            self.body.velocity += THRUST * self.facing();
        }
        self.body.velocity = (self.body.velocity * DRAG).clamp_length_max(TOP_SPEED);
        self.body.step();

        let holds_bomb = |controls: Controls| controls.special || controls.down;
        let orders = Orders {
            fire: controls.fire && self.reload == 0,
            jump: controls.dash && !previous.dash,
            bomb: holds_bomb(controls) && !holds_bomb(previous) && self.bombs > 0,
        };
        if orders.fire {
            self.reload = if self.rapid_ticks > 0 { RAPID_RELOAD } else { RELOAD };
        }
        if orders.bomb {
            self.bombs -= 1;
        }
        orders
    }

    fn turn(&mut self, steer: f32, previous_steer: f32) {
        self.turning_ticks = if steer == previous_steer { self.turning_ticks + 1 } else { 0 };
        let rate = if self.turning_ticks < FINE_TICKS { FINE_TURN } else { TURN };
        self.heading = (self.heading - steer * rate).rem_euclid(TAU);
    }

    /// Empties the capacitor, and sets off for a place where it will arrive at rest.
    pub fn jump(&mut self, id: u32, place: Vec2) {
        self.id = id;
        self.state = State::Jumping { ticks_left: JUMP_TICKS, charge: self.charge };
        self.body = Body::new(place, Vec2::ZERO);
        self.charge = 0.0;
        self.is_thrusting = false;
    }

    /// The chance, from 0 to 1, that a jump on that charge wrecks the tug.
    pub fn jump_risk(charge: f32) -> f32 {
        0.8 * (1.0 - charge)
    }

    pub fn take(&mut self, power: Power) {
        match power {
            Power::Shield => self.has_shield = true,
            Power::RapidFire => self.rapid_ticks = RAPID_TICKS,
            Power::Bomb => self.bombs = (self.bombs + 1).min(MAX_BOMBS),
        }
    }

    /// Bounces off a rock, which is too heavy to notice. A tug that is inside one is eased out.
    pub fn bump(&mut self, Contact { normal, closing, depth }: Contact) {
        const REBOUND: f32 = 1.6;
        const EASING_SPEED: f32 = 2.0;
        let velocity = self.body.velocity + REBOUND * closing.max(0.0) * normal;
        self.body = Body::new(self.body.place + normal * depth.min(EASING_SPEED), velocity);
    }

    /// Takes a hit, on its shield if it has one.
    pub fn hit(&mut self) -> Event {
        if std::mem::take(&mut self.has_shield) {
            self.grace = SHIELD_GRACE;
            return Event::ShieldSpent(self.body.place);
        }
        self.wreck(false)
    }

    pub fn wreck(&mut self, is_overload: bool) -> Event {
        self.state = State::Gone(0);
        self.is_thrusting = false;
        Event::Wrecked { body: self.body, heading: self.heading, is_overload }
    }
}
