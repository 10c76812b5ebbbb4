//! A source played faster or slower.

use std::ops::Range;

use super::{Flicks, Host, Signal, Source};
use halation_beam::DisplayList;
use halation_games::Tick;
use halation_monitor::Preset;

/// Synthesized sounds keep their pitch. Recorded sound changes with the speed, as on a turntable.
pub struct Paced {
    pub source: Box<dyn Source>,
    pub speed: f64,
}

fn scaled(time: Flicks, by: f64) -> Flicks {
    (time as f64 * by).round() as Flicks
}

impl Source for Paced {
    fn rate(&self) -> f64 {
        self.source.rate()
    }

    fn length(&self) -> Option<Flicks> {
        self.source.length().map(|length| scaled(length, self.speed.recip()))
    }

    fn advance(&mut self, span: Range<Flicks>, player: &mut dyn Host, list: &mut DisplayList) {
        let own = scaled(span.start, self.speed)..scaled(span.end, self.speed);
        self.source.advance(own, &mut Relay { player, speed: self.speed, span }, list);
    }

    fn preset(&mut self, at: Flicks) -> Option<&Preset> {
        self.source.preset(scaled(at, self.speed))
    }
}

/// Passes the source's times on as the player's.
struct Relay<'a> {
    player: &'a mut dyn Host,
    speed: f64,
    span: Range<Flicks>,
}

impl Host for Relay<'_> {
    fn on_tick(&mut self, at: Flicks, tick: &Tick) {
        self.player.on_tick(scaled(at, self.speed.recip()), tick);
    }

    fn on_audio(&mut self, _: Range<Flicks>, wave: Signal) {
        self.player
            .on_audio(self.span.clone(), &|at, period| wave(at * self.speed, period * self.speed));
    }

    fn warn(&mut self, warning: String) {
        self.player.warn(warning);
    }
}
