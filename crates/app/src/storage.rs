//! What a player keeps on disk: settings, scores and tapes.

pub mod config;
mod folders;
mod journal;
mod score_keeper;
pub mod scores;
pub mod tapes;
mod text_file;

pub use folders::Folders;
pub use journal::{Journal, JournalEntry};
pub use score_keeper::ScoreKeeper;
pub use text_file::check_saving;
