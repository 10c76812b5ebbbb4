//! Mothwatch: a firefly keeps a garden's lanterns lit until dawn. See `docs/games.md`.
//!
//! Its three sparks fly out and loop back, striking all that they pass, so where the firefly goes
//! after a throw matters as much as its aim. The lanterns are its only lives.
//!
//! Lengths are in field units and times in ticks.

mod art;
mod autopilot;
mod creature;
mod draw;
mod firefly;
mod garden;
mod lantern;
mod music;
mod night;
mod rules;
pub mod sounds;
#[cfg(test)]
mod tests;

use halation_beam::Scene;

use crate::game::{Badge, Controls, Game, Listing, Verbs};
use crate::sound::Cues;
use night::DAWN;
use rules::{BREEZE, MIDSUMMER, Mothwatch, ONE_SPARK, STANDARD};

const FIRST_LIGHT: Badge = Badge::new("First Light", "See a dawn");
const UNSPILLED: Badge = Badge::new("Unspilled", "See a dawn with every flame over 90%");
const STRING_OF_PEARLS: Badge = Badge::new("String of Pearls", "Strike six with one spark");
const FULL_HANDS: Badge = Badge::new("Full Hands", "Carry six motes");
const NIGHT_OWL: Badge = Badge::new("Night Owl", "Reach the seventh night");

/// Mothwatch's entry in the cabinet.
pub const LISTING: Listing =
    Listing::new("mothwatch", |variant, seed| Box::new(Mothwatch::new(variant, seed)))
        .goal(&[
            "Keep a lantern burning until dawn: carry fallen light to it.",
            "Your sparks loop back: strike many with one.",
        ])
        .verbs(Verbs::NONE.steer("turn").thrust("fly").fire("throw").dash("dash"))
        .modes(&[STANDARD, MIDSUMMER])
        .modifiers(&[BREEZE, ONE_SPARK])
        .badges(&[FIRST_LIGHT, UNSPILLED, STRING_OF_PEARLS, FULL_HANDS, NIGHT_OWL]);

impl Game for Mothwatch {
    fn tick(&mut self, controls: Controls, cues: &mut Cues) {
        self.step(controls, cues);
    }

    fn draw(&self, scene: &mut Scene) {
        draw::garden(self, scene);
    }

    fn autopilot(&self) -> Controls {
        autopilot::controls(self)
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn is_over(&self) -> bool {
        self.is_dark()
    }

    fn has_earned(&self, badge: Badge) -> bool {
        let dawn = self.night.clock == DAWN && !self.is_over();
        match badge {
            FIRST_LIGHT => dawn,
            UNSPILLED => dawn && self.lanterns.iter().all(|lantern| lantern.flame > 0.9),
            STRING_OF_PEARLS => self.longest_chain >= 6,
            FULL_HANDS => self.firefly.motes == firefly::MOST_MOTES,
            NIGHT_OWL => self.night() >= 7,
            _ => false,
        }
    }
}
