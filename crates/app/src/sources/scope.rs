//! Sound on an oscilloscope: left against right, or one channel against time.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::audio::{Audio, LOBES};
use super::framing::Layout;
use super::host::Host;
use super::source::Source;
use super::time::{Flicks, SECOND, flicks};
use halation_beam::{DisplayList, FIELD, Stroke};

/// Field units from silence to full scale.
const SWING: f32 = FIELD.y / 2.0;
/// The beam never rests, so this makes a full circle about as bright as two usual lines.
const INTENSITY: f32 = 0.3;
/// How far a straight piece may stray from the curve, in field units.
const TOLERANCE: f32 = 0.12;
/// The most pieces in a second. Noise would otherwise be cut ever finer, to no visible end.
const FINEST: f64 = 400_000.0;
/// A frame that covers more samples than this shows the last of them.
const MOST_SAMPLES: f64 = 50_000.0;
/// Seconds that a mono sweep takes, and that it waits for the signal to rise through zero.
const SWEEP: f64 = 0.02;
/// The most that the sound's cutoff is lowered, to play a high rate fast at a low one.
const WIDEST: f64 = 64.0;

pub struct Scope {
    audio: Audio,
    /// Whether the third channel is brightness.
    z: bool,
}

impl Scope {
    pub fn open(path: &Path, z: bool, repeats: bool) -> Result<Self> {
        let audio = Audio::open(path, repeats)?;
        ensure!(!z || audio.channels > 2, "{} has no third channel; leave out --z", path.display());
        Ok(Self { audio, z })
    }

    /// Draws the beam's path between two times, in samples. `place` is where a sample at a time lies.
    fn trace(
        &self,
        span: Range<f64>,
        place: impl Fn(f64, Vec3) -> Vec2,
        intensity: f32,
        list: &mut DisplayList,
    ) {
        let (audio, most) = (&self.audio, (FINEST / self.audio.rate).clamp(1.0, 32.0) as f32);
        let (mut now, mut from) = (span.start, place(span.start, audio.at(span.start, 1.0)));
        while now < span.end && audio.lasts_to(now) {
            let (n, end) = (now.floor() as i64, (now.floor() + 1.0).min(span.end));
            let [a, b, c, d] = [-1, 0, 1, 2].map(|step| audio.sample(n + step).xy());
            let bend = SWING * (a - 2.0 * b + c).abs().max((b - 2.0 * c + d).abs()).max_element();
            let pieces = (bend / (8.0 * TOLERANCE)).sqrt().ceil().clamp(1.0, most) as u32;
            let micros = ((end - now) * 1e6 / audio.rate) as f32 / pieces as f32;
            for left in (0..pieces).rev() {
                let at = end - (end - now) * f64::from(left) / f64::from(pieces);
                let sample =
                    if at.fract() == 0.0 { audio.sample(n + 1) } else { audio.at(at, 1.0) };
                let intensity = intensity * if self.z { sample.z.clamp(0.0, 1.0) } else { 1.0 };
                let to = place(at, sample);
                list.strokes.push(Stroke { from, to, intensity, color: Vec3::ONE, micros });
                from = to;
            }
            now = end;
        }
    }

    /// Where the signal next rises through zero, after it has been at its lowest within a sweep.
    fn find_trigger(&self, after: f64, sweep: f64) -> f64 {
        let level = |n: &i64| self.audio.sample(*n).x;
        let (first, wait) = (after.ceil() as i64, sweep as i64);
        let lowest =
            (first..first + wait).min_by(|a, b| level(a).total_cmp(&level(b))).unwrap_or(first);
        let rising = (lowest..lowest + wait).find(|n| level(n) < 0.0 && level(&(n + 1)) >= 0.0);
        rising.map_or(after, |n| n as f64 + f64::from(level(&n) / (level(&n) - level(&(n + 1)))))
    }

    /// Draws whole sweeps, so that the trace is as bright however long it waits for a trigger.
    fn sweep(&self, span: Range<f64>, list: &mut DisplayList) {
        let (sweep, mut now) = (SWEEP * self.audio.rate, span.start);
        while now < span.end && self.audio.lasts_to(now) {
            let slot = (now / sweep + 1e-9).floor() * sweep;
            let end = (slot + sweep).min(span.end);
            let (start, share) = (self.find_trigger(slot, sweep), ((end - now) / sweep) as f32);
            let place = |at: f64, sample: Vec3| {
                vec2(FIELD.x * ((at - start) / sweep) as f32, SWING * (1.0 + sample.x))
            };
            self.trace(start..start + sweep, place, INTENSITY * share, list);
            now = end;
        }
    }
}

impl Source for Scope {
    fn can_seek(&self) -> bool {
        true
    }

    fn layout(&self) -> Layout {
        if self.audio.channels == 1 { Layout::Waveform } else { Layout::Signals }
    }

    fn default_preset(&self) -> Option<&'static str> {
        Some("scope")
    }

    fn length(&self) -> Option<Flicks> {
        Some(flicks(self.audio.length as f64 / self.audio.rate))
    }

    fn advance(&mut self, span: Range<Flicks>, player: &mut dyn Host, list: &mut DisplayList) {
        let per_flick = self.audio.rate / SECOND as f64;
        let samples = span.start as f64 * per_flick..span.end as f64 * per_flick;
        let margin = LOBES as f64 * WIDEST + 3.0 * SWEEP * self.audio.rate;
        self.audio.hold((samples.start - margin) as i64..(samples.end + margin) as i64);
        let samples = samples.start.max(samples.end - MOST_SAMPLES)..samples.end;
        list.reset(FIELD, ((samples.end - samples.start) / self.audio.rate).max(1e-9) as f32);
        match self.audio.channels {
            1 => self.sweep(samples, list),
            _ => {
                self.trace(samples, |_, sample| FIELD / 2.0 + SWING * sample.xy(), INTENSITY, list)
            }
        }
        player.on_audio(span, &|at, period| match self.audio.lasts_to(at * per_flick) {
            true => {
                self.audio.at(at * per_flick, (period * per_flick).clamp(1.0, WIDEST)).xy().into()
            }
            false => [0.0; 2],
        });
        if let Some(trouble) = self.audio.trouble.take() {
            player.warn(trouble);
        }
    }
}
