//! Which pages are open, and what a press does to them.

use glam::Vec2;
use halation_beam::Scene;
use halation_games::kit::sounds;
use halation_games::sound::Cues;

use super::layout::{BACK_BUTTON, LABEL_X, Layout};
use super::picker::Picker;
use super::row::{Choice, Content, Folder, Page, RowAction};
use super::settings::BINDING_COLUMNS;
use super::view::{self, Cursor};
use super::{badges, games, scores, settings};
use crate::cabinet::action::{Action, Device};
use crate::cabinet::bindings::Bindings;
use crate::cabinet::key_names::CLICK;
use crate::cabinet::model::Model;
use crate::cabinet::press::{InputMode, Press};
use crate::cabinet::preview::Preview;
use crate::cabinet::request::Request;
use crate::cabinet::style::{cycle, ending};

/// The most bytes in a typed folder, and the most letters of it that are shown.
const LONGEST_PATH: usize = 1024;
const SHOWN_PATH: usize = 70;
/// How near a value's left end a click must be to lower it, in field units.
const LEFT_ARROW_REACH: f32 = 40.0;

struct OpenPage {
    page: Page,
    /// The row that the cursor is on.
    row: usize,
    /// The first row on screen.
    scroll: usize,
}

/// Something that is being entered for the row under the cursor.
enum Entry {
    Binding(Action),
    Folder(Folder, String),
}

pub struct Menu {
    current: OpenPage,
    /// The pages that lead to the current one, the outermost first.
    parents: Vec<OpenPage>,
    content: Content,
    /// The column that the cursor is on, among the bindings.
    column: usize,
    entry: Option<Entry>,
    picker: Picker,
}

fn content_of(page: &Page, model: &Model) -> Content {
    match page {
        Page::Games => games::games(model),
        Page::Modes => games::modes(model),
        Page::Pause { can_restart } => games::pause(*can_restart),
        Page::Scores { board, latest } => scores::scores(model, board, *latest),
        Page::Badges => badges::badges(model),
        Page::Replays => scores::replays(model),
        Page::Tape(tape) => scores::tape(model, tape),
        Page::ConfirmDelete(tape) => scores::confirm_delete(model, tape),
        Page::Settings => settings::settings(model),
        Page::Recording => settings::recording(model),
        Page::Controls => settings::controls(model),
    }
}

impl Menu {
    pub fn new(page: Page, model: &Model) -> Self {
        Self {
            content: content_of(&page, model),
            current: OpenPage { page, row: 0, scroll: 0 },
            parents: Vec::new(),
            column: 0,
            entry: None,
            picker: Picker::new(model),
        }
    }

    pub fn page(&self) -> &Page {
        &self.current.page
    }

    /// The label of the row under the cursor.
    pub fn cursor_label(&self) -> &str {
        &self.content.rows[self.current.row].label
    }

    pub fn input_mode(&self) -> InputMode {
        match self.entry {
            Some(Entry::Binding(action)) => InputMode::Binding(action),
            Some(Entry::Folder(..)) => InputMode::Text,
            None => InputMode::Menu,
        }
    }

    pub fn open(&mut self, page: Page, model: &mut Model) {
        if matches!(page, Page::Scores { .. } | Page::Replays) {
            model.requests.push(Request::ListReplays);
        }
        let opened = OpenPage { page, row: 0, scroll: 0 };
        self.parents.push(std::mem::replace(&mut self.current, opened));
        self.refresh(model);
    }

    /// Makes the rows again, after the model has changed.
    pub fn refresh(&mut self, model: &Model) {
        self.content = content_of(&self.current.page, model);
        self.current.row = self.current.row.min(self.content.rows.len() - 1);
        if self.content.rows[self.current.row].is_heading() {
            self.move_cursor(1);
        }
    }

    fn layout(&self) -> Layout {
        Layout::new(&self.current.page, self.content.rows.len(), self.current.scroll)
    }

    pub fn press(&mut self, press: Press, model: &mut Model, cues: &mut Cues) -> Option<Choice> {
        let sound = match &press {
            Press::Action(action) if action.is_direction() => Some(sounds::BLIP),
            Press::Action(Action::Start | Action::Fire | Action::Back) => Some(sounds::ACCEPT),
            Press::Click(_) => Some(sounds::ACCEPT),
            _ => None,
        };
        let mut choice = None;
        match (self.entry.take(), press) {
            (entry @ Some(_), Press::Point(_)) => self.entry = entry,
            (Some(entry), press) => self.entry = self.enter(entry, press, model),
            (None, Press::Action(action)) => choice = self.act(action, model),
            (None, Press::Click(point)) => choice = self.click(point, model),
            (None, Press::Point(point)) => {
                self.point(point);
                return None;
            }
            (None, _) => {}
        }
        if let Some(sound) = sound {
            cues.play(sound.cue());
        }
        self.refresh(model);
        choice
    }

    fn act(&mut self, action: Action, model: &mut Model) -> Option<Choice> {
        match action {
            Action::Up => self.move_cursor(-1),
            Action::Down => self.move_cursor(1),
            Action::Left => self.move_sideways(-1, model),
            Action::Right => self.move_sideways(1, model),
            Action::Start | Action::Fire => return self.choose(model),
            Action::Back => return self.go_back(),
            // A pad's Start button is Pause.
            Action::Pause => match self.current.page {
                Page::Pause { .. } => return Some(Choice::Resume),
                Page::Games | Page::Modes => return Some(Choice::Play),
                _ => {}
            },
            _ => {}
        }
        None
    }

    fn move_cursor(&mut self, steps: isize) {
        let rows = &self.content.rows;
        let mut row = cycle(self.current.row, steps, rows.len());
        while rows[row].is_heading() {
            row = cycle(row, steps, rows.len());
        }
        // One row shows on each side of the cursor, so that the list is seen to go on.
        let shown = self.layout().visible.len();
        let earliest = (row + 2).saturating_sub(shown);
        self.current.scroll = self.current.scroll.max(earliest).min(row.saturating_sub(1));
        self.current.row = row;
    }

    fn move_sideways(&mut self, steps: isize, model: &mut Model) {
        match &self.content.rows[self.current.row].action {
            RowAction::Adjust(adjust) => adjust(model, steps),
            RowAction::TurnBoard([previous, next]) => {
                let board = if steps < 0 { previous } else { next };
                self.current.page = Page::Scores { board: board.clone(), latest: None };
            }
            RowAction::Bind(_) => self.column = cycle(self.column, steps, BINDING_COLUMNS.len()),
            RowAction::Type(folder) => folder.of(&mut model.settings).clear(),
            RowAction::SetMode(_) | RowAction::Toggle(_) => drop(self.choose(model)),
            _ if matches!(self.current.page, Page::Games | Page::Badges) => {
                games::turn_game(model, steps);
            }
            _ => {}
        }
    }

    fn choose(&mut self, model: &mut Model) -> Option<Choice> {
        match self.content.rows[self.current.row].action.clone() {
            RowAction::Heading | RowAction::Nothing => {}
            RowAction::Choose(choice) => {
                if let Page::Scores { board, .. } = &self.current.page {
                    model.settings.variant = scores::variant_of(model, board);
                }
                return Some(choice);
            }
            RowAction::Open(page) => self.open(page, model),
            RowAction::Close => return self.go_back(),
            RowAction::Request(request) => model.requests.push(request),
            RowAction::Adjust(_) | RowAction::TurnBoard(_) => self.move_sideways(1, model),
            RowAction::SetMode(mode) => model.choose_mode(mode),
            RowAction::Toggle(modifier) => model.toggle_modifier(modifier),
            RowAction::Bind(action) => self.entry = Some(Entry::Binding(action)),
            RowAction::ResetBindings => model.settings.bindings = Bindings::default(),
            RowAction::Type(folder) => {
                self.entry = Some(Entry::Folder(folder, folder.of(&mut model.settings).clone()));
            }
            RowAction::Delete(tape) => {
                model.delete_tape(tape);
                while matches!(self.current.page, Page::Tape(_) | Page::ConfirmDelete(_)) {
                    self.go_back();
                }
            }
        }
        None
    }

    fn go_back(&mut self) -> Option<Choice> {
        match self.parents.pop() {
            Some(parent) => self.current = parent,
            None if self.current.page != Page::Games => return Some(Choice::Resume),
            // There is nothing behind the picker, so the cursor goes to Quit.
            None => self.current.row = self.content.rows.len() - 1,
        }
        None
    }

    /// Moves the cursor to the row at a point. Returns whether there is one.
    fn point(&mut self, point: Vec2) -> bool {
        let row = self.layout().row_at(point);
        let Some(row) = row.filter(|&row| !self.content.rows[row].is_heading()) else {
            return false;
        };
        self.current.row = row;
        let column = self.content.columns.iter().rposition(|&x| LABEL_X + x <= point.x);
        self.column = column.unwrap_or(0);
        true
    }

    fn click(&mut self, point: Vec2, model: &mut Model) -> Option<Choice> {
        if self.current.page == Page::Games {
            if let Some(index) = self.picker.game_at(point) {
                let was_chosen = index == model.game_index();
                model.choose_game(index);
                return was_chosen.then_some(Choice::Play);
            }
        } else if BACK_BUTTON.contains(point) {
            return self.go_back();
        }
        if !self.point(point) {
            return None;
        }
        let past_value_start = point.x - LABEL_X - self.content.columns[0];
        let is_on_left_arrow = past_value_start.abs() < LEFT_ARROW_REACH;
        if is_on_left_arrow && self.content.rows[self.current.row].is_adjustable() {
            self.move_sideways(-1, model);
            return None;
        }
        self.choose(model)
    }

    /// Takes a press for an entry, and returns the entry if it is still going on.
    fn enter(&self, entry: Entry, press: Press, model: &mut Model) -> Option<Entry> {
        match entry {
            Entry::Binding(action) => {
                let column = BINDING_COLUMNS[self.column];
                // A second click on the row of a button binds the mouse. Any other backs out.
                let is_button = matches!(action, Action::Fire | Action::Dash | Action::Special);
                let is_on_row = |point| self.layout().row_at(point) == Some(self.current.row);
                let press = match press {
                    Press::Click(point) if is_button && is_on_row(point) => {
                        Press::Binding(Device::Keyboard, CLICK.into())
                    }
                    other => other,
                };
                // Esc backs out, and so does a press on the other device.
                if let Press::Binding(device, name) = press
                    && device == column.device
                    && (name != "Esc" || action == Action::Back)
                {
                    settings::bind(model, action, column, &name);
                }
                None
            }
            Entry::Folder(folder, mut text) => {
                match press {
                    Press::Action(Action::Back) | Press::Click(_) => return None,
                    Press::Action(action) if action.chooses() => {
                        *folder.of(&mut model.settings) = text.trim().into();
                        return None;
                    }
                    Press::Letter(letter) if text.len() < LONGEST_PATH => text.push(letter),
                    Press::Erase => drop(text.pop()),
                    _ => {}
                }
                Some(Entry::Folder(folder, text))
            }
        }
    }

    /// Moves the picker's pictures on by a tick, if they are showing, and draws the page.
    pub fn tick(&mut self, model: &Model, previews: &mut [Preview], scene: &mut Scene) {
        let is_picker = self.current.page == Page::Games;
        view::draw_footer(scene, model, is_picker);
        if is_picker {
            self.picker.tick(model, previews, scene);
        } else {
            view::draw_heading(scene, &self.content, &self.about());
        }
        let is_entering = self.entry.is_some();
        let cursor = Cursor { row: self.current.row, column: self.column, is_entering };
        view::draw_rows(scene, &self.content, &self.layout(), cursor);
    }

    /// The line under the rows.
    fn about(&self) -> String {
        match &self.entry {
            Some(Entry::Binding(_)) if BINDING_COLUMNS[self.column].device == Device::Pad => {
                "Press a button, or a key to go back".into()
            }
            Some(Entry::Binding(_)) => "Press a key, or Esc to go back".into(),
            Some(Entry::Folder(_, text)) => format!("Folder: {}_", ending(text, SHOWN_PATH)),
            None => self.content.rows[self.current.row].about.clone(),
        }
    }
}
