//! Awards that a player keeps.

/// An award for a feat within one game.
///
/// Define each as a constant, and match on it in [`Game::has_earned`](crate::Game::has_earned).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Badge {
    /// Its title. It is stored under this, so renaming it loses who has earned it.
    pub name: &'static str,
    /// One line that says how to earn it.
    pub about: &'static str,
}

impl Badge {
    /// A badge with a title, and a line that says how to earn it.
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about }
    }
}
