//! A player that sees what a person sees and presses the same buttons.

use super::rules::{Gate, Gates, KITE_X, TUG};
use crate::game::Controls;

/// Tugs whenever it is half a tug short of the climb that would reach the next opening.
pub fn controls(game: &Gates) -> Controls {
    let goal =
        game.next_gate().map_or(game.height, |gate| game.middle(&Gate { x: KITE_X, ..*gate }));
    let wanted = ((goal - game.height) / 22.0).clamp(-4.5, 4.5);
    Controls {
        fire: !game.was_pressed && (!game.flying || game.rise < wanted - TUG / 2.0),
        ..Controls::NONE
    }
}
