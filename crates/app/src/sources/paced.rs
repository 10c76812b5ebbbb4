//! A source played faster or slower.

use std::ops::Range;

use halation_beam::DisplayList;
use halation_games::Tick;
use halation_monitor::Preset;

use super::framing::Layout;
use super::host::{Host, Signal};
use super::source::Source;
use super::time::Flicks;

/// Synthesized sounds keep their pitch. Recorded sound changes with the speed, as on a turntable.
pub struct Paced {
    pub source: Box<dyn Source>,
    pub speed: f64,
}

fn scaled(time: Flicks, factor: f64) -> Flicks {
    (time as f64 * factor).round() as Flicks
}

impl Source for Paced {
    fn advance(&mut self, span: Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList) {
        let source_span = scaled(span.start, self.speed)..scaled(span.end, self.speed);
        self.source.advance(source_span, &mut PacedHost { host, speed: self.speed, span }, list);
    }

    fn can_seek(&self) -> bool {
        self.source.can_seek()
    }

    fn rate(&self) -> f64 {
        self.source.rate()
    }

    fn length(&self) -> Option<Flicks> {
        self.source.length().map(|length| scaled(length, self.speed.recip()))
    }

    fn layout(&self) -> Layout {
        self.source.layout()
    }

    fn default_preset(&self) -> Option<&'static str> {
        self.source.default_preset()
    }

    fn preset(&mut self, at: Flicks) -> Option<&Preset> {
        self.source.preset(scaled(at, self.speed))
    }
}

/// Turns the source's times into the host's.
struct PacedHost<'a> {
    host: &'a mut dyn Host,
    speed: f64,
    /// The span that is being played, in the host's time.
    span: Range<Flicks>,
}

impl Host for PacedHost<'_> {
    fn on_tick(&mut self, at: Flicks, tick: &Tick) {
        self.host.on_tick(scaled(at, self.speed.recip()), tick);
    }

    fn on_audio(&mut self, _: Range<Flicks>, signal: Signal) {
        let paced = |at, period| signal(at * self.speed, period * self.speed);
        self.host.on_audio(self.span.clone(), &paced);
    }

    fn warn(&mut self, warning: String) {
        self.host.warn(warning);
    }
}
