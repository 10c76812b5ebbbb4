//! Runs a program on fixed ticks, and shows it at any instant between them.

use std::ops::Range;

use super::{Flicks, Player, Source, TICK, phase};
use crate::cabinet::{Program, Tick};
use halation_beam::DisplayList;

pub struct Ticker<P> {
    pub program: P,
    tick: Tick,
    /// When the last tick's figures reach their poses.
    reached: Flicks,
}

impl<P> Ticker<P> {
    pub fn new(program: P) -> Self {
        Self { program, tick: Tick::default(), reached: 0 }
    }
}

impl<P: Program> Source for Ticker<P> {
    fn advance(&mut self, span: Range<Flicks>, player: &mut dyn Player, list: &mut DisplayList) {
        while self.reached < span.end {
            self.tick.begin();
            self.program.tick(player.controls(), &mut self.tick);
            player.witness(self.reached, &self.tick);
            self.reached += TICK;
        }
        self.tick.scene.trace(phase(span.end), list);
    }

    fn has_ticks(&self) -> bool {
        true
    }
}
