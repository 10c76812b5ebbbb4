//! Gets every score into scores.toml, however the program ends and whatever state the file is in.
//!
//! A running game has a journal entry, from which a later run finds its tape and so its score.
//! Records that cannot be saved wait in another entry until they can.

use std::path::Path;

use anyhow::{Context, Result};
use halation_games::Listing;
use serde::{Deserialize, Serialize};

use super::folders::Folders;
use super::journal::JournalEntry;
use super::{scores, tapes};
use crate::cabinet::{Board, Records, Score};
use crate::tape::{Reader, verify};

const GAMES: &str = "games";
const RECORDS: &str = "records";

/// A game that has started. Its score has initials, a date and a tape, but no result.
#[derive(Serialize, Deserialize)]
struct StartedGame {
    board: Board,
    score: Score,
}

pub struct ScoreKeeper {
    folders: Folders,
    running: Option<JournalEntry>,
    /// The records that are not yet in the file, and the entries from which they could be rebuilt.
    unsaved: Records,
    unsaved_entries: Vec<JournalEntry>,
}

impl ScoreKeeper {
    pub fn new(folders: Folders) -> Self {
        Self { folders, running: None, unsaved: Records::default(), unsaved_entries: Vec::new() }
    }

    /// The records that [`save`](Self::save) has yet to put in the file.
    pub fn unsaved(&self) -> &Records {
        &self.unsaved
    }

    /// Notes that a game has started, on the tape that `score` names.
    pub fn begin_game(&mut self, board: Board, score: Score) -> Result<()> {
        self.running = Some(self.folders.journal(GAMES).add(&StartedGame { board, score })?);
        Ok(())
    }

    /// Notes that the game has ended, with its score if that earned a place.
    pub fn end_game(&mut self, tape: &str, placed: Option<(Board, Score)>) -> Result<()> {
        let entry = self.running.take();
        if let Some((board, score)) = placed {
            self.add(&Records::with_score(board, score));
            self.unsaved_entries.extend(entry);
            return Ok(());
        }
        if let Some(entry) = entry {
            entry.finish();
        }
        tapes::mark_spare(&self.folders.tapes, tape)
    }

    pub fn add(&mut self, records: &Records) {
        self.unsaved.merge(records);
    }

    /// Takes over the records of earlier runs that were cut off, or could not save them.
    pub fn recover(&mut self, games: &[Listing]) -> Result<()> {
        for (entry, records) in self.folders.journal(RECORDS).take_abandoned() {
            self.add(&records);
            self.unsaved_entries.push(entry);
        }
        let mut outcome = Ok(());
        for (entry, game) in self.folders.journal(GAMES).take_abandoned::<StartedGame>() {
            self.running = Some(entry);
            let tape = game.score.tape.clone();
            match self.score_from_tape(game.score, games) {
                Ok(score) => self.end_game(&tape, score.map(|score| (game.board, score)))?,
                Err(error) => {
                    outcome = Err(error.context(format!("{tape} is kept, but not its score")));
                    self.running.take().into_iter().for_each(JournalEntry::finish);
                }
            }
        }
        outcome
    }

    /// Fills in a score's result by playing its tape. Returns `None` if there is nothing to enter.
    fn score_from_tape(&self, score: Score, games: &[Listing]) -> Result<Option<Score>> {
        // A game that was cut off in its first second has no ticks on its tape.
        let Ok(mut tape) = Reader::open(&self.folders.tapes.join(&score.tape)) else {
            return Ok(None);
        };
        let game = verify(&mut tape, games)?.swap_remove(0);
        let Score { points, ticks, .. } = Score::new(game.ranking, game.score, game.is_won);
        Ok(Some(Score { points, ticks, ..score }).filter(Score::counts))
    }

    /// Adds the unsaved records to the file, if there are any, and returns all that it then holds.
    pub fn save(&mut self) -> Result<Option<Records>> {
        if self.unsaved == Records::default() {
            return Ok(None);
        }
        let mut displaced = Vec::new();
        let saved = scores::update(&self.folders.scores, |records| {
            displaced = records.merge(&self.unsaved);
        });
        let records = saved.inspect_err(|_| self.put_unsaved_in_journal());
        let records = records.context("the scores are kept aside until they can be saved")?;
        self.unsaved = Records::default();
        self.unsaved_entries.drain(..).for_each(JournalEntry::finish);
        for score in displaced {
            tapes::mark_spare(&self.folders.tapes, &score.tape)?;
        }
        Ok(Some(records))
    }

    fn put_unsaved_in_journal(&mut self) {
        // If even this fails, the entries that are there still lead to the tapes.
        if let Ok(entry) = self.folders.journal(RECORDS).add(&self.unsaved) {
            self.unsaved_entries.drain(..).for_each(JournalEntry::finish);
            self.unsaved_entries.push(entry);
        }
    }

    /// Removes the score that a tape is behind.
    pub fn remove(&mut self, tape: &Path) -> Result<()> {
        self.unsaved.remove(tape);
        scores::update(&self.folders.scores, |records| records.remove(tape)).map(drop)
    }
}
