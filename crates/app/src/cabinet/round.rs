//! One game being played, by a person or the autopilot.

use std::fmt::Display;

use super::records::{Board, Score};
use super::{BRIGHT, LETTERING, PLAIN, lettering};
use halation_beam::{Align, FIELD, Scene};
use halation_games::{
    Controls, Game, GameStart, Listing, Mode, Ranking, TICK_RATE, TickInput, Variant, kit,
};
use halation_games::{Program, Tick};

/// How long a game goes on after its end, while debris settles.
const AFTERMATH: u32 = 2 * TICK_RATE;

pub(super) struct Round {
    pub listing: &'static Listing,
    pub opening: GameStart,
    pub game: Box<dyn Game>,
    pub ticks: u32,
    pub ticks_over: u32,
}

impl Round {
    pub fn new(listing: &'static Listing, variant: &Variant, seed: u64) -> Self {
        let opening = GameStart { variant: variant.clone(), seed, rules: listing.rules };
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
        tick.start = (self.ticks == 0).then(|| self.opening.clone());
        self.game.tick(controls, &mut tick.cues);
        self.ticks += 1;
        self.ticks_over += u32::from(self.game.is_over());
        tick.input = Some(TickInput { controls, score: self.game.score() });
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

    pub fn mode(&self) -> Mode {
        self.listing.mode_of(&self.opening.variant)
    }

    pub fn board(&self) -> Board {
        Board::new(self.listing, &self.opening.variant, self.opening.seed)
    }

    /// The score so far, with no initials, date or tape.
    pub fn score(&self) -> Score {
        Score::new(self.mode().ranking, self.game.score(), self.game.is_won())
    }

    /// Draws the game alone, at a share of its intensity, and gives the scene its field.
    pub fn draw_game(&self, scene: &mut Scene, share: f32) {
        scene.set_field(self.listing.field);
        scene.dimmed(share, |scene| self.game.draw(scene));
    }

    /// `corner` is written at the top right.
    pub fn draw(&self, scene: &mut Scene, corner: impl Display) {
        let ending = (self.ticks_over as f32 / 40.0).min(1.0);
        self.draw_game(scene, 1.0 - 0.75 * ending);
        kit::best_score(scene, corner);
        if self.game.is_over() {
            scene.fitted(FIELD, |scene| self.draw_verdict(scene, ending));
        }
    }

    fn draw_verdict(&self, scene: &mut Scene, light: f32) {
        let headline = lettering(512.0, 450.0, 44.0).lit(BRIGHT, 1.3 * light);
        scene.thing(LETTERING + 1).write(self.game.verdict(), Align::Centre, headline);
        // Under a winner's name, the longest rally would pass for their score.
        let has_no_time = self.mode().ranking == Ranking::Time && !self.game.is_won();
        if !self.mode().is_versus && !has_no_time {
            let pose = lettering(512.0, 385.0, 26.0).lit(PLAIN, light);
            scene.write(self.score(), Align::Centre, pose);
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
