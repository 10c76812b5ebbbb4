//! Games: pure state machines that know only figures and cues.

mod chance;
mod gates;
mod listing;
mod mothwatch;
pub mod props;
mod starshell;
mod tennis;

pub use chance::Chance;
pub use listing::{Listing, Named, Variant, Verbs};

use crate::sound::Cues;
use halation_beam::Scene;

/// Halation's own games.
pub static GAMES: &[Listing] =
    &[mothwatch::LISTING, starshell::LISTING, tennis::LISTING, gates::LISTING];

/// Ticks a second.
pub const TICK_RATE: u32 = 60;

/// The buttons that are down during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub left: bool,
    pub right: bool,
    pub thrust: bool,
    pub fire: bool,
    pub dash: bool,
    /// The second player's, in a mode called `versus`.
    pub rival_left: bool,
    pub rival_right: bool,
}

impl Controls {
    pub const NONE: Self = Self::from_bits(0);

    /// −1 for left, 1 for right, and 0 for neither or both.
    pub fn steer(self) -> f32 {
        f32::from(self.right) - f32::from(self.left)
    }

    /// The second player's controls, as the first's.
    pub fn rival(self) -> Self {
        Self { left: self.rival_left, right: self.rival_right, ..Self::NONE }
    }

    pub fn to_bits(self) -> u8 {
        let Self { left, right, thrust, fire, dash, rival_left, rival_right } = self;
        let buttons = [rival_right, rival_left, dash, fire, thrust, right, left];
        buttons.into_iter().fold(0, |bits, down| bits << 1 | u8::from(down))
    }

    pub const fn from_bits(bits: u8) -> Self {
        Self {
            left: bits & 1 != 0,
            right: bits & 2 != 0,
            thrust: bits & 4 != 0,
            fire: bits & 8 != 0,
            dash: bits & 16 != 0,
            rival_left: bits & 32 != 0,
            rival_right: bits & 64 != 0,
        }
    }
}

/// One game, from its first tick to its end. A seed and the controls decide everything.
pub trait Game {
    /// Moves on by one tick. It is still called once the game is over, so that debris can settle.
    fn tick(&mut self, controls: Controls, cues: &mut Cues);

    fn draw(&self, scene: &mut Scene);

    fn score(&self) -> u32;

    fn is_over(&self) -> bool;

    /// What a good player would press now. It plays behind the menu, and under `render`.
    fn autopilot(&self) -> Controls {
        Controls::NONE
    }

    /// Whether this tick earns the badge at that place in the game's [`Listing::badges`].
    fn has_earned(&self, _badge: usize) -> bool {
        false
    }

    /// The headline for the end of the game.
    fn verdict(&self) -> &'static str {
        "GAME OVER"
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use halation_beam::DisplayList;

    /// Each mode, plain and with every modifier.
    fn variants() -> impl Iterator<Item = (&'static Listing, Variant)> {
        GAMES.iter().flat_map(|listing| {
            let all: Vec<_> = listing.modifiers.iter().map(|modifier| modifier.0).collect();
            let both = move |mode: &Named| {
                [&[][..], &all].map(|with| (listing, listing.variant(mode.0, with).unwrap()))
            };
            listing.modes.iter().flat_map(both)
        })
    }

    #[test]
    fn random_play_ends_and_draws_finite_figures_with_their_own_ids() {
        let (mut scene, mut list) = (Scene::default(), DisplayList::default());
        for (seed, (listing, variant)) in (0..).zip(variants()) {
            let (mut game, mut hands) = ((listing.start)(&variant, seed), Chance::for_looks(seed));
            let (mut controls, mut since_over) = (Controls::NONE, 0);
            for tick in (0..).take_while(|&tick| tick < 60_000) {
                if tick % 9 == 0 {
                    controls = Controls::from_bits(hands.below(128) as u8);
                }
                let score = game.score();
                game.tick(controls, &mut Cues::default());
                assert!(game.score() >= score && (since_over == 0 || game.score() == score));
                since_over += u32::from(game.is_over());
                if since_over > 200 {
                    break;
                } else if tick % 20 == 0 {
                    scene.begin();
                    game.draw(&mut scene);
                    scene.trace(0.5, &mut list);
                    assert!(list.strokes.iter().all(|stroke| stroke.to.length() < 5000.0));
                    let mut ids: Vec<_> = scene.figures().iter().map(|figure| figure.id).collect();
                    ids.sort_unstable();
                    assert!(ids.windows(2).all(|pair| pair[0] != pair[1]), "{variant}");
                }
            }
            assert!(since_over > 200, "{variant} never ended");
        }
    }

    #[test]
    fn the_autopilots_play_well_and_most_badges_are_within_their_reach() {
        let mut earned = std::collections::BTreeSet::new();
        for (listing, variant) in variants() {
            let mut results: Vec<_> = (0..5)
                .map(|seed| {
                    let (mut game, mut ticks) = ((listing.start)(&variant, seed), 0);
                    while !game.is_over() && ticks < 600 * TICK_RATE {
                        game.tick(game.autopilot(), &mut Cues::default());
                        let badges = listing.badges.iter().enumerate();
                        earned
                            .extend(badges.filter(|(n, _)| game.has_earned(*n)).map(|(_, b)| b.0));
                        ticks += 1;
                    }
                    (ticks / TICK_RATE, game.score())
                })
                .collect();
            results.sort_unstable();
            println!("{variant}: seconds and scores {results:?}");
            assert!(results[2].0 >= 45 && results[2].1 > 5, "{variant}: {results:?}");
        }
        assert!(earned.len() >= 16, "{earned:?}");
    }
}
