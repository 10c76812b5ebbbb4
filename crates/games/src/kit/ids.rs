//! Numbers for [`Scene::thing`](halation_beam::Scene::thing).

/// Hands out ids for things that come and go.
///
/// A game may number its lasting things itself, below [`Ids::FIRST`]. Ids from [`Ids::RESERVED`] up
/// belong to the kit and the cabinet.
#[derive(Clone, Debug, PartialEq)]
pub struct Ids {
    next: u32,
}

impl Ids {
    /// The first id that is handed out.
    pub const FIRST: u32 = 100;
    /// The first id that a game must leave alone.
    pub const RESERVED: u32 = 1 << 30;
    /// The ids of the score line and the banner.
    pub const LETTERING: std::ops::Range<u32> = STATUS..FIRST_EFFECT;

    /// An id that has not been used before.
    pub fn take(&mut self) -> u32 {
        self.next += 1;
        self.next - 1
    }
}

impl Default for Ids {
    fn default() -> Self {
        Self { next: Self::FIRST }
    }
}

pub(super) const STATUS: u32 = Ids::RESERVED;
pub(super) const SCORE: u32 = Ids::RESERVED + 1;
pub(super) const BEST_SCORE: u32 = Ids::RESERVED + 2;
pub(super) const BANNER: u32 = Ids::RESERVED + 3;
pub(super) const FIRST_EFFECT: u32 = Ids::RESERVED + 4;
