//! A tape as a source.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use glam::Vec2;
use halation_beam::DisplayList;
use halation_games::Tick;
use halation_monitor::Preset;

use super::host::Host;
use super::source::Source;
use super::ticker::trace_scene;
use super::time::{Flicks, SAMPLE, TICK, ticks_in};
use crate::tape::Reader;

pub struct TapeSource {
    tape: Reader,
    name: String,
    repeats: bool,
    tick: Tick,
    /// The next tick to play, counted through every repeat.
    next: u64,
    /// The recorded sound of the ticks around the span being played, by their numbers.
    samples: BTreeMap<u64, Vec<[i16; 2]>>,
    has_warned: bool,
}

impl TapeSource {
    pub fn open(path: &Path, repeats: bool) -> Result<Self> {
        let tape = Reader::open(path)?;
        let name = path.display().to_string();
        let tick = Tick::default();
        Ok(Self { tape, name, repeats, tick, next: 0, samples: BTreeMap::new(), has_warned: false })
    }

    /// The place on the tape of the `n`th tick played.
    fn on_tape(&self, n: u64) -> u32 {
        let ticks = u64::from(self.tape.ticks());
        (if self.repeats { n % ticks.max(1) } else { n.min(ticks) }) as u32
    }

    /// The `n`th sample played, if it is at hand.
    fn sample(&self, n: u64) -> Option<Vec2> {
        let samples = self.samples.get(&(n / Tick::SAMPLES as u64))?;
        let sample = samples[(n % Tick::SAMPLES as u64) as usize];
        Some(Vec2::from(sample.map(f32::from)) / f32::from(i16::MAX))
    }

    /// The recorded sound at a time, on a straight line between two samples.
    fn sound_at(&self, time: f64) -> [f32; 2] {
        let position = time / SAMPLE as f64;
        let before = self.sample(position as u64).unwrap_or_default();
        let after = self.sample(position as u64 + 1).unwrap_or(before);
        before.lerp(after, position.fract() as f32).into()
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
        let Range { start: first, end } = ticks_in(&span);
        self.samples.retain(|&n, _| n + 1 == first);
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
            if !self.tick.samples.is_empty() {
                self.samples.insert(n, self.tick.samples.clone());
            }
        }
        self.next = end;
        trace_scene(&self.tick.scene, span.end, host, list);
        list.strokes.extend(&self.tick.strokes);
        if !self.samples.is_empty() {
            host.on_audio(span, &|time, _| self.sound_at(time));
        }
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
