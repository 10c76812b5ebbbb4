//! Sound on an oscilloscope: left against right, or one channel against time.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use halation_beam::{DisplayList, FIELD, Stroke};

use super::audio::{Audio, LOBES};
use super::framing::Layout;
use super::host::Host;
use super::source::Source;
use super::time::{Flicks, SECOND, TICK, flicks};

/// Field units from silence to full scale.
const SWING: f32 = FIELD.y / 2.0;
/// The beam never rests, so this makes a full circle about as bright as two normal lines.
const INTENSITY: f32 = 0.3;
/// How far a straight piece may stray from the curve, in field units.
const TOLERANCE: f32 = 0.12;
/// Noise would otherwise be cut ever finer, with no visible gain.
const MAX_PIECES_PER_SECOND: f64 = 400_000.0;
const MAX_PIECES_PER_SAMPLE: f64 = 32.0;
/// A frame that covers more samples than this shows the last of them.
const MAX_SAMPLES: f64 = 50_000.0;
/// Seconds that a mono sweep takes.
const SWEEP: f64 = 0.02;
/// A sweep looks for the lowest point, then for a rise through zero, and then draws. Each takes up
/// to one sweep's time.
const SWEEPS_AHEAD: f64 = 3.0;
/// The most that the sound's cutoff is lowered, to play a high rate fast at a low one.
const MAX_FILTER_WIDTH: f64 = 64.0;

/// A sound file as a source.
pub struct Scope {
    audio: Audio,
    /// Whether the third channel is brightness.
    has_z: bool,
}

impl Scope {
    pub fn open(path: &Path, has_z: bool, repeats: bool) -> Result<Self> {
        let audio = Audio::open(path, repeats)?;
        let name = path.display();
        ensure!(!has_z || audio.channels() > 2, "{name} has no third channel; leave out --z");
        Ok(Self { audio, has_z })
    }

    /// Draws the beam's path between two times, in samples. `place` is where a sample at a time lies.
    fn trace(
        &self,
        span: Range<f64>,
        place: impl Fn(f64, Vec3) -> Vec2,
        intensity: f32,
        list: &mut DisplayList,
    ) {
        let audio = &self.audio;
        let mut now = span.start;
        let mut from = place(now, audio.at(now, 1.0));
        while now < span.end && audio.lasts_to(now) {
            let index = now.floor() as i64;
            let end = (now.floor() + 1.0).min(span.end);
            let pieces = self.pieces_after(index);
            let micros = ((end - now) * 1e6 / audio.rate()) as f32 / pieces as f32;
            for pieces_left in (0..pieces).rev() {
                let at = end - (end - now) * f64::from(pieces_left) / f64::from(pieces);
                let sample =
                    if at.fract() == 0.0 { audio.sample(index + 1) } else { audio.at(at, 1.0) };
                let intensity = intensity * if self.has_z { sample.z.clamp(0.0, 1.0) } else { 1.0 };
                let to = place(at, sample);
                list.strokes.push(Stroke { from, to, intensity, color: Vec3::ONE, micros });
                from = to;
            }
            now = end;
        }
    }

    /// How many straight pieces the curve from one sample to the next needs.
    fn pieces_after(&self, index: i64) -> u32 {
        let [a, b, c, d] = [-1, 0, 1, 2].map(|step| self.audio.sample(index + step).xy());
        let bend = SWING * (a - 2.0 * b + c).abs().max((b - 2.0 * c + d).abs()).max_element();
        let most = (MAX_PIECES_PER_SECOND / self.audio.rate()).clamp(1.0, MAX_PIECES_PER_SAMPLE);
        // A chord strays from a parabola by an eighth of the second difference.
        (bend / (8.0 * TOLERANCE)).sqrt().ceil().clamp(1.0, most as f32) as u32
    }

    /// Where the signal next rises through zero, after it has been at its lowest within a sweep.
    fn find_trigger(&self, after: f64, sweep: f64) -> f64 {
        let level = |index: i64| self.audio.sample(index).x;
        let first = after.ceil() as i64;
        let wait = sweep as i64;
        let lowest =
            (first..first + wait).min_by(|&a, &b| level(a).total_cmp(&level(b))).unwrap_or(first);
        let rising = (lowest..lowest + wait).find(|&n| level(n) < 0.0 && level(n + 1) >= 0.0);
        rising.map_or(after, |n| n as f64 + f64::from(level(n) / (level(n) - level(n + 1))))
    }

    /// Draws whole sweeps, so that the trace is as bright however long it waits for a trigger.
    fn sweep(&self, span: Range<f64>, list: &mut DisplayList) {
        let sweep = SWEEP * self.audio.rate();
        let mut now = span.start;
        while now < span.end && self.audio.lasts_to(now) {
            let slot = (now / sweep + 1e-9).floor() * sweep;
            let end = (slot + sweep).min(span.end);
            let start = self.find_trigger(slot, sweep);
            let share = ((end - now) / sweep) as f32;
            let place = |at: f64, sample: Vec3| {
                vec2(FIELD.x * ((at - start) / sweep) as f32, SWING * (1.0 + sample.x))
            };
            self.trace(start..start + sweep, place, INTENSITY * share, list);
            now = end;
        }
    }

    /// Fills a list with the light between two times, in samples.
    fn draw(&self, span: Range<f64>, list: &mut DisplayList) {
        let span = span.start.max(span.end - MAX_SAMPLES)..span.end;
        let period = ((span.end - span.start) / self.audio.rate()).max(1e-9) as f32;
        if self.layout() == Layout::Waveform {
            list.reset(FIELD, period);
            self.sweep(span, list);
        } else {
            list.reset(Vec2::splat(2.0 * SWING), period);
            self.trace(span, |_, sample| SWING * (1.0 + sample.xy()), INTENSITY, list);
        }
    }
}

impl Source for Scope {
    fn advance(&mut self, span: Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList) {
        let samples_per_flick = self.audio.rate() / SECOND as f64;
        // An empty span, as in a pause, shows the moment before it.
        let start = if span.is_empty() { span.end.saturating_sub(TICK) } else { span.start };
        let shown = start as f64 * samples_per_flick..span.end as f64 * samples_per_flick;
        let margin = LOBES as f64 * MAX_FILTER_WIDTH + SWEEPS_AHEAD * SWEEP * self.audio.rate();
        self.audio.load(shown.start - margin..shown.end + margin);
        self.draw(shown, list);
        host.on_audio(span, &|at, period| {
            let time = at * samples_per_flick;
            let width = (period * samples_per_flick).clamp(1.0, MAX_FILTER_WIDTH);
            if self.audio.lasts_to(time) {
                self.audio.at(time, width).xy().into()
            } else {
                [0.0; 2]
            }
        });
        if let Some(warning) = self.audio.take_warning() {
            host.warn(warning);
        }
    }

    fn can_seek(&self) -> bool {
        true
    }

    fn length(&self) -> Option<Flicks> {
        Some(flicks(self.audio.length() as f64 / self.audio.rate()))
    }

    fn layout(&self) -> Layout {
        if self.audio.channels() == 1 { Layout::Waveform } else { Layout::Signals }
    }

    fn default_preset(&self) -> Option<&'static str> {
        Some("scope")
    }
}
