//! Tennis, against a wall of tuned bells or a rival. See `docs/games.md`.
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
use rules::{MATCH, NARROW, RALLY, STANDARD, Tennis, VERSUS};

const WARM_UP: Badge = Badge::new("Warm Up", "Score 10");
const METRONOME: Badge = Badge::new("Metronome", "Score 50");
const FULL_PEAL: Badge = Badge::new("Full Peal", "Ring every bell in one game");
const IRON_LEGS: Badge = Badge::new("Iron Legs", "Score 25 in a rally");
const DEUCE: Badge = Badge::new("Deuce", "Reach four all in versus");

/// Tennis's entry in the cabinet.
pub const LISTING: Listing =
    Listing::new("tennis", |variant, seed| Box::new(Tennis::new(variant, seed)))
        .rules(2)
        .goal(&["Keep the ball in play.", "A moving paddle gives it spin."])
        .verbs(Verbs::NONE.steer("move").fire("serve"))
        .modes(&[STANDARD, RALLY, VERSUS])
        .modifiers(&[NARROW])
        .badges(&[WARM_UP, METRONOME, FULL_PEAL, IRON_LEGS, DEUCE]);

impl Game for Tennis {
    fn tick(&mut self, controls: Controls, cues: &mut Cues) {
        self.step(controls, cues);
    }

    fn draw(&self, scene: &mut Scene) {
        draw::court(self, scene);
    }

    /// Bells rung; in versus, the longest rally.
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
            WARM_UP => self.score >= 10,
            METRONOME => self.score >= 50,
            FULL_PEAL => self.rung.iter().all(Option::is_some),
            IRON_LEGS => self.mode == RALLY && self.score >= 25,
            DEUCE => self.paddles.iter().all(|paddle| paddle.points == MATCH - 1),
            _ => false,
        }
    }

    fn verdict(&self) -> &'static str {
        match self.paddles.iter().position(|paddle| paddle.points == MATCH) {
            Some(0) => "PLAYER 1 WINS",
            Some(_) => "PLAYER 2 WINS",
            None => "OUT",
        }
    }
}
