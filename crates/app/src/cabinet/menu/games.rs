//! The rows that choose a game and its rules, and those of a paused game.

use super::row::{Choice, Content, Page, Row, RowAction};
use crate::cabinet::action::Action;
use crate::cabinet::model::Model;
use crate::cabinet::style::{ART, cycle, plain_words};

pub fn play_row() -> Row {
    Row::new("Play", RowAction::Choose(Choice::Play))
}

pub fn turn_game(model: &mut Model, steps: isize) {
    model.choose_game(cycle(model.game_index(), steps, model.games.len()));
}

/// The chosen mode, modifiers and number of players, in plain words.
pub fn rules_in_words(model: &Model) -> String {
    let variant = &model.settings.variant;
    let mut words = vec![plain_words(&variant.mode)];
    words.extend(variant.with.iter().map(|modifier| modifier.replace('-', " ")));
    if model.settings.players == 2 {
        words.push("two players".into());
    }
    words.join(", ")
}

pub fn games(model: &Model) -> Content {
    let rows = vec![
        play_row(),
        Row::opening("Modes and modifiers", Page::Modes),
        Row::opening("Scores", Page::Scores { board: model.board(), latest: None }),
        Row::opening("Badges", Page::Badges),
        Row::opening("Replays", Page::Replays),
        Row::opening("Settings", Page::Settings),
        Row::command("Quit", Action::Quit),
    ];
    Content::new(model.listing().name, rows)
}

pub fn modes(model: &Model) -> Content {
    let listing = model.listing();
    let variant = &model.settings.variant;
    let mut rows = vec![play_row(), players_row(model), Row::heading("MODE")];
    for &mode in listing.modes {
        let icon = if variant.is(mode) { "radio-on" } else { "radio" };
        let row = Row::new(plain_words(mode.name), RowAction::SetMode(mode));
        rows.push(row.icon(&ART[icon]).cell(mode.about));
    }
    if !listing.modifiers.is_empty() {
        rows.push(Row::heading("MODIFIERS"));
    }
    for &modifier in listing.modifiers {
        let label = plain_words(modifier.name);
        let icon = if variant.has(modifier) { "box-on" } else { "box" };
        let row = if model.mode().allows(modifier) {
            Row::new(label, RowAction::Toggle(modifier)).cell(modifier.about)
        } else {
            Row::new(label, RowAction::Nothing).cell("Not in this mode").faint_if(true)
        };
        rows.push(row.icon(&ART[icon]));
    }
    Content::new(listing.name, rows).subtitle(rules_in_words(model)).columns(&[290.0])
}

fn players_row(model: &Model) -> Row {
    let words = match (model.settings.players, model.mode().is_versus) {
        (1, false) => "One",
        (1, true) => "One, against the autopilot",
        (_, false) => "Two, taking turns",
        (_, true) => "Two at once",
    };
    let toggle = |model: &mut Model, _| {
        model.settings.players = if model.settings.players == 1 { 2 } else { 1 };
    };
    Row::adjusting("Players", toggle).cell(words)
}

pub fn pause(can_restart: bool) -> Content {
    let mut rows = vec![Row::new("Resume", RowAction::Choose(Choice::Resume))];
    if can_restart {
        rows.push(Row::new("Start again", RowAction::Choose(Choice::Play)));
    }
    rows.extend([
        Row::new("End the game", RowAction::Choose(Choice::EndGame)),
        Row::opening("Settings", Page::Settings),
        Row::command("Help", Action::Help),
        Row::command("Quit", Action::Quit),
    ]);
    Content::new("Paused", rows)
}
