//! The rules of Undertow.

use glam::{Vec2, Vec3, vec2};
use halation_beam::{Outline, Pose};

use super::art::{self, CORAL, FOAM, SHELL, VENOM};
use super::colony::{Colony, ENTRANCE, Kind, SINK, Zooid};
use super::coral::{Branch, Coral};
use super::music::Music;
use super::sea::{Drifter, FIELD, FLOOR, REEF, Tide};
use super::shrimp::{CLAW_HEIGHT, Shrimp};
use super::sounds;
use crate::game::{Controls, Mode, Modifier, Variant};
use crate::kit::{self, Chance, Effects, Ids, Lives, SHAPES, degree};
use crate::sound::{Cue, Cues, Sound};

pub const STANDARD: Mode = Mode::new("standard", "Each colony comes on a faster tide");
pub const RIPTIDE: Modifier = Modifier::new("riptide", "The current is twice as strong");
pub const BARE_REEF: Modifier = Modifier::new("bare-reef", "There is no coral to shelter under");

const LIVES: u32 = 3;
/// The score that earns the first extra life.
const EXTRA_LIFE_STEP: u32 = 4000;
/// The points for a zooid. Those of one cut are multiplied by how many there are.
const ZOOID_POINTS: u32 = 10;
const PEARL_POINTS: u32 = 250;

pub const BUBBLE_SPEED: f32 = 8.5;
/// How fast a sting falls at a pace of 1.
const STING_SPEED: f32 = 2.6;
/// The share of the current that moves a sting, which is heavier than a bubble.
pub const STING_DRIFT: f32 = 0.3;
/// A zooid glows for this long before it stings.
pub const STING_WARNING: u32 = 36;
/// The mean ticks between stings at a pace of 1.
const STING_INTERVAL: f32 = 100.0;
/// A bubble and a sting that pass nearer than this burst each other.
const PARRY_REACH: f32 = 13.0;

/// Where each coral stands, as a share of the field's width.
const CORAL_PLACES: [f32; 3] = [0.22, 0.5, 0.78];
/// The branches that each coral regrows at a turn of the tide, and between colonies.
const REGROWTH: usize = 1;
const WAVE_REGROWTH: usize = 9;
/// The ticks from the last zooid of one colony to the coming of the next.
pub const LULL: u32 = 130;
/// How long a broken piece shows.
pub const FLOTSAM_TICKS: u32 = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Stung,
    /// The colony reached the reef.
    Smothered,
}

/// A zooid or a branch that has broken off, and fades as it drifts. It touches nothing.
#[derive(Clone, Copy, Debug)]
pub struct Flotsam {
    pub body: Drifter,
    pub outline: &'static Outline,
    pub pose: Pose,
    /// In radians a tick.
    pub spin: f32,
}

#[derive(Debug)]
pub struct Undertow {
    chance: Chance,
    looks: Chance,
    ids: Ids,
    pub ticks: u32,
    pub score: u32,
    pub lives: Lives,
    /// How many colonies have been driven off.
    pub wave: u32,
    /// The ticks until the next colony comes, if this one has been driven off.
    pub lull: Option<u32>,
    pub ending: Option<Ending>,
    pub tide: Tide,
    pub shrimp: Shrimp,
    pub colony: Colony,
    pub corals: Vec<Coral>,
    pub bubbles: Vec<Drifter>,
    pub stings: Vec<Drifter>,
    /// The ticks until a zooid is next chosen to sting.
    pub next_sting: u32,
    pub flotsam: Vec<Flotsam>,
    pub effects: Effects,
    music: Music,
    pub longest_cut: usize,
    pub pearls: u32,
    pub times_stung: u32,
}

fn at(sound: Sound, place: Vec2) -> Cue {
    kit::cue_in(FIELD, sound, place)
}

impl Undertow {
    pub fn new(variant: &Variant, seed: u64) -> Self {
        let mut chance = Chance::for_rules(seed);
        let mut ids = Ids::default();
        let places = if variant.has(BARE_REEF) { &[][..] } else { &CORAL_PLACES };
        let coral = |share: &f32| Coral::new(ids.take(), share * FIELD.size.x, &mut chance);
        let corals = places.iter().map(coral).collect();
        let tide = Tide::new(if variant.has(RIPTIDE) { 2.0 } else { 1.0 });
        let mut colony = Colony::new(0, &mut ids, &mut chance);
        colony.sway(tide);
        Self {
            chance,
            looks: Chance::for_looks(!seed),
            ids,
            ticks: 0,
            score: 0,
            lives: Lives::new(LIVES, EXTRA_LIFE_STEP),
            wave: 0,
            lull: None,
            ending: None,
            tide,
            shrimp: Shrimp::new(),
            colony,
            corals,
            bubbles: Vec::with_capacity(8),
            stings: Vec::with_capacity(32),
            next_sting: ENTRANCE,
            flotsam: Vec::with_capacity(64),
            effects: Effects::new(seed),
            music: Music::default(),
            longest_cut: 0,
            pearls: 0,
            times_stung: 0,
        }
    }

    /// How fast the tide and the stings are, as a multiple of the first colony's.
    fn pace(&self) -> f32 {
        1.0 + 0.2 * self.wave as f32
    }

    /// Moves on by one tick.
    pub fn step(&mut self, controls: Controls, cues: &mut Cues) {
        self.ticks += 1;
        self.effects.tick();
        let has_turned = self.tide.advance(self.pace());
        self.colony.sway(self.tide);
        self.flotsam.retain_mut(|piece| {
            piece.body.drift(0.6 * self.tide.current());
            piece.body.age < FLOTSAM_TICKS
        });
        if self.ending.is_some() {
            self.bubbles.clear();
            self.stings.clear();
            return;
        }
        if has_turned {
            self.turn_tide(cues);
        }
        self.corals.iter_mut().for_each(Coral::grow);
        if self.shrimp.act(controls, cues) {
            let place = self.shrimp.place() + CLAW_HEIGHT * Vec2::Y;
            self.bubbles.push(Drifter::new(self.ids.take(), place, BUBBLE_SPEED * Vec2::Y));
        }
        self.move_bubbles(cues);
        self.release_stings(cues);
        self.move_stings(cues);
        self.press_on_reef(cues);
        self.change_colony(cues);
        self.award_life(cues);
        self.music.play(self.tide, self.colony.lowest(), cues);
    }

    fn turn_tide(&mut self, cues: &mut Cues) {
        if self.lull.is_none() {
            self.colony.target_height -= SINK;
        }
        cues.play(sounds::TURN.cue().pan(0.6 * self.tide.excursion()));
        self.regrow(REGROWTH, cues);
    }

    fn regrow(&mut self, branches: usize, cues: &mut Cues) {
        for coral in &mut self.corals {
            if coral.sprout(branches) {
                cues.play(at(sounds::SPROUT, vec2(coral.x(), REEF)).level(0.6));
            }
        }
    }

    fn move_bubbles(&mut self, cues: &mut Cues) {
        let mut bubbles = std::mem::take(&mut self.bubbles);
        bubbles.retain_mut(|bubble| {
            bubble.drift(self.tide.current());
            bubble.place.y < FIELD.size.y && !self.land_bubble(bubble.place, cues)
        });
        self.bubbles = bubbles;
    }

    /// Deals with whatever a bubble touches. Returns whether it touched anything.
    fn land_bubble(&mut self, place: Vec2, cues: &mut Cues) -> bool {
        let is_parried = |sting: &Drifter| sting.place.distance(place) < PARRY_REACH;
        if let Some((strand, row)) = self.colony.zooid_at(place) {
            self.strike(strand, row, cues);
            return true;
        }
        if let Some(sting) = self.stings.iter().position(is_parried) {
            self.stings.swap_remove(sting);
        } else if self.corals.iter().all(|coral| coral.branch_at(place).is_none()) {
            return false;
        }
        self.effects.burst(place, FOAM, 7.0);
        cues.play(at(sounds::POP, place).pitch(12.0).level(0.35));
        true
    }

    /// Bursts a zooid, and sets adrift all that hung from it.
    fn strike(&mut self, strand: usize, row: usize, cues: &mut Cues) {
        let strand = &mut self.colony.strands[strand];
        let Zooid { kind, place, .. } = strand.zooids[row];
        self.effects.burst(place, art::color(kind), if kind == Kind::Bract { 8.0 } else { 17.0 });
        if kind == Kind::Bract {
            strand.zooids[row].kind = Kind::TornBract;
            cues.play(at(sounds::TEAR, place));
            return;
        }
        strand.stings_in = None;
        let count = strand.zooids.len() - row;
        for zooid in strand.zooids.drain(row..).skip(1) {
            let velocity = vec2(self.looks.within(-0.6..0.6), self.looks.within(-0.2..0.9));
            self.flotsam.push(Flotsam {
                body: Drifter::new(zooid.id, zooid.place, velocity),
                outline: art::outline(zooid.kind),
                pose: Pose::at(Vec2::ZERO).turned(zooid.angle).lit(art::color(zooid.kind), 1.6),
                spin: self.looks.within(-0.05..0.05),
            });
        }
        let mut points = ZOOID_POINTS * count as u32;
        if kind == Kind::Pearl {
            self.pearls += 1;
            points += PEARL_POINTS;
            cues.play(kit::sounds::ACCEPT.cue().pitch(12.0));
        }
        self.score = self.score.saturating_add(points * count as u32);
        self.longest_cut = self.longest_cut.max(count);
        cues.play(at(sounds::POP, place).pitch(degree(2 - row as i32)));
        if count > 1 || kind == Kind::Pearl {
            self.effects.points(place, points, count as u32);
            cues.play(at(sounds::CUT, place).pitch(degree(count as i32 - 3)));
        }
    }

    fn release_stings(&mut self, cues: &mut Cues) {
        self.next_sting = self.next_sting.saturating_sub(1);
        if self.next_sting == 0 && !self.shrimp.is_stunned() {
            self.choose_shooter();
        }
        for n in 0..self.colony.strands.len() {
            let strand = &mut self.colony.strands[n];
            let is_due = strand.stings_in == Some(0);
            strand.stings_in = strand.stings_in.and_then(|ticks| ticks.checked_sub(1));
            if is_due && let Some(zooid) = self.colony.shooter(n) {
                self.sting_from(zooid);
                cues.play(at(sounds::STING, zooid.place));
            }
        }
    }

    /// Of two zooids with a clear line, the one nearer the shrimp stings. Stingers count as nearer.
    fn choose_shooter(&mut self) {
        let count = self.colony.strands.len();
        let drawn = [(); 2].map(|()| self.chance.below(count));
        let shooters = drawn.map(|start| {
            let mut in_turn = (0..count).map(|n| (start + n) % count);
            in_turn.find_map(|n| Some((n, self.colony.shooter(n)?)))
        });
        let reluctance = |(_, zooid): &(usize, Zooid)| {
            let weight = if zooid.kind == Kind::Stinger { 0.3 } else { 1.0 };
            weight * (zooid.place.x - self.shrimp.x).abs()
        };
        if let Some((n, _)) = kit::least(shooters.into_iter().flatten(), reluctance) {
            self.colony.strands[n].stings_in.get_or_insert(STING_WARNING);
        }
        self.next_sting = (STING_INTERVAL * self.chance.within(0.6..1.4) / self.pace()) as u32;
    }

    fn sting_from(&mut self, zooid: Zooid) {
        // The furthest that a stinger can throw to one side, for each unit of the fall.
        const WIDEST_SLOPE: f32 = 0.3;
        let to_shrimp = self.shrimp.place() - zooid.place;
        let slope = match zooid.kind {
            Kind::Stinger => (to_shrimp.x / -to_shrimp.y).clamp(-WIDEST_SLOPE, WIDEST_SLOPE),
            _ => 0.0,
        };
        let velocity = STING_SPEED * self.pace().sqrt() * vec2(slope, -1.0);
        self.stings.push(Drifter::new(self.ids.take(), zooid.place - 18.0 * Vec2::Y, velocity));
    }

    fn move_stings(&mut self, cues: &mut Cues) {
        let mut stings = std::mem::take(&mut self.stings);
        stings.retain_mut(|sting| {
            sting.drift(STING_DRIFT * self.tide.current());
            if self.shrimp.is_hit_by(sting.place) {
                self.sting_shrimp(cues);
            } else if sting.place.y < FLOOR - 26.0 {
                self.effects.splash(sting.place, 0.3 * VENOM);
            } else {
                return !self.wear_coral(sting.place, cues);
            }
            false
        });
        self.stings = stings;
    }

    fn sting_shrimp(&mut self, cues: &mut Cues) {
        self.shrimp.stun();
        self.times_stung += 1;
        self.lives.lose();
        if self.lives.left() == 0 {
            self.ending = Some(Ending::Stung);
        }
        self.effects.burst(self.shrimp.place(), SHELL, 34.0);
        self.effects.ripple(self.shrimp.place(), VENOM);
        cues.play(at(sounds::STUNG, self.shrimp.place()));
    }

    /// Breaks off any branch at a point. Returns whether there was one.
    fn wear_coral(&mut self, point: Vec2, cues: &mut Cues) -> bool {
        for coral in &mut self.corals {
            let Some(branch) = coral.branch_at(point) else { continue };
            coral.break_off(branch, |Branch { from, to, growth, .. }| {
                let velocity = vec2(self.looks.within(-0.4..0.4), self.looks.within(-1.1..-0.5));
                self.flotsam.push(Flotsam {
                    body: Drifter::new(self.ids.take(), from, velocity),
                    outline: &SHAPES["line"],
                    pose: Pose::between(from, from.lerp(to, growth))
                        .lit(CORAL.lerp(Vec3::ONE, 0.3), 1.0),
                    spin: self.looks.within(-0.06..0.06),
                });
            });
            self.effects.burst(point, VENOM, 8.0);
            cues.play(at(sounds::CHIP, point).pitch(self.looks.within(-2.0..2.0)));
            return true;
        }
        false
    }

    /// Zooids that have sunk far enough kill the coral that they brush, and then smother the reef.
    fn press_on_reef(&mut self, cues: &mut Cues) {
        for n in 0..self.colony.strands.len() {
            if let Some(&tip) = self.colony.strands[n].zooids.last() {
                self.wear_coral(tip.place, cues);
            }
        }
        if self.ending.is_none() && self.colony.lowest().is_some_and(|lowest| lowest < REEF) {
            self.ending = Some(Ending::Smothered);
            cues.play(kit::sounds::MISS.cue());
        }
    }

    fn change_colony(&mut self, cues: &mut Cues) {
        match self.lull {
            None if self.colony.lowest().is_none() => {
                self.lull = Some(LULL);
                self.wave += 1;
                // With nothing to weigh it down, the bare stem floats away.
                self.colony.target_height = FIELD.size.y + 150.0;
                self.regrow(WAVE_REGROWTH, cues);
                cues.play(kit::sounds::FANFARE.cue());
            }
            None => {}
            Some(0) => {
                self.lull = None;
                self.colony = Colony::new(self.wave, &mut self.ids, &mut self.chance);
                self.colony.sway(self.tide);
                self.next_sting = ENTRANCE;
            }
            Some(ticks) => self.lull = Some(ticks - 1),
        }
    }

    fn award_life(&mut self, cues: &mut Cues) {
        if self.lives.award(self.score) {
            self.effects.caption(self.shrimp.place(), "EXTRA LIFE");
            cues.play(kit::sounds::FANFARE.cue().pitch(7.0));
        }
    }
}
