//! The picker: a live picture of every game side by side, of which the chosen one opens wide.

use glam::{Vec2, vec2};
use halation_beam::{Pose, Scene};
use halation_games::Listing;

use super::games::rules_in_words;
use crate::cabinet::logo;
use crate::cabinet::model::Model;
use crate::cabinet::preview::Preview;
use crate::cabinet::records::Board;
use crate::cabinet::style::{
    AMBER, BODY, CHOSEN, LEFT, RIGHT, Rect, SMALL, TITLE, id_of, plain_words,
};
use crate::cabinet::viewport::Viewport;

const LOGO_PLACE: Vec2 = vec2(LEFT, 686.0);
const LOGO_SCALE: f32 = 0.26;
const STRIP: Rect = Rect::new(LEFT, 404.0, RIGHT, 660.0);
const GAP: f32 = 12.0;
/// The share of the way to its new width that a tile goes in one tick.
const EASING: f32 = 0.22;
/// How brightly the games that are not chosen show.
const UNCHOSEN: f32 = 0.6;
const NAME_Y: f32 = 376.0;
const BEST_Y: f32 = 354.0;

/// The description of the chosen game.
const DETAILS_X: f32 = 480.0;
const DETAILS_WIDTH: f32 = RIGHT - DETAILS_X;
const DETAILS_TITLE_Y: f32 = 280.0;
const RULES_Y: f32 = 244.0;
const GOAL_Y: f32 = 198.0;
const GOAL_STEP: f32 = 28.0;
const CONTROLS_Y: f32 = 118.0;
const VERBS_Y: f32 = 95.0;

pub struct Picker {
    /// The width of each game's tile.
    widths: Vec<f32>,
}

/// The width at which a game's whole field shows.
fn full_width(listing: &Listing) -> f32 {
    let field = listing.field.size;
    (STRIP.size().y * field.x / field.y).min(STRIP.size().x / 2.0)
}

/// The widths at which the tiles come to rest.
fn resting_widths(model: &Model) -> impl Iterator<Item = f32> {
    let others = model.games.len().saturating_sub(1).max(1) as f32;
    let narrow = ((STRIP.size().x - full_width(model.listing())) / others - GAP).max(1.0);
    let chosen = model.game_index();
    model.games.iter().enumerate().map(move |(index, listing)| {
        if index == chosen { full_width(listing) } else { narrow.min(full_width(listing)) }
    })
}

impl Picker {
    pub fn new(model: &Model) -> Self {
        Self { widths: resting_widths(model).collect() }
    }

    fn tiles(&self) -> impl Iterator<Item = Rect> {
        self.widths.iter().scan(STRIP.min.x, |left, width| {
            let tile = Rect::new(*left, STRIP.min.y, *left + width, STRIP.max.y);
            *left += width + GAP;
            Some(tile)
        })
    }

    /// The position of the game whose tile or name is at a point.
    pub fn game_at(&self, point: Vec2) -> Option<usize> {
        self.tiles().position(|tile| Rect { min: vec2(tile.min.x, BEST_Y), ..tile }.contains(point))
    }

    pub fn tick(&mut self, model: &Model, previews: &mut [Preview], scene: &mut Scene) {
        let easing = if model.settings.reduced_motion { 1.0 } else { EASING };
        for (width, resting) in self.widths.iter_mut().zip(resting_widths(model)) {
            *width += easing * (resting - *width);
        }
        if model.title.is_none() {
            logo::draw_word(scene, Pose::at(LOGO_PLACE).scaled(LOGO_SCALE).lit(AMBER, 0.7), 1.0);
        }
        for (index, (area, preview)) in self.tiles().zip(previews).enumerate() {
            let is_chosen = index == model.game_index();
            let intensity = if is_chosen { 1.0 } else { UNCHOSEN };
            preview.advance();
            preview.draw(scene, Viewport { area, intensity, number: index });
            draw_caption(scene, model, index, area);
        }
        draw_details(scene, model);
    }
}

fn draw_caption(scene: &mut Scene, model: &Model, index: usize, tile: Rect) {
    let listing = &model.games[index];
    let is_chosen = index == model.game_index();
    let style = if is_chosen { CHOSEN } else { BODY };
    tile.outline(scene, id_of(("tile", index)), style.times(if is_chosen { 0.7 } else { 0.25 }));
    let name = listing.name.to_uppercase();
    style.sized(14.0).fitting(&name, tile.size().x).write(scene, name, tile.min.x, NAME_Y);

    let standard = Board::new(listing, &listing.standard(), model.daily_seed);
    let board = if is_chosen { model.board() } else { standard };
    if let Some(best) = model.records.board(&board).first() {
        let best = format!("Best {best}");
        SMALL.fitting(&best, tile.size().x).write(scene, best, tile.min.x, BEST_Y);
    }
}

fn draw_details(scene: &mut Scene, model: &Model) {
    let listing = model.listing();
    TITLE.write(scene, listing.name.to_uppercase(), DETAILS_X, DETAILS_TITLE_Y);
    let rules = rules_in_words(model);
    let style = SMALL.colored(AMBER).times(1.5).fitting(&rules, DETAILS_WIDTH);
    style.write(scene, rules, DETAILS_X, RULES_Y);

    let longest = listing.goal.iter().max_by_key(|line| line.len()).unwrap_or(&"");
    let style = BODY.times(1.3).fitting(longest, DETAILS_WIDTH);
    for (n, line) in listing.goal.iter().enumerate() {
        style.write(scene, line, DETAILS_X, GOAL_Y - GOAL_STEP * n as f32);
    }
    draw_controls(scene, model);
}

/// Draws a column for each control, with its keys above what it does.
fn draw_controls(scene: &mut Scene, model: &Model) {
    const COLUMN_GAP: f32 = 30.0;
    let style = SMALL;
    let mut x = DETAILS_X;
    for (verb, keys) in controls_in_words(model) {
        style.colored(AMBER).times(2.0).write(scene, &keys, x, CONTROLS_Y);
        style.times(1.3).write(scene, &verb, x, VERBS_Y);
        x += style.width(&keys).max(style.width(&verb)) + COLUMN_GAP;
    }
}

/// What each of the chosen game's controls does, and its keys.
fn controls_in_words(model: &Model) -> Vec<(String, String)> {
    let is_shared = model.mode().is_versus && model.settings.players == 2;
    let mut words = Vec::new();
    for (verb, actions) in model.verbs() {
        let mut keys = model.key_groups(actions, model.labels.device).into_iter();
        let first = keys.next().unwrap_or("-".into());
        match keys.next() {
            Some(second) if is_shared => {
                words.push((format!("Player 1: {verb}"), first));
                words.push((format!("Player 2: {verb}"), second));
            }
            Some(second) if actions[0].is_direction() => {
                words.push((plain_words(verb), format!("{second}, {first}")));
            }
            _ => words.push((plain_words(verb), first)),
        }
    }
    words
}
