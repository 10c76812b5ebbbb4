//! The rows of leaderboards and replays.

use std::collections::HashMap;
use std::path::Path;

use halation_games::kit::Minutes;
use halation_games::{Listing, Mode, Seeding, Variant};

use super::games::play_row;
use super::row::{Content, Page, Row, RowAction};
use crate::cabinet::model::{Model, Replay};
use crate::cabinet::records::{Board, Score};
use crate::cabinet::request::Request;
use crate::cabinet::style::{cycle, ending, plain_words};

const LONGEST_TITLE: usize = 24;

/// The game and the mode that a leaderboard is for.
pub fn subject(model: &Model, board: &Board) -> (&'static Listing, Mode) {
    let mut modes = model.games.iter().flat_map(|game| game.modes.iter().map(move |m| (game, *m)));
    let found = modes.find(|(game, mode)| board.is_of(game.name, mode.name));
    found.unwrap_or((model.listing(), model.mode()))
}

/// The rules that a leaderboard is for.
pub fn variant_of(model: &Model, board: &Board) -> Variant {
    let (game, mode) = subject(model, board);
    let is_modifier = |word: &&str| game.modifiers.iter().any(|modifier| modifier.name == *word);
    let with: Vec<_> = board.details().filter(is_modifier).collect();
    game.variant(mode.name, &with).unwrap_or_else(|_| game.standard())
}

/// A mode's plain leaderboard, then those that have scores. Days are listed from the latest.
fn boards_of(model: &Model, game: &Listing, mode: Mode) -> Vec<Board> {
    let plain = Variant { mode: mode.name.into(), ..game.standard() };
    let mut boards = vec![Board::new(game, &plain, model.daily_seed), model.board()];
    boards.extend(model.records.scores.keys().cloned().map(Board));
    boards.retain(|board| board.is_of(game.name, mode.name));
    boards.sort();
    boards.dedup();
    if mode.seeding == Seeding::Daily {
        boards.reverse();
    }
    boards
}

/// The leaderboard to show on coming to a mode: the first that has scores, if any has.
fn first_board(model: &Model, game: &Listing, mode: Mode) -> Board {
    let mut boards = boards_of(model, game, mode);
    let index = boards.iter().position(|board| !model.records.board(board).is_empty());
    boards.swap_remove(index.unwrap_or(0))
}

/// A row that steps through a list, each of whose items leads to a leaderboard.
fn turning_row<T>(label: &str, items: &[T], index: usize, board: impl Fn(&T) -> Board) -> Row {
    let neighbours = [-1, 1].map(|steps| board(&items[cycle(index, steps, items.len())]));
    Row::new(label, RowAction::TurnBoard(neighbours))
}

/// The rows that choose among the leaderboards: by game, by mode, and by modifiers or day.
fn board_rows(model: &Model, board: &Board) -> [Row; 3] {
    let (game, mode) = subject(model, board);
    let index = model.games.iter().position(|other| other.name == game.name).unwrap_or(0);
    let by_game = turning_row("Game", model.games, index, |it| first_board(model, it, it.modes[0]));

    let index = game.modes.iter().position(|&other| other == mode).unwrap_or(0);
    let by_mode = turning_row("Mode", game.modes, index, |&mode| first_board(model, game, mode));

    let boards = boards_of(model, game, mode);
    let index = boards.iter().position(|other| other == board).unwrap_or(0);
    let is_daily = mode.seeding == Seeding::Daily;
    let mut details = board.details().collect::<Vec<_>>().join(", ");
    if details.is_empty() {
        details = "None".into();
    } else if !is_daily {
        details = plain_words(&details);
    }
    if boards.len() > 1 {
        details += &format!(" ({} of {})", index + 1, boards.len());
    }
    let label = if is_daily { "Day" } else { "Modifiers" };
    [
        by_game.cell(plain_words(game.name)),
        by_mode.cell(plain_words(mode.name)),
        turning_row(label, &boards, index, Board::clone).cell(details),
    ]
}

pub fn scores(model: &Model, board: &Board, latest: Option<usize>) -> Content {
    let mut rows = vec![play_row()];
    rows.extend(board_rows(model, board));
    rows.push(Row::heading(""));
    let scores = model.records.board(board);
    if scores.is_empty() {
        rows.push(Row::heading("NO SCORES YET"));
    } else {
        rows.push(Row::heading("     NAME").cell("SCORE").cell("DATE").cell("LENGTH"));
    }
    for (place, score) in scores.iter().enumerate() {
        let replay = model.replays.iter().find(|replay| replay.file_name() == score.tape);
        // scores.toml may have been edited, and must not name a file outside the folder of tapes.
        let name = Path::new(&score.tape).file_name().unwrap_or_default();
        let path = replay.map_or(name.into(), |replay| replay.path.clone());
        let row =
            Row::opening(&format!("{:2}  {:3.3}", place + 1, score.initials), Page::Tape(path))
                .cell(score)
                .cell(if latest == Some(place) { "Just now" } else { &score.date })
                .cell(replay.map_or("-".into(), length))
                .about("Choose a score to watch its game, make a video of it, or delete it");
        rows.push(row);
    }
    Content::new("Scores", rows).columns(&[230.0, 480.0, 740.0])
}

fn length(replay: &Replay) -> String {
    Minutes::from_ticks(replay.ticks).to_string()
}

fn signed(score: &Score) -> String {
    format!("{score} by {}", score.initials)
}

pub fn replays(model: &Model) -> Content {
    if model.replays.is_empty() {
        return Content::new("Replays", vec![Row::new("Back", RowAction::Close)])
            .subtitle("Every game that you play is kept here");
    }
    let scores: HashMap<&str, &Score> =
        model.records.all_scores().map(|score| (score.tape.as_str(), score)).collect();
    let mut rows = vec![Row::heading("GAME").cell("DATE").cell("LENGTH").cell("SCORE")];
    for replay in &model.replays {
        let row =
            Row::opening(&ending(&replay.title, LONGEST_TITLE), Page::Tape(replay.path.clone()))
                .cell(&replay.time)
                .cell(length(replay))
                .cell(scores.get(replay.file_name()).map_or(String::new(), |score| signed(score)))
                .about("Choose a replay to watch it, make a video of it, or delete it");
        rows.push(row);
    }
    Content::new("Replays", rows).columns(&[400.0, 700.0, 850.0])
}

/// The game, date, length and score of a tape, as far as they are known.
fn description(model: &Model, tape: &Path) -> String {
    let mut parts = Vec::new();
    if let Some(replay) = model.replays.iter().find(|replay| replay.path == tape) {
        parts.extend([ending(&replay.title, LONGEST_TITLE), replay.time.clone(), length(replay)]);
    }
    parts.extend(model.records.score_on(tape).map(signed));
    parts.join("   ")
}

pub fn tape(model: &Model, tape: &Path) -> Content {
    let rows = vec![
        Row::new("Watch", RowAction::Request(Request::Watch(tape.into()))),
        Row::new("Make a video", RowAction::Request(Request::MakeVideo(tape.into())))
            .about("It is made while you play on. Settings has its size, rate and format"),
        Row::opening("Delete", Page::ConfirmDelete(tape.into())),
        Row::new("Back", RowAction::Close),
    ];
    Content::new("Replay", rows).subtitle(description(model, tape))
}

pub fn confirm_delete(model: &Model, tape: &Path) -> Content {
    let label = match model.records.score_on(tape) {
        Some(_) => "Delete the replay and its score",
        None => "Delete the replay",
    };
    let rows = vec![
        Row::new("Keep it", RowAction::Close),
        Row::new(label, RowAction::Delete(tape.into())).about("This cannot be undone"),
    ];
    Content::new("Delete?", rows).subtitle(description(model, tape))
}
