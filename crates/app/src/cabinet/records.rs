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

/// One game's result.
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
    /// The name of its file in the folder of tapes.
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

    fn is_on(&self, tape: &Path) -> bool {
        tape.file_name() == Some(self.tape.as_ref())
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
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

    /// Whether it belongs to that mode of that game.
    pub(super) fn is_of(&self, game: &str, mode: &str) -> bool {
        self.0.split(' ').take(2).eq([game, mode])
    }

    /// The modifiers and the date that tell it from the other leaderboards of its mode.
    pub(super) fn details(&self) -> impl Iterator<Item = &str> {
        self.0.split(' ').skip(2).map(|word| word.trim_start_matches('+'))
    }
}

/// All that scores.toml holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Records {
    /// The date of each badge, by its game and name.
    pub badges: BTreeMap<String, String>,
    /// Each leaderboard's scores, the best first.
    pub scores: BTreeMap<String, Vec<Score>>,
}

impl Records {
    /// Records that hold just one score.
    pub fn with_score(board: Board, score: Score) -> Self {
        Self { scores: [(board.0, vec![score])].into(), ..Self::default() }
    }

    pub fn board(&self, board: &Board) -> &[Score] {
        self.scores.get(&board.0).map_or(&[], Vec::as_slice)
    }

    /// The scores of every leaderboard.
    pub fn all_scores(&self) -> impl Iterator<Item = &Score> {
        self.scores.values().flatten()
    }

    /// The place that a score would take, counted from 0. In a tie the earlier stays ahead.
    pub fn place(&self, board: &Board, score: &Score) -> Option<usize> {
        let ahead = self.board(board).iter().filter(|other| other.rank() <= score.rank()).count();
        (score.counts() && ahead < PLACES).then_some(ahead)
    }

    /// Adds all that `other` has and this lacks. Returns the scores for which there is no place.
    pub fn merge(&mut self, other: &Self) -> Vec<Score> {
        for (badge, date) in &other.badges {
            self.badges.entry(badge.clone()).or_insert_with(|| date.clone());
        }
        let mut displaced = Vec::new();
        for (name, scores) in &other.scores {
            let board = self.scores.entry(name.clone()).or_default();
            for score in scores {
                // A score that is recovered from its tape may already be here under other initials.
                let is_same_game = |known: &Score| {
                    known == score
                        || (!score.tape.is_empty()
                            && known.tape == score.tape
                            && known.rank() == score.rank())
                };
                if !board.iter().any(is_same_game) {
                    board.push(score.clone());
                }
            }
            board.sort_by_key(Score::rank);
            displaced.extend(board.drain(PLACES.min(board.len())..));
        }
        displaced
    }

    /// The score that a tape is behind.
    pub fn score_on(&self, tape: &Path) -> Option<&Score> {
        self.all_scores().find(|score| score.is_on(tape))
    }

    /// Removes the score that a tape is behind.
    pub fn remove(&mut self, tape: &Path) {
        for board in self.scores.values_mut() {
            board.retain(|score| !score.is_on(tape));
        }
        self.scores.retain(|_, board| !board.is_empty());
    }

    pub(super) fn badge_key(game: &str, badge: &str) -> String {
        format!("{game} {badge}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(points: u32) -> Score {
        Score { points, ..Score::default() }
    }

    fn records(scores: impl IntoIterator<Item = Score>) -> Records {
        Records { scores: [("any".into(), Vec::from_iter(scores))].into(), ..Records::default() }
    }

    #[test]
    fn a_board_keeps_the_best_ten_of_two_copies() {
        let board = Board("any".into());
        let mut ours = records((1..9).map(points));
        let displaced = ours.merge(&records((6..14).map(points)));
        assert_eq!(ours.board(&board), Vec::from_iter((4..14).rev().map(points)));
        assert_eq!(displaced, [3, 2, 1].map(points));
        assert_eq!([4, 5, 14].map(|n| ours.place(&board, &points(n))), [None, Some(9), Some(0)]);
    }

    #[test]
    fn times_rank_lowest_first_and_count_only_when_won() {
        let time = |ticks, is_won| Score::new(Ranking::Time, ticks, is_won);
        let board = Board("any".into());
        let mut ours = Records::default();
        ours.merge(&records([time(900, true), time(600, true)]));
        assert_eq!(ours.board(&board)[0].to_string(), "0:10.00");
        assert_eq!(ours.place(&board, &time(700, true)), Some(1));
        assert_eq!(ours.place(&board, &time(100, false)), None);
    }
}
