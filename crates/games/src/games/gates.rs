//! Gates: a kite, one button, and a mountain pass full of poles. See `docs/games.md`.
//!
//! Lengths are in field units and times in ticks.

mod art;
mod autopilot;
mod draw;
mod rules;
pub mod sounds;
#[cfg(test)]
mod tests;

use halation_beam::Scene;

use crate::game::{Badge, Controls, Game, Listing, Verbs};
use crate::sound::Cues;
use rules::{Gates, NARROW, STANDARD, SWAY};

const ALOFT: Badge = Badge::new("Aloft", "Pass 5 gates");
const STEADY_HAND: Badge = Badge::new("Steady Hand", "Pass 20 gates");
const OVER_THE_PASS: Badge = Badge::new("Over the Pass", "Pass 50 gates");
const NEEDLES_EYE: Badge = Badge::new("Needle's Eye", "Pass three in a row through the middle");
const SEA_LEGS: Badge = Badge::new("Sea Legs", "Pass 15 gates that sway");

/// Gates's entry in the cabinet.
pub const LISTING: Listing =
    Listing::new("gates", |variant, seed| Box::new(Gates::new(variant, seed)))
        .goal(&["Fly the kite through the gates.", "Each tug lifts it, and tugs add up."])
        .verbs(Verbs::NONE.fire("tug"))
        .modes(&[STANDARD])
        .modifiers(&[NARROW, SWAY])
        .badges(&[ALOFT, STEADY_HAND, OVER_THE_PASS, NEEDLES_EYE, SEA_LEGS]);

impl Game for Gates {
    fn tick(&mut self, controls: Controls, cues: &mut Cues) {
        self.step(controls, cues);
    }

    fn draw(&self, scene: &mut Scene) {
        draw::pass(self, scene);
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn is_over(&self) -> bool {
        self.over
    }

    fn autopilot(&self) -> Controls {
        autopilot::controls(self)
    }

    fn has_earned(&self, badge: Badge) -> bool {
        let score = self.score;
        match badge {
            ALOFT => score >= 5,
            STEADY_HAND => score >= 20,
            OVER_THE_PASS => score >= 50,
            NEEDLES_EYE => self.streak >= 3,
            SEA_LEGS => self.sway > 0.0 && score >= 15,
            _ => false,
        }
    }

    fn verdict(&self) -> &'static str {
        "GROUNDED"
    }
}
