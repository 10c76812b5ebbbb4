//! Lives, with more at score milestones.

/// A player's lives. The nth extra one comes n steps of score after the one before.
#[derive(Clone, Debug, PartialEq)]
pub struct Lives {
    left: u32,
    step: u32,
    extras: u32,
}

impl Lives {
    /// The most that a player can have at once.
    pub const MAX: u32 = 6;

    /// Starts with `count` lives. The first extra one comes at a score of `step`.
    pub fn new(count: u32, step: u32) -> Self {
        Self { left: count, step, extras: 0 }
    }

    /// How many are left, counting the one in play.
    pub fn left(&self) -> u32 {
        self.left
    }

    /// Takes one away.
    pub fn lose(&mut self) {
        self.left = self.left.saturating_sub(1);
    }

    /// Adds one if the score has passed the next milestone, and returns whether it had.
    pub fn award(&mut self, score: u32) -> bool {
        let next = u64::from(self.extras) + 1;
        let is_due =
            self.left > 0 && u64::from(score) >= u64::from(self.step) * next * (next + 1) / 2;
        if is_due {
            self.extras += 1;
            self.left = (self.left + 1).min(Self::MAX);
        }
        is_due
    }
}
