//! Claim jumpers: UFOs that steal loose crystals and fire at the tug.

use glam::Vec2;

use super::crystal::Crystal;
use super::event::Event;
use super::space::Body;
use crate::kit::least;

pub const RADIUS: f32 = 25.0;
/// Its siren sounds for this long before it is there.
pub const WARNING: u32 = 100;
/// How long it stays at most, and how long it then takes to leave, while it can still be shot.
const STAY: u32 = 900;
pub const LEAVING: u32 = 110;
/// It leaves once it has stolen this many crystals.
const FULL_HOLD: u32 = 3;
/// Its beam draws in a crystal from this far, and takes it at this distance.
const BEAM_REACH: f32 = 150.0;
const GRAB_REACH: f32 = 16.0;
const BEAM_SPEED: f32 = 1.7;
/// Its gun glows for this long before each shot.
pub const AIMING: u32 = 36;
/// With nothing to steal, it circles the tug at this distance.
const STANDOFF: f32 = 290.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UfoKind {
    /// It goes for crystals first, and takes one hit.
    Poacher,
    /// It only hunts, fires more often, and takes two hits.
    Gunner,
}

#[derive(Clone, Copy, Debug)]
pub struct Ufo {
    pub id: u32,
    pub kind: UfoKind,
    pub body: Body,
    pub age: u32,
    /// The age at which it starts to leave.
    pub leaves_at: u32,
    pub health: u32,
    /// The crystals that it has taken from this field. It brings one more from elsewhere.
    pub stolen: u32,
    /// Where the crystal in its beam is.
    pub beam: Option<Vec2>,
    /// The ticks until it fires.
    pub reload: u32,
    /// It circles anticlockwise if this is 1, and clockwise if it is −1.
    sense: f32,
}

impl Ufo {
    pub fn new(id: u32, kind: UfoKind, place: Vec2, sense: f32) -> Self {
        Self {
            id,
            kind,
            body: Body::new(place, Vec2::ZERO),
            age: 0,
            leaves_at: WARNING + STAY,
            health: if kind == UfoKind::Gunner { 2 } else { 1 },
            stolen: 0,
            beam: None,
            reload: 2 * AIMING,
            sense,
        }
    }

    pub fn has_arrived(&self) -> bool {
        self.age >= WARNING
    }

    pub fn is_leaving(&self) -> bool {
        self.age >= self.leaves_at
    }

    pub fn has_left(&self) -> bool {
        self.age >= self.leaves_at + LEAVING
    }

    /// The crystals that it gives up if it is shot.
    pub fn haul(&self) -> u32 {
        self.stolen + 1
    }

    /// Flies for a tick, and may steal a crystal. `pace` is 1 on the first level.
    pub fn fly(&mut self, tug: Vec2, pace: f32, loose: &mut Vec<Crystal>, events: &mut Vec<Event>) {
        self.age += 1;
        self.beam = None;
        if !self.has_arrived() {
            return;
        }
        let wants_crystals = self.kind == UfoKind::Poacher && !self.is_leaving();
        let exposed = (0..loose.len()).filter(|&n| wants_crystals && loose[n].is_exposed());
        let wanted = match least(exposed, |&n| self.body.distance(loose[n].body.place)) {
            Some(n) => self.steal(n, loose, events),
            None => self.circle(tug),
        };
        self.body.velocity = self.body.velocity.lerp(2.0 * pace * wanted, 0.035);
        self.body.step();
    }

    /// Works on taking the nth crystal. Returns the way to fly, of length up to 1.
    fn steal(&mut self, n: usize, loose: &mut Vec<Crystal>, events: &mut Vec<Event>) -> Vec2 {
        let offset = self.body.offset(loose[n].body.place);
        if offset.length() > BEAM_REACH {
            return offset.normalize_or_zero();
        }
        if offset.length() > GRAB_REACH {
            loose[n].body.velocity = self.body.velocity - BEAM_SPEED * offset.normalize_or_zero();
            self.beam = Some(self.body.place + offset);
        } else {
            loose.remove(n);
            events.push(Event::CrystalStolen(self.body.place));
            self.stolen += 1;
            if self.stolen == FULL_HOLD {
                self.leaves_at = self.age;
            }
        }
        Vec2::ZERO
    }

    /// The way to fly to weave around the tug.
    fn circle(&self, tug: Vec2) -> Vec2 {
        let offset = self.body.offset(tug);
        let inward = offset.normalize_or(Vec2::X);
        let standoff = STANDOFF + 70.0 * libm::sinf(self.age as f32 * 0.025);
        let closing = ((offset.length() - standoff) / 80.0).clamp(-1.0, 1.0);
        (inward * closing - 0.7 * self.sense * inward.perp()).clamp_length_max(1.0)
    }

    /// Counts down to its next shot, and returns whether that is now.
    pub fn pulls_trigger(&mut self, pace: f32) -> bool {
        if !self.has_arrived() || self.is_leaving() {
            return false;
        }
        self.reload -= 1;
        if self.reload > 0 {
            return false;
        }
        let rest = if self.kind == UfoKind::Gunner { 60.0 } else { 125.0 };
        self.reload = AIMING + (rest / pace) as u32;
        true
    }
}
