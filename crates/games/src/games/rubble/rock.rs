//! Rocks: rigid polygons of even density, so that a rock's mass is its area.

use std::f32::consts::TAU;

use glam::Vec2;
use halation_beam::Outline;

use super::polygon::{Chord, Polygon};
use super::space::Body;
use crate::kit::{Chance, Ids};

/// A rock of up to this area crumbles when it is hit, instead of being cut.
const SMALL_AREA: f32 = 1700.0;
/// A piece of less than this area crumbles as soon as it is cut off.
const DUST_AREA: f32 = 330.0;
/// How fast the two pieces of a cut move apart.
const PARTING_SPEED: f32 = 1.15;
/// The length of one zigzag of a crack, and the furthest that it strays from the line of fire.
const CRACK_STEP: f32 = 24.0;
const CRACK_WANDER: f32 = 4.5;
/// The share of their closing speed with which two rocks rebound.
const RESTITUTION: f32 = 0.9;
/// A rock that spins faster than this, in radians a tick, slows down.
const FASTEST_SPIN: f32 = 0.04;
/// A new rock fades in for this long, and touches nothing until then.
pub const ARRIVAL: u32 = 70;

/// A mark on a rock's face, in the rock's own coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Crater {
    pub place: Vec2,
    pub radius: f32,
}

/// How something touches a rock.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The way out of the rock.
    pub normal: Vec2,
    /// How fast the two are coming together.
    pub closing: f32,
    /// How far they overlap.
    pub depth: f32,
}

#[derive(Clone, Debug)]
pub struct Rock {
    pub id: u32,
    /// Its centre of mass.
    pub body: Body,
    pub angle: f32,
    /// In radians a tick.
    pub spin: f32,
    /// The unit vector at `angle`.
    rotation: Vec2,
    /// Its corners about the centre of mass, before it is turned.
    pub shape: Polygon,
    pub outline: Outline,
    pub mass: f32,
    pub inertia: f32,
    /// The crystals inside it, in the same coordinates as `shape`.
    pub crystals: Vec<Vec2>,
    pub craters: Vec<Crater>,
    /// How many of its first corners lie along the crack that made it. A whole rock has none.
    pub crack_corners: usize,
    pub age: u32,
}

impl Rock {
    /// A rock at rest whose corners, about `place`, are `shape` turned by `angle`.
    pub fn new(id: u32, place: Vec2, angle: f32, mut shape: Polygon) -> Self {
        let centroid = shape.centroid();
        shape.0.iter_mut().for_each(|corner| *corner -= centroid);
        let rotation = Vec2::from_angle(angle);
        Self {
            id,
            body: Body::new(place + rotation.rotate(centroid), Vec2::ZERO),
            angle,
            spin: 0.0,
            rotation,
            outline: Outline::polygon(&shape.0),
            mass: shape.area(),
            inertia: shape.inertia(),
            shape,
            crystals: Vec::new(),
            craters: Vec::new(),
            crack_corners: 0,
            age: 0,
        }
    }

    /// A craggy, oblong rock of about that radius, with up to that many crystals.
    pub fn generate(
        id: u32,
        body: Body,
        radius: f32,
        crystals: usize,
        chance: &mut Chance,
    ) -> Self {
        let count = 13 + chance.below(5);
        let stretch = chance.within(1.0..1.22);
        let corners = (0..count).map(|n| {
            let turn = (n as f32 + chance.within(-0.3..0.3)) / count as f32;
            let notch = if chance.below(6) == 0 { 0.8 } else { 1.0 };
            let corner = Vec2::from_angle(TAU * turn) * radius * notch * chance.within(0.88..1.08);
            corner * Vec2::new(stretch, stretch.recip())
        });
        let shape = Polygon(corners.collect());
        let mut rock = Self::new(id, body.place, chance.within(0.0..TAU), shape);
        rock.body = body;
        rock.spin = chance.sign() * chance.within(0.002..0.008);

        // Crystals and craters take evenly spread bearings, so that they never overlap.
        let features = crystals + 2;
        for n in 0..features {
            let bearing = Vec2::from_angle(TAU * n as f32 / features as f32);
            let place = bearing * radius * chance.within(0.36..0.52);
            if n < crystals {
                rock.crystals.push(place);
            } else {
                rock.craters.push(Crater { place, radius: radius * chance.within(0.09..0.16) });
            }
        }
        rock
    }

    pub fn radius(&self) -> f32 {
        self.outline.radius()
    }

    pub fn is_small(&self) -> bool {
        self.mass <= SMALL_AREA
    }

    /// Whether it has finished fading in.
    pub fn is_solid(&self) -> bool {
        self.crack_corners > 0 || self.age >= ARRIVAL
    }

    /// Moves it on by a tick. A rock over the speed limit slows down.
    pub fn drift(&mut self, speed_limit: f32) {
        if self.body.velocity.length_squared() > speed_limit * speed_limit {
            self.body.velocity *= 0.99;
        }
        if self.spin.abs() > FASTEST_SPIN {
            self.spin *= 0.98;
        }
        self.body.step();
        self.angle = (self.angle + self.spin) % TAU;
        self.rotation = Vec2::from_angle(self.angle);
        self.age += 1;
    }

    /// Turns a direction on the field into the rock's own coordinates.
    pub fn unturn(&self, direction: Vec2) -> Vec2 {
        Vec2::new(self.rotation.x, -self.rotation.y).rotate(direction)
    }

    /// A point of the field in the rock's own coordinates.
    pub fn to_local(&self, point: Vec2) -> Vec2 {
        self.unturn(self.body.offset(point))
    }

    /// The place and velocity of one of the rock's own points. The place may be off the field.
    pub fn point(&self, local: Vec2) -> Body {
        let arm = self.rotation.rotate(local);
        Body { place: self.body.place + arm, velocity: self.body.velocity + self.spin * arm.perp() }
    }

    fn contains(&self, point: Vec2) -> bool {
        self.body.distance(point) < self.radius() && self.shape.contains(self.to_local(point))
    }

    /// The distance from a point to the rock's edge, if that is under `reach`. It is negative inside.
    pub fn clearance_within(&self, point: Vec2, reach: f32) -> Option<f32> {
        let offset = self.body.offset(point);
        if offset.length() > self.radius() + reach {
            return None;
        }
        Some(self.shape.clearance(self.unturn(offset))).filter(|&clearance| clearance < reach)
    }

    /// The line along which a shot struck the rock during the last step of both, if it did.
    ///
    /// The shot's path is taken in the rock's own coordinates, so the rock's motion counts too.
    /// The entry's `along` is the share of the step that had passed.
    pub fn struck_by(&self, shot: Body) -> Option<Chord> {
        let offset = self.body.offset(shot.place);
        let approach = shot.velocity - self.body.velocity;
        if offset.length() > self.radius() + approach.length() {
            return None;
        }
        let start = self.unturn(offset - approach).rotate_angle(self.spin);
        let chord = self.shape.chord(start, self.unturn(offset) - start)?;
        (chord.entry.along <= 1.0).then_some(chord)
    }

    /// Cuts it along a chord. The pieces fit together, and together keep its momentum and spin.
    ///
    /// Each piece keeps the crystals and craters that lie in it. There may be only one piece, if the
    /// chord just grazes a corner.
    pub fn cut(&self, chord: &Chord, ids: &mut Ids, chance: &mut Chance) -> Vec<Self> {
        let bends = self.crack(chord, chance);
        let shapes = self.shape.split(chord, &bends).into_iter().filter(|it| it.area() > 0.5);
        let mut pieces: Vec<_> =
            shapes.map(|shape| self.piece(ids.take(), shape, bends.len() + 2)).collect();
        if let [right, left] = &mut pieces[..] {
            // Equal and opposite pushes near the entry open the crack like a wedge.
            let wedge = self.point(chord.entry.point.lerp(chord.exit.point, 0.36)).place;
            let along = self.rotation.rotate(chord.exit.point - chord.entry.point);
            let reduced_mass = right.mass * left.mass / self.mass;
            let impulse = PARTING_SPEED * reduced_mass * along.perp().normalize_or_zero();
            left.push(wedge, impulse);
            right.push(wedge, -impulse);
        }
        pieces
    }

    /// The bends of a ragged crack along a chord, or none if they would stray outside.
    fn crack(&self, chord: &Chord, chance: &mut Chance) -> Vec<Vec2> {
        let span = chord.exit.point - chord.entry.point;
        let count = (span.length() / CRACK_STEP) as u32;
        let mut side = chance.sign() * span.perp().normalize_or_zero();
        let mut bends = Vec::new();
        for n in 1..=count {
            let along = (n as f32 + chance.within(-0.25..0.25)) / (count + 1) as f32;
            bends.push(chord.entry.point + span * along + side * chance.within(0.5..CRACK_WANDER));
            side = -side;
        }
        if self.shape.holds_crack(chord, &bends) { bends } else { Vec::new() }
    }

    fn piece(&self, id: u32, shape: Polygon, crack_corners: usize) -> Self {
        let centroid = shape.centroid();
        let crystals = self.crystals.iter().filter(|&&crystal| shape.contains(crystal));
        let crystals = crystals.map(|crystal| crystal - centroid).collect();
        let craters = self.craters.iter().filter(|it| shape.clearance(it.place) < -it.radius);
        let craters = craters.map(|&it| Crater { place: it.place - centroid, ..it }).collect();
        let mut piece = Self::new(id, self.body.place, self.angle, shape);
        piece.body.velocity = self.point(centroid).velocity;
        Self { spin: self.spin, crystals, craters, crack_corners, ..piece }
    }

    /// Whether it is too slight a piece to last.
    pub fn is_dust(&self) -> bool {
        // A sliver would be hard to see and to hit, whatever its area.
        const THINNEST: f32 = 7.0;
        self.mass < DUST_AREA || self.mass < 2.0 * self.radius() * THINNEST
    }

    /// Applies an impulse at a point of the field.
    fn push(&mut self, point: Vec2, impulse: Vec2) {
        self.body.velocity += impulse / self.mass;
        self.spin += self.body.offset(point).perp_dot(impulse) / self.inertia;
    }

    /// The contact between the rock's edge and a body of that radius, if they touch.
    pub fn contact(&self, body: Body, radius: f32) -> Option<Contact> {
        let clearance = self.clearance_within(body.place, radius)?;
        let local = self.to_local(body.place);
        let nearest = self.shape.nearest(local);
        let outward = (local - nearest).normalize_or(Vec2::X) * clearance.signum();
        let normal = self.rotation.rotate(outward);
        let closing = normal.dot(self.point(nearest).velocity - body.velocity);
        Some(Contact { normal, closing, depth: radius - clearance })
    }

    /// Bounces two rocks apart if they overlap and are closing. Returns where, and how fast they met.
    pub fn collide(&mut self, other: &mut Self) -> Option<(Vec2, f32)> {
        let apart = self.body.offset(other.body.place);
        if apart.length() > self.radius() + other.radius() {
            return None;
        }
        // Rocks that overlap deeply, as one that has just faded in may, are left to drift apart.
        if apart.dot(other.body.velocity - self.body.velocity) >= 0.0 {
            return None;
        }
        self.stop_corner_of(other).or_else(|| other.stop_corner_of(self))
    }

    /// Pushes back the first of another rock's corners that is moving into this one.
    fn stop_corner_of(&mut self, other: &mut Self) -> Option<(Vec2, f32)> {
        let corners = other.shape.0.iter().map(|&corner| other.point(corner));
        let (point, Contact { normal, closing, .. }) =
            corners.filter(|corner| self.contains(corner.place)).find_map(|corner| {
                Some((corner.place, self.contact(corner, 0.0).filter(|it| it.closing > 0.0)?))
            })?;
        let give = |rock: &Self| {
            let lever = rock.body.offset(point).perp_dot(normal);
            rock.mass.recip() + lever * lever / rock.inertia
        };
        let impulse = normal * (1.0 + RESTITUTION) * closing / (give(self) + give(other));
        other.push(point, impulse);
        self.push(point, -impulse);
        Some((point, closing))
    }
}
