//! A game that the autopilot plays for show, off the record.

use halation_beam::Scene;
use halation_games::sound::Cues;
use halation_games::{Listing, TICK_RATE, Tick};

use super::running::RunningGame;
use super::viewport::Viewport;

/// How much of a game is skipped, because first levels start nearly empty.
const SKIPPED_TICKS: u32 = 50 * TICK_RATE;
/// The most ticks that are skipped in one, so that no frame is held up.
const SKIP_SPEED: u32 = 100;
const FADE_IN_TICKS: f32 = 20.0;

pub(super) struct Preview {
    running: RunningGame,
    /// The tick from which the game is shown.
    first_shown: u32,
    /// The game's latest tick, in its own field.
    tick: Tick,
}

impl Preview {
    pub fn new(listing: &'static Listing, seed: u64) -> Self {
        let running = RunningGame::new(listing, &listing.standard(), seed);
        Self { running, first_shown: SKIPPED_TICKS, tick: Tick::default() }
    }

    fn is_skipping(&self) -> bool {
        self.running.ticks() < self.first_shown
    }

    fn play(&mut self) {
        if self.running.game().is_over() {
            // Skipping more than half of a short game would leave little to show.
            self.first_shown = self.first_shown.min(self.running.ticks() / 2);
            self.running = self.running.again(1);
        }
        self.tick.cues = Cues::default();
        self.running.play(self.running.game().autopilot(), &mut self.tick);
    }

    /// Plays towards the part that is shown, if it is not there yet.
    pub fn prepare(&mut self) {
        for _ in 0..SKIP_SPEED {
            if self.is_skipping() {
                self.play();
            }
        }
    }

    /// Moves on by one tick.
    pub fn advance(&mut self) {
        self.prepare();
        self.tick.begin();
        if !self.is_skipping() {
            self.play();
            self.running.draw_bare(&mut self.tick.scene);
        }
    }

    /// The sounds of the latest tick.
    pub fn cues(&self) -> &Cues {
        &self.tick.cues
    }

    pub fn draw(&self, scene: &mut Scene, viewport: Viewport) {
        let shown_for = self.running.ticks().saturating_sub(self.first_shown);
        let intensity = viewport.intensity * (shown_for as f32 / FADE_IN_TICKS).min(1.0);
        Viewport { intensity, ..viewport }.draw(&self.tick.scene, scene);
    }

    /// Draws the game alone, and gives the scene its field.
    pub fn draw_bare(&self, scene: &mut Scene) {
        self.running.draw_bare(scene);
    }
}
