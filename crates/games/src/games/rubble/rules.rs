//! Score, lives and levels, and when rocks, UFOs and pods arrive.

use glam::Vec2;

use super::event::Event;
use super::options::{Goal, POWER_UPS, Traffic};
use super::pod::{Pod, Power};
use super::rock::Rock;
use super::space::{Body, FIELD, place_away_from};
use super::tug::{self, State, Tug};
use super::ufo::{Ufo, UfoKind};
use super::weapons::BlastKind;
use super::world::World;
use crate::game::TICK_RATE;
use crate::kit::Lives;

const TUGS: u32 = 4;
/// The ticks from a wreck to the next tug.
const RESPAWN: u32 = 110;
/// The score that earns the first extra tug.
const EXTRA_TUG_STEP: u32 = 3000;

const CRYSTAL_POINTS: u32 = 25;
pub const MAX_MULTIPLIER: u32 = 8;
/// For a claim of which every crystal was scooped.
pub const CLEAN_BONUS: u32 = 500;
/// The ticks from the end of one wave to the start of the next.
pub const INTERMISSION: u32 = 170;
/// A claim that is not worked out in this long expires.
pub const CLAIM_TICKS: u32 = 90 * TICK_RATE;
/// How long a level lasts in a mode that has no waves.
const LEVEL_TICKS: u32 = 22 * TICK_RATE;

pub const TRIAL_FIELDS: u32 = 3;
const TRIAL_LIMIT: u32 = 300 * TICK_RATE;
/// How long a crystal stops a time trial's clock.
const CLOCK_STOP: u32 = 2 * TICK_RATE;

/// A pacifist scores for flying nearer than this to a rock's edge.
pub const GRAZE_REACH: f32 = 60.0;
/// The ticks between a pacifist's points for being alive.
const ALIVE_TICKS: u32 = 12;

/// New rocks appear at least this far from the tug.
const SPAWN_DISTANCE: f32 = 300.0;
/// Where there are no waves, a rock is added this often at first. The area of rock on the field
/// is kept between two bounds.
const ROCK_INTERVAL: f32 = 400.0;
const MIN_ROCK_MASS: f32 = 20_000.0;
const MAX_ROCK_MASS: f32 = 150_000.0;
const POD_INTERVAL: u32 = 11 * TICK_RATE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    OutOfTugs,
    OutOfTime,
    /// A time trial was finished.
    Cleared,
}

#[derive(Clone, Debug)]
pub struct Rules {
    /// Points, or in a time trial the ticks on the clock.
    pub score: u32,
    pub ending: Option<Ending>,
    pub tugs: Lives,
    /// What the next crystal's points are multiplied by.
    pub multiplier: u32,
    /// The ticks since this level started.
    pub level_ticks: u32,
    /// The ticks until the next wave, if this one has been cleared.
    pub intermission: Option<u32>,
    /// Whether none of this wave's crystals has been lost.
    pub is_clean: bool,
    /// The ticks for which a time trial's clock stands still.
    pub clock_stop: u32,
    /// How close a pacifist is to a rock, from 0 to 1.
    pub graze: f32,
    next_ufo: u32,
}

impl Rules {
    /// Sets out the first level.
    pub fn new(world: &mut World) -> Self {
        let mut rules = Self {
            score: 0,
            ending: None,
            tugs: Lives::new(TUGS, EXTRA_TUG_STEP),
            multiplier: 1,
            level_ticks: 0,
            intermission: None,
            is_clean: true,
            clock_stop: 0,
            graze: 0.0,
            next_ufo: 0,
        };
        rules.start_wave(world);
        rules
    }

    /// Takes in the tick that the world has just had.
    pub fn tick(&mut self, world: &mut World) {
        self.graze = 0.0;
        if self.ending.is_some() {
            return;
        }
        for n in 0..world.events.len() {
            let outcome = self.judge(&world.events[n], world.setup.goal);
            world.events.extend(outcome);
        }
        self.keep_time(world);
        self.replace_tug(world);
        match self.intermission {
            Some(0) => {
                world.level += 1;
                self.start_wave(world);
            }
            Some(ticks) => self.intermission = Some(ticks - 1),
            None => {
                self.level_ticks += 1;
                self.send_rocks(world);
                self.send_ufos(world);
                self.send_pods(world);
                self.advance_level(world);
            }
        }
    }

    /// Scores one event, and returns any that follows from it.
    fn judge(&mut self, event: &Event, goal: Goal) -> Option<Event> {
        match *event {
            Event::CrystalScooped(place) if goal == Goal::Clearance => {
                self.clock_stop += CLOCK_STOP;
                return Some(Event::ClockStopped(place));
            }
            Event::CrystalScooped(place) => {
                let multiplier = self.multiplier;
                self.score = self.score.saturating_add(CRYSTAL_POINTS * multiplier);
                self.multiplier = (multiplier + 1).min(MAX_MULTIPLIER);
                return Some(Event::Scored { place, points: CRYSTAL_POINTS, multiplier });
            }
            Event::CrystalShattered(_) | Event::UfoLeft { stolen: 1.., .. } => {
                self.multiplier = self.multiplier.div_ceil(2);
                self.is_clean = false;
            }
            Event::Wrecked { .. } => {
                self.multiplier = 1;
                self.tugs.lose();
                if self.tugs.left() == 0 {
                    self.ending = Some(Ending::OutOfTugs);
                }
            }
            _ => {}
        }
        None
    }

    /// Runs a time trial's clock, or pays a pacifist.
    fn keep_time(&mut self, world: &World) {
        match world.setup.goal {
            Goal::Clearance if self.intermission.is_some() => {}
            Goal::Clearance if self.clock_stop > 0 => self.clock_stop -= 1,
            Goal::Clearance => {
                self.score += 1;
                if self.score == TRIAL_LIMIT {
                    self.ending = Some(Ending::OutOfTime);
                }
            }
            Goal::Daring if world.tug.can_be_hit() => {
                let clearance = world.clearance(world.tug.body.place, GRAZE_REACH);
                self.graze = ((GRAZE_REACH - clearance) / (GRAZE_REACH - tug::RADIUS)).min(1.0);
                self.score += (4.0 * self.graze).ceil() as u32;
                if world.ticks.is_multiple_of(ALIVE_TICKS) {
                    self.score += 1;
                }
            }
            Goal::Daring | Goal::Crystals => {}
        }
    }

    fn replace_tug(&mut self, world: &mut World) {
        if self.ending.is_some() {
            return;
        }
        if world.setup.goal != Goal::Clearance && self.tugs.award(self.score) {
            world.events.push(Event::ExtraTug);
        }
        if world.tug.state == State::Gone(RESPAWN) {
            let place = world.open_place(8, |chance| {
                FIELD.centre() + chance.within(0.0..220.0) * chance.direction()
            });
            world.tug = Tug::new(world.ids.take(), place);
        }
    }

    fn start_wave(&mut self, world: &mut World) {
        self.level_ticks = 0;
        self.intermission = None;
        self.is_clean = true;
        self.next_ufo = ufo_interval(world) * 2 / 3;
        let count = match world.setup.goal {
            Goal::Clearance => 2 + world.level,
            Goal::Crystals | Goal::Daring => (4 + world.level).min(9),
        };
        for n in 0..count {
            // Every third rock is barren.
            add_rock(world, [3, 2, 0][n as usize % 3]);
        }
    }

    fn advance_level(&mut self, world: &mut World) {
        if !world.setup.has_waves {
            if self.level_ticks == LEVEL_TICKS {
                world.level += 1;
                self.level_ticks = 0;
            }
            return;
        }
        let is_trial = world.setup.goal == Goal::Clearance;
        let has_expired = !is_trial && self.level_ticks == CLAIM_TICKS;
        if has_expired {
            self.is_clean = false;
            world.rocks.iter_mut().for_each(|rock| rock.crystals.clear());
        }
        let is_cleared = if is_trial {
            world.rocks.is_empty()
        } else {
            has_expired || world.crystals_left() == 0
        };
        if !is_cleared || self.ending.is_some() {
            return;
        }
        let is_clean = self.is_clean && !is_trial;
        if is_clean {
            self.score = self.score.saturating_add(CLEAN_BONUS);
        }
        if is_trial && world.level + 1 == TRIAL_FIELDS {
            self.ending = Some(Ending::Cleared);
            world.tug.has_shield = true;
        }
        self.intermission = Some(INTERMISSION);
        world.start_blast(BlastKind::Sweep, world.tug.body.place);
        world.events.push(Event::WaveCleared { is_clean });
    }

    /// Adds rocks one by one, in a mode that has no waves.
    fn send_rocks(&self, world: &mut World) {
        if world.setup.has_waves {
            return;
        }
        let interval =
            if world.setup.has_gun() { ROCK_INTERVAL / world.pace() } else { ROCK_INTERVAL };
        let mass: f32 = world.rocks.iter().map(|rock| rock.mass).sum();
        let is_due = self.level_ticks.is_multiple_of(interval.ceil() as u32);
        if mass < MIN_ROCK_MASS || is_due && mass < MAX_ROCK_MASS {
            add_rock(world, 2);
        }
    }

    fn send_ufos(&mut self, world: &mut World) {
        let most = match world.setup.traffic {
            Traffic::None => return,
            Traffic::Light => (1 + world.level / 2).min(3),
            Traffic::Heavy => (3 + world.level / 2).min(7),
        };
        self.next_ufo = self.next_ufo.saturating_sub(1);
        if self.next_ufo > 0 || world.ufos.len() >= most as usize {
            return;
        }
        self.next_ufo = ufo_interval(world);
        let is_gunner = world.level >= 2 && world.chance.below(5) < 2;
        let kind = if is_gunner { UfoKind::Gunner } else { UfoKind::Poacher };
        let place = place_away_from(world.tug.body.place, 380.0, &mut world.chance);
        world.ufos.push(Ufo::new(world.ids.take(), kind, place, world.chance.sign()));
    }

    fn send_pods(&self, world: &mut World) {
        if world.setup.has(POWER_UPS) && world.ticks % POD_INTERVAL == POD_INTERVAL / 4 {
            let place = place_away_from(world.tug.body.place, 150.0, &mut world.chance);
            let body = Body::new(place, 0.4 * world.chance.direction());
            let power = Power::ALL[world.chance.below(Power::ALL.len())];
            world.pods.push(Pod { id: world.ids.take(), body, power, age: 0 });
        }
    }
}

/// The ticks from one UFO to the next.
fn ufo_interval(world: &World) -> u32 {
    let first = if world.setup.traffic == Traffic::Heavy { 170.0 } else { 800.0 };
    (first / world.pace()) as u32
}

fn add_rock(world: &mut World, crystals: usize) {
    // A pacifist's rocks are never cut, so they come in all sizes and hold nothing.
    let has_gun = world.setup.has_gun();
    let radius = world.chance.within(if has_gun { 58.0..78.0 } else { 28.0..80.0 });
    let crystals = if has_gun { crystals } else { 0 };
    let tug = world.tug.body.place;
    let place = world.open_place(4, |chance| place_away_from(tug, SPAWN_DISTANCE, chance));
    // The ring flows along the field's width, so rocks go more across it than up or down.
    let course = world.chance.direction() * Vec2::new(1.0, 0.7);
    let speed = world.pace() * world.chance.within(if has_gun { 0.5..1.0 } else { 0.9..1.7 });
    let body = Body::new(place, speed * course);
    world.rocks.push(Rock::generate(world.ids.take(), body, radius, crystals, &mut world.chance));
}
