//! The nights: where the lanterns hang, and who comes.

use glam::Vec2;

use super::creature::Kind::{self, Bat, Beetle, Midge, Moth, Spider};
use super::lantern::Lantern;

/// The tick on which the first creatures come.
pub const FIRST_ARRIVAL: u32 = 20;
/// The tick on which the sun rises.
pub const DAWN: u32 = 2304;
/// The tick on which the next night starts.
pub const DUSK: u32 = DAWN + 240;

pub struct Plan {
    pub name: &'static str,
    pub hint: &'static str,
    lanterns: &'static [[f32; 2]],
    /// How many broods of each kind come before dawn.
    cast: &'static [(Kind, u32)],
}

const PLANS: [Plan; 6] = [
    Plan {
        name: "Lamplighting",
        hint: "Moths drink the flames",
        lanterns: &[[270.0, 400.0], [512.0, 480.0], [754.0, 400.0]],
        cast: &[(Moth, 18)],
    },
    Plan {
        name: "Midge Hour",
        hint: "One spark can take a whole swarm",
        lanterns: &[[200.0, 470.0], [410.0, 330.0], [614.0, 330.0], [824.0, 470.0]],
        cast: &[(Moth, 15), (Midge, 6)],
    },
    Plan {
        name: "Hard Shells",
        hint: "Strike beetles from behind",
        lanterns: &[[300.0, 300.0], [512.0, 420.0], [724.0, 540.0]],
        cast: &[(Moth, 14), (Midge, 3), (Beetle, 6)],
    },
    Plan {
        name: "Long Threads",
        hint: "A cut thread pays double",
        lanterns: &[[170.0, 330.0], [400.0, 240.0], [624.0, 240.0], [854.0, 330.0]],
        cast: &[(Moth, 15), (Midge, 4), (Spider, 9)],
    },
    Plan {
        name: "Echoes",
        hint: "Dash when a bat calls",
        lanterns: &[[220.0, 520.0], [512.0, 300.0], [804.0, 520.0]],
        cast: &[(Moth, 16), (Midge, 4), (Beetle, 3), (Bat, 5)],
    },
    Plan {
        name: "Midsummer",
        hint: "Everyone is out tonight",
        lanterns: &[[150.0, 480.0], [330.0, 300.0], [512.0, 500.0], [694.0, 300.0], [874.0, 480.0]],
        cast: &[(Moth, 18), (Midge, 6), (Beetle, 5), (Spider, 6), (Bat, 4)],
    },
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Night {
    /// Counted from 0.
    pub number: u32,
    /// Ticks since it started.
    pub clock: u32,
}

impl Night {
    pub fn next(self) -> Self {
        Self { number: self.number + 1, clock: 0 }
    }

    /// After the last plan they come round again, with more creatures.
    pub fn plan(self) -> &'static Plan {
        &PLANS[self.number as usize % PLANS.len()]
    }

    pub fn is_day(self) -> bool {
        self.clock >= DAWN
    }

    /// How fast creatures move and drink, as a multiple of the first night's.
    pub fn pace(self) -> f32 {
        1.0 + 0.06 * self.number as f32
    }

    pub fn lanterns(self, flame: f32) -> Vec<Lantern> {
        self.plan().lanterns.iter().map(|&place| Lantern::new(Vec2::from(place), flame)).collect()
    }

    /// The kinds that come on this tick. They come thicker as the night goes on, and the last
    /// have time to reach a lantern before dawn.
    pub fn arrivals(self) -> impl Iterator<Item = Kind> {
        let span = (DAWN - 200 - FIRST_ARRIVAL) as f32;
        let round = self.number / PLANS.len() as u32;
        let cast = self.plan().cast.iter().enumerate();
        cast.filter_map(move |(n, &(kind, broods))| {
            let come_by = |clock: u32| {
                let t =
                    (clock.saturating_sub(FIRST_ARRIVAL + 70 * n as u32) as f32 / span).min(1.0);
                ((broods * (1 + round)) as f32 * t * (0.7 + 0.3 * t)).ceil()
            };
            (come_by(self.clock) > come_by(self.clock - 1)).then_some(kind)
        })
    }
}
