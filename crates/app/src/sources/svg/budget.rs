//! A bound on work whose size cannot be known before it is done.

use std::cell::Cell;

use anyhow::{Result, ensure};

pub(super) struct Budget {
    steps_left: Cell<usize>,
    /// The error once it is spent.
    message: &'static str,
}

impl Budget {
    pub fn new(steps: usize, message: &'static str) -> Self {
        Self { steps_left: Cell::new(steps), message }
    }

    /// Counts some steps, and returns whether there are any left.
    pub fn spend(&self, steps: usize) -> bool {
        self.steps_left.update(|left| left.saturating_sub(steps));
        self.steps_left.get() > 0
    }

    pub fn check(&self) -> Result<()> {
        ensure!(self.steps_left.get() > 0, self.message);
        Ok(())
    }
}
