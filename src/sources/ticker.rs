//! Runs a program on fixed ticks, and shows it at any instant between them.

use std::ops::Range;

use super::{Flicks, Player, SECOND, Source};
use crate::beam::{DisplayList, Scene};
use crate::cabinet::Program;
use crate::games::TICK_RATE;
use crate::sound::Cues;

const TICK: Flicks = SECOND / TICK_RATE as Flicks;

pub struct Ticker<P> {
    program: P,
    scene: Scene,
    /// When the last tick's figures reach their poses.
    reached: Flicks,
}

impl<P> Ticker<P> {
    pub fn new(program: P) -> Self {
        Self { program, scene: Scene::default(), reached: 0 }
    }
}

impl<P: Program> Source for Ticker<P> {
    fn rate(&self) -> f64 {
        TICK_RATE.into()
    }

    fn advance(&mut self, span: Range<Flicks>, player: &mut dyn Player, list: &mut DisplayList) {
        while self.reached < span.end {
            let mut cues = Cues::default();
            self.scene.begin();
            self.program.tick(player.controls(), &mut self.scene, &mut cues);
            player.hear(self.reached, &cues);
            self.reached += TICK;
        }
        self.scene.trace(1.0 - (self.reached - span.end) as f32 / TICK as f32, list);
    }

    fn pause(&mut self) {
        self.program.pause();
    }

    fn is_paused(&self) -> bool {
        self.program.is_paused()
    }
}
