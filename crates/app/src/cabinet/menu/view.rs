//! Drawing a page of rows.

use std::f32::consts::FRAC_PI_2;

use glam::vec2;
use halation_beam::{Align, Scene};

use super::layout::{LABEL_X, Layout};
use super::row::{Content, Row, RowAction};
use crate::cabinet::action::Action;
use crate::cabinet::model::Model;
use crate::cabinet::style::{
    AMBER, ART, BODY, CHOSEN, FOOTER_Y, LEFT, PAGE, RIGHT, SMALL, TITLE, TITLE_Y, Text, draw_still,
};

const RULE_Y: f32 = TITLE_Y - 20.0;
const ABOUT_Y: f32 = 86.0;
/// The space between things on one line.
const GAP: f32 = 16.0;
/// An icon's largest radius, as a share of the distance between rows.
const ICON_SHARE: f32 = 0.56;
const FAINT: f32 = 0.4;
/// How far below a row's middle the chosen binding is underlined, in heights of a capital.
const UNDERLINE_DROP: f32 = 0.85;

#[derive(Clone, Copy)]
pub struct Cursor {
    pub row: usize,
    /// The column among the bindings.
    pub column: usize,
    /// Whether the row is waiting for a key.
    pub is_entering: bool,
}

/// Gives the scene a page's field, and names the keys that work it.
pub fn draw_footer(scene: &mut Scene, model: &Model, is_picker: bool) {
    scene.set_field(PAGE);
    let choose = model.labels.choose();
    let keys = if is_picker {
        format!("Left, Right: another game    {choose}: choose")
    } else {
        format!("{}: back    {choose}: choose", model.labels.back())
    };
    SMALL.write(scene, keys, LEFT, FOOTER_Y);
    let [help, preset] = [Action::Help, Action::NextPreset].map(|action| model.key(action));
    let keys = format_args!("{help}: help    {preset}: next preset");
    SMALL.aligned(Align::Right).write(scene, keys, RIGHT, FOOTER_Y);
}

/// Draws the title above the rows, and `about` below them.
pub fn draw_heading(scene: &mut Scene, content: &Content, about: &str) {
    TITLE.write(scene, &content.title, LEFT, TITLE_Y);
    let room = RIGHT - LEFT - TITLE.width(&content.title) - 2.0 * GAP;
    let style = BODY.fitting(&content.subtitle, room).aligned(Align::Right);
    style.write(scene, &content.subtitle, RIGHT, TITLE_Y);
    BODY.times(0.3).line(scene, vec2(LEFT, RULE_Y), vec2(RIGHT, RULE_Y));
    let style = SMALL.sized(14.0).colored(AMBER).times(1.6);
    style.fitting(about, RIGHT - LEFT).write(scene, about, LEFT, ABOUT_Y);
}

pub fn draw_rows(scene: &mut Scene, content: &Content, layout: &Layout, cursor: Cursor) {
    for index in layout.visible.clone() {
        let row = &content.rows[index];
        let middle = layout.middle(index);
        let cursor = (index == cursor.row).then_some(cursor);
        let style = match cursor {
            Some(_) => CHOSEN.sized(layout.text_height()),
            None if row.is_heading() => SMALL.colored(AMBER),
            None => BODY.sized(layout.text_height()),
        };
        if cursor.is_some() {
            draw_still(scene, &ART["cursor"], style.pose(vec2(LEFT + 6.0, middle)));
        }
        let style = if row.is_faint { style.times(FAINT) } else { style };
        draw_label(scene, row, style, middle, layout.step);
        draw_cells(scene, row, content.columns, style, middle, cursor);
    }
    let mut draw_arrow = |row, angle| {
        let pose = BODY.pose(vec2(RIGHT + GAP, layout.middle(row))).turned(angle);
        draw_still(scene, &ART["arrow"], pose.scaled(1.3));
    };
    if layout.visible.start > 0 {
        draw_arrow(layout.visible.start, FRAC_PI_2);
    }
    if layout.visible.end < content.rows.len() {
        draw_arrow(layout.visible.end - 1, -FRAC_PI_2);
    }
}

fn draw_label(scene: &mut Scene, row: &Row, style: Text, middle: f32, step: f32) {
    let mut x = LABEL_X;
    if let Some(icon) = &row.icon {
        let scale = (ICON_SHARE * step / icon.radius()).min(1.0);
        let half_width = (scale * icon.radius() * 0.75).max(10.0);
        draw_still(scene, icon, style.pose(vec2(x + half_width, middle)).scaled(scale));
        x += 2.0 * half_width + GAP;
    }
    style.write(scene, &row.label, x, middle - style.height / 2.0);
}

fn draw_cells(
    scene: &mut Scene,
    row: &Row,
    columns: &[f32],
    style: Text,
    middle: f32,
    cursor: Option<Cursor>,
) {
    for (column, (text, offset)) in row.cells.iter().zip(columns).enumerate() {
        let x = LABEL_X + offset;
        let is_last = column + 1 == row.cells.len();
        let end = if is_last { RIGHT } else { LABEL_X + columns[column + 1] };
        let mut text = text.as_str();
        // A row with an icon has a sentence beside it, which is set smaller than a value.
        let mut style = if row.icon.is_some() { style.sized(13.5).times(0.8) } else { style };
        if let (Some(cursor), RowAction::Bind(_)) = (cursor, &row.action) {
            if column != cursor.column {
                style = BODY.sized(style.height);
            } else {
                if cursor.is_entering {
                    text = "?";
                }
                let start = vec2(x, middle - style.height * UNDERLINE_DROP);
                style.line(scene, start, start + vec2(style.width(text), 0.0));
            }
        }
        let style = style.fitting(text, end - x - GAP);
        style.write(scene, text, x, middle - style.height / 2.0);
        if row.is_adjustable() {
            let arrow = |x| style.times(0.7).pose(vec2(x, middle));
            draw_still(scene, &ART["arrow"], arrow(x - GAP).scaled(-1.0));
            draw_still(scene, &ART["arrow"], arrow(x + style.width(text) + GAP * 0.7));
        }
    }
}
