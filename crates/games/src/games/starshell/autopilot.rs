//! A player that sees what a person sees and presses the same buttons.

use super::rules::{MORTAR, ROCKET_SPEED, Starshell, TURN};
use super::sky::Shell;
use crate::game::Controls;
use crate::kit::least;

/// Goes for a low shell with many neighbours, once one is low enough to be worth it.
pub fn controls(game: &Starshell) -> Controls {
    if let Some(rocket) = game.rocket {
        let ahead = |shell: &Shell| rocket.direction.dot(shell.place - rocket.place);
        let near = |shell: &&Shell| shell.place.distance(rocket.place) < 45.0;
        let arrived = game.shells.iter().filter(near).any(|shell| ahead(shell) < 15.0);
        return Controls { fire: !arrived, ..Controls::NONE };
    }
    let target = least(&game.shells, |shell| {
        let near = game.shells.iter().filter(|other| other.place.distance(shell.place) < 130.0);
        shell.place.y - 25.0 * near.count() as f32
    });
    let Some(&Shell { place, .. }) = target else { return Controls::NONE };
    let lead = place + game.drift() * (place.distance(MORTAR) / ROCKET_SPEED);
    let error = game.aim().angle_to(lead - MORTAR);
    let clear = game.geese.iter().all(|goose| goose.place.distance(lead) > 260.0);
    Controls {
        left: error > TURN / 2.0,
        right: error < -TURN / 2.0,
        fire: error.abs() < 1.5 * TURN && place.y < if clear { 450.0 } else { 260.0 },
        ..Controls::NONE
    }
}
