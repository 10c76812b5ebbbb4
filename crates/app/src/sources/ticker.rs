//! Runs a program on fixed ticks, and shows it at any instant between them.

use std::ops::Range;

use super::{Flicks, Host, Source, TICK, trace_scene};
use halation_beam::DisplayList;
use halation_games::{Program, Tick};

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
    fn advance(&mut self, span: Range<Flicks>, player: &mut dyn Host, list: &mut DisplayList) {
        while self.reached < span.end {
            self.tick.begin();
            self.program.tick(player.controls(), &mut self.tick);
            player.on_tick(self.reached, &self.tick);
            self.reached += TICK;
        }
        trace_scene(&self.tick.scene, span.end, player, list);
    }

    fn has_ticks(&self) -> bool {
        true
    }
}
