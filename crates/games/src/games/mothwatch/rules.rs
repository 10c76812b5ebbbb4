//! The rules of Mothwatch.

use glam::{Vec2, vec2};

use super::creature::{Blow, Creature};
use super::firefly::{self, Firefly, Mote, Spark};
use super::lantern::Lantern;
use super::night::{DAWN, DUSK, Night};
use super::{art, music, sounds};
use crate::game::{Controls, Mode, Modifier, Variant};
use crate::kit::{Chance, Effects, GOLD, Ids, cue_at, degree};
use crate::sound::Cues;

pub const STANDARD: Mode = Mode::new("standard", "From the first night on");
pub const MIDSUMMER: Mode =
    Mode::new("midsummer", "Start on the sixth night, when everyone is out");

pub const BREEZE: Modifier = Modifier::new("breeze", "Gusts push you about");
pub const ONE_SPARK: Modifier = Modifier::new("one-spark", "You have one spark, not three");

/// The flame that it takes to rekindle a stung firefly.
pub const STING_COST: f32 = 0.3;
/// The flame in one mote.
pub const MOTE_LIGHT: f32 = 0.12;
/// Points at dawn for each full lantern.
const DAWN_BONUS: f32 = 100.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Mothwatch {
    pub chance: Chance,
    breeze: bool,
    pub most_sparks: usize,
    pub longest_chain: u32,
    pub ticks: u32,
    pub ids: Ids,
    pub score: u32,
    pub night: Night,
    pub firefly: Firefly,
    pub sparks: Vec<Spark>,
    pub motes: Vec<Mote>,
    pub lanterns: Vec<Lantern>,
    pub creatures: Vec<Creature>,
    pub effects: Effects,
}

impl Mothwatch {
    pub fn new(variant: &Variant, seed: u64) -> Self {
        let night = Night { number: if variant.is(MIDSUMMER) { 5 } else { 0 }, clock: 0 };
        Self {
            chance: Chance::for_rules(seed),
            breeze: variant.has(BREEZE),
            most_sparks: if variant.has(ONE_SPARK) { 1 } else { firefly::SPARKS },
            longest_chain: 0,
            ticks: 0,
            ids: Ids::default(),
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

    /// Whether every lantern is out, which ends the game.
    pub fn is_dark(&self) -> bool {
        !self.lanterns.iter().any(Lantern::is_lit)
    }

    /// The night being played, counted from 1.
    pub fn night(&self) -> u32 {
        self.night.number + 1
    }

    fn fly(&mut self, controls: Controls, cues: &mut Cues) {
        if self.breeze {
            self.firefly.velocity.x += 0.13 * libm::sinf(self.ticks as f32 * 0.009);
        }
        self.firefly.fly(controls, cues);
        if controls.fire && self.sparks.len() < self.most_sparks && self.firefly.can_throw() {
            let id = self.ids.take();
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
                let id = self.ids.take();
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
        for creature in &mut self.creatures {
            if self.night.is_day() {
                creature.flee();
            } else {
                let pace = self.night.pace();
                creature.act(&mut self.lanterns, self.firefly.place, pace, &mut self.chance, cues);
            }
        }
        let drinkers = self.creatures.iter().filter(|creature| creature.is_drinking()).count();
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
                self.effects.burst(place, art::color(kind), kind.species().radius);
                self.effects.points(place, worth, chain);
                if has_drunk || chain > 1 {
                    self.drop_mote(place);
                }
            }
        }
        self.creatures.retain(|creature| creature.health > 0);
    }

    pub fn drop_mote(&mut self, place: Vec2) {
        let id = self.ids.take();
        let velocity = 2.0 * self.chance.direction();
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

    /// Moves on by one tick.
    pub fn step(&mut self, controls: Controls, cues: &mut Cues) {
        self.ticks += 1;
        self.effects.tick();
        for lantern in &mut self.lanterns {
            lantern.swing(self.ticks, &self.firefly);
        }
        if self.is_dark() {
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
}
