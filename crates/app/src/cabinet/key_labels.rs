//! How keys and buttons are named on screen.

use std::collections::BTreeMap;

use super::action::{Action, Device};
use super::bindings::Bindings;

/// What presses have shown about the player's keyboard and pad.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyLabels {
    /// The device that was used last, whose names prompts use.
    pub device: Device,
    /// The letter on each key, by the name of its place on a US keyboard.
    pub layout: BTreeMap<String, String>,
}

impl KeyLabels {
    /// What is printed on each of an action's keys or buttons.
    pub fn all<'a>(
        &'a self,
        bindings: &'a Bindings,
        action: Action,
        device: Device,
    ) -> Vec<&'a str> {
        let goes_by_place = device == Device::Keyboard && action.goes_by_place();
        let printed = |name: &'a String| match self.layout.get(name) {
            Some(letter) if goes_by_place => letter.as_str(),
            _ => name.as_str(),
        };
        bindings.names(action, device).iter().map(printed).collect()
    }

    /// The first of those, on the device that was used last.
    pub fn first<'a>(&'a self, bindings: &'a Bindings, action: Action) -> &'a str {
        self.all(bindings, action, self.device).first().unwrap_or(&"-")
    }

    /// The key or button that chooses in menus.
    pub fn choose(&self) -> &'static str {
        Bindings::menu_name(self.device, Action::Start).unwrap_or_default()
    }

    /// The key or button that goes back in menus.
    pub fn back(&self) -> &'static str {
        Bindings::menu_name(self.device, Action::Back).unwrap_or_default()
    }
}
