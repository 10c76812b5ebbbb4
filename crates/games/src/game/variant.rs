//! A chosen game, mode and set of modifiers.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::mode::{Mode, Modifier};

/// A game with its mode and modifiers, by name. Each has its own leaderboard.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    /// The game's name.
    pub game: String,
    /// The mode's name.
    pub mode: String,
    /// The modifiers' names, in alphabetical order.
    pub with: Vec<String>,
}

impl Variant {
    /// Whether it is in that mode.
    pub fn is(&self, mode: Mode) -> bool {
        self.mode == mode.name
    }

    /// Whether it has that modifier.
    pub fn has(&self, modifier: Modifier) -> bool {
        self.with.iter().any(|name| name == modifier.name)
    }
}

/// As in `tennis rally +narrow`.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.game, self.mode)?;
        self.with.iter().try_for_each(|modifier| write!(f, " +{modifier}"))
    }
}

/// Why some names do not make a variant of a game. Each message lists the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum VariantError {
    /// The game has no such mode.
    #[error("{game} has no mode `{}`; it has: {}", name.escape_debug(), list(choices))]
    UnknownMode { game: &'static str, name: String, choices: Vec<&'static str> },
    /// The game has no such modifier.
    #[error("{game} has no modifier `{}`; it has: {}", name.escape_debug(), list(choices))]
    UnknownModifier { game: &'static str, name: String, choices: Vec<&'static str> },
    /// The mode excludes the modifier.
    #[error("`{mode}` cannot be played with `{modifier}`; it takes: {}", list(choices))]
    Excluded { mode: &'static str, modifier: &'static str, choices: Vec<&'static str> },
}

fn list(names: &[&str]) -> String {
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
