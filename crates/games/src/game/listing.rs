//! What the cabinet knows of a game.

use halation_beam::Field;

use super::badge::Badge;
use super::mode::{Mode, Modifier};
use super::rules::Game;
use super::variant::{Variant, VariantError};

/// What each control does in a game, in a word. Those that it does not use are empty.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Verbs {
    /// What left and right do.
    pub steer: &'static str,
    /// What up does.
    pub thrust: &'static str,
    /// What down does.
    pub down: &'static str,
    /// What the fire button does.
    pub fire: &'static str,
    /// What the dash button does.
    pub dash: &'static str,
    /// What the special button does.
    pub special: &'static str,
}

impl Verbs {
    /// No control does anything. Start from this, and name those that do.
    pub const NONE: Self =
        Self { steer: "", thrust: "", down: "", fire: "", dash: "", special: "" };

    /// Names what left and right do.
    pub const fn steer(self, steer: &'static str) -> Self {
        Self { steer, ..self }
    }

    /// Names what up does.
    pub const fn thrust(self, thrust: &'static str) -> Self {
        Self { thrust, ..self }
    }

    /// Names what down does.
    pub const fn down(self, down: &'static str) -> Self {
        Self { down, ..self }
    }

    /// Names what the fire button does.
    pub const fn fire(self, fire: &'static str) -> Self {
        Self { fire, ..self }
    }

    /// Names what the dash button does.
    pub const fn dash(self, dash: &'static str) -> Self {
        Self { dash, ..self }
    }

    /// Names what the special button does.
    pub const fn special(self, special: &'static str) -> Self {
        Self { special, ..self }
    }
}

/// A game's entry in the cabinet.
#[derive(Debug)]
#[non_exhaustive]
pub struct Listing {
    /// A lower-case word, as the command line takes it.
    pub name: &'static str,
    /// The version of its rules. Raise it when the same seed and controls come to give another
    /// score; a change of art or sound needs no new version.
    pub rules: u32,
    /// One or two short lines for the menu.
    pub goal: &'static [&'static str],
    /// What its controls do.
    pub verbs: Verbs,
    /// The field that it draws in.
    pub field: Field,
    /// Its modes, of which the first is the default.
    pub modes: &'static [Mode],
    /// The modifiers that can be added to its modes.
    pub modifiers: &'static [Modifier],
    /// The badges that can be earned in it.
    pub badges: &'static [Badge],
    /// Starts a game.
    pub start: fn(&Variant, seed: u64) -> Box<dyn Game>,
}

impl Listing {
    /// A game with rules 1, the standard field, and one mode called `standard`.
    pub const fn new(name: &'static str, start: fn(&Variant, seed: u64) -> Box<dyn Game>) -> Self {
        Self {
            name,
            rules: 1,
            goal: &[],
            verbs: Verbs::NONE,
            field: Field::STANDARD,
            modes: const { &[Mode::new("standard", "")] },
            modifiers: &[],
            badges: &[],
            start,
        }
    }

    /// Sets the version of its rules.
    pub const fn rules(self, rules: u32) -> Self {
        Self { rules, ..self }
    }

    /// Sets the one or two lines that the menu shows.
    pub const fn goal(self, goal: &'static [&'static str]) -> Self {
        Self { goal, ..self }
    }

    /// Sets what its controls do.
    pub const fn verbs(self, verbs: Verbs) -> Self {
        Self { verbs, ..self }
    }

    /// Sets the field that it draws in.
    pub const fn field(self, field: Field) -> Self {
        Self { field, ..self }
    }

    /// Sets its modes, of which the first is the default.
    ///
    /// # Panics
    ///
    /// If there is none.
    pub const fn modes(self, modes: &'static [Mode]) -> Self {
        assert!(!modes.is_empty(), "a game needs a mode");
        Self { modes, ..self }
    }

    /// Sets its modifiers.
    pub const fn modifiers(self, modifiers: &'static [Modifier]) -> Self {
        Self { modifiers, ..self }
    }

    /// Sets its badges.
    pub const fn badges(self, badges: &'static [Badge]) -> Self {
        Self { badges, ..self }
    }

    /// The default mode, with no modifiers.
    pub fn standard(&self) -> Variant {
        Variant { game: self.name.into(), mode: self.modes[0].name.into(), with: Vec::new() }
    }

    /// The mode that a variant names, or the default mode if this game has no such mode.
    pub fn mode_of(&self, variant: &Variant) -> Mode {
        self.modes.iter().copied().find(|&mode| variant.is(mode)).unwrap_or(self.modes[0])
    }

    /// The variant with a mode and modifiers that are named in any letter case.
    ///
    /// # Errors
    ///
    /// If a name is unknown, or the mode excludes one of the modifiers.
    pub fn variant(&self, mode: &str, with: &[impl AsRef<str>]) -> Result<Variant, VariantError> {
        let mode = self.find_mode(mode.trim())?;
        let mut names = Vec::new();
        for name in with {
            let modifier = self.find_modifier(name.as_ref().trim().trim_start_matches('+'))?;
            if !mode.allows(modifier) {
                let allowed = self.modifiers.iter().filter(|&&other| mode.allows(other));
                let choices = allowed.map(|other| other.name).collect();
                let modifier = modifier.name;
                return Err(VariantError::Excluded { mode: mode.name, modifier, choices });
            }
            names.push(modifier.name.to_owned());
        }
        names.sort();
        names.dedup();
        Ok(Variant { game: self.name.into(), mode: mode.name.into(), with: names })
    }

    fn find_mode(&self, name: &str) -> Result<Mode, VariantError> {
        let found = self.modes.iter().find(|mode| mode.name.eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| VariantError::UnknownMode {
            game: self.name,
            name: name.into(),
            choices: self.modes.iter().map(|mode| mode.name).collect(),
        })
    }

    fn find_modifier(&self, name: &str) -> Result<Modifier, VariantError> {
        let found = self.modifiers.iter().find(|modifier| modifier.name.eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| VariantError::UnknownModifier {
            game: self.name,
            name: name.into(),
            choices: self.modifiers.iter().map(|modifier| modifier.name).collect(),
        })
    }
}
