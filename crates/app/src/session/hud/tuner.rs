//! The tuner: a preset's parameters as pages of sliders, beside the running picture.

use glam::{Vec2, vec2};
use halation_beam::{Align, Scene};
use halation_monitor::Preset;
use halation_monitor::preset::Knob;

use super::canvas::Canvas;
use crate::cabinet::style::{
    ART, BODY, CHOSEN, Rect, SMALL, TITLE, Text, cycle, ending, plain_words,
};
use crate::cabinet::{Action, InputMode, KeyLabels, Press};
use crate::session::active_preset::NamedPreset;

/// Each page's name and parameters.
const PAGES: [(&str, &[&str]); 6] = [
    ("Beam", &["brightness", "focus", "spot", "spot_growth", "spot_corner", "settle"]),
    ("Glow", &["bloom", "bloom_size", "glow", "halation", "glass", "glare"]),
    ("Afterglow", &["tail", "tail_decay", "flash_decay", "tail_color"]),
    ("Colour", &["three_guns", "phosphor", "convergence", "overlay_light"]),
    ("Tube", &["diagonal", "curvature", "corner_radius", "vignette", "room_light"]),
    ("Wear", &["hum", "jitter", "retrace", "strobe"]),
];
const MOST_SLIDERS: usize = 6;
const LONGEST_NAME: usize = 24;

const PANEL: Rect = Rect::new(24.0, 60.0, 484.0, 560.0);
const LEFT: f32 = PANEL.min.x + 34.0;
const RIGHT: f32 = PANEL.max.x - 22.0;
const TITLE_Y: f32 = PANEL.max.y - 44.0;
const FIRST_ROW_Y: f32 = PANEL.max.y - 88.0;
const ROW_STEP: f32 = 35.0;
/// The left and right ends of the sliders.
const TRACK: [f32; 2] = [240.0, 360.0];
const HELP_Y: f32 = PANEL.min.y + 86.0;
const HELP_STEP: f32 = 19.0;
const KEYS_Y: f32 = PANEL.min.y + 20.0;
const TEXT_HEIGHT: f32 = 13.0;
const FINE_PRINT: Text = SMALL.sized(11.0);

/// What the tuner asks of its owner.
#[derive(Debug, PartialEq)]
pub enum TunerRequest {
    Close,
    /// With no name, the owner picks one.
    Save(Option<String>),
}

#[derive(Clone, Copy)]
enum Row {
    Page,
    Slider(Knob),
    Reset,
    Save,
}

pub struct Tuner {
    page: usize,
    rows: Vec<Row>,
    cursor: usize,
    /// The name being typed, while saving.
    name: Option<String>,
}

fn rows_of(page: usize) -> Vec<Row> {
    let (_, parameters) = PAGES[page];
    let mut rows = vec![Row::Page];
    for &name in parameters {
        let knobs = Knob::all().into_iter().filter(|knob| knob.parameter.name == name);
        rows.extend(knobs.map(Row::Slider));
    }
    rows.extend([Row::Reset, Row::Save]);
    rows
}

impl Default for Tuner {
    /// Opens on the first slider.
    fn default() -> Self {
        Self { page: 0, rows: rows_of(0), cursor: 1, name: None }
    }
}

impl Tuner {
    pub fn input_mode(&self) -> InputMode {
        if self.name.is_some() { InputMode::Text } else { InputMode::Menu }
    }

    /// Points are in the HUD's units.
    pub fn press(&mut self, press: &Press, preset: &mut NamedPreset) -> Option<TunerRequest> {
        if self.name.is_some() {
            return self.type_name(press);
        }
        match *press {
            Press::Action(Action::Up) => self.cursor = cycle(self.cursor, -1, self.rows.len()),
            Press::Action(Action::Down) => self.cursor = cycle(self.cursor, 1, self.rows.len()),
            Press::Action(Action::Left) => self.turn(-1, &mut preset.tuned),
            Press::Action(Action::Right) => self.turn(1, &mut preset.tuned),
            Press::Action(Action::Back) => return Some(TunerRequest::Close),
            Press::Action(action) if action.chooses() => self.choose(preset),
            Press::Point(point) => self.cursor = self.row_at(point).unwrap_or(self.cursor),
            Press::Click(point) if !PANEL.contains(point) || point.y < KEYS_Y + HELP_STEP => {
                return Some(TunerRequest::Close);
            }
            Press::Click(point) => self.click(point, preset),
            _ => {}
        }
        None
    }

    fn turn(&mut self, steps: isize, preset: &mut Preset) {
        match self.rows[self.cursor] {
            Row::Page => {
                self.page = cycle(self.page, steps, PAGES.len());
                self.rows = rows_of(self.page);
            }
            Row::Slider(knob) => knob.turn(preset, steps as i32),
            Row::Reset | Row::Save => {}
        }
    }

    fn choose(&mut self, preset: &mut NamedPreset) {
        match self.rows[self.cursor] {
            Row::Page => self.turn(1, &mut preset.tuned),
            Row::Reset => preset.reset(),
            Row::Slider(_) | Row::Save => self.name = Some(String::new()),
        }
    }

    fn click(&mut self, point: Vec2, preset: &mut NamedPreset) {
        let Some(row) = self.row_at(point) else { return };
        self.cursor = row;
        let [start, end] = TRACK;
        match self.rows[row] {
            Row::Slider(knob) if point.x > start - ROW_STEP / 2.0 => {
                knob.set_position(&mut preset.tuned, (point.x - start) / (end - start));
            }
            Row::Slider(_) => {}
            Row::Page if point.x < start => self.turn(-1, &mut preset.tuned),
            _ => self.choose(preset),
        }
    }

    fn type_name(&mut self, press: &Press) -> Option<TunerRequest> {
        let name = self.name.as_mut()?;
        match *press {
            Press::Action(Action::Back) => self.name = None,
            Press::Action(Action::Start | Action::Fire) | Press::Click(_) => {
                return Some(TunerRequest::Save(Some(name.clone()).filter(|it| !it.is_empty())));
            }
            Press::Erase => drop(name.pop()),
            // The name becomes a file's, so it keeps to characters that are safe everywhere.
            Press::Letter(letter) if name.len() < LONGEST_NAME => match letter {
                'a'..='z' | 'A'..='Z' | '0'..='9' => name.push(letter.to_ascii_lowercase()),
                ' ' | '-' | '_' if !name.is_empty() => name.push('-'),
                _ => {}
            },
            _ => {}
        }
        None
    }

    /// The height of a row's middle. Reset and Save stay where they are from page to page.
    fn middle(&self, row: usize) -> f32 {
        let line = match self.rows[row] {
            Row::Reset => MOST_SLIDERS + 1,
            Row::Save => MOST_SLIDERS + 2,
            _ => row,
        };
        FIRST_ROW_Y - ROW_STEP * line as f32
    }

    fn row_at(&self, point: Vec2) -> Option<usize> {
        let is_level = |&row: &usize| (self.middle(row) - point.y).abs() <= ROW_STEP / 2.0;
        (0..self.rows.len()).find(is_level).filter(|_| PANEL.contains(point))
    }

    pub fn draw(&self, canvas: &mut Canvas, preset: &NamedPreset, labels: &KeyLabels) {
        canvas.panel(PANEL);
        let scene = &mut canvas.scene;
        TITLE.sized(19.0).write(scene, ending(&preset.name, 16), LEFT, TITLE_Y);
        if preset.is_tuned() {
            SMALL.aligned(Align::Right).write(scene, "not saved", RIGHT, TITLE_Y);
        }
        for row in 0..self.rows.len() {
            self.draw_row(scene, row, &preset.tuned);
        }
        let help = match self.rows[self.cursor] {
            _ if self.name.is_some() => "Type a name, or leave it empty to be given one",
            Row::Page => "Left and right turn the page",
            Row::Slider(knob) => knob.parameter.help,
            Row::Reset => "Puts every page back as the preset has it",
            Row::Save => "Saves it among your own presets",
        };
        for (n, line) in
            textwrap::wrap(help, FINE_PRINT.letters_in(RIGHT - LEFT)).iter().enumerate()
        {
            FINE_PRINT.times(1.5).write(scene, line, LEFT, HELP_Y - HELP_STEP * n as f32);
        }
        let keys = format_args!("{}: close    {}: save as", labels.back(), labels.choose());
        FINE_PRINT.write(scene, keys, LEFT, KEYS_Y);
    }

    fn draw_row(&self, scene: &mut Scene, row: usize, preset: &Preset) {
        const GAP: f32 = 16.0;
        let is_naming = self.name.is_some();
        let is_chosen =
            if is_naming { matches!(self.rows[row], Row::Save) } else { row == self.cursor };
        let style = if is_chosen { CHOSEN } else { BODY }.sized(TEXT_HEIGHT);
        let middle = self.middle(row);
        let y = middle - TEXT_HEIGHT / 2.0;
        if is_chosen {
            scene.draw(&ART["cursor"], style.pose(vec2(LEFT - GAP, middle)).scaled(0.8));
        }
        let [start, end] = TRACK.map(|x| vec2(x, middle));
        match self.rows[row] {
            Row::Page => {
                let (name, _) = PAGES[self.page];
                style.write(
                    scene,
                    format_args!("Page {} of {}", self.page + 1, PAGES.len()),
                    LEFT,
                    y,
                );
                style.write(scene, name, start.x + GAP, y);
                let right = start + vec2(style.width(name) + 2.0 * GAP, 0.0);
                scene.draw(&ART["arrow"], style.pose(start).scaled(-1.0));
                scene.draw(&ART["arrow"], style.pose(right));
            }
            Row::Slider(knob) => {
                style.write(scene, plain_words(&knob.label()), LEFT, y);
                style.times(0.3).line(scene, start, end);
                scene.draw(&ART["thumb"], style.pose(start.lerp(end, knob.position(preset))));
                style.aligned(Align::Right).write(scene, knob.reading(preset).trim(), RIGHT, y);
            }
            Row::Reset => style.write(scene, "Reset", LEFT, y),
            Row::Save => match &self.name {
                Some(name) => style.write(scene, format_args!("Save as: {name}_"), LEFT, y),
                None => style.write(scene, "Save as...", LEFT, y),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_slider_is_on_one_page() {
        let mut labels = Vec::new();
        for page in 0..PAGES.len() {
            let rows = rows_of(page);
            assert!(rows.len() <= MOST_SLIDERS + 3);
            labels.extend(rows.iter().filter_map(|row| match row {
                Row::Slider(knob) => Some(knob.label()),
                _ => None,
            }));
        }
        let mut all: Vec<_> = Knob::all().iter().map(Knob::label).collect();
        labels.sort();
        all.sort();
        assert_eq!(labels, all);
    }

    #[test]
    fn it_turns_sliders_resets_them_and_saves_under_a_safe_name() {
        use Action::*;
        let mut tuner = Tuner::default();
        let mut preset = NamedPreset::new("arcade".into(), Preset::default());
        for action in [Down, Left] {
            tuner.press(&Press::Action(action), &mut preset);
        }
        assert!(preset.tuned.to_string().contains("focus = 95\n"));
        for action in [Up, Up, Up, Up, Start, Down, Start] {
            tuner.press(&Press::Action(action), &mut preset);
        }
        assert!(!preset.is_tuned());
        for press in "../My Lookk".chars().map(Press::Letter).chain([Press::Erase]) {
            assert_eq!(tuner.press(&press, &mut preset), None);
        }
        let request = tuner.press(&Press::Action(Start), &mut preset);
        assert_eq!(request, Some(TunerRequest::Save(Some("my-look".into()))));
    }
}
