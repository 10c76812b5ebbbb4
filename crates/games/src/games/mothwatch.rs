//! Mothwatch: a firefly keeps a garden's lanterns lit until dawn. See `docs/games.md`.
//!
//! Its three sparks fly out and loop back, striking all that they pass, so where the firefly goes
//! after a throw matters as much as its aim. The lanterns are its only lives.
//!
//! Lengths are in field units and times in ticks.

mod autopilot;
mod creature;
mod draw;
mod firefly;
mod lantern;
mod music;
mod night;
pub mod sounds;
#[cfg(test)]
mod tests;

use glam::{Vec2, vec2};

use crate::game::{Badge, Controls, Game, Listing, Mode, Modifier, Variant, Verbs};
use crate::kit::{Chance, Effects, GOLD, cue_at, degree};
use crate::sound::Cues;
use creature::{Blow, Creature};
use firefly::{Firefly, Mote, Spark};
use halation_beam::Scene;
use lantern::Lantern;
use night::{DAWN, DUSK, Night};

const STANDARD: Mode = Mode::new("standard", "From the first night on");
const MIDSUMMER: Mode = Mode::new("midsummer", "Start on the sixth night, when everyone is out");

const BREEZE: Modifier = Modifier::new("breeze", "Gusts push you about");
const ONE_SPARK: Modifier = Modifier::new("one-spark", "You have one spark, not three");

const FIRST_LIGHT: Badge = Badge::new("First Light", "See a dawn");
const UNSPILLED: Badge = Badge::new("Unspilled", "See a dawn with every flame over 90%");
const STRING_OF_PEARLS: Badge = Badge::new("String of Pearls", "Strike six with one spark");
const FULL_HANDS: Badge = Badge::new("Full Hands", "Carry six motes");
const NIGHT_OWL: Badge = Badge::new("Night Owl", "Reach the seventh night");

/// Mothwatch's entry in the cabinet.
pub const LISTING: Listing =
    Listing::new("mothwatch", |variant, seed| Box::new(Mothwatch::new(variant, seed)))
        .goal(&[
            "Keep a lantern burning until dawn: carry fallen light to it.",
            "Your sparks loop back: strike many with one.",
        ])
        .verbs(Verbs::NONE.steer("turn").thrust("fly").fire("throw").dash("dash"))
        .modes(&[STANDARD, MIDSUMMER])
        .modifiers(&[BREEZE, ONE_SPARK])
        .badges(&[FIRST_LIGHT, UNSPILLED, STRING_OF_PEARLS, FULL_HANDS, NIGHT_OWL]);

/// The corners of the air that the firefly can reach.
const AIR: [Vec2; 2] = [vec2(24.0, 76.0), vec2(1000.0, 690.0)];
/// The flame that it takes to rekindle a stung firefly.
const STING_COST: f32 = 0.3;
/// The flame in one mote.
const MOTE_LIGHT: f32 = 0.12;
/// Points at dawn for each full lantern.
const DAWN_BONUS: f32 = 100.0;

#[derive(Clone, Debug, PartialEq)]
struct Mothwatch {
    chance: Chance,
    breeze: bool,
    most_sparks: usize,
    longest_chain: u32,
    ticks: u32,
    last_id: u32,
    score: u32,
    night: Night,
    firefly: Firefly,
    sparks: Vec<Spark>,
    motes: Vec<Mote>,
    lanterns: Vec<Lantern>,
    creatures: Vec<Creature>,
    effects: Effects,
}

impl Mothwatch {
    fn new(variant: &Variant, seed: u64) -> Self {
        let night = Night { number: if variant.is(MIDSUMMER) { 5 } else { 0 }, clock: 0 };
        Self {
            chance: Chance::for_rules(seed),
            breeze: variant.has(BREEZE),
            most_sparks: if variant.has(ONE_SPARK) { 1 } else { firefly::SPARKS },
            longest_chain: 0,
            ticks: 0,
            last_id: draw::FIRST_FREE_ID,
            score: 0,
            lanterns: night.lanterns(1.0),
            night,
            firefly: Firefly::new(vec2(512.0, 220.0)),
            sparks: Vec::new(),
            motes: Vec::new(),
            creatures: Vec::new(),
            effects: Effects::new(seed),
        }
    }

    /// The night being played, counted from 1.
    fn night(&self) -> u32 {
        self.night.number + 1
    }

    fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn fly(&mut self, controls: Controls, cues: &mut Cues) {
        if self.breeze {
            self.firefly.velocity.x += 0.13 * libm::sinf(self.ticks as f32 * 0.009);
        }
        self.firefly.fly(controls, cues);
        if controls.fire && self.sparks.len() < self.most_sparks && self.firefly.can_throw() {
            let id = self.new_id();
            self.sparks.push(self.firefly.throw(id));
            cues.play(cue_at(sounds::THROW, self.firefly.place));
        }
        self.sparks.retain_mut(|spark| {
            let caught = spark.fly(self.firefly.place);
            if caught {
                cues.play(cue_at(sounds::CATCH, spark.place));
            }
            !caught
        });
    }

    fn pass_time(&mut self, cues: &mut Cues) {
        self.night.clock += 1;
        for kind in self.night.arrivals() {
            let brood = Creature::arrive(kind, &self.lanterns, &mut self.chance);
            for _ in 0..kind.species().brood {
                let id = self.new_id();
                self.creatures.push(brood.sibling(id, &mut self.chance));
            }
        }
        if self.night.clock == DAWN {
            for n in 0..self.lanterns.len() {
                let points = (self.lanterns[n].flame * DAWN_BONUS / 5.0).ceil() as u32 * 5;
                if points > 0 {
                    self.score += points;
                    self.effects.points(self.lanterns[n].place() - vec2(0.0, 75.0), points, 1);
                }
            }
            cues.play(sounds::BIRDSONG.cue());
        }
        if self.night.clock == DUSK {
            let left = self.lanterns.iter().map(|lantern| lantern.flame).sum::<f32>();
            self.night = self.night.next();
            self.lanterns = self.night.lanterns(0.5 + 0.5 * left / self.lanterns.len() as f32);
            self.creatures.clear();
            cues.play(sounds::KINDLE.cue());
        }
    }

    fn move_creatures(&mut self, cues: &mut Cues) {
        let mut drinkers = 0;
        for creature in &mut self.creatures {
            if self.night.is_day() {
                creature.flee();
            } else {
                let pace = self.night.pace();
                creature.act(&mut self.lanterns, self.firefly.place, pace, &mut self.chance, cues);
                drinkers += u32::from(creature.is_drinking());
            }
        }
        if drinkers > 0 {
            cues.play(sounds::SIPPING.cue().level(0.4 + 0.15 * drinkers.min(4) as f32));
        }
    }

    fn strike(&mut self, cues: &mut Cues) {
        for s in 0..self.sparks.len() {
            for c in 0..self.creatures.len() {
                let Creature { kind, place, has_drunk, .. } = self.creatures[c];
                let worth = match self.creatures[c].meet(&mut self.sparks[s]) {
                    None => continue,
                    Some(Blow::Glancing) => {
                        cues.play(cue_at(sounds::GLANCE, place));
                        self.effects.ripple(self.sparks[s].place, GOLD);
                        continue;
                    }
                    Some(Blow::Final { worth }) => worth,
                };
                self.sparks[s].chain += 1;
                let chain = self.sparks[s].chain;
                self.score = self.score.saturating_add(worth * chain);
                cues.play(cue_at(sounds::STRIKE, place).pitch(degree(chain.min(9) as i32 - 1)));
                self.longest_chain = self.longest_chain.max(chain);
                self.effects.burst(place, draw::color(kind), kind.species().radius);
                self.effects.points(place, worth, chain);
                if has_drunk || chain > 1 {
                    self.drop_mote(place);
                }
            }
        }
        self.creatures.retain(|creature| creature.health > 0);
    }

    fn drop_mote(&mut self, place: Vec2) {
        let (id, velocity) = (self.new_id(), 2.0 * self.chance.direction());
        self.motes.push(Mote { id, place, velocity, age: 0 });
    }

    fn sting(&mut self, cues: &mut Cues) {
        let place = self.firefly.place;
        let Some(stinger) = self.creatures.iter().find(|creature| creature.stings(place)) else {
            return;
        };
        if self.firefly.is_safe() || self.night.is_day() {
            return;
        }
        self.firefly.stun(stinger.place);
        cues.play(cue_at(sounds::STUNG, place));
        self.effects.ripple(place, GOLD);
        if let Some(brightest) = self.lanterns.iter_mut().max_by(|a, b| a.flame.total_cmp(&b.flame))
        {
            brightest.drain(STING_COST, cues);
            let place = brightest.place();
            self.effects.ripple(place, GOLD);
        }
    }

    fn carry_light(&mut self, cues: &mut Cues) {
        self.motes.retain_mut(|mote| {
            let gathered = mote.drift(&self.firefly);
            if gathered {
                self.firefly.motes += 1;
                cues.play(
                    cue_at(sounds::GATHER, mote.place).pitch(degree(self.firefly.motes as i32 - 1)),
                );
            }
            !gathered && mote.age < firefly::MOTE_LIFE
        });
        // One mote at a time, so that pouring can be seen and heard.
        let thirsty =
            |lantern: &&mut Lantern| lantern.has_room() && lantern.is_near(self.firefly.place);
        if self.firefly.motes > 0
            && self.ticks.is_multiple_of(5)
            && let Some(lantern) = self.lanterns.iter_mut().find(thirsty)
        {
            self.firefly.motes -= 1;
            lantern.flame = (lantern.flame + MOTE_LIGHT).min(1.0);
            let place = lantern.place();
            cues.play(cue_at(sounds::KINDLE, place).pitch(degree((lantern.flame * 6.0) as i32)));
            self.effects.ripple(place, GOLD);
        }
    }
}

impl Game for Mothwatch {
    fn tick(&mut self, controls: Controls, cues: &mut Cues) {
        self.ticks += 1;
        self.effects.tick();
        for lantern in &mut self.lanterns {
            lantern.swing(self.ticks, &self.firefly);
        }
        if self.is_over() {
            self.sparks.clear();
            self.motes.clear();
            self.firefly.sink();
            self.creatures.iter_mut().for_each(Creature::flee);
            return;
        }
        self.pass_time(cues);
        self.fly(controls, cues);
        self.move_creatures(cues);
        self.strike(cues);
        self.sting(cues);
        self.carry_light(cues);
        music::play(&self.night, &self.lanterns, cues);
    }

    fn draw(&self, scene: &mut Scene) {
        draw::garden(self, scene);
    }

    fn autopilot(&self) -> Controls {
        autopilot::controls(self)
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn is_over(&self) -> bool {
        !self.lanterns.iter().any(Lantern::is_lit)
    }

    fn has_earned(&self, badge: Badge) -> bool {
        let dawn = self.night.clock == DAWN && !self.is_over();
        match badge {
            FIRST_LIGHT => dawn,
            UNSPILLED => dawn && self.lanterns.iter().all(|lantern| lantern.flame > 0.9),
            STRING_OF_PEARLS => self.longest_chain >= 6,
            FULL_HANDS => self.firefly.motes == firefly::MOST_MOTES,
            NIGHT_OWL => self.night() >= 7,
            _ => false,
        }
    }
}
