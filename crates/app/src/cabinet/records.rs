//! Leaderboards and badges.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use halation_games::kit::Stopwatch;
use halation_games::{Listing, Ranking, Seeding, Variant};

/// Places on a leaderboard.
pub const PLACES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    #[serde(default)]
    pub points: u32,
    /// The winning time, in a mode that is ranked by time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ticks: Option<u32>,
    pub initials: String,
    /// As 2027-01-31.
    pub date: String,
    /// The name of its tape among the recent ones.
    pub tape: String,
}

impl Score {
    /// A game's result, with no initials, date or tape.
    pub fn new(ranking: Ranking, score: u32, is_won: bool) -> Self {
        match ranking {
            Ranking::Time => Self { ticks: is_won.then_some(score), ..Self::default() },
            _ => Self { points: score, ..Self::default() },
        }
    }

    /// Whether it may go on a leaderboard.
    pub fn counts(&self) -> bool {
        self.points > 0 || self.ticks.is_some()
    }

    /// Orders results with the best first.
    pub fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.points), self.ticks.unwrap_or(u32::MAX))
    }
}

/// The points, or the time.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.ticks {
            Some(ticks) => Stopwatch(ticks).fmt(f),
            None => self.points.fmt(f),
        }
    }
}

/// A leaderboard's name: its variant and, in a daily mode, its date.
#[derive(Clone, Debug, PartialEq)]
pub struct Board(pub String);

impl Board {
    /// The leaderboard of a game with that seed, which in a daily mode is a date such as 20270131.
    pub fn new(listing: &Listing, variant: &Variant, seed: u64) -> Self {
        Self(match listing.mode_of(variant).seeding {
            Seeding::Daily => {
                format!("{variant} {}-{:02}-{:02}", seed / 10_000, seed / 100 % 100, seed % 100)
            }
            _ => variant.to_string(),
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Records {
    /// The date of each badge, by its game and name.
    pub badges: BTreeMap<String, String>,
    /// Each variant's scores, the best first.
    pub scores: BTreeMap<String, Vec<Score>>,
}

impl Records {
    pub fn board(&self, board: &Board) -> &[Score] {
        self.scores.get(&board.0).map_or(&[], Vec::as_slice)
    }

    /// The place that a score would take, counted from 0. In a tie the earlier stays ahead.
    pub fn place(&self, board: &Board, score: &Score) -> Option<usize> {
        let ahead = self.board(board).iter().filter(|other| other.rank() <= score.rank()).count();
        (score.counts() && ahead < PLACES).then_some(ahead)
    }

    /// The score that a tape is behind.
    pub fn score_on(&self, tape: &Path) -> Option<&Score> {
        self.scores.values().flatten().find(|score| tape.file_name() == Some(score.tape.as_ref()))
    }

    /// Takes in all that another has and this lacks.
    pub fn merge(&mut self, other: &Self) {
        for (badge, date) in &other.badges {
            self.badges.entry(badge.clone()).or_insert_with(|| date.clone());
        }
        for (variant, scores) in &other.scores {
            let board = self.scores.entry(variant.clone()).or_default();
            let new: Vec<_> =
                scores.iter().filter(|score| !board.contains(score)).cloned().collect();
            board.extend(new);
            board.sort_by_key(Score::rank);
            board.truncate(PLACES);
        }
    }

    pub(super) fn badge_key(game: &str, badge: &str) -> String {
        format!("{game} {badge}")
    }
}
