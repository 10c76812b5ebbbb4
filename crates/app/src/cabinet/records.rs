//! Leaderboards and badges.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use halation_games::Variant;

/// Places on a leaderboard.
pub const PLACES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    pub points: u32,
    pub initials: String,
    /// As 2027-01-31.
    pub date: String,
    /// The name of its tape among the recent ones.
    pub tape: String,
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
    pub fn board(&self, variant: &Variant) -> &[Score] {
        self.scores.get(&variant.to_string()).map_or(&[], Vec::as_slice)
    }

    /// The place that a score would take, counted from 0. In a tie the earlier stays ahead.
    pub fn place(&self, variant: &Variant, points: u32) -> Option<usize> {
        let ahead = self.board(variant).iter().filter(|score| score.points >= points).count();
        (points > 0 && ahead < PLACES).then_some(ahead)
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
            board.sort_by_key(|score| std::cmp::Reverse(score.points));
            board.truncate(PLACES);
        }
    }

    pub(super) fn badge_key(game: &str, badge: &str) -> String {
        format!("{game} {badge}")
    }
}
