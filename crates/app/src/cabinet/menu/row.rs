//! What a page is made of.

use std::path::PathBuf;

use halation_beam::Outline;
use halation_games::{Mode, Modifier};

use crate::cabinet::action::Action;
use crate::cabinet::model::Model;
use crate::cabinet::records::Board;
use crate::cabinet::request::Request;
use crate::cabinet::settings::Settings;

/// A page of the menus, with whatever it is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Games,
    Modes,
    Pause {
        can_restart: bool,
    },
    /// `latest` is the place that has just been earned.
    Scores {
        board: Board,
        latest: Option<usize>,
    },
    Badges,
    Replays,
    /// What can be done with one tape, which is named by its file.
    Tape(PathBuf),
    ConfirmDelete(PathBuf),
    Settings,
    Recording,
    Controls,
}

/// A choice that leads out of the menus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Play,
    Resume,
    EndGame,
}

/// A setting that is typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Folder {
    Videos,
    Pictures,
}

impl Folder {
    pub fn of(self, settings: &mut Settings) -> &mut String {
        match self {
            Self::Videos => &mut settings.videos,
            Self::Pictures => &mut settings.pictures,
        }
    }
}

/// What a row does.
#[derive(Clone, Debug)]
pub enum RowAction {
    /// It heads the rows below, and the cursor skips it.
    Heading,
    /// It only shows something.
    Nothing,
    Choose(Choice),
    Open(Page),
    Close,
    Request(Request),
    /// Changes a value by −1 for left, and by 1 for right or when the row is chosen.
    Adjust(fn(&mut Model, isize)),
    /// Goes to the previous or the next of these leaderboards.
    TurnBoard([Board; 2]),
    SetMode(Mode),
    Toggle(Modifier),
    Bind(Action),
    ResetBindings,
    Type(Folder),
    /// Deletes a tape, and leaves the pages that are about it.
    Delete(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Row {
    pub label: String,
    /// The text of each column to the right of the label.
    pub cells: Vec<String>,
    /// Shown at the foot of the page while the cursor is on the row.
    pub about: String,
    pub icon: Option<Outline>,
    /// Whether it shows something that is out of reach, such as a badge that is not yet earned.
    pub is_faint: bool,
    pub action: RowAction,
}

impl Row {
    pub fn new(label: impl Into<String>, action: RowAction) -> Self {
        let label = label.into();
        Self { label, cells: Vec::new(), about: String::new(), icon: None, is_faint: false, action }
    }

    pub fn heading(label: &str) -> Self {
        Self::new(label, RowAction::Heading)
    }

    pub fn opening(label: &str, page: Page) -> Self {
        Self::new(label, RowAction::Open(page))
    }

    pub fn command(label: &str, action: Action) -> Self {
        Self::new(label, RowAction::Request(Request::Command(action)))
    }

    pub fn adjusting(label: &str, adjust: fn(&mut Model, isize)) -> Self {
        Self::new(label, RowAction::Adjust(adjust))
    }

    /// Fills the next column.
    pub fn cell(mut self, text: impl ToString) -> Self {
        self.cells.push(text.to_string());
        self
    }

    pub fn switch(self, is_on: bool) -> Self {
        self.cell(if is_on { "On" } else { "Off" })
    }

    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    pub fn icon(self, icon: &Outline) -> Self {
        Self { icon: Some(icon.clone()), ..self }
    }

    pub fn faint_if(self, is_faint: bool) -> Self {
        Self { is_faint, ..self }
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.action, RowAction::Heading)
    }

    /// Whether left and right change its value.
    pub fn is_adjustable(&self) -> bool {
        matches!(self.action, RowAction::Adjust(_) | RowAction::TurnBoard(_))
    }
}

/// A page's words and rows, as they stand.
pub struct Content {
    pub title: String,
    pub subtitle: String,
    /// Where each column of cells starts, from the left edge of the labels.
    pub columns: &'static [f32],
    pub rows: Vec<Row>,
}

impl Content {
    /// A page with one column of values.
    pub fn new(title: &str, rows: Vec<Row>) -> Self {
        Self { title: title.to_uppercase(), subtitle: String::new(), columns: &[400.0], rows }
    }

    pub fn subtitle(self, subtitle: impl Into<String>) -> Self {
        Self { subtitle: subtitle.into(), ..self }
    }

    pub fn columns(self, columns: &'static [f32]) -> Self {
        Self { columns, ..self }
    }
}
