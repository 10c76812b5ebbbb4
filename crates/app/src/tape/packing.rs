//! Packs figures into tracks of residuals, and unpacks them.
//!
//! A residual is the difference between a value and where its last speed would have taken it, so
//! steady motion is a row of zeros.

use std::collections::HashMap;

use halation_beam::Pose;

use super::format::{StoredFigures, Track};

/// A pose as whole steps.
type Steps = [i32; 9];

/// Predicts that a value keeps its speed. The first value is predicted as 0, and the second as the first.
#[derive(Default)]
struct Predictor {
    last: Option<i32>,
    speed: i32,
}

impl Predictor {
    fn predict(&self) -> i32 {
        self.last.unwrap_or(0).wrapping_add(self.speed)
    }

    fn observe(&mut self, value: i32) {
        self.speed = value.wrapping_sub(self.last.unwrap_or(value));
        self.last = Some(value);
    }

    fn encode(&mut self, value: i32) -> i32 {
        let residual = value.wrapping_sub(self.predict());
        self.observe(value);
        residual
    }

    fn decode(&mut self, residual: i32) -> i32 {
        let value = self.predict().wrapping_add(residual);
        self.observe(value);
        value
    }
}

#[derive(Default)]
pub(super) struct FigurePacker {
    stored: StoredFigures,
    track_numbers: HashMap<Track, usize>,
    /// Each track's poses.
    poses: Vec<Vec<Steps>>,
}

impl FigurePacker {
    pub fn push_tick(&mut self, figures: impl Iterator<Item = (Track, Pose)>) {
        let mut expected = 0;
        for (track, pose) in figures {
            let number = *self.track_numbers.entry(track).or_insert_with(|| {
                self.stored.tracks.push(track);
                self.poses.push(Vec::new());
                self.poses.len() - 1
            });
            self.poses[number].push(pose.to_steps());
            self.stored.order.push(number as i32 - expected);
            expected = number as i32 + 1;
        }
    }

    pub fn finish(mut self) -> StoredFigures {
        for (value, column) in self.stored.columns.iter_mut().enumerate() {
            for poses in &self.poses {
                let mut predictor = Predictor::default();
                column.extend(poses.iter().map(|pose| predictor.encode(pose[value])));
            }
        }
        self.stored
    }
}

/// Every figure of a block in drawing order, given how many each tick has. `None` if they are damaged.
pub(super) fn unpack(
    stored: &StoredFigures,
    counts: impl Iterator<Item = usize>,
) -> Option<Vec<(Track, Pose)>> {
    let total = stored.order.len();
    if stored.columns.iter().any(|column| column.len() != total) {
        return None;
    }
    // For each track, the positions of its figures in drawing order.
    let mut positions = vec![Vec::new(); stored.tracks.len()];
    let mut figures = Vec::with_capacity(total);
    for count in counts {
        let mut expected = 0_usize;
        for &offset in stored.order.get(figures.len()..figures.len() + count)? {
            let number = expected.checked_add_signed(offset as isize)?;
            positions.get_mut(number)?.push(figures.len());
            figures.push((stored.tracks[number], Pose::from_steps([0; 9])));
            expected = number + 1;
        }
    }
    let mut row = 0;
    for track_positions in positions {
        let mut predictors: [Predictor; 9] = Default::default();
        for position in track_positions {
            let steps = std::array::from_fn(|n| predictors[n].decode(stored.columns[n][row]));
            let (_, pose) = &mut figures[position];
            *pose = Pose::from_steps(steps);
            row += 1;
        }
    }
    (figures.len() == total).then_some(figures)
}
