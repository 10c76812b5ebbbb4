//! Merging the frames before an export into fewer and longer exposures of the phosphor.

use halation_beam::DisplayList;

/// A moving picture is never merged within this many frames of the export's start.
const EXACT_FRAMES: u64 = 60;
/// Before that, an exposure lasts up to this share of its age. The light of its first and last
/// frames has then faded almost alike, whatever the phosphor.
const LENGTH_PER_AGE: f64 = 1.0 / 16.0;
/// Once a frame is older than this share of the afterglow, it may stand for the frames after it too.
const HOLD_AFTER: f64 = 0.22;
/// The slowest light halves about this many times over the afterglow. Each time a frame may stand
/// for twice as many, so none of them gives more light than one that has just reached that age.
const HALVINGS: f64 = 23.0;
/// Longer lists gain nothing from being merged, and would only take memory.
const MAX_STROKES: usize = 200_000;

/// Consecutive frames, which the phosphor gets as one.
#[derive(Default)]
pub(super) struct Exposure {
    /// The lists that are drawn, in order.
    parts: Vec<Part>,
    frames: u64,
    pub seconds: f64,
}

struct Part {
    list: DisplayList,
    frames: u64,
    seconds: f64,
}

impl Exposure {
    /// Whether a frame that has `age` more after it, before the export starts, can join these.
    ///
    /// Exposures of a still picture halve towards the end, so that hum and jitter still show.
    pub fn can_take(&self, list: &DisplayList, age: u64) -> bool {
        let Some(first) = self.parts.first() else { return true };
        if self.parts.len() == 1 && first.list == *list {
            return self.frames < age;
        }
        let longest = age.saturating_sub(EXACT_FRAMES) as f64 * LENGTH_PER_AGE;
        let strokes: usize = self.parts.iter().map(|part| part.list.strokes.len()).sum();
        (self.frames as f64) < longest && strokes < MAX_STROKES && first.list.field == list.field
    }

    /// Adds a frame, whose age is a share of the afterglow's length.
    pub fn add(&mut self, list: &DisplayList, seconds: f64, relative_age: f64) {
        let longest_hold = (HALVINGS * (relative_age - HOLD_AFTER)).exp2() as u64;
        self.frames += 1;
        self.seconds += seconds;
        match self.parts.last_mut() {
            Some(last) if last.frames < longest_hold || last.list == *list => {
                last.frames += 1;
                last.seconds += seconds;
            }
            _ => self.parts.push(Part { list: list.clone(), frames: 1, seconds }),
        }
    }

    /// One list with the frames' mean power, unless there are no frames.
    pub fn into_list(mut self) -> Option<DisplayList> {
        if self.parts.len() <= 1 {
            return self.parts.pop().map(|part| part.list);
        }
        let mut mean = DisplayList { strokes: Vec::new(), ..self.parts[0].list };
        for part in &self.parts {
            mean.mix(&part.list, (part.seconds / self.seconds) as f32);
        }
        Some(mean)
    }
}
