//! The siphonophore: strands of zooids that hang from one stem.

use std::f32::consts::FRAC_PI_2;

use arrayvec::ArrayVec;
use glam::{Vec2, vec2};
use libm::sinf;

use super::sea::{FIELD, Tide};
use crate::kit::{Chance, Ids};

const MAX_STRANDS: usize = 10;
const MAX_LENGTH: usize = 6;
const STRAND_SPACING: f32 = 82.0;
/// The distance from one zooid to the next along a strand.
const LINK: f32 = 46.0;
/// A bubble that passes nearer than this to a zooid's centre strikes it.
pub const HIT_REACH: f32 = 20.0;
/// How far the tide carries the colony each way.
const SWEEP: f32 = 215.0;
/// How far it sinks at each turn of the tide.
pub const SINK: f32 = 27.0;
/// How far a strand's top link leans in the fastest tide, and how much more each lower one does.
const LEAN: f32 = 0.13;
const LEAN_STEP: f32 = 0.075;
/// A new colony comes down from above the field for this long.
pub const ENTRANCE: u32 = 130;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Feeder,
    /// It stings more often, and aims.
    Stinger,
    /// It takes two bubbles.
    Bract,
    TornBract,
    /// It hangs at the top of a strand, and pays well if it is struck.
    Pearl,
}

impl Kind {
    pub const ALL: [Self; 5] =
        [Self::Feeder, Self::Stinger, Self::Bract, Self::TornBract, Self::Pearl];
}

#[derive(Clone, Copy, Debug)]
pub struct Zooid {
    pub id: u32,
    pub kind: Kind,
    pub place: Vec2,
    /// How far it moved on the last tick.
    pub velocity: Vec2,
    /// The direction that it hangs in, in radians.
    pub angle: f32,
}

#[derive(Clone, Debug)]
pub struct Strand {
    /// Where it joins the stem.
    pub root: Vec2,
    /// From the top down.
    pub zooids: ArrayVec<Zooid, MAX_LENGTH>,
    /// The ticks until its lowest zooid stings, if it is about to.
    pub stings_in: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Colony {
    pub id: u32,
    pub strands: ArrayVec<Strand, MAX_STRANDS>,
    pub age: u32,
    /// The height of the stem.
    height: f32,
    /// The height that the stem is moving to.
    pub target_height: f32,
}

impl Colony {
    /// The colony of a wave, counted from 0. Later ones are larger and better armed, and start lower.
    pub fn new(wave: u32, ids: &mut Ids, chance: &mut Chance) -> Self {
        let count = (8 + wave as usize).min(MAX_STRANDS);
        let length = (4 + wave.div_ceil(2) as usize).min(MAX_LENGTH);
        let pearl_strand = chance.below(count);
        let strand = |n: usize| {
            // Neighbours mirror one another about the middle, so the colony has a pattern.
            let column = n.min(count - 1 - n);
            let zooid = |row: usize| {
                let kind = match row {
                    0 if n == pearl_strand => Kind::Pearl,
                    _ if wave >= 2 && row == length - 1 && column.is_multiple_of(2) => Kind::Bract,
                    _ if (row + column) % if wave == 0 { 4 } else { 3 } == 1 => Kind::Stinger,
                    _ => Kind::Feeder,
                };
                Zooid { id: ids.take(), kind, place: Vec2::ZERO, velocity: Vec2::ZERO, angle: 0.0 }
            };
            Strand { root: Vec2::ZERO, zooids: (0..length).map(zooid).collect(), stings_in: None }
        };
        let strands = (0..count).map(strand).collect();
        Self {
            id: ids.take(),
            strands,
            age: 0,
            height: FIELD.size.y + LINK * (length + 1) as f32,
            target_height: 672.0 - 14.0 * wave.min(6) as f32,
        }
    }

    pub fn zooids(&self) -> impl Iterator<Item = &Zooid> {
        self.strands.iter().flat_map(|strand| &strand.zooids)
    }

    /// The height of the lowest zooid, if there is any.
    pub fn lowest(&self) -> Option<f32> {
        self.zooids().map(|zooid| zooid.place.y).reduce(f32::min)
    }

    /// Moves it on by a tick. The stem goes with the tide, and the strands trail behind it.
    pub fn sway(&mut self, tide: Tide) {
        self.age += 1;
        self.height += 0.03 * (self.target_height - self.height);
        let time = self.age as f32;
        let width = STRAND_SPACING * (self.strands.len() - 1) as f32;
        let left = FIELD.centre().x + SWEEP * tide.excursion() - width / 2.0;
        let flow = tide.flow();
        for (n, strand) in self.strands.iter_mut().enumerate() {
            let n = n as f32;
            let ripple = 7.0 * sinf(0.03 * time - 0.8 * n);
            strand.root = vec2(left + STRAND_SPACING * n, self.height + ripple);
            let mut place = strand.root;
            for (row, zooid) in strand.zooids.iter_mut().enumerate() {
                let row = row as f32;
                let flex = 0.07 * sinf(0.04 * time - 0.9 * row - 0.5 * n);
                zooid.angle = -FRAC_PI_2 - flow * (LEAN + LEAN_STEP * row) + flex;
                place += LINK * Vec2::from_angle(zooid.angle);
                zooid.velocity = place - zooid.place;
                zooid.place = place;
            }
        }
    }

    /// The strand and the row of a zooid that is within reach of a point.
    pub fn zooid_at(&self, point: Vec2) -> Option<(usize, usize)> {
        self.strands.iter().enumerate().find_map(|(n, strand)| {
            let is_hit = |zooid: &Zooid| zooid.place.distance(point) < HIT_REACH;
            Some((n, strand.zooids.iter().position(is_hit)?))
        })
    }

    /// The zooid at the end of a strand, if no other is in the way below it.
    pub fn shooter(&self, strand: usize) -> Option<Zooid> {
        let tip = *self.strands[strand].zooids.last()?;
        let blocks = |other: &Zooid| {
            other.place.y < tip.place.y && (other.place.x - tip.place.x).abs() < HIT_REACH
        };
        (!self.zooids().any(blocks)).then_some(tip)
    }
}
