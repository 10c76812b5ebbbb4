//! Runs a program on fixed ticks, and shows it at any instant between them.

use std::ops::Range;

use halation_beam::{DisplayList, Scene};
use halation_games::{Program, Tick};

use super::host::Host;
use super::source::Source;
use super::time::{Flicks, TICK};

/// A program, such as a game or the cabinet, as a source.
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
    fn advance(&mut self, span: Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList) {
        while self.reached < span.end {
            self.tick.begin();
            self.program.tick(host.controls(), &mut self.tick);
            host.on_tick(self.reached, &self.tick);
            self.reached += TICK;
        }
        trace_scene(&self.tick.scene, span.end, host, list);
    }

    fn has_ticks(&self) -> bool {
        true
    }
}

/// Fills `list` with a tick's scene as it stands at a time within that tick.
pub(super) fn trace_scene(scene: &Scene, at: Flicks, host: &dyn Host, list: &mut DisplayList) {
    let fraction = 1.0 - (at.next_multiple_of(TICK) - at) as f32 / TICK as f32;
    if host.allows_shake() {
        scene.trace(fraction, list);
    } else {
        scene.trace_steady(fraction, list);
    }
}
