//! What the cabinet knows of a game, and the ways in which one can be played.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Game;

/// A name, and a line about it.
#[derive(Clone, Copy, Debug)]
pub struct Named(pub &'static str, pub &'static str);

/// What each control does, in a word. Unused ones are empty.
#[derive(Clone, Copy, Debug)]
pub struct Verbs {
    pub steer: &'static str,
    pub thrust: &'static str,
    pub fire: &'static str,
    pub dash: &'static str,
}

/// A game's entry in the cabinet. Names of games, modes and modifiers are single lower-case words.
#[derive(Debug)]
pub struct Listing {
    pub name: &'static str,
    /// Raise it when the same seed and controls come to give other figures or another score.
    pub rules: u32,
    /// One or two short lines for the menu.
    pub goal: &'static [&'static str],
    pub verbs: Verbs,
    /// At least one; the first is the usual. In one called `versus`, two play at once.
    pub modes: &'static [Named],
    pub modifiers: &'static [Named],
    pub badges: &'static [Named],
    pub start: fn(&Variant, seed: u64) -> Box<dyn Game>,
}

/// A game with its mode and modifiers. Each has its own leaderboard.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    pub game: String,
    pub mode: String,
    /// In alphabetical order.
    pub with: Vec<String>,
}

impl Variant {
    pub fn has(&self, modifier: &str) -> bool {
        self.with.iter().any(|name| name == modifier)
    }

    pub fn is_versus(&self) -> bool {
        self.mode == "versus"
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.game, self.mode)?;
        self.with.iter().try_for_each(|modifier| write!(f, " +{modifier}"))
    }
}

impl Listing {
    /// The usual mode, with no modifiers.
    pub fn standard(&self) -> Variant {
        Variant { game: self.name.into(), mode: self.modes[0].0.into(), with: Vec::new() }
    }

    /// A mode and modifiers named in any letter case, or which name is wrong.
    pub fn variant(&self, mode: &str, with: &[impl AsRef<str>]) -> Result<Variant, String> {
        let find = |kind: &str, known: &[Named], name: &str| {
            let names = known.iter().map(|named| named.0);
            let found = names.clone().find(|known| known.eq_ignore_ascii_case(name.trim()));
            found.map(String::from).ok_or_else(|| {
                let names = names.collect::<Vec<_>>().join(", ");
                format!("{} has no {kind} `{}`; it has: {names}", self.name, name.escape_debug())
            })
        };
        let with = with
            .iter()
            .map(|name| find("modifier", self.modifiers, name.as_ref().trim_start_matches('+')));
        let mut with = with.collect::<Result<Vec<_>, _>>()?;
        with.sort();
        with.dedup();
        Ok(Variant { game: self.name.into(), mode: find("mode", self.modes, mode)?, with })
    }
}
