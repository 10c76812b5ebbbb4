//! What the cabinet cannot do for itself.

use std::path::PathBuf;

use super::action::Action;
use super::records::{Board, Score};

/// Something that the cabinet asks of its owner.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// A player's game starts with the next tick.
    GameStarted {
        game: &'static str,
        /// Its leaderboard, unless the autopilot has a part in it.
        board: Option<Board>,
        /// Whose score it is if the program ends before anyone can sign it.
        initials: String,
    },
    /// That game is over. Its score, if it earned a place, still needs a date and a tape.
    GameEnded(Option<(Board, Score)>),
    /// A badge was earned. `key` is its name in [`Records::badges`](super::records::Records).
    Badge {
        key: String,
        name: &'static str,
    },
    /// Does what an action's key does on every screen.
    Command(Action),
    /// Asks for a fresh list of replays.
    ListReplays,
    Watch(PathBuf),
    MakeVideo(PathBuf),
    /// Deletes a tape, and the score that it is behind if there is one.
    Delete {
        tape: PathBuf,
        has_score: bool,
    },
    Notice(String),
}
