//! The creatures of the night, and how each behaves.

use glam::{Vec2, vec2};
use libm::sinf;

use super::firefly::{OUTWARD, Spark};
use super::garden::{AIR, BOUGH};
use super::lantern::Lantern;
use super::sounds;
use crate::kit::Chance;
use crate::kit::cue_at;
use crate::sound::Cues;
use halation_beam::FIELD;

/// A creature drinks from this near a flame.
const SIP: f32 = 62.0;
/// What a spark's glow adds to a creature's radius.
const SPARK_RADIUS: f32 = 7.0;
// How long each part of a bat's hunt lasts.
const CIRCLING: u32 = 170;
pub const CALLING: u32 = 54;
const SWOOPING: u32 = 55;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Moth,
    Midge,
    Beetle,
    Spider,
    Bat,
}

pub struct Species {
    pub radius: f32,
    speed: f32,
    /// Flame drunk in a second.
    pub thirst: f32,
    points: u32,
    health: u32,
    pub stings: bool,
    /// How many come at once.
    pub brood: u32,
}

impl Kind {
    pub fn species(self) -> Species {
        let moth = Species {
            radius: 20.0,
            speed: 1.9,
            thirst: 0.05,
            points: 10,
            health: 1,
            stings: false,
            brood: 1,
        };
        match self {
            Self::Moth => Species { brood: 2, ..moth },
            Self::Midge => {
                Species { radius: 11.0, speed: 2.3, thirst: 0.014, points: 5, brood: 6, ..moth }
            }
            Self::Beetle => {
                Species { radius: 24.0, speed: 1.0, thirst: 0.09, points: 40, stings: true, ..moth }
            }
            Self::Spider => {
                Species { radius: 19.0, speed: 1.1, thirst: 0.12, points: 30, stings: true, ..moth }
            }
            Self::Bat => Species {
                radius: 26.0,
                speed: 2.4,
                thirst: 0.0,
                points: 75,
                health: 2,
                stings: true,
                ..moth
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Coming,
    Drinking,
    /// A bat has fixed its line, and has been calling for this long.
    Calling(u32),
    Swooping(u32),
}

/// What a spark did to a creature.
pub enum Blow {
    Glancing,
    Final { worth: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Creature {
    pub id: u32,
    pub kind: Kind,
    pub place: Vec2,
    pub velocity: Vec2,
    pub facing: Vec2,
    pub activity: Activity,
    pub health: u32,
    pub has_drunk: bool,
    pub age: u32,
    /// Sets its flutter apart from its neighbours'.
    pub phase: f32,
    /// Which way it circles: 1 or −1.
    sense: f32,
    /// The index of the lantern that it is bound for.
    lantern: usize,
    /// Ticks for which no spark can touch it, after one has.
    pub dazed: u32,
}

fn any_lit(lanterns: &[Lantern], chance: &mut Chance) -> usize {
    let start = chance.below(lanterns.len());
    let in_turn = (0..lanterns.len()).map(|n| (start + n) % lanterns.len());
    in_turn.into_iter().find(|&n| lanterns[n].is_lit()).unwrap_or(start)
}

impl Creature {
    /// A creature just outside the garden, bound for a lit lantern.
    pub fn arrive(kind: Kind, lanterns: &[Lantern], chance: &mut Chance) -> Self {
        let lantern = any_lit(lanterns, chance);
        let sense = chance.sign();
        let side = chance.sign();
        let (place, facing) = match kind {
            Kind::Spider => (vec2(lanterns[lantern].hook.x + 42.0 * side, BOUGH), Vec2::NEG_Y),
            _ => {
                (vec2(FIELD.x * (0.5 + 0.54 * side), chance.within(120.0..640.0)), vec2(-side, 0.0))
            }
        };
        Self {
            id: 0,
            kind,
            place,
            velocity: Vec2::ZERO,
            facing,
            activity: Activity::Coming,
            health: kind.species().health,
            has_drunk: false,
            age: 0,
            phase: 0.0,
            sense,
            lantern,
            dazed: 0,
        }
    }

    /// One of this creature's brood.
    pub fn sibling(&self, id: u32, chance: &mut Chance) -> Self {
        let spread =
            if self.kind.species().brood > 1 { 2.4 * self.kind.species().radius } else { 0.0 };
        Self {
            id,
            place: self.place + spread * chance.direction(),
            phase: chance.within(0.0..100.0),
            ..*self
        }
    }

    pub fn is_drinking(&self) -> bool {
        self.activity == Activity::Drinking
    }

    pub fn stings(&self, firefly: Vec2) -> bool {
        let Species { stings, radius, .. } = self.kind.species();
        stings && self.place.distance(firefly) < radius + 6.0
    }

    pub fn act(
        &mut self,
        lanterns: &mut [Lantern],
        firefly: Vec2,
        pace: f32,
        chance: &mut Chance,
        cues: &mut Cues,
    ) {
        let species = self.kind.species();
        let speed = species.speed * pace;
        if !lanterns[self.lantern].is_lit() {
            self.lantern = any_lit(lanterns, chance);
        }
        let lantern = &mut lanterns[self.lantern];
        let gap = lantern.place() - self.place;
        match self.kind {
            Kind::Moth | Kind::Midge => self.spiral(gap, speed),
            Kind::Beetle => {
                self.facing = self.facing.rotate_towards(gap, 0.03);
                self.velocity = self.facing * (0.1 * (gap.length() - 56.0)).clamp(-speed, speed);
            }
            Kind::Spider => {
                let beside = gap.x - 42.0 * gap.x.signum();
                self.velocity = (0.1 * vec2(beside, gap.y)).clamp_length_max(speed);
            }
            Kind::Bat => self.hunt(firefly, speed, cues),
        }
        if species.thirst > 0.0 {
            self.activity = if gap.length() < SIP { Activity::Drinking } else { Activity::Coming };
        }
        if self.is_drinking() {
            self.has_drunk = true;
            lantern.drain(species.thirst * pace / 60.0, cues);
        }
        self.step();
    }

    /// Makes for the nearer side of the garden, or up its thread.
    pub fn flee(&mut self) {
        let away = vec2((self.place.x - FIELD.x / 2.0).signum(), 0.4);
        let away = if self.kind == Kind::Spider { Vec2::Y } else { away };
        self.activity = Activity::Coming;
        self.steer(6.0 * away, 0.04);
        self.step();
    }

    fn step(&mut self) {
        self.place += self.velocity;
        self.age += 1;
        self.dazed = self.dazed.saturating_sub(1);
    }

    fn steer(&mut self, wanted: Vec2, agility: f32) {
        self.velocity = self.velocity.lerp(wanted, agility);
        if self.kind != Kind::Spider {
            self.facing = self.facing.rotate_towards(self.velocity, 0.2);
        }
    }

    /// Keeps the flame at an angle, which widens into a circle as it closes in.
    fn spiral(&mut self, gap: Vec2, speed: f32) {
        let slant = (76.0 / gap.length().max(1.0) + 0.15).min(2.2);
        let flutter = 0.7 * sinf(self.age as f32 * 0.09 + self.phase);
        let way = gap.normalize_or(Vec2::X).rotate_angle(self.sense * slant + flutter);
        let inward = 0.35 * gap.normalize_or_zero();
        self.steer(speed * (way + inward).normalize_or(way), 0.15);
    }

    fn hunt(&mut self, firefly: Vec2, speed: f32, cues: &mut Cues) {
        let gap = firefly - self.place;
        let in_sight = self.place == self.place.clamp(AIR[0], AIR[1]);
        self.activity = match self.activity {
            Activity::Calling(CALLING) => Activity::Swooping(0),
            Activity::Calling(ticks) => {
                if ticks.is_multiple_of(18) {
                    cues.play(cue_at(sounds::SONAR, self.place).pitch(ticks as f32 / 12.0));
                }
                self.velocity *= 0.88;
                // It fixes its line before it stops calling, which is the time to move.
                if ticks < CALLING - 16 {
                    self.facing = self.facing.rotate_towards(gap, 0.15);
                }
                Activity::Calling(ticks + 1)
            }
            Activity::Swooping(SWOOPING) => {
                self.age = 0;
                Activity::Coming
            }
            Activity::Swooping(ticks) => {
                self.velocity = 3.2 * speed * self.facing;
                Activity::Swooping(ticks + 1)
            }
            _ if self.age > CIRCLING && in_sight => Activity::Calling(0),
            _ => {
                let perch =
                    firefly - 300.0 * gap.normalize_or(Vec2::X).rotate_angle(0.4 * self.sense);
                let perch = perch.clamp(AIR[0] + 60.0, AIR[1] - 60.0);
                self.steer((perch - self.place).clamp_length_max(speed), 0.06);
                Activity::Coming
            }
        };
    }

    /// Takes a spark's blow, if it has just passed through.
    pub fn meet(&mut self, spark: &mut Spark) -> Option<Blow> {
        let Species { radius, points, .. } = self.kind.species();
        if self.health == 0 || self.dazed > 0 {
            return None;
        }
        if self.kind == Kind::Spider && self.thread_crosses(spark, radius + SPARK_RADIUS) {
            self.health = 0;
            return Some(Blow::Final { worth: 2 * points });
        }
        if spark.distance(self.place) > radius + SPARK_RADIUS {
            return None;
        }
        self.dazed = 10;
        if self.kind == Kind::Beetle && spark.velocity.normalize_or_zero().dot(self.facing) < -0.3 {
            spark.velocity = spark.velocity.reflect(self.facing);
            spark.age = spark.age.max(OUTWARD);
            return Some(Blow::Glancing);
        }
        self.health -= 1;
        Some(if self.health == 0 { Blow::Final { worth: points } } else { Blow::Glancing })
    }

    fn thread_crosses(&self, spark: &Spark, clearance: f32) -> bool {
        let crossed = (spark.wake[0].x < self.place.x) != (spark.place.x < self.place.x);
        crossed && (self.place.y + clearance..BOUGH).contains(&spark.place.y)
    }
}
