//! Rubble: a mining tug in a planet's ring. See `docs/games.md`.
//!
//! Shots cut. A rock is a polygon with mass and spin, and cracks along the line of fire. A cut beside
//! a crystal frees it and a cut through it shatters it, so aim matters more than firepower.
//!
//! The `world` moves things and reports events. The `rules` turn those into score, lives and waves,
//! and the `feedback` turns them into sound and debris. Lengths are in field units and times in ticks.

mod art;
mod autopilot;
mod backdrop;
mod crystal;
mod debris;
mod draw;
mod event;
mod feedback;
mod hud;
mod music;
mod options;
mod pod;
mod polygon;
mod rock;
mod rules;
pub mod sounds;
mod space;
#[cfg(test)]
mod tests;
mod tug;
mod ufo;
mod weapons;
mod world;
mod zone;

use halation_beam::Scene;

use crate::game::{Badge, Controls, Game, Listing, Variant, Verbs};
use crate::sound::Cues;
use feedback::Feedback;
use options::{MODES, MODIFIERS, Setup};
use rules::{Ending, Rules};
use world::World;

const CLEAN_CLAIM: Badge = Badge::new("Clean Claim", "Scoop every crystal of a claim");
const GEM_CUTTER: Badge = Badge::new("Gem Cutter", "Raise the price of crystals to x8");
const REPOSSESSED: Badge = Badge::new("Repossessed", "Shoot a claim jumper that has two of yours");
const LONG_ODDS: Badge = Badge::new("Long Odds", "Survive a jump on less than half a charge");
const OLD_HAND: Badge = Badge::new("Old Hand", "Reach the seventh claim");

/// Rubble's entry in the cabinet.
pub const LISTING: Listing =
    Listing::new("rubble", |variant, seed| Box::new(Rubble::new(variant, seed)))
        .goal(&[
            "Cut beside a crystal to free it, then scoop it up.",
            "A jump before the charge is full may wreck you.",
        ])
        .verbs(Verbs::NONE.steer("turn").thrust("thrust").fire("cut").dash("jump"))
        .field(space::FIELD)
        .modes(MODES)
        .modifiers(MODIFIERS)
        .badges(&[CLEAN_CLAIM, GEM_CUTTER, REPOSSESSED, LONG_ODDS, OLD_HAND]);

#[derive(Clone, Debug)]
struct Rubble {
    world: World,
    rules: Rules,
    feedback: Feedback,
}

impl Rubble {
    fn new(variant: &Variant, seed: u64) -> Self {
        let setup = Setup::new(variant, seed);
        let mut world = World::new(setup, seed);
        let rules = Rules::new(&mut world);
        Self { world, rules, feedback: Feedback::new(seed) }
    }
}

impl Game for Rubble {
    fn tick(&mut self, controls: Controls, cues: &mut Cues) {
        self.world.tick(controls);
        self.rules.tick(&mut self.world);
        self.feedback.tick(&self.world, &self.rules, cues);
    }

    fn draw(&self, scene: &mut Scene) {
        self.feedback.draw(scene);
        draw::world(&self.world, scene);
        hud::draw(&self.world, &self.rules, scene);
    }

    fn score(&self) -> u32 {
        self.rules.score
    }

    fn is_over(&self) -> bool {
        self.rules.ending.is_some()
    }

    fn is_won(&self) -> bool {
        self.rules.ending == Some(Ending::Cleared)
    }

    fn autopilot(&self) -> Controls {
        autopilot::controls(&self.world)
    }

    fn has_earned(&self, badge: Badge) -> bool {
        use event::Event;
        let happened = |test: fn(&Event) -> bool| self.world.events.iter().any(test);
        match badge {
            CLEAN_CLAIM => happened(|event| matches!(event, Event::WaveCleared { is_clean: true })),
            GEM_CUTTER => self.rules.multiplier == rules::MAX_MULTIPLIER,
            REPOSSESSED => {
                happened(|event| matches!(event, Event::UfoDestroyed { stolen: 2.., .. }))
            }
            LONG_ODDS => happened(|event| matches!(event, Event::Landed { charge: ..0.5, .. })),
            OLD_HAND => self.world.setup.has_waves && self.world.level >= 6,
            _ => false,
        }
    }

    fn verdict(&self) -> &'static str {
        match self.rules.ending {
            Some(Ending::Cleared) => "ALL CLEAR",
            Some(Ending::OutOfTime) => "OUT OF TIME",
            _ => "SCRAPPED",
        }
    }
}
