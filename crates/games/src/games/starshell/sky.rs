//! What is in the sky: shells, their bursts and geese.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, vec2};

use halation_beam::{FIELD, Outline, Pose, Stroke};

/// Ticks in one act.
pub const ACT: u32 = 1680;
/// How long a burst shows.
pub const BURN: u32 = 84;
/// How long a burst lights what it touches.
const HOT: u32 = 56;
/// How near a star must pass to light something.
const TOUCH: f32 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// The rocket's own small burst.
    Salute,
    Peony,
    Comet,
    Willow,
    Crossette,
}

pub struct Act {
    pub name: &'static str,
    pub hint: &'static str,
    pub kinds: &'static [Kind],
}

pub const ACTS: [Act; 5] = {
    use Kind::*;
    [
        Act { name: "Peonies", hint: "Each burst lights its neighbours", kinds: &[Peony] },
        Act { name: "Comets", hint: "They reach far to each side", kinds: &[Peony, Peony, Comet] },
        Act { name: "Wild Geese", hint: "Let them pass in peace", kinds: &[Peony, Peony, Comet] },
        Act { name: "Willows", hint: "They rain on all below", kinds: &[Peony, Comet, Willow] },
        Act {
            name: "Crossettes",
            hint: "They fly to the four corners",
            kinds: &[Peony, Peony, Comet, Willow, Crossette],
        },
    ]
};

/// `count` stars spread over `width` radians about `angle`, which end up `reach` away.
fn fan(count: u32, angle: f32, width: f32, reach: f32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |n| {
        let way = Vec2::from_angle(angle + width * ((n as f32 + 0.5) / count as f32 - 0.5));
        way * reach * [1.0, 0.93][n as usize % 2]
    })
}

/// Each kind's stars at full spread, as a streak and then a dot. What is drawn is what lights.
static PATTERNS: LazyLock<[Outline; 5]> = LazyLock::new(|| {
    let pattern = |stars: Vec<Vec2>| {
        let star =
            |at: Vec2| [Stroke::line(0.8 * at, at), Stroke { micros: 14.0, ..Stroke::dot(at) }];
        stars.into_iter().flat_map(star).collect()
    };
    let arms = |count: u32, first: f32, reach: f32| {
        let arm = move |n| fan(3, first + TAU * n as f32 / count as f32, 0.17, reach);
        (0..count).flat_map(arm).chain(fan(10, 0.0, TAU, 52.0)).collect()
    };
    [
        fan(12, 0.0, TAU, 58.0).collect(),
        fan(22, 0.0, TAU, 122.0).chain(fan(9, 0.3, TAU, 62.0)).collect(),
        arms(2, 0.0, 330.0),
        fan(9, -FRAC_PI_2, 0.85, 270.0).chain(fan(9, FRAC_PI_2, 1.4 * PI, 62.0)).collect(),
        arms(4, FRAC_PI_4, 260.0),
    ]
    .map(pattern)
});

#[derive(Clone, Copy, Debug)]
pub struct Shell {
    pub id: u32,
    pub kind: Kind,
    pub place: Vec2,
    /// How far through its swing it is, in radians.
    pub phase: f32,
}

impl Shell {
    pub fn fall(&mut self, drift: Vec2) {
        self.phase += 0.03;
        self.place += drift;
        self.place.x = (self.place.x + 0.3 * libm::cosf(self.phase)).clamp(50.0, FIELD.x - 50.0);
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Burst {
    pub id: u32,
    pub kind: Kind,
    pub place: Vec2,
    pub age: u32,
    /// The id of the rocket that started its chain.
    pub rocket: u32,
    /// Its position in that chain. The rocket's own burst is 0.
    pub chain: u32,
}

impl Burst {
    /// Burns for a tick, and says whether it still shows.
    pub fn burn(&mut self) -> bool {
        self.age += 1;
        self.age < BURN
    }

    pub fn pattern(&self) -> &'static Outline {
        &PATTERNS[self.kind as usize]
    }

    /// Stars slow in the air, and droop.
    pub fn pose(&self, age: f32) -> Pose {
        let left = 1.0 - age / BURN as f32;
        let droop = 42.0 * (1.0 - left) * (1.0 - left);
        Pose::at(self.place - vec2(0.0, droop)).scaled(1.0 - left * left * left)
    }

    pub fn touches(&self, point: Vec2) -> bool {
        let pose = self.pose(self.age as f32);
        let near = |star: &Stroke| (pose.place + star.to * pose.scale).distance(point) < TOUCH;
        self.age < HOT && self.pattern().strokes().iter().step_by(2).any(near)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Goose {
    pub id: u32,
    pub place: Vec2,
    pub velocity: Vec2,
}

impl Goose {
    /// Flies for a tick, and says whether it is still about.
    pub fn fly(&mut self) -> bool {
        self.place += self.velocity;
        (self.place - FIELD / 2.0).abs().max_element() < 700.0
    }

    pub fn flee(&mut self) {
        self.velocity = vec2(4.5 * self.velocity.x.signum(), 2.5);
    }

    pub fn is_fleeing(&self) -> bool {
        self.velocity.y > 0.0
    }
}
