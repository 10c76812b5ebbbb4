//! One game in progress, under a player or the autopilot.

use std::fmt::Display;

use halation_beam::{Align, Scene};
use halation_games::{
    Controls, Game, GameStart, Listing, Mode, Program, Ranking, TICK_RATE, Tick, TickInput,
    Variant, kit,
};

use super::records::{Board, Score};
use super::style::TITLE;

/// How long a game goes on after its end, while debris settles.
const AFTERMATH: u32 = 2 * TICK_RATE;
/// How long a game takes to fade after its end, and how much of its light it loses.
const FADE_TICKS: f32 = 40.0;
const FADE_DEPTH: f32 = 0.85;
const VERDICT_HEIGHT: f32 = 44.0;

pub(super) struct RunningGame {
    listing: &'static Listing,
    start: GameStart,
    game: Box<dyn Game>,
    ticks: u32,
    /// The ticks since the game ended.
    ticks_over: u32,
}

impl RunningGame {
    pub fn new(listing: &'static Listing, variant: &Variant, seed: u64) -> Self {
        let start = GameStart { variant: variant.clone(), seed, rules: listing.rules };
        Self { listing, start, game: (listing.start)(variant, seed), ticks: 0, ticks_over: 0 }
    }

    /// The same game from its start, with a seed that is further on by `steps`.
    pub fn again(&self, steps: u64) -> Self {
        Self::new(self.listing, &self.start.variant, self.start.seed.wrapping_add(steps))
    }

    pub fn listing(&self) -> &'static Listing {
        self.listing
    }

    pub fn game(&self) -> &dyn Game {
        self.game.as_ref()
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Whether it has ended, and its debris has had time to settle.
    pub fn has_settled(&self) -> bool {
        self.ticks_over >= AFTERMATH
    }

    pub fn mode(&self) -> Mode {
        self.listing.mode_of(&self.start.variant)
    }

    pub fn board(&self) -> Board {
        Board::new(self.listing, &self.start.variant, self.start.seed)
    }

    /// The score so far, with no initials, date or tape.
    pub fn score(&self) -> Score {
        Score::new(self.mode().ranking, self.game.score(), self.game.is_won())
    }

    /// Whether the score says how well a player did. A lost race has no time, and in versus the
    /// score belongs to both players.
    pub fn has_own_score(&self) -> bool {
        let mode = self.mode();
        !mode.is_versus && (mode.ranking != Ranking::Time || self.game.is_won())
    }

    /// Moves on by one tick, and notes on `tick` what a tape needs to verify it.
    pub fn play(&mut self, controls: Controls, tick: &mut Tick) {
        if self.ticks == 0 {
            tick.start = Some(self.start.clone());
        }
        self.game.tick(controls, &mut tick.cues);
        self.ticks += 1;
        if self.game.is_over() {
            self.ticks_over += 1;
        }
        tick.input = Some(TickInput { controls, score: self.game.score() });
    }

    /// Draws the game alone, and gives the scene its field.
    pub fn draw_bare(&self, scene: &mut Scene) {
        scene.set_field(self.listing.field);
        self.game.draw(scene);
    }

    /// Draws the game with `corner` at the top right, and its verdict once it is over.
    pub fn draw(&self, scene: &mut Scene, corner: impl Display) {
        let faded = (self.ticks_over as f32 / FADE_TICKS).min(1.0);
        scene.dimmed(1.0 - FADE_DEPTH * faded, |scene| self.draw_bare(scene));
        kit::best_score(scene, corner);
        if self.game.is_over() {
            let centre = self.listing.field.centre();
            let style = TITLE.sized(VERDICT_HEIGHT).times(faded).aligned(Align::Centre);
            style.write(scene, self.game.verdict(), centre.x, centre.y);
        }
    }
}

/// The autopilot, playing one game after another.
pub struct Demonstration(RunningGame);

impl Demonstration {
    pub fn new(listing: &'static Listing, variant: &Variant, seed: u64) -> Self {
        Self(RunningGame::new(listing, variant, seed))
    }
}

impl Program for Demonstration {
    fn tick(&mut self, _: Controls, tick: &mut Tick) {
        let Self(running) = self;
        if running.has_settled() {
            *running = running.again(1);
        }
        running.play(running.game.autopilot(), tick);
        running.draw(&mut tick.scene, "");
    }
}
