//! One game being played, by a person or the autopilot.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{BRIGHT, LETTERING, PLAIN, Program, Tick, lettering};
use halation_beam::{Align, Scene};
use halation_games::{Controls, Game, Listing, TICK_RATE, Variant};

/// How long a game goes on after its end, while debris settles.
const AFTERMATH: u32 = 2 * TICK_RATE;

/// All that decides a game, but for its controls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub variant: Variant,
    pub seed: u64,
    pub rules: u32,
}

/// What a game was given on one tick, and its score after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub controls: Controls,
    pub score: u32,
}

pub(super) struct Round {
    pub listing: &'static Listing,
    pub opening: Opening,
    pub game: Box<dyn Game>,
    pub ticks: u32,
    pub ticks_over: u32,
}

impl Round {
    pub fn new(listing: &'static Listing, variant: &Variant, seed: u64) -> Self {
        let opening = Opening { variant: variant.clone(), seed, rules: listing.rules };
        Self { listing, opening, game: (listing.start)(variant, seed), ticks: 0, ticks_over: 0 }
    }

    /// A game that the autopilot already has under way.
    pub fn under_way(listing: &'static Listing, variant: &Variant, seed: u64) -> Self {
        let mut round = Self::new(listing, variant, seed);
        (0..4 * TICK_RATE).for_each(|_| round.rehearse());
        round
    }

    pub fn has_settled(&self) -> bool {
        self.ticks_over >= AFTERMATH
    }

    pub fn play(&mut self, controls: Controls, tick: &mut Tick) {
        tick.opening = (self.ticks == 0).then(|| self.opening.clone());
        self.game.tick(controls, &mut tick.cues);
        self.ticks += 1;
        self.ticks_over += u32::from(self.game.is_over());
        tick.turn = Some(Turn { controls, score: self.game.score() });
    }

    /// Lets the autopilot play a tick, and go on to the next seed when a game ends.
    fn demonstrate(&mut self, tick: &mut Tick) {
        if self.has_settled() {
            *self =
                Self::new(self.listing, &self.opening.variant, self.opening.seed.wrapping_add(1));
        }
        self.play(self.game.autopilot(), tick);
    }

    /// The same, unheard and off the record.
    pub fn rehearse(&mut self) {
        self.demonstrate(&mut Tick::default());
    }

    /// `corner` is written at the top right.
    pub fn draw(&self, scene: &mut Scene, corner: impl Display) {
        let ending = (self.ticks_over as f32 / 40.0).min(1.0);
        scene.dimmed(1.0 - 0.75 * ending, |scene| self.game.draw(scene));
        let pose = lettering(976.0, 736.0, 16.0).lit(BRIGHT, 0.35);
        scene.thing(LETTERING).write(corner, Align::Right, pose);
        if self.game.is_over() {
            let headline = lettering(512.0, 450.0, 44.0).lit(BRIGHT, 1.3 * ending);
            scene.thing(LETTERING + 1).write(self.game.verdict(), Align::Centre, headline);
            // Under a winner's name, the longest rally would pass for their score.
            if !self.opening.variant.is_versus() {
                let score = lettering(512.0, 385.0, 26.0).lit(PLAIN, ending);
                scene.write(self.game.score(), Align::Centre, score);
            }
        }
    }
}

/// The autopilot, playing one game after another.
pub struct Demonstration(Round);

impl Demonstration {
    pub fn new(listing: &'static Listing, variant: &Variant, seed: u64) -> Self {
        Self(Round::new(listing, variant, seed))
    }
}

impl Program for Demonstration {
    fn tick(&mut self, _: Controls, tick: &mut Tick) {
        self.0.demonstrate(tick);
        self.0.draw(&mut tick.scene, "");
    }
}
