//! Keys and pads, as presses for screens and as controls for games.

use std::collections::BTreeSet;

use halation_games::Controls;

use super::event::{Key, PadEvent};
use crate::cabinet::{Action, Bindings, Device, InputMode, Press, Slot, canonical_name};
use crate::sources::{Flicks, SECOND};

/// How long a pad's direction is held before it repeats, and then how often it does.
const REPEAT_DELAY: Flicks = SECOND * 4 / 10;
const REPEAT_PERIOD: Flicks = SECOND * 9 / 100;
const BACKSPACE: char = '\u{8}';

/// A key, by its place, or a pad's button.
#[derive(Clone, Debug, PartialEq)]
enum Switch {
    Key(String),
    Button(usize, &'static str),
}

struct Held {
    switch: Switch,
    action: Action,
    is_rival: bool,
}

impl Held {
    fn controls(&self) -> Controls {
        let controls = self.action.button().map_or(Controls::NONE, Controls::from);
        if self.is_rival { Controls::NONE.with_rival(controls) } else { controls }
    }
}

struct Repeat {
    switch: Switch,
    action: Action,
    wait: Flicks,
}

#[derive(Default)]
pub(super) struct Input {
    held: Vec<Held>,
    /// The controls that were pressed since the last tick, however briefly.
    tapped: Controls,
    has_tapped_start: bool,
    /// The first pad to be pressed is player 1's. If it goes, the next new one is.
    first_pad: Option<usize>,
    rival_pads: BTreeSet<usize>,
    /// The pads whose Select is down.
    selecting: BTreeSet<usize>,
    repeat: Option<Repeat>,
}

impl Input {
    /// The controls for one tick.
    pub fn take_controls(&mut self) -> Controls {
        let tapped = std::mem::take(&mut self.tapped);
        self.held.iter().fold(tapped, |all, held| all | held.controls())
    }

    /// Whether Start is down for one tick.
    pub fn take_start(&mut self) -> bool {
        let is_held = self.held.iter().any(|held| held.action == Action::Start);
        std::mem::take(&mut self.has_tapped_start) || is_held
    }

    /// Lets go of everything, as when the window loses focus.
    pub fn release_all(&mut self) {
        let rival_pads = std::mem::take(&mut self.rival_pads);
        *self = Self { first_pad: self.first_pad, rival_pads, ..Self::default() };
    }

    fn hold(&mut self, held: Held, mode: InputMode) {
        self.release(&held.switch);
        if mode == InputMode::Play {
            self.tapped = self.tapped | held.controls();
            self.has_tapped_start |= held.action == Action::Start;
        }
        // The press that starts or resumes a game must not be its first shot.
        if mode == InputMode::Play || !held.action.chooses() {
            self.held.push(held);
        }
    }

    fn release(&mut self, switch: &Switch) {
        self.held.retain(|held| held.switch != *switch);
        self.repeat.take_if(|repeat| repeat.switch == *switch);
    }

    /// Reads a key going down or up.
    pub fn key(&mut self, key: &Key, bindings: &Bindings, mode: InputMode) -> Option<Press> {
        let switch = Switch::Key(key.place.clone());
        if !key.is_down {
            self.release(&switch);
            return None;
        }
        if key.modifiers == Key::SUPER {
            return None;
        }
        let is_typing = key.modifiers.is_empty() || key.sign.is_some();
        match (mode, key.typed) {
            (InputMode::Binding(action), _) => return binding_press(key, action),
            (InputMode::Text, Some(BACKSPACE)) => return Some(Press::Erase),
            // A key that is still held from play must not fill in the initials.
            (InputMode::Text, Some(letter)) if is_typing && !letter.is_control() => {
                return (!key.is_repeat).then_some(Press::Letter(letter));
            }
            _ => {}
        }
        let bound = find_key(key, bindings);
        if let Some(Slot { action, index }) = bound.filter(|_| !key.is_repeat) {
            self.hold(Held { switch, action, is_rival: index > 0 }, mode);
        }
        let is_in_menu = mode != InputMode::Play && key.modifiers.is_empty();
        let fixed = Bindings::menu_action(Device::Keyboard, &key.place).filter(|_| is_in_menu);
        let action = fixed.or(bound.map(|slot| slot.action))?;
        (!key.is_repeat || action.is_direction()).then_some(Press::Action(action))
    }

    /// Reads a change on a pad.
    pub fn pad(&mut self, event: PadEvent, bindings: &Bindings, mode: InputMode) -> Option<Press> {
        match event {
            PadEvent::Gone(pad) => {
                self.held.retain(|held| !matches!(held.switch, Switch::Button(on, _) if on == pad));
                self.first_pad.take_if(|first| *first == pad);
                self.rival_pads.remove(&pad);
                self.selecting.remove(&pad);
                self.repeat = None;
            }
            PadEvent::Down(pad, "Select") => _ = self.selecting.insert(pad),
            PadEvent::Up(pad, "Select") => _ = self.selecting.remove(&pad),
            PadEvent::Up(pad, button) => self.release(&Switch::Button(pad, button)),
            PadEvent::Down(pad, button) => return self.press_button(pad, button, bindings, mode),
        }
        None
    }

    fn press_button(
        &mut self,
        pad: usize,
        button: &'static str,
        bindings: &Bindings,
        mode: InputMode,
    ) -> Option<Press> {
        if self.first_pad.is_none() && !self.rival_pads.contains(&pad) {
            self.first_pad = Some(pad);
        } else if self.first_pad != Some(pad) {
            self.rival_pads.insert(pad);
        }
        let modifier = if self.selecting.contains(&pad) { "Select+" } else { "" };
        let name = format!("{modifier}{button}");
        if matches!(mode, InputMode::Binding(_)) {
            return Some(Press::Binding(Device::Pad, name));
        }
        let switch = Switch::Button(pad, button);
        let bound = bindings.find(Device::Pad, &name).map(|slot| slot.action);
        if let Some(action) = bound {
            let is_rival = self.first_pad != Some(pad);
            self.hold(Held { switch: switch.clone(), action, is_rival }, mode);
        }
        let fixed = Bindings::menu_action(Device::Pad, &name).filter(|_| mode != InputMode::Play);
        // Fire chooses too, and screens that follow a game need to tell it from Start.
        let is_fire = fixed == Some(Action::Start) && bound == Some(Action::Fire);
        let action = if is_fire { Action::Fire } else { fixed.or(bound)? };
        self.repeat =
            action.is_direction().then_some(Repeat { switch, action, wait: REPEAT_DELAY });
        Some(Press::Action(action))
    }

    /// Lets time pass. A direction that is held on a pad repeats, as a keyboard's would.
    pub fn repeat(&mut self, length: Flicks) -> Option<Press> {
        let repeat = self.repeat.as_mut()?;
        repeat.wait = repeat.wait.saturating_sub(length);
        if repeat.wait > 0 {
            return None;
        }
        repeat.wait = REPEAT_PERIOD;
        Some(Press::Action(repeat.action))
    }
}

/// What a key is bound to, with the modifiers that are down.
fn find_key(key: &Key, bindings: &Bindings) -> Option<Slot> {
    let find = |name: &str, by_place: bool| {
        let slot = bindings.find(Device::Keyboard, name);
        slot.filter(|slot| slot.action.goes_by_place() == by_place)
    };
    let by_place = || find(&key.place, true);
    let by_sign = || find(key.sign.as_deref()?, false);
    if key.modifiers.is_empty() {
        by_place().or_else(by_sign).or_else(|| find(&key.letter, false))
    } else {
        // Alt-Tab and the like are the desktop's, but play goes on while Ctrl is down.
        let chord = format!("{}{}", key.modifiers, key.letter);
        bindings.find(Device::Keyboard, &chord).or_else(by_sign).or_else(by_place)
    }
}

/// A key's name, as it would be bound to an action.
fn binding_press(key: &Key, action: Action) -> Option<Press> {
    let is_modifier = ["Ctrl", "Alt", "Shift"].contains(&key.place.as_str());
    let name = match &key.sign {
        _ if action.goes_by_place() => key.place.clone(),
        _ if is_modifier => return None,
        Some(sign) => sign.clone(),
        None => format!("{}{}", key.modifiers, key.letter),
    };
    let name = canonical_name(Device::Keyboard, &name).ok().filter(|_| !key.is_repeat)?;
    Some(Press::Binding(Device::Keyboard, name))
}

#[cfg(test)]
mod tests;
