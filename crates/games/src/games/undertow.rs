//! Undertow: a pistol shrimp defends its reef from a siphonophore. See `docs/games.md`.
//!
//! The colony's zooids hang in strands from one stem, and trail in the tide. The tide carries the
//! shrimp's bubbles too, so a bubble can slip up between two strands and cut one high. All that hung
//! below the cut drifts off, and pays far more than it would one by one.
//!
//! Lengths are in field units and times in ticks.

mod art;
mod autopilot;
mod colony;
mod coral;
mod draw;
mod music;
mod rules;
mod sea;
mod shrimp;
pub mod sounds;
#[cfg(test)]
mod tests;

use halation_beam::Scene;

use crate::game::{Badge, Controls, Game, Listing, Verbs};
use crate::sound::Cues;
use rules::{BARE_REEF, Ending, RIPTIDE, STANDARD, Undertow};

const SLACK_WATER: Badge = Badge::new("Slack Water", "Drive off a colony");
const LONG_LINE: Badge = Badge::new("Long Line", "Cut five zooids loose with one bubble");
const PEARL_DIVER: Badge = Badge::new("Pearl Diver", "Strike three pearls in one game");
const UNSTUNG: Badge = Badge::new("Unstung", "Drive off three colonies without being stung");
const KING_TIDE: Badge = Badge::new("King Tide", "Meet the seventh colony");

/// Undertow's entry in the cabinet.
pub const LISTING: Listing =
    Listing::new("undertow", |variant, seed| Box::new(Undertow::new(variant, seed)))
        .goal(&[
            "Burst the colony before it sinks onto the reef.",
            "The tide carries your bubbles: cut strands high.",
        ])
        .verbs(Verbs::NONE.steer("walk").fire("fire").dash("dash"))
        .field(sea::FIELD)
        .modes(&[STANDARD])
        .modifiers(&[RIPTIDE, BARE_REEF])
        .badges(&[SLACK_WATER, LONG_LINE, PEARL_DIVER, UNSTUNG, KING_TIDE]);

impl Game for Undertow {
    fn tick(&mut self, controls: Controls, cues: &mut Cues) {
        self.step(controls, cues);
    }

    fn draw(&self, scene: &mut Scene) {
        draw::reef(self, scene);
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    fn autopilot(&self) -> Controls {
        autopilot::controls(self)
    }

    fn has_earned(&self, badge: Badge) -> bool {
        match badge {
            SLACK_WATER => self.wave >= 1,
            LONG_LINE => self.longest_cut >= 5,
            PEARL_DIVER => self.pearls >= 3,
            UNSTUNG => self.wave >= 3 && self.times_stung == 0,
            KING_TIDE => self.wave >= 6,
            _ => false,
        }
    }

    fn verdict(&self) -> &'static str {
        if self.ending == Some(Ending::Smothered) { "SMOTHERED" } else { "STUNG" }
    }
}
