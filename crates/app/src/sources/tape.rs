//! A tape as a source.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use halation_beam::DisplayList;
use halation_games::Tick;
use halation_monitor::Preset;

use super::host::Host;
use super::source::Source;
use super::ticker::trace_scene;
use super::time::{Flicks, TICK};
use crate::tape::Reader;

pub struct TapeSource {
    tape: Reader,
    name: String,
    repeats: bool,
    tick: Tick,
    /// The next tick to play, counted through every repeat.
    next: u64,
    has_warned: bool,
}

impl TapeSource {
    pub fn open(path: &Path, repeats: bool) -> Result<Self> {
        let tape = Reader::open(path)?;
        let name = path.display().to_string();
        Ok(Self { tape, name, repeats, tick: Tick::default(), next: 0, has_warned: false })
    }

    /// The place on the tape of the `n`th tick played.
    fn on_tape(&self, n: u64) -> u32 {
        let ticks = u64::from(self.tape.ticks());
        (if self.repeats { n % ticks.max(1) } else { n.min(ticks) }) as u32
    }
}

impl Source for TapeSource {
    fn can_seek(&self) -> bool {
        true
    }

    fn length(&self) -> Option<Flicks> {
        Some(u64::from(self.tape.ticks()) * TICK)
    }

    fn advance(&mut self, span: Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList) {
        let first = span.start.div_ceil(TICK);
        let end = span.end.div_ceil(TICK);
        if first != self.next {
            // The figures glide from the two ticks before.
            self.tick.begin();
            for n in first.saturating_sub(2)..first {
                self.tape.read(self.on_tape(n), &mut self.tick);
            }
        }
        for n in first..end {
            if self.on_tape(n) == 0 {
                self.tick.begin();
            }
            if self.tape.read(self.on_tape(n), &mut self.tick) {
                host.on_tick(n * TICK, &self.tick);
            }
        }
        self.next = end;
        trace_scene(&self.tick.scene, span.end, host, list);
        if !self.has_warned
            && let Some(damage) = self.tape.damage()
        {
            self.has_warned = true;
            host.warn(format!("{}: {damage}", self.name));
        }
    }

    fn preset(&mut self, at: Flicks) -> Option<&Preset> {
        self.tape.preset(self.on_tape(at / TICK))
    }

    fn has_ticks(&self) -> bool {
        true
    }
}
