//! Which keys and buttons ask for each action.

use super::action::{Action, Device};

/// The keys and buttons that work the menus, whatever they are bound to in play.
const MENU_BINDINGS: [(Action, [&str; 2]); 6] = [
    (Action::Left, ["Left", "Left"]),
    (Action::Right, ["Right", "Right"]),
    (Action::Up, ["Up", "Up"]),
    (Action::Down, ["Down", "Down"]),
    (Action::Start, ["Enter", "South"]),
    (Action::Back, ["Esc", "East"]),
];

/// One position in an action's list of names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub action: Action,
    /// In versus, the first key is player 1's and the others are player 2's.
    pub index: usize,
}

/// The names of each action's keys and buttons, indexed by action and then by device.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<[Vec<String>; 2]>);

impl Default for Bindings {
    fn default() -> Self {
        let names = |action: Action| {
            [Device::Keyboard, Device::Pad].map(|device| action.default_names(device))
        };
        Self(Action::all().map(names).collect())
    }
}

impl Bindings {
    /// The action that a key or button always has in menus.
    pub fn menu_action(device: Device, name: &str) -> Option<Action> {
        let found = MENU_BINDINGS.iter().find(|(_, names)| names[device as usize] == name);
        found.map(|&(action, _)| action)
    }

    /// The key or button that always gives an action in menus.
    pub fn menu_name(device: Device, action: Action) -> Option<&'static str> {
        let found = MENU_BINDINGS.iter().find(|&&(fixed, _)| fixed == action);
        found.map(|(_, names)| names[device as usize])
    }

    pub fn names(&self, action: Action, device: Device) -> &[String] {
        &self.0[action as usize][device as usize]
    }

    fn names_mut(&mut self, action: Action, device: Device) -> &mut Vec<String> {
        &mut self.0[action as usize][device as usize]
    }

    /// Gives an action these names, and takes them from any other.
    pub fn set(&mut self, action: Action, device: Device, names: Vec<String>) {
        for other in Action::all() {
            self.names_mut(other, device).retain(|name| !names.contains(name));
        }
        *self.names_mut(action, device) = names;
    }

    /// Where a name is bound.
    pub fn find(&self, device: Device, name: &str) -> Option<Slot> {
        Action::all().find_map(|action| {
            let index = self.names(action, device).iter().position(|bound| bound == name)?;
            Some(Slot { action, index })
        })
    }

    /// Puts a name in a slot. If another action had that name, it gets the slot's old one.
    ///
    /// # Errors
    ///
    /// Returns the action that would have been left with no name, and changes nothing.
    pub fn trade(&mut self, slot: Slot, device: Device, name: &str) -> Result<(), Action> {
        let old = self.names(slot.action, device).get(slot.index).cloned();
        if let Some(owner) = self.find(device, name) {
            let names = self.names_mut(owner.action, device);
            match &old {
                Some(old) => names[owner.index].clone_from(old),
                None if names.len() == 1 => return Err(owner.action),
                None => drop(names.remove(owner.index)),
            }
        }
        let names = self.names_mut(slot.action, device);
        match old {
            Some(_) => names[slot.index] = name.into(),
            None => names.push(name.into()),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rebinding_never_leaves_an_action_without_a_key() {
        let mut bindings = Bindings::default();
        let first_dash = Slot { action: Action::Dash, index: 0 };
        assert_eq!(bindings.trade(first_dash, Device::Keyboard, "P"), Ok(()));
        assert_eq!(bindings.names(Action::Pause, Device::Keyboard), ["X"]);

        let third_down = Slot { action: Action::Down, index: 2 };
        assert_eq!(bindings.trade(third_down, Device::Keyboard, "Esc"), Err(Action::Back));
        assert_eq!(bindings.trade(third_down, Device::Keyboard, "1"), Ok(()));
        assert_eq!(bindings.find(Device::Keyboard, "1"), Some(third_down));
    }
}
