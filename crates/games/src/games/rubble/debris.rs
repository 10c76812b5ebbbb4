//! Particles: sprays of sparks, and the lines of a thing flying apart.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use halation_beam::{Outline, Pose, Scene, Stroke};

use super::art::ART;
use super::space::Body;
use crate::kit::{Chance, Ids, SHAPES};

/// Particles number themselves from here, clear of the world's things.
const FIRST_ID: u32 = Ids::RESERVED / 2;
/// More than this many at once would only add glare, so new ones are dropped.
const MAX_PARTICLES: usize = 320;

/// Sparks within a radius of 1 and an angle. One figure holds many, which keeps tapes small.
fn sparks(seed: u64, count: u32, spread: f32) -> Outline {
    let mut chance = Chance::for_looks(seed);
    let spark = |_| {
        let direction = Vec2::from_angle(spread * chance.within(-0.5..0.5));
        let place = direction * chance.within(0.06..1.0).sqrt();
        Stroke { micros: chance.within(3.0..16.0), ..Stroke::dot(place) }
    };
    (0..count).map(spark).collect()
}

static CLOUDS: LazyLock<[Outline; 3]> = LazyLock::new(|| [1, 2, 3].map(|n| sparks(n, 13, TAU)));
static JET: LazyLock<Outline> = LazyLock::new(|| sparks(4, 9, 1.1));

#[derive(Clone, Copy, Debug)]
enum Motion {
    /// It grows from nothing to its pose's scale, slowing as it goes.
    Spread,
    /// It keeps its size, and turns by this many radians a tick.
    Tumble(f32),
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    id: u32,
    outline: &'static Outline,
    pose: Pose,
    velocity: Vec2,
    motion: Motion,
    age: u32,
    lifetime: u32,
}

#[derive(Clone, Debug)]
pub struct Debris {
    chance: Chance,
    next_id: u32,
    particles: Vec<Particle>,
}

impl Debris {
    pub fn new(seed: u64) -> Self {
        let particles = Vec::with_capacity(MAX_PARTICLES);
        Self { chance: Chance::for_looks(!seed), next_id: FIRST_ID, particles }
    }

    /// Sparks that fly out to `radius` in every direction. A larger cloud has more and lasts longer.
    pub fn explode(&mut self, at: Body, radius: f32, color: Vec3) {
        for layer in 0..1 + (radius / 45.0) as u32 {
            let outline = &CLOUDS[self.chance.below(CLOUDS.len())];
            let size = radius * self.chance.within(0.8..1.0) / (1.0 + 0.3 * layer as f32);
            let pose = Pose::at(at.place).turned(self.chance.within(0.0..TAU)).scaled(size);
            let lifetime = 22 + (radius * self.chance.within(0.2..0.4)) as u32;
            self.add(outline, pose.lit(color, 1.5), 0.5 * at.velocity, Motion::Spread, lifetime);
        }
    }

    /// Sparks that fly one way, as far as `reach`.
    pub fn spray(&mut self, place: Vec2, reach: Vec2, color: Vec3) {
        let pose = Pose::at(place).turned(reach.to_angle()).scaled(reach.length());
        let pose = pose.stretched(1.0, self.chance.sign()).lit(color, 1.5);
        self.add(&JET, pose, Vec2::ZERO, Motion::Spread, 26);
    }

    /// One spark, as of exhaust, that strays a little from its course.
    pub fn ember(&mut self, at: Body, color: Vec3) {
        let velocity = at.velocity + 0.35 * self.chance.direction();
        let pose = Pose::at(at.place).lit(color, 0.13);
        self.add(&SHAPES["dot"], pose, velocity, Motion::Tumble(0.0), 30);
    }

    /// A ring that grows to `radius`.
    pub fn shock(&mut self, place: Vec2, radius: f32, color: Vec3) {
        let ring = &ART["hoop"];
        let pose = Pose::at(place).scaled(radius / ring.radius()).lit(color, 0.9);
        self.add(ring, pose, Vec2::ZERO, Motion::Spread, 24);
    }

    /// Sends each line of an outline tumbling outwards, for about `lifetime` ticks.
    pub fn dismantle(
        &mut self,
        outline: &Outline,
        at: Body,
        angle: f32,
        color: Vec3,
        lifetime: f32,
    ) {
        // Shorter lines than this would pass for sparks, of which there are enough.
        const SHORTEST: f32 = 5.0;
        let rotation = Vec2::from_angle(angle);
        for stroke in outline.strokes().iter().filter(|it| it.from.distance(it.to) > SHORTEST) {
            let from = rotation.rotate(stroke.from);
            let to = rotation.rotate(stroke.to);
            let outward = from.midpoint(to).normalize_or_zero() * self.chance.within(0.4..1.5);
            let pose = Pose::between(at.place + from, at.place + to).lit(color, 1.1);
            let motion = Motion::Tumble(self.chance.within(-0.07..0.07));
            let lifetime = (lifetime * self.chance.within(0.6..1.2)) as u32;
            self.add(&SHAPES["line"], pose, 0.6 * at.velocity + outward, motion, lifetime);
        }
    }

    fn add(
        &mut self,
        outline: &'static Outline,
        pose: Pose,
        velocity: Vec2,
        motion: Motion,
        lifetime: u32,
    ) {
        if self.particles.len() < MAX_PARTICLES {
            let id = self.next_id;
            self.next_id += 1;
            self.particles.push(Particle { id, outline, pose, velocity, motion, age: 0, lifetime });
        }
    }

    pub fn tick(&mut self) {
        self.particles.retain_mut(|particle| {
            particle.age += 1;
            particle.age < particle.lifetime
        });
    }

    pub fn draw(&self, scene: &mut Scene) {
        for &Particle { id, outline, pose, velocity, motion, age, lifetime } in &self.particles {
            let left = 1.0 - age as f32 / lifetime as f32;
            let place = pose.place + velocity * age as f32;
            let pose = Pose { place, intensity: pose.intensity * left * left, ..pose };
            let pose = match motion {
                Motion::Spread => pose.scaled(1.0 - 0.9 * left * left * left),
                Motion::Tumble(spin) => pose.turned(spin * age as f32),
            };
            scene.thing(id).draw(outline, pose);
        }
    }
}
