//! Gives ticks to a source that has only display lists, so that the window can tape it.

use std::collections::VecDeque;
use std::ops::Range;

use anyhow::Result;
use halation_beam::{DisplayList, Field, PERIOD};
use halation_games::sound::Cues;
use halation_games::{Controls, Tick};

use super::framing::Layout;
use super::host::{Host, Signal};
use super::source::Source;
use super::time::{Flicks, SAMPLE, TICK, seconds, ticks_in};
use crate::tape::MAX_LOOSE_STROKES;

/// A source whose picture and sound are also handed to the host once a tick, as loose strokes, cues
/// and samples. What it shows is unchanged.
pub struct Recordable {
    source: Box<dyn Source>,
    tick: Tick,
    /// The light since the last tick, and the seconds that it covers.
    light: DisplayList,
    light_seconds: f64,
    /// Sound that no tick has taken yet.
    cues: VecDeque<Cues>,
    samples: VecDeque<[i16; 2]>,
}

impl Recordable {
    /// Wraps a source, unless it has ticks of its own.
    pub fn wrap(source: Box<dyn Source>) -> Box<dyn Source> {
        if source.has_ticks() {
            return source;
        }
        // A tick starts before its sound is all there, so recorded sound is taped one tick late.
        let delay = if is_trace(source.as_ref()) { Tick::SAMPLES } else { 0 };
        Box::new(Self {
            source,
            tick: Tick::default(),
            light: DisplayList::default(),
            light_seconds: 0.0,
            cues: VecDeque::new(),
            samples: vec![[0; 2]; delay].into(),
        })
    }

    /// Each span of an oscilloscope's trace is another part of its path, so they add up. Any other
    /// source shows a whole picture each time, and the newest is kept.
    fn gather_light(&mut self, list: &DisplayList, seconds: f64) {
        let has_room = self.light.strokes.len() + list.strokes.len() <= MAX_LOOSE_STROKES;
        if !is_trace(self.source.as_ref()) || !has_room || self.light_seconds == 0.0 {
            self.light.reset(list.field, PERIOD);
            self.light_seconds = 0.0;
        }
        let earlier = self.light.strokes.len();
        self.light_seconds += seconds;
        let share = (seconds / self.light_seconds) as f32;
        // One stroke over the limit is enough for the tape to refuse it, and is quick to copy.
        let strokes = list.strokes.iter().take(MAX_LOOSE_STROKES + 1);
        self.light.strokes.extend(strokes);
        let (old, new) = self.light.strokes.split_at_mut(earlier);
        old.iter_mut().for_each(|stroke| stroke.micros *= 1.0 - share);
        new.iter_mut().for_each(|stroke| stroke.micros *= share * PERIOD / list.period);
    }

    fn fill_tick(&mut self) {
        self.tick.begin();
        self.tick.scene.set_field(Field::new(self.light.field));
        self.tick.strokes.extend(&self.light.strokes);
        self.light_seconds = 0.0;
        self.tick.cues = self.cues.pop_front().unwrap_or_default();
        if self.samples.len() >= Tick::SAMPLES {
            self.tick.samples.extend(self.samples.drain(..Tick::SAMPLES));
        }
    }
}

/// Whether a source draws recorded sound, as an oscilloscope does.
fn is_trace(source: &dyn Source) -> bool {
    matches!(source.layout(), Layout::Signals | Layout::Waveform)
}

impl Source for Recordable {
    fn advance(&mut self, span: Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList) {
        let mut listener = Listener { host, cues: &mut self.cues, samples: &mut self.samples };
        self.source.advance(span.clone(), &mut listener, list);
        if !span.is_empty() {
            self.gather_light(list, seconds(&span));
        }
        for n in ticks_in(&span) {
            self.fill_tick();
            host.on_tick(n * TICK, &self.tick);
        }
    }

    fn has_ticks(&self) -> bool {
        true
    }

    fn can_seek(&self) -> bool {
        self.source.can_seek()
    }

    fn length(&self) -> Option<Flicks> {
        self.source.length()
    }

    fn rate(&self) -> f64 {
        self.source.rate()
    }

    fn wants_controls(&self) -> bool {
        self.source.wants_controls()
    }

    fn outcome(&mut self) -> Option<Result<()>> {
        self.source.outcome()
    }

    fn layout(&self) -> Layout {
        self.source.layout()
    }

    fn default_preset(&self) -> Option<&'static str> {
        self.source.default_preset()
    }
}

/// Keeps the source's sound for the ticks, and passes all else on to the real host.
struct Listener<'a> {
    host: &'a mut dyn Host,
    cues: &'a mut VecDeque<Cues>,
    samples: &'a mut VecDeque<[i16; 2]>,
}

impl Host for Listener<'_> {
    fn on_tick(&mut self, _: Flicks, tick: &Tick) {
        self.cues.push_back(tick.cues.clone());
    }

    fn on_audio(&mut self, span: Range<Flicks>, signal: Signal) {
        let to_integer = |side: f32| (side * f32::from(i16::MAX)).round() as i16;
        for at in (span.start.next_multiple_of(SAMPLE)..span.end).step_by(SAMPLE as usize) {
            self.samples.push_back(signal(at as f64, SAMPLE as f64).map(to_integer));
        }
        self.host.on_audio(span, signal);
    }

    fn controls(&mut self) -> Controls {
        self.host.controls()
    }

    fn holds_start(&mut self) -> bool {
        self.host.holds_start()
    }

    fn is_muted(&self) -> bool {
        self.host.is_muted()
    }

    fn warn(&mut self, warning: String) {
        self.host.warn(warning);
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use halation_beam::{FIELD, Stroke};

    use super::*;
    use crate::sources::time::SECOND;

    /// A beam that is always on, and a sound whose samples count upward.
    struct Ramp;

    impl Source for Ramp {
        fn advance(&mut self, span: Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList) {
            list.reset(FIELD, seconds(&span) as f32);
            list.strokes.push(Stroke { micros: 1e6 * list.period, ..Stroke::dot(Vec2::ZERO) });
            host.on_audio(span, &|at, period| [(at / period) as f32 / f32::from(i16::MAX); 2]);
        }

        fn layout(&self) -> Layout {
            Layout::Signals
        }
    }

    #[derive(Default)]
    struct Samples(Vec<i16>);

    impl Host for Samples {
        fn on_tick(&mut self, _: Flicks, tick: &Tick) {
            let micros: f32 = tick.strokes.iter().map(|stroke| stroke.micros).sum();
            assert!((micros / (1e6 * PERIOD) - 1.0).abs() < 1e-4, "{micros}");
            self.0.extend(tick.samples.iter().map(|[left, _]| left));
        }
    }

    #[test]
    fn a_trace_keeps_its_light_and_every_sample_at_any_frame_rate() {
        for rate in [14, 60, 144] {
            let mut source = Recordable::wrap(Box::new(Ramp));
            let mut host = Samples::default();
            let period = SECOND / rate;
            for n in 0..rate / 2 {
                source.advance(n * period..(n + 1) * period, &mut host, &mut Default::default());
            }
            let expected: Vec<i16> = (0..29 * Tick::SAMPLES as i16).collect();
            assert!(host.0[Tick::SAMPLES..] == expected, "at {rate} frames a second");
        }
    }
}
