//! The ways in which a game can be played.

/// What a mode's score counts, and which scores are best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ranking {
    /// The score is points, and the highest is best.
    Points,
    /// The score is ticks, and the lowest is best. It counts only if the game
    /// [was won](crate::Game::is_won).
    Time,
}

/// Where a mode's seeds come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seeding {
    /// Each game has a new seed.
    Random,
    /// The seed is the UTC date as a number, such as 20270131. Each day has its own leaderboard.
    Daily,
}

/// One way to play a game. Define each as a constant, and test for it with
/// [`Variant::is`](crate::Variant::is).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mode {
    /// A lower-case word, as `--mode` takes it.
    pub name: &'static str,
    /// One line for the menu.
    pub about: &'static str,
    /// Whether two play at once. In other modes, two players take turns.
    pub is_versus: bool,
    /// Which scores are best.
    pub ranking: Ranking,
    /// Where its seeds come from.
    pub seeding: Seeding,
    /// The modifiers that cannot be combined with it.
    pub excludes: &'static [Modifier],
}

impl Mode {
    /// A mode for one player at a time, ranked by points, with random seeds and any modifiers.
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self {
            name,
            about,
            is_versus: false,
            ranking: Ranking::Points,
            seeding: Seeding::Random,
            excludes: &[],
        }
    }

    /// Makes two play at once. The second player's buttons are [`Controls::rival`](crate::Controls::rival).
    pub const fn versus(self) -> Self {
        Self { is_versus: true, ..self }
    }

    /// Sets which scores are best.
    pub const fn ranked_by(self, ranking: Ranking) -> Self {
        Self { ranking, ..self }
    }

    /// Sets where its seeds come from.
    pub const fn seeded(self, seeding: Seeding) -> Self {
        Self { seeding, ..self }
    }

    /// Names the modifiers that cannot be combined with it.
    pub const fn excluding(self, excludes: &'static [Modifier]) -> Self {
        Self { excludes, ..self }
    }

    /// Whether a modifier can be combined with it.
    pub fn allows(&self, modifier: Modifier) -> bool {
        !self.excludes.contains(&modifier)
    }
}

/// A change of rules that can be added to a mode. Define each as a constant, and test for it with
/// [`Variant::has`](crate::Variant::has).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modifier {
    /// A lower-case word, as `--with` takes it.
    pub name: &'static str,
    /// One line for the menu.
    pub about: &'static str,
}

impl Modifier {
    /// A modifier with a lower-case name, and a line for the menu.
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about }
    }
}
