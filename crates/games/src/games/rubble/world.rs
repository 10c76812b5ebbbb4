//! Everything on the field, how it moves, and what happens when things meet.

use glam::Vec2;

use super::crystal::{Crystal, FREE_REACH, SHATTER_REACH};
use super::event::Event;
use super::options::{BOUNCE, CHAIN, Setup, Traffic};
use super::pod::{self, Pod};
use super::polygon::Chord;
use super::rock::Rock;
use super::space::{Body, FIELD, place_away_from};
use super::tug::{self, State, Tug};
use super::ufo::{self, Ufo};
use super::weapons::{BOLT_TICKS, Blast, BlastKind, SHOT_SPEED, SHOT_TICKS, Shot};
use super::zone::Zone;
use crate::game::Controls;
use crate::kit::{Chance, Ids, least};

/// How much faster everything hostile gets with each level, as a share of the first level's speed.
const PACE_STEP: f32 = 0.11;
/// Rocks over this speed slow down, at a pace of 1.
const ROCK_SPEED_LIMIT: f32 = 1.9;
const BOLT_SPEED: f32 = 3.4;
const BOLT_RADIUS: f32 = 3.0;
/// How far a UFO's aim may be off at a pace of 1, in radians.
const BOLT_SPREAD: f32 = 0.24;

#[derive(Clone, Debug)]
pub struct World {
    pub setup: Setup,
    pub chance: Chance,
    pub ids: Ids,
    pub ticks: u32,
    /// How hard the game has become, counted from 0.
    pub level: u32,
    pub tug: Tug,
    pub rocks: Vec<Rock>,
    pub crystals: Vec<Crystal>,
    pub shots: Vec<Shot>,
    pub ufos: Vec<Ufo>,
    pub bolts: Vec<Shot>,
    pub blasts: Vec<Blast>,
    pub pods: Vec<Pod>,
    pub zones: Vec<Zone>,
    /// What has happened on this tick.
    pub events: Vec<Event>,
}

impl World {
    pub fn new(setup: Setup, seed: u64) -> Self {
        let mut chance = Chance::for_rules(seed);
        let mut ids = Ids::default();
        Self {
            setup,
            ticks: 0,
            level: 0,
            tug: Tug::new(ids.take(), FIELD.centre()),
            rocks: Vec::with_capacity(128),
            crystals: Vec::with_capacity(32),
            shots: Vec::with_capacity(16),
            ufos: Vec::with_capacity(8),
            bolts: Vec::with_capacity(128),
            blasts: Vec::with_capacity(32),
            pods: Vec::with_capacity(4),
            zones: Zone::lay_out(&setup, &mut ids, &mut chance),
            events: Vec::with_capacity(64),
            chance,
            ids,
        }
    }

    /// How fast hostile things are, as a multiple of their speed on the first level.
    pub fn pace(&self) -> f32 {
        1.0 + PACE_STEP * self.level as f32
    }

    /// The distance from a point to the nearest rock's edge, up to `reach`.
    pub fn clearance(&self, point: Vec2, reach: f32) -> f32 {
        self.rocks
            .iter()
            .filter_map(|rock| rock.clearance_within(point, reach))
            .fold(reach, f32::min)
    }

    /// The crystals that are still to be had from this wave, wherever they are.
    pub fn crystals_left(&self) -> usize {
        let in_rocks: usize = self.rocks.iter().map(|rock| rock.crystals.len()).sum();
        let in_ufos: u32 = self.ufos.iter().map(|ufo| ufo.stolen).sum();
        in_rocks + in_ufos as usize + self.crystals.iter().filter(|it| !it.is_won).count()
    }

    pub fn tick(&mut self, controls: Controls) {
        self.ticks += 1;
        self.events.clear();
        self.apply_zones();
        self.move_tug(controls);
        self.move_rocks();
        self.move_ufos();
        self.move_shots();
        self.move_bolts();
        self.spread_blasts();
        self.collect();
        self.crash();
    }

    fn apply_zones(&mut self) {
        for zone in &mut self.zones {
            zone.body.step();
            if self.tug.state == State::Flying {
                zone.affect(&mut self.tug.body);
            }
            self.rocks.iter_mut().for_each(|rock| zone.affect(&mut rock.body));
            self.crystals.iter_mut().for_each(|crystal| zone.affect(&mut crystal.body));
            self.pods.iter_mut().for_each(|pod| zone.affect(&mut pod.body));
            self.ufos.iter_mut().for_each(|ufo| zone.affect(&mut ufo.body));
            self.bolts.iter_mut().for_each(|bolt| zone.affect_shot(&mut bolt.body));
            self.shots.iter_mut().for_each(|shot| zone.affect_shot(&mut shot.body));
        }
    }

    fn move_tug(&mut self, controls: Controls) {
        match &mut self.tug.state {
            State::Flying => self.fly_tug(controls),
            State::Gone(ticks) => *ticks += 1,
            State::Jumping { ticks_left: ticks @ 1.., .. } => *ticks -= 1,
            &mut State::Jumping { charge, .. } => {
                if self.chance.within(0.0..1.0) < Tug::jump_risk(charge) {
                    self.events.push(self.tug.wreck(true));
                } else {
                    self.tug.state = State::Flying;
                    self.events.push(Event::Landed { place: self.tug.body.place, charge });
                }
            }
        }
    }

    fn fly_tug(&mut self, controls: Controls) {
        let orders = self.tug.fly(controls, &mut self.events);
        let place = self.tug.body.place;
        if orders.fire && self.setup.has_gun() {
            // A shot does not take on the tug's velocity, so it goes exactly where the sight points.
            let body = Body::new(place, SHOT_SPEED * self.tug.facing());
            self.shots.push(Shot { id: self.ids.take(), body, ticks_left: SHOT_TICKS });
            self.events.push(Event::Fired(place));
        }
        if orders.bomb {
            self.start_blast(BlastKind::Bomb, place);
            self.events.push(Event::Bombed(place));
        }
        if orders.jump {
            let landing = self.open_place(3, |chance| place_away_from(place, 250.0, chance));
            self.tug.jump(self.ids.take(), landing);
            self.events.push(Event::Jumped(place));
        }
    }

    /// The place that is furthest from any rock, out of some that `pick` gives.
    pub fn open_place(&mut self, tries: u32, pick: impl Fn(&mut Chance) -> Vec2) -> Vec2 {
        const OPEN_ENOUGH: f32 = 200.0;
        let mut best = pick(&mut self.chance);
        for _ in 1..tries {
            let place = pick(&mut self.chance);
            if self.clearance(place, OPEN_ENOUGH) > self.clearance(best, OPEN_ENOUGH) {
                best = place;
            }
        }
        best
    }

    fn move_rocks(&mut self) {
        if self.setup.has(BOUNCE) {
            for n in 1..self.rocks.len() {
                let (earlier, later) = self.rocks.split_at_mut(n);
                let rock = &mut later[0];
                for other in earlier.iter_mut().filter(|other| other.is_solid()) {
                    if rock.is_solid()
                        && let Some((place, speed)) = rock.collide(other)
                    {
                        self.events.push(Event::Bounced { place, speed });
                    }
                }
            }
        }
        let speed_limit = ROCK_SPEED_LIMIT * self.pace();
        self.rocks.iter_mut().for_each(|rock| rock.drift(speed_limit));
    }

    fn move_ufos(&mut self) {
        let pace = self.pace();
        for n in 0..self.ufos.len() {
            self.ufos[n].fly(self.tug.body.place, pace, &mut self.crystals, &mut self.events);
            if self.tug.state == State::Flying && self.ufos[n].pulls_trigger(pace) {
                self.fire_bolts(self.ufos[n].body);
            }
        }
        let left = self.ufos.extract_if(.., |ufo| ufo.has_left());
        self.events
            .extend(left.map(|ufo| Event::UfoLeft { place: ufo.body.place, stolen: ufo.stolen }));
    }

    fn fire_bolts(&mut self, gun: Body) {
        let is_heavy = self.setup.traffic == Traffic::Heavy;
        let speed = BOLT_SPEED * self.pace().sqrt() * if is_heavy { 0.72 } else { 1.0 };
        let error = self.chance.within(-BOLT_SPREAD..BOLT_SPREAD) / self.pace();
        // They allow for only half of the tug's speed, so both flying on and turning back can work.
        let target = Body { velocity: self.tug.body.velocity / 2.0, ..self.tug.body };
        let aim = gun.lead(target, speed).normalize_or(Vec2::X).rotate_angle(error);
        let fan: &[f32] = if is_heavy { &[-0.7, -0.35, 0.0, 0.35, 0.7] } else { &[0.0] };
        for &angle in fan {
            let body = Body::new(gun.place, speed * aim.rotate_angle(angle));
            self.bolts.push(Shot { id: self.ids.take(), body, ticks_left: BOLT_TICKS });
        }
        self.events.push(Event::UfoFired(gun.place));
    }

    fn move_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| shot.fly() && !self.land_shot(shot.body));
        self.shots = shots;
    }

    /// The first rock that a shot met during its last step, and the line that it was on.
    fn first_struck(&self, shot: Body) -> Option<(usize, Chord)> {
        let solid = self.rocks.iter().enumerate().filter(|(_, rock)| rock.is_solid());
        let struck = solid.filter_map(|(n, rock)| Some((n, rock.struck_by(shot)?)));
        least(struck, |(_, chord)| chord.entry.along)
    }

    /// Deals with whatever a shot has just met. Returns whether it met anything.
    fn land_shot(&mut self, shot: Body) -> bool {
        let hits_ufo =
            |it: &Ufo| it.has_arrived() && shot.passed_within(it.body.place, ufo::RADIUS);
        let hits_crystal =
            |it: &Crystal| it.is_exposed() && shot.passed_within(it.body.place, SHATTER_REACH);
        if let Some(n) = self.ufos.iter().position(hits_ufo) {
            self.damage_ufo(n);
        } else if let Some((n, chord)) = self.first_struck(shot) {
            let rock = &mut self.rocks[n];
            let is_hit = |crystal: &mut Vec2| chord.distance(*crystal) < SHATTER_REACH;
            while let Some(hit) = rock.crystals.iter_mut().position(is_hit) {
                let crystal = rock.crystals.remove(hit);
                self.events.push(Event::CrystalShattered(rock.point(crystal).place));
            }
            self.break_rock(n, &chord);
        } else if let Some(n) = self.crystals.iter().position(hits_crystal) {
            self.events.push(Event::CrystalShattered(self.crystals.remove(n).body.place));
        } else {
            return false;
        }
        true
    }

    fn damage_ufo(&mut self, n: usize) {
        self.ufos[n].health -= 1;
        if self.ufos[n].health > 0 {
            self.events.push(Event::UfoDamaged(self.ufos[n].body.place));
        } else {
            self.destroy_ufo(n);
        }
    }

    fn destroy_ufo(&mut self, n: usize) {
        let ufo = self.ufos.remove(n);
        for _ in 0..ufo.haul() {
            let body = Body::new(ufo.body.place, 5.0 * self.chance.direction());
            self.crystals.push(Crystal { is_won: true, ..Crystal::new(self.ids.take(), body) });
        }
        self.events.push(Event::UfoDestroyed { body: ufo.body, stolen: ufo.stolen });
        if self.setup.has(CHAIN) {
            self.start_blast(BlastKind::Chain, ufo.body.place);
        }
    }

    /// Cuts the nth rock along a chord, or crumbles it if it is small.
    fn break_rock(&mut self, n: usize, chord: &Chord) {
        let mut rock = self.rocks.swap_remove(n);
        if rock.is_small() {
            if self.setup.has(CHAIN) {
                self.start_blast(BlastKind::Chain, rock.body.place);
            }
            return self.crumble(rock);
        }
        let entry = rock.point(chord.entry.point).place;
        let direction = (rock.point(chord.exit.point).place - entry).normalize_or(Vec2::X);
        self.events.push(Event::Cut { place: entry, direction, mass: rock.mass });
        while let Some(near) = rock.crystals.iter().position(|&it| chord.distance(it) < FREE_REACH)
        {
            // It pops out of the crack, back towards whoever made the cut.
            let crystal = rock.crystals.remove(near);
            self.free_crystal(rock.point(crystal), -2.2 * direction);
        }
        for piece in rock.cut(chord, &mut self.ids, &mut self.chance) {
            if piece.is_dust() { self.crumble(piece) } else { self.rocks.push(piece) }
        }
    }

    /// Breaks the nth rock along a line through its centre, as if it were struck from `origin`.
    fn break_from(&mut self, n: usize, origin: Vec2) {
        let rock = &self.rocks[n];
        let direction = -rock.to_local(origin).normalize_or(Vec2::X);
        if let Some(chord) = rock.shape.chord(-rock.radius() * direction, direction) {
            self.break_rock(n, &chord);
        }
    }

    fn crumble(&mut self, rock: Rock) {
        for &crystal in &rock.crystals {
            let kick = self.chance.direction();
            self.free_crystal(rock.point(crystal), kick);
        }
        self.events.push(Event::Crumbled(rock));
    }

    fn free_crystal(&mut self, at: Body, kick: Vec2) {
        self.crystals.push(Crystal::new(self.ids.take(), Body::new(at.place, at.velocity + kick)));
        self.events.push(Event::CrystalFreed(at.place));
    }

    /// Rocks stop bolts, so they serve as cover.
    fn move_bolts(&mut self) {
        let mut bolts = std::mem::take(&mut self.bolts);
        bolts.retain_mut(|bolt| {
            if !bolt.fly() {
                return false;
            }
            let reach = tug::RADIUS + BOLT_RADIUS;
            if self.tug.can_be_hit() && bolt.body.passed_within(self.tug.body.place, reach) {
                self.events.push(self.tug.hit());
            } else if self.first_struck(bolt.body).is_some() {
                self.events.push(Event::BoltStopped(bolt.body.place));
            } else {
                return true;
            }
            false
        });
        self.bolts = bolts;
    }

    pub fn start_blast(&mut self, kind: BlastKind, place: Vec2) {
        self.blasts.push(Blast { id: self.ids.take(), kind, place, radius: 0.0 });
    }

    fn spread_blasts(&mut self) {
        self.blasts.retain_mut(Blast::spread);
        // Blasts that these set off start on the next tick.
        for n in 0..self.blasts.len() {
            let blast = self.blasts[n];
            let reaches = |body: &Body| body.distance(blast.place) < blast.radius;
            if blast.kind == BlastKind::Chain {
                let is_hit = |rock: &Rock| {
                    let is_touched = || rock.clearance_within(blast.place, blast.radius).is_some();
                    rock.id < blast.id && rock.is_solid() && is_touched()
                };
                if let Some(hit) = self.rocks.iter().position(is_hit) {
                    self.break_from(hit, blast.place);
                }
                continue;
            }
            self.bolts.retain(|bolt| !reaches(&bolt.body));
            while let Some(hit) = self.rocks.iter().position(|rock| reaches(&rock.body)) {
                let rock = self.rocks.swap_remove(hit);
                self.crumble(rock);
            }
            while let Some(hit) = self.ufos.iter().position(|ufo| reaches(&ufo.body)) {
                self.destroy_ufo(hit);
            }
        }
    }

    /// Moves crystals and pods, and lets the tug take those that it reaches.
    fn collect(&mut self) {
        let tug = self.tug.flying();
        for crystal in self.crystals.extract_if(.., |it| it.drift(tug)) {
            self.events.push(Event::CrystalScooped(crystal.body.place));
        }
        self.pods.retain_mut(Pod::drift);
        let is_reached =
            |it: &mut Pod| tug.is_some_and(|tug| tug.distance(it.body.place) < pod::PICKUP_REACH);
        for Pod { body, power, .. } in self.pods.extract_if(.., is_reached) {
            self.tug.take(power);
            self.events.push(Event::PodTaken { place: body.place, power });
        }
    }

    /// Lets rocks bump or hit the tug, and UFOs hit it. Whatever hits it is hit in turn.
    fn crash(&mut self) {
        let Some(body) = self.tug.flying().filter(|_| self.tug.can_be_hit()) else { return };
        let solid = self.rocks.iter().enumerate().filter(|(_, rock)| rock.is_solid());
        let contacts = solid.filter_map(|(n, rock)| Some((n, rock.contact(body, tug::RADIUS)?)));
        let hardest = least(contacts, |(_, contact)| -contact.closing);
        let touches_ufo =
            |it: &Ufo| it.has_arrived() && body.distance(it.body.place) < tug::RADIUS + ufo::RADIUS;
        if let Some(n) = self.ufos.iter().position(touches_ufo) {
            self.events.push(self.tug.hit());
            self.destroy_ufo(n);
        } else if let Some((n, contact)) = hardest {
            if contact.closing < tug::BUMP_SPEED {
                self.tug.bump(contact);
                self.events.push(Event::Bounced { place: body.place, speed: contact.closing });
            } else {
                self.events.push(self.tug.hit());
                self.break_from(n, body.place);
            }
        }
    }
}
