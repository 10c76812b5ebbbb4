//! The statistics that `bench` prints.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use glam::UVec2;

use super::timer::FrameTime;

/// The GPU's own times, on some frames.
#[derive(Default)]
pub(super) struct PassTimes {
    pub floor: Vec<Duration>,
    pub by_name: BTreeMap<&'static str, Vec<Duration>>,
}

#[derive(serde::Serialize)]
pub(super) struct Report {
    adapter: String,
    width: u32,
    height: u32,
    frames: u32,
    /// The mean number in a frame.
    strokes: usize,
    median_ms: f64,
    p99_ms: f64,
    /// One trivial pass over the whole picture.
    floor_ms: f64,
    /// Empty if the adapter has no timestamps.
    passes_ms: BTreeMap<&'static str, f64>,
    /// How much longer the mean frame is while taping.
    #[serde(skip_serializing_if = "Option::is_none")]
    taping_percent: Option<f64>,
}

impl Report {
    /// There must be at least one frame.
    pub fn new(adapter: String, size: UVec2, frames: &[FrameTime], passes: PassTimes) -> Self {
        let durations: Vec<_> = frames.iter().map(|frame| frame.duration).collect();
        let medians = passes.by_name.iter().map(|(&name, times)| (name, percentile_ms(times, 50)));
        Self {
            adapter,
            width: size.x,
            height: size.y,
            frames: frames.len() as u32,
            strokes: frames.iter().map(|frame| frame.strokes).sum::<usize>() / frames.len(),
            median_ms: percentile_ms(&durations, 50),
            p99_ms: percentile_ms(&durations, 99),
            floor_ms: percentile_ms(&passes.floor, 50),
            passes_ms: medians.collect(),
            taping_percent: taping_percent(frames),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { adapter, width, height, frames, strokes, median_ms, p99_ms, .. } = self;
        write!(out, "{adapter}, {width}x{height}, {frames} frames of {strokes} strokes: ")?;
        write!(out, "median {median_ms} ms, 99th percentile {p99_ms} ms")?;
        if let Some(percent) = self.taping_percent {
            write!(out, "; taping adds {percent}%")?;
        }
        write!(out, "\nOne trivial pass {} ms", self.floor_ms)?;
        self.passes_ms.iter().try_for_each(|(pass, ms)| write!(out, ", {pass} {ms} ms"))
    }
}

/// The shortest of the times that this percentage of them do not exceed.
fn percentile_ms(times: &[Duration], percent: usize) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_unstable();
    sorted[(sorted.len() * percent).div_ceil(100) - 1].as_micros() as f64 / 1000.0
}

/// To one decimal place. `None` unless some frames were taped and some were not.
fn taping_percent(frames: &[FrameTime]) -> Option<f64> {
    let mean = |is_taped| {
        let chosen = frames.iter().filter(move |frame| frame.is_taped == is_taped);
        let total: Duration = chosen.clone().map(|frame| frame.duration).sum();
        total.checked_div(chosen.count() as u32)
    };
    let ratio = mean(true)?.div_duration_f64(mean(false)?);
    Some((1000.0 * (ratio - 1.0)).round() / 10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_statistics_are_those_of_the_frames() {
        let ms = Duration::from_millis;
        // Frames of 200 ms down to 1 ms, of which the slower half were taped.
        let frame = |n| FrameTime { duration: ms(n), strokes: 2 * n as usize, is_taped: n > 100 };
        let frames: Vec<_> = (1..=200).rev().map(frame).collect();
        let by_name = [("beam", vec![ms(7), ms(5), ms(60)])].into();
        let passes = PassTimes { floor: vec![ms(9), ms(2), ms(3)], by_name };
        assert_eq!(
            Report::new("GPU".into(), UVec2::new(4, 3), &frames, passes).to_string(),
            "GPU, 4x3, 200 frames of 201 strokes: median 100 ms, 99th percentile 198 ms; \
             taping adds 198%\nOne trivial pass 3 ms, beam 7 ms"
        );
        assert_eq!(taping_percent(&frames[100..]), None);
    }
}
