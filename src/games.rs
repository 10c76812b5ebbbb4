//! Games: pure state machines that know only figures and cues.

mod chance;
pub mod mothwatch;

use crate::beam::Scene;
use crate::sound::Cues;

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
    pub start: bool,
    pub pause: bool,
}

impl Controls {
    pub const NONE: Self = Self {
        left: false,
        right: false,
        thrust: false,
        fire: false,
        dash: false,
        start: false,
        pause: false,
    };
}

/// One game, from its first tick to its end. A seed and the controls decide everything.
pub trait Game {
    fn tick(&mut self, controls: Controls, cues: &mut Cues);
    fn draw(&self, scene: &mut Scene);
    /// What a good player would press now.
    fn autopilot(&self) -> Controls;
    fn score(&self) -> u32;
    fn is_over(&self) -> bool;
}

/// What the cabinet knows of a game.
#[derive(Debug)]
pub struct Listing {
    pub name: &'static str,
    /// A few short lines for the title screen: what to do, and with which keys.
    pub goal: &'static [&'static str],
    pub keys: &'static str,
    pub start: fn(seed: u64) -> Box<dyn Game>,
}

pub static GAMES: &[Listing] = &[mothwatch::LISTING];
