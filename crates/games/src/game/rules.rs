//! What every game implements.

use halation_beam::Scene;

use super::badge::Badge;
use super::controls::Controls;
use crate::sound::Cues;

/// One game, from its first tick to its end. A seed and the controls decide everything.
pub trait Game {
    /// Moves on by one tick. It is still called once the game is over, so that debris can settle.
    fn tick(&mut self, controls: Controls, cues: &mut Cues);

    /// Adds the figures that show the game as it stands. The scene has the listing's field.
    fn draw(&self, scene: &mut Scene);

    /// The points so far or, in a mode that is [ranked by time](crate::Ranking::Time), the ticks.
    fn score(&self) -> u32;

    /// Whether the game has ended. Its score must not change after that.
    fn is_over(&self) -> bool;

    /// Whether it ended with its goal reached. A mode that is ranked by time ranks only such games.
    fn is_won(&self) -> bool {
        false
    }

    /// What a good player would press now. It plays behind the menu, and under `render`.
    fn autopilot(&self) -> Controls {
        Controls::NONE
    }

    /// Whether the game, as it stands, earns that one of its listing's badges.
    fn has_earned(&self, _badge: Badge) -> bool {
        false
    }

    /// The headline for the end of the game.
    fn verdict(&self) -> &'static str {
        "GAME OVER"
    }
}
