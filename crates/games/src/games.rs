//! Halation's own games, one folder each.

pub mod gates;
pub mod mothwatch;
pub mod rubble;
pub mod starshell;
pub mod tennis;
pub mod undertow;

use crate::game::Listing;

/// Halation's own games, in the cabinet's order.
pub static GAMES: &[Listing] = &[
    rubble::LISTING,
    undertow::LISTING,
    mothwatch::LISTING,
    starshell::LISTING,
    tennis::LISTING,
    gates::LISTING,
];
