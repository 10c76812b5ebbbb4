//! The one owner of the preset that is showing.

use halation_monitor::Preset;
use halation_monitor::preset::Value;

use super::effect::PresetCommand;
use crate::sources::{Flicks, SECOND};

/// How long the afterglow stays short after a page of words, which would otherwise haunt the game.
const WORDS_FADE: Flicks = SECOND * 3 / 4;

/// A preset as it was loaded, and as it has been tuned since.
#[derive(Clone, Debug)]
pub(super) struct NamedPreset {
    pub name: String,
    loaded: Preset,
    pub tuned: Preset,
}

impl NamedPreset {
    pub fn new(name: String, preset: Preset) -> Self {
        Self { name, loaded: preset.clone(), tuned: preset }
    }

    pub fn is_tuned(&self) -> bool {
        self.tuned != self.loaded
    }

    pub fn reset(&mut self) {
        self.tuned.clone_from(&self.loaded);
    }

    pub fn save_command(&self, name: Option<String>) -> PresetCommand {
        let preset = Box::new(self.tuned.clone());
        PresetCommand::Save { name, origin: self.name.clone(), preset }
    }
}

pub(super) struct ActivePreset {
    /// The player's choice.
    chosen: NamedPreset,
    /// A tape's preset or the attract mode's, which shows in place of that.
    borrowed: Option<NamedPreset>,
    /// Presets that were left with unsaved tuning. It comes back with them.
    set_aside: Vec<NamedPreset>,
    /// Values to set on top of a tape's presets.
    overrides: Vec<(String, String)>,
    /// The preset that the attract mode asked for last.
    toured: Option<&'static str>,
    /// The preset that the monitor was given last.
    applied: Option<Preset>,
    /// The time by which the last page of words will have faded.
    words_faded: Flicks,
}

/// How a preset is adjusted for what it is showing, and for whom.
pub(super) struct Viewing {
    pub now: Flicks,
    /// Whether the picture is a page of words.
    pub is_for_words: bool,
    /// Whether the player has asked for reduced motion.
    pub is_steady: bool,
}

impl ActivePreset {
    pub fn new(name: String, preset: Preset, overrides: Vec<(String, String)>) -> Self {
        Self {
            chosen: NamedPreset::new(name, preset),
            borrowed: None,
            set_aside: Vec::new(),
            overrides,
            toured: None,
            applied: None,
            words_faded: 0,
        }
    }

    /// The preset for the monitor, if it differs from the one that was returned last.
    pub fn take_change(&mut self, viewing: Viewing) -> Option<Preset> {
        let mut preset = self.shown().tuned.clone();
        if viewing.is_for_words {
            self.words_faded = viewing.now + WORDS_FADE;
        }
        if viewing.now < self.words_faded {
            make_readable(&mut preset);
        }
        if viewing.is_steady {
            preset = preset.steadied();
        }
        (self.applied.as_ref() != Some(&preset)).then(|| self.applied.insert(preset).clone())
    }

    /// Borrows the preset that a tape has just changed to, if it has.
    pub fn follow_tape(&mut self, changed: Option<Preset>) {
        let Some(mut preset) = changed else { return };
        for (key, value) in &self.overrides {
            preset.set(key, value).expect("it was set on the first preset");
        }
        self.borrow("tape", preset);
    }

    /// Borrows the built-in preset that the attract mode is showing, or gives it back.
    pub fn follow_tour(&mut self, toured: Option<&'static str>) {
        if std::mem::replace(&mut self.toured, toured) == toured {
            return;
        }
        match toured.zip(toured.and_then(Preset::built_in)) {
            Some((name, preset)) => self.borrow(name, preset),
            None => self.give_back(),
        }
    }

    pub fn shown(&self) -> &NamedPreset {
        self.borrowed.as_ref().unwrap_or(&self.chosen)
    }

    pub fn shown_mut(&mut self) -> &mut NamedPreset {
        self.borrowed.as_mut().unwrap_or(&mut self.chosen)
    }

    /// Makes a preset the player's choice. Any borrowed one still shows.
    pub fn choose(&mut self, name: String, preset: Preset) {
        self.put_aside(self.chosen.clone());
        self.chosen = self.with_tuning(name, preset);
    }

    /// Shows a preset in place of the player's, until [`give_back`](Self::give_back).
    fn borrow(&mut self, name: &str, preset: Preset) {
        self.give_back();
        self.borrowed = Some(self.with_tuning(name.into(), preset));
    }

    pub fn give_back(&mut self) {
        if let Some(borrowed) = self.borrowed.take() {
            self.put_aside(borrowed);
        }
    }

    /// Notes that the preset on show has been saved, which makes it the player's choice.
    pub fn mark_saved(&mut self, name: String, preset: Preset) {
        self.shown_mut().reset();
        self.borrowed = None;
        self.choose(name, preset);
    }

    pub fn is_choice_tuned(&self) -> bool {
        self.chosen.is_tuned()
    }

    /// Every preset with unsaved tuning. The player's choice is last, if it has any.
    pub fn unsaved(&self) -> impl Iterator<Item = &NamedPreset> {
        let all = self.set_aside.iter().chain(&self.borrowed).chain([&self.chosen]);
        all.filter(|preset| preset.is_tuned())
    }

    fn put_aside(&mut self, preset: NamedPreset) {
        if preset.is_tuned() {
            self.set_aside.push(preset);
        }
    }

    fn with_tuning(&mut self, name: String, preset: Preset) -> NamedPreset {
        match self.set_aside.iter().position(|old| old.name == name && old.loaded == preset) {
            Some(index) => self.set_aside.remove(index),
            None => NamedPreset::new(name, preset),
        }
    }
}

/// Shortens a long afterglow, in which one page of words would show through the next.
fn make_readable(preset: &mut Preset) {
    const KEY: &str = "tail_decay";
    const LONGEST_MILLISECONDS: f32 = 90.0;
    if matches!(preset.get(KEY), Some(Value::Number(decay)) if decay > LONGEST_MILLISECONDS) {
        preset.set(KEY, &LONGEST_MILLISECONDS.to_string()).expect("it is within the range");
    }
}
