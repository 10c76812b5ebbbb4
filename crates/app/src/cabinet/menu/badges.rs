//! The rows of a game's badges, each with a medal of its own.

use std::f32::consts::TAU;

use glam::Vec2;
use halation_beam::Outline;

use super::games::turn_game;
use super::row::{Content, Row, RowAction};
use crate::cabinet::model::Model;
use crate::cabinet::records::Records;
use crate::cabinet::style::{ART, plain_words};

const ROSETTE_RADIUS: f32 = 33.0;
const STEPS_A_PETAL: usize = 20;

/// A medal with an engraved rosette. Each game has its own kind, and later badges have more petals.
fn medal(game: usize, badge: usize) -> Outline {
    // A pen on a wheel that rolls inside a ring, or outside it. This is the pen's share of the radius.
    const PEN_REACH: [f32; 3] = [0.42, 0.26, 0.56];
    let petals = badge + 4;
    let reach = PEN_REACH[game / 2 % PEN_REACH.len()];
    let spin = if game.is_multiple_of(2) { 1.0 - petals as f32 } else { 1.0 + petals as f32 };
    let steps = petals * STEPS_A_PETAL;
    let point = |n: usize| {
        let angle = TAU * n as f32 / steps as f32;
        let pen = Vec2::from_angle(angle) * (1.0 - reach) + Vec2::from_angle(spin * angle) * reach;
        ROSETTE_RADIUS * pen.perp()
    };
    let rosette = Outline::polygon(&(0..steps).map(point).collect::<Vec<_>>());
    ART["medal"].strokes().iter().chain(rosette.strokes()).copied().collect()
}

pub fn badges(model: &Model) -> Content {
    let listing = model.listing();
    let mut rows = vec![Row::adjusting("Game", turn_game).cell(plain_words(listing.name))];
    let mut earned = 0;
    for (n, badge) in listing.badges.iter().enumerate() {
        let date = model.records.badges.get(&Records::badge_key(listing.name, badge.name));
        if date.is_some() {
            earned += 1;
        }
        let row = Row::new(badge.name, RowAction::Nothing)
            .icon(&medal(model.game_index(), n))
            .cell(badge.about)
            .about(date.map_or("Not earned yet".into(), |date| format!("Earned on {date}")))
            .faint_if(date.is_none());
        rows.push(row);
    }
    let subtitle = format!("{earned} of {} earned", listing.badges.len());
    Content::new("Badges", rows).subtitle(subtitle).columns(&[470.0])
}
