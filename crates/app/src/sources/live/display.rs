//! Shows the newest frames from a queue, and plays their sounds.

use std::ops::Range;
use std::time::{Duration, Instant};

use halation_beam::DisplayList;
use halation_beam::text::Frame;
use halation_games::Tick;

use super::queue::FrameQueue;
use crate::sources::cues::{add_held, add_started};
use crate::sources::host::Host;
use crate::sources::time::{Flicks, SECOND, TICK, flicks, seconds, ticks_in};

/// How far the clock may run ahead of real time. It never lags, so a new frame never waits for it.
const MAX_CLOCK_LEAD: Duration = Duration::from_millis(16);
/// How long a frame's sounds are held past its period, if no frame follows it.
const HOLD: Flicks = SECOND / 4;

pub(super) struct LiveDisplay {
    /// The frames on show, which share the time equally. There is at least one.
    shown: Vec<Frame>,
    /// When the newest of them lets go of its held sounds.
    held_until: Flicks,
    /// The next tick, which gathers the sounds that have started since the last.
    tick: Tick,
    /// The time that frames are due by. It moves by the window's even steps, so that jitter in real
    /// time does not skip or repeat frames.
    clock: Instant,
}

impl LiveDisplay {
    pub fn new() -> Self {
        let shown = vec![Frame::default()];
        Self { shown, held_until: 0, tick: Tick::default(), clock: Instant::now() }
    }

    /// The rate of the newest frame.
    pub fn rate(&self) -> f64 {
        self.newest().rate
    }

    fn newest(&self) -> &Frame {
        &self.shown[self.shown.len() - 1]
    }

    /// Takes the frames that are due, and the first `at_least` that the queue was ever given.
    pub fn take_frames(&mut self, span: &Range<Flicks>, queue: &FrameQueue, at_least: u64) {
        // An empty span is a pause, which holds the picture.
        if span.is_empty() {
            return;
        }
        let now = Instant::now();
        self.clock += Duration::from_secs_f64(seconds(span));
        self.clock = self.clock.clamp(now, now + MAX_CLOCK_LEAD);
        self.replace_frames(span, queue.take(self.clock, at_least));
    }

    /// Keeps as many of the newest frames as fit in the span, and skips the others.
    fn replace_frames(&mut self, span: &Range<Flicks>, mut frames: Vec<Frame>) {
        let Some(newest) = frames.last() else { return };
        self.held_until = span.end + flicks(newest.rate.recip()) + HOLD;
        let fitting = (seconds(span) * newest.rate).round().max(1.0) as usize;
        for frame in &frames {
            add_started(&frame.sounds, &mut self.tick.cues);
        }
        self.shown = frames.split_off(frames.len().saturating_sub(fitting));
    }

    /// Fills `list`, and gives the host the span's cues.
    pub fn show(&mut self, span: &Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList) {
        list.reset(self.newest().list.field, self.newest().list.period);
        for frame in &self.shown {
            list.mix(&frame.list, (self.shown.len() as f32).recip());
        }
        // Only the newest stays lit if no more come.
        self.shown.drain(..self.shown.len() - 1);
        for n in ticks_in(span) {
            if n * TICK < self.held_until {
                add_held(&self.shown[0].sounds, &mut self.tick.cues);
            }
            host.on_tick(n * TICK, &self.tick);
            self.tick.begin();
        }
    }
}

#[cfg(test)]
mod tests {
    use halation_beam::text::Reader;

    use super::*;

    /// How many cues each tick has.
    #[derive(Default)]
    struct CueCounts(Vec<usize>);

    impl Host for CueCounts {
        fn on_tick(&mut self, _: Flicks, tick: &Tick) {
            self.0.push(tick.cues.iter().count());
        }
    }

    fn frames(text: &str) -> Vec<Frame> {
        let mut reader = Reader::default();
        text.split(';').filter_map(|line| reader.read_line(line).unwrap()).collect()
    }

    /// The x and time of each dot that one tick shows of some frames.
    fn shown(text: &str) -> Vec<(f32, f32)> {
        let mut display = LiveDisplay::new();
        let mut list = DisplayList::default();
        display.replace_frames(&(0..TICK), frames(text));
        display.show(&(0..TICK), &mut (), &mut list);
        list.strokes.iter().map(|dot| (dot.to.x, dot.micros)).collect()
    }

    #[test]
    fn a_backlog_is_skipped_but_frames_faster_than_the_display_are_blended() {
        let three = "dot 1 0 80;frame;dot 2 0 80;frame;dot 3 0 80;frame";
        assert_eq!(shown(three), [(3.0, 80.0)]);
        assert_eq!(shown(&format!("rate 120;{three}")), [(2.0, 40.0), (3.0, 40.0)]);
    }

    #[test]
    fn a_sound_starts_once_and_a_held_one_stops_when_the_writer_does() {
        let mut display = LiveDisplay::new();
        let mut counts = CueCounts::default();
        display.replace_frames(&(0..TICK), frames("sound fire;frame;sound thrust;frame"));
        display.show(&(0..SECOND), &mut counts, &mut DisplayList::default());
        assert_eq!(counts.0[..3], [2, 1, 1]);
        assert_eq!(counts.0[30..], [0; 30]);
    }
}
