//! Starshell: a firework display over a lake. See `docs/games.md`.
//!
//! Unlit shells drift down on parachutes. A rocket lights one, and its stars light others, so the
//! skill is in waiting for the sky to line up. The crowd goes home if the wait is too long.
//!
//! Lengths are in field units and times in ticks.

mod autopilot;
mod draw;
mod rules;
mod sky;
pub mod sounds;
#[cfg(test)]
mod tests;

use halation_beam::Scene;

use crate::game::{Badge, Controls, Game, Listing, Verbs};
use crate::sound::Cues;
use rules::{BREEZE, FINALE, STANDARD, Starshell};
use sky::ACT;

const OOH: Badge = Badge::new("Ooh", "Light a chain of five");
const AAH: Badge = Badge::new("Aah", "Light a chain of twelve");
const DRY_POWDER: Badge =
    Badge::new("Dry Powder", "Finish the first act with no shell in the lake");
const ENCORE: Badge = Badge::new("Encore", "Reach the sixth act");
const SHOWSTOPPER: Badge = Badge::new("Showstopper", "Score 15000 in a finale");

/// Starshell's entry in the cabinet.
pub const LISTING: Listing =
    Listing::new("starshell", |variant, seed| Box::new(Starshell::new(variant, seed)))
        .goal(&[
            "Hold to send a rocket up; let go to burst it.",
            "Long chains keep the crowd by the lake.",
        ])
        .verbs(Verbs::NONE.steer("aim").fire("launch"))
        .modes(&[STANDARD, FINALE])
        .modifiers(&[BREEZE])
        .badges(&[OOH, AAH, DRY_POWDER, ENCORE, SHOWSTOPPER]);

impl Game for Starshell {
    fn tick(&mut self, controls: Controls, cues: &mut Cues) {
        self.step(controls, cues);
    }

    fn draw(&self, scene: &mut Scene) {
        draw::lakeside(self, scene);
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
        match badge {
            OOH => self.longest_chain >= 5,
            AAH => self.longest_chain >= 12,
            DRY_POWDER => !self.finale && self.ticks == ACT && self.splashes == 0,
            ENCORE => !self.finale && self.act() >= 5,
            SHOWSTOPPER => self.finale && self.score >= 15_000,
            _ => false,
        }
    }

    fn verdict(&self) -> &'static str {
        if self.crowd > 0.0 { "GOOD NIGHT" } else { "THEY WENT HOME" }
    }
}
