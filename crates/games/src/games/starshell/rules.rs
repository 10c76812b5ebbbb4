//! The rules of Starshell.

use glam::{Vec2, vec2};
use halation_beam::FIELD;

use super::sky::{ACT, ACTS, Burst, Goose, Kind, Shell};
use super::sounds;
use crate::game::{Controls, Mode, Modifier, Variant};
use crate::kit::{self, Chance, Effects, Ids, REST, SKY, cue_at, degree, play_tune};
use crate::sound::Cues;

pub const STANDARD: Mode = Mode::new("standard", "Play on until the crowd has gone home");
pub const FINALE: Mode = Mode::new("finale", "One minute under a crowded sky");

pub const BREEZE: Modifier = Modifier::new("breeze", "A shifting wind carries the shells");

pub const MORTAR: Vec2 = vec2(512.0, 96.0);
pub const LAKE: f32 = 84.0;
/// Shells can be seen and lit below this height.
pub const TOP: f32 = 715.0;
pub const TURN: f32 = 0.032;
/// The furthest that the mortar leans from upright, in radians.
const LEAN: f32 = 1.4;
pub const ROCKET_SPEED: f32 = 10.0;
/// A rocket flies at least this long, so that a tap is not wasted on the barge.
const FUSE: u32 = 8;
pub const RELOAD: u32 = 50;
pub const FINALE_TICKS: u32 = 3600;

/// The share of the full crowd that each step of a chain wins.
const DELIGHT: f32 = 0.005;
/// The share that a shell in the lake loses.
pub const SPLASH: f32 = 0.04;
/// The share that startled geese lose.
pub const STARTLE: f32 = 0.07;

#[rustfmt::skip]
const WALTZ: [i32; 48] = [
    3, REST, 2,  3, REST, 5,  4, 3, 2,     3, REST, REST,  1, REST, 0,  1, REST, 3,  2, 1, -1,  0, REST, REST,
    3, REST, 5,  6, REST, 5,  7, 6, 4,     5, REST, REST,  4, REST, 3,  1, 2, 3,     1, -1, 1,  0, REST, REST,
];
const OOMPAH: [i32; 12] = [0, REST, REST, -2, REST, REST, -1, REST, REST, -2, REST, REST];

#[derive(Clone, Copy, Debug)]
pub struct Rocket {
    pub id: u32,
    pub place: Vec2,
    pub direction: Vec2,
    pub age: u32,
}

#[derive(Debug)]
pub struct Starshell {
    chance: Chance,
    pub finale: bool,
    breeze: bool,
    pub ticks: u32,
    ids: Ids,
    pub score: u32,
    /// The share of the crowd that is still watching.
    pub crowd: f32,
    /// Radians to the right of upright.
    lean: f32,
    pub reload: u32,
    pub rocket: Option<Rocket>,
    pub shells: Vec<Shell>,
    pub bursts: Vec<Burst>,
    pub geese: Vec<Goose>,
    /// The tick on which the next cluster of shells comes.
    pub next_cluster: u32,
    pub longest_chain: u32,
    pub splashes: u32,
    pub over: bool,
    pub effects: Effects,
}

impl Starshell {
    pub fn new(variant: &Variant, seed: u64) -> Self {
        let mut game = Self {
            chance: Chance::for_rules(seed),
            finale: variant.is(FINALE),
            breeze: variant.has(BREEZE),
            ticks: 0,
            ids: Ids::default(),
            score: 0,
            crowd: 0.8,
            lean: 0.0,
            reload: 20,
            rocket: None,
            shells: Vec::with_capacity(128),
            bursts: Vec::with_capacity(128),
            geese: Vec::with_capacity(16),
            next_cluster: 0,
            longest_chain: 0,
            splashes: 0,
            over: false,
            effects: Effects::new(seed),
        };
        for height in [460.0, 560.0] {
            game.add_cluster(height);
        }
        game
    }

    /// The act being played, counted from 0. A finale has the last act's shells.
    pub fn act(&self) -> u32 {
        if self.finale { ACTS.len() as u32 - 1 } else { self.ticks / ACT }
    }

    pub fn aim(&self) -> Vec2 {
        Vec2::from_angle(-self.lean).perp()
    }

    /// How every shell is moving.
    pub fn drift(&self) -> Vec2 {
        let wind = if self.breeze { 1.1 * libm::sinf(self.ticks as f32 * 0.008) } else { 0.0 };
        vec2(wind, -0.55 - 0.11 * self.act() as f32)
    }

    fn add_cluster(&mut self, height: f32) {
        let kinds = ACTS[(self.act() as usize).min(ACTS.len() - 1)].kinds;
        let mut place = vec2(self.chance.within(130.0..894.0), height);
        for _ in 0..2 + self.chance.below(3) {
            let id = self.ids.take();
            let kind = kinds[self.chance.below(kinds.len())];
            self.shells.push(Shell { id, kind, place, phase: self.chance.within(0.0..6.3) });
            // Neighbours hang apart, and away from the edges.
            let step = self.chance.sign() * self.chance.within(45.0..125.0);
            let step = if (60.0..964.0).contains(&(place.x + step)) { step } else { -step };
            place += vec2(step, self.chance.within(25.0..70.0));
        }
    }

    fn fill_sky(&mut self) {
        if self.ticks >= self.next_cluster {
            self.add_cluster(TOP + 10.0);
            let interval = 1500 / (8 + self.act());
            self.next_cluster = self.ticks + if self.finale { interval / 2 } else { interval };
        }
        if self.act() >= 2 && self.ticks % 1100 == 400 {
            let way = self.chance.sign();
            let height = self.chance.within(300.0..620.0);
            for (back, side) in [(0.0, 0.0), (1.0, 1.0), (1.0, -1.0)] {
                let place = vec2(512.0 - way * (560.0 + 58.0 * back), height + 26.0 * side);
                let id = self.ids.take();
                self.geese.push(Goose { id, place, velocity: vec2(2.1 * way, 0.0) });
            }
        }
    }

    fn launch(&mut self, controls: Controls, cues: &mut Cues) {
        self.lean = (self.lean + TURN * controls.steer()).clamp(-LEAN, LEAN);
        self.reload = self.reload.saturating_sub(1);
        match &mut self.rocket {
            Some(rocket) => {
                rocket.place += ROCKET_SPEED * rocket.direction;
                rocket.age += 1;
                cues.play(cue_at(sounds::ROCKET, rocket.place).pitch(0.2 * rocket.age as f32));
                let Rocket { id, place, age, .. } = *rocket;
                let at_edge = place != place.clamp(Vec2::splat(20.0), FIELD - 40.0);
                if at_edge || !controls.fire && age >= FUSE {
                    self.rocket = None;
                    self.reload = RELOAD;
                    self.bursts.push(Burst {
                        id,
                        kind: Kind::Salute,
                        place,
                        age: 0,
                        rocket: id,
                        chain: 0,
                    });
                    cues.play(cue_at(sounds::BOOM, place));
                }
            }
            None if controls.fire && self.reload == 0 => {
                let id = self.ids.take();
                let direction = self.aim();
                self.rocket =
                    Some(Rocket { id, place: MORTAR + 30.0 * direction, direction, age: 0 });
                cues.play(sounds::LAUNCH.cue());
            }
            None => {}
        }
    }

    fn light_shells(&mut self, cues: &mut Cues) {
        for n in (0..self.shells.len()).rev() {
            let Shell { id, kind, place, .. } = self.shells[n];
            let in_sight = place.y < TOP;
            let lighter = self.bursts.iter().find(|burst| in_sight && burst.touches(place));
            let Some(&Burst { rocket, .. }) = lighter else { continue };
            let kin = self.bursts.iter().filter(|burst| burst.rocket == rocket);
            let chain = 1 + kin.map(|burst| burst.chain).max().unwrap_or(0);
            self.shells.swap_remove(n);
            self.bursts.push(Burst { id, kind, place, age: 0, rocket, chain });
            self.score = self.score.saturating_add(10 * chain);
            self.crowd = (self.crowd + DELIGHT * chain.min(8) as f32).min(1.0);
            self.longest_chain = self.longest_chain.max(chain);
            self.effects.points(place, 10, chain);
            cues.play(cue_at(sounds::CRACKLE, place).pitch(degree(chain.min(11) as i32 - 3)));
            if chain.is_multiple_of(5) {
                cues.play(sounds::CHEER.cue().level(0.4 + 0.6 * self.crowd));
            }
        }
    }

    fn punish_mishaps(&mut self, cues: &mut Cues) {
        for shell in self.shells.extract_if(.., |shell| shell.place.y < LAKE) {
            self.crowd -= SPLASH;
            self.splashes += 1;
            self.effects.splash(shell.place, SKY);
            cues.play(cue_at(sounds::SPLASH, shell.place));
        }
        let is_startled = |goose: &Goose| {
            !goose.is_fleeing() && self.bursts.iter().any(|burst| burst.touches(goose.place))
        };
        if let Some(&Goose { place, .. }) = self.geese.iter().find(|goose| is_startled(goose)) {
            self.geese.iter_mut().for_each(Goose::flee);
            self.crowd -= STARTLE;
            self.effects.ripple(place, glam::Vec3::X);
            cues.play(cue_at(sounds::HONK, place));
        }
    }

    /// Moves on by one tick.
    pub fn step(&mut self, controls: Controls, cues: &mut Cues) {
        self.effects.tick();
        self.bursts.retain_mut(Burst::burn);
        self.geese.retain_mut(Goose::fly);
        let drift = self.drift();
        self.shells.iter_mut().for_each(|shell| shell.fall(drift));
        if self.over {
            self.rocket = None;
            self.shells.retain(|shell| shell.place.y > LAKE);
            return;
        }
        self.ticks += 1;
        self.fill_sky();
        self.launch(controls, cues);
        self.light_shells(cues);
        self.punish_mishaps(cues);
        if !self.finale {
            self.crowd -= (1.0 + 0.45 * self.act() as f32) / 5000.0;
        }
        self.over = self.crowd <= 0.0 || self.finale && self.ticks == FINALE_TICKS;
        cues.play(sounds::CROWD.cue().level(self.crowd));
        // The band packs up as the crowd leaves.
        play_tune(&WALTZ, 18, self.ticks, sounds::HORN.cue().pan(-0.4).level(self.crowd), cues);
        play_tune(&OOMPAH, 18, self.ticks, kit::sounds::BASS.cue().pan(-0.4).level(0.55), cues);
        if self.over {
            cues.play(if self.crowd > 0.0 { sounds::CHEER } else { kit::sounds::MISS }.cue());
        }
    }
}
