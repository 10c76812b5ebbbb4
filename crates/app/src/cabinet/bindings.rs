//! What a person can ask for, and which keys and buttons ask for it.

use std::collections::BTreeMap;

macro_rules! actions {
    ($($action:ident: $name:literal, $label:literal, $keys:literal, $buttons:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action {
            $($action,)*
        }

        const ACTIONS: &[(Action, &str, &str, [&str; 2])] =
            &[$((Action::$action, $name, $label, [$keys, $buttons]),)*];
    };
}

// Its name in config.toml, its name on screen, and its usual keys and buttons.
actions! {
    Left: "left", "Left", "A Left", "Left";
    Right: "right", "Right", "D Right", "Right";
    Up: "up", "Up, fly", "W Up", "Up R2";
    Down: "down", "Down", "Down", "Down";
    Fire: "fire", "Fire, choose", "Space Click", "South";
    Dash: "dash", "Dash", "X Shift", "West L2";
    Special: "special", "Special", "C", "R3 L3";
    Start: "start", "Start, choose", "Enter 1 S", "";
    Back: "back", "Menu, back", "Esc", "East";
    Pause: "pause", "Pause", "P", "Start";
    NextPreset: "next_preset", "Next preset", "F2 ]", "R1";
    PreviousPreset: "previous_preset", "Previous preset", "[", "L1";
    Tune: "tune", "Tune the picture", "Tab", "Select+R1";
    Fullscreen: "fullscreen", "Fullscreen", "F11 F Alt+Enter", "Select+Up";
    Record: "record", "Start, stop recording", "F9 R", "Select+North";
    Clip: "clip", "Save the last 30 s", "F10", "Select+West";
    Screenshot: "screenshot", "Screenshot", "F12", "Select+South";
    Help: "help", "Help", "F1", "North";
    Figures: "figures", "Frame figures", "F3", "Select+L1";
    Mute: "mute", "Mute", "M", "Select+Down";
    Quit: "quit", "Quit", "Ctrl+Q", "Select+Start";
}

impl Action {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        ACTIONS.iter().map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        ACTIONS[self as usize].1
    }

    pub fn label(self) -> &'static str {
        ACTIONS[self as usize].2
    }

    /// Whether its keys go by their place on the keyboard, and not by the letters on them.
    pub fn goes_by_place(self) -> bool {
        (self as usize) < Self::Back as usize
    }

    pub fn is_direction(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Up | Self::Down)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Pad,
}

/// How a screen wants presses to be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wants {
    Actions,
    /// Keys that type something are only letters.
    Letters,
    /// The name of whatever is pressed next.
    Binding {
        by_place: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Press {
    Action(Action),
    Letter(char),
    Erase,
    Binding(Device, String),
}

/// The names of each action's keys, and of its buttons.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<[Vec<String>; 2]>);

impl Default for Bindings {
    fn default() -> Self {
        let names = |words: &str| words.split_whitespace().map(String::from).collect();
        Self(ACTIONS.iter().map(|row| row.3.map(names)).collect())
    }
}

impl Bindings {
    pub fn of(&self, action: Action, device: Device) -> &[String] {
        &self.0[action as usize][device as usize]
    }

    /// Gives an action these names, and takes them from any other.
    pub fn set(&mut self, action: Action, device: Device, names: Vec<String>) {
        for bound in &mut self.0 {
            bound[device as usize].retain(|name| !names.contains(name));
        }
        self.0[action as usize][device as usize] = names;
    }

    /// A name's action, and its place among that action's names.
    pub fn find(&self, device: Device, name: &str) -> Option<(Action, usize)> {
        let place = |action| self.of(action, device).iter().position(|bound| bound == name);
        Action::all().find_map(|action| Some((action, place(action)?)))
    }

    /// Puts a name in one of an action's places. The name that was there goes to the action that
    /// lost this one, so none is left without. With nothing to trade, the last name is not taken.
    pub fn trade(
        &mut self,
        action: Action,
        device: Device,
        place: usize,
        name: &str,
    ) -> Result<(), Action> {
        let old = self.of(action, device).get(place).cloned();
        match (self.find(device, name), &old) {
            (Some((owner, at)), Some(old)) => {
                self.0[owner as usize][device as usize][at] = old.clone()
            }
            (Some((owner, _)), None) if self.of(owner, device).len() == 1 => return Err(owner),
            (Some((owner, at)), None) => drop(self.0[owner as usize][device as usize].remove(at)),
            (None, _) => {}
        }
        let names = &mut self.0[action as usize][device as usize];
        match old {
            Some(_) => names[place] = name.into(),
            None => names.push(name.into()),
        }
        Ok(())
    }
}

/// How to name bindings on screen.
#[derive(Clone, Debug, Default)]
pub struct Legend {
    /// The device last used.
    pub device: Device,
    /// The letter on the key in each place, as far as presses have shown it.
    pub layout: BTreeMap<String, String>,
}

impl Legend {
    pub fn names<'a>(
        &'a self,
        bindings: &'a Bindings,
        action: Action,
        device: Device,
    ) -> impl Iterator<Item = &'a str> {
        let by_place = device == Device::Keyboard && action.goes_by_place();
        let printed =
            move |name| self.layout.get(name).filter(|_| by_place).unwrap_or(name).as_str();
        bindings.of(action, device).iter().map(printed)
    }

    /// The names for choosing and for going back, on a screen that wants this.
    pub fn yes_and_no<'a>(&'a self, bindings: &'a Bindings, wants: Wants) -> [&'a str; 2] {
        match (wants, self.device) {
            (Wants::Letters, Device::Keyboard) => ["Enter", "Esc"],
            _ => [Action::Start, Action::Back].map(|action| self.name(bindings, action)),
        }
    }

    /// One name for an action, on the device last used.
    pub fn name<'a>(&'a self, bindings: &'a Bindings, action: Action) -> &'a str {
        let first = |action| self.names(bindings, action, self.device).next();
        first(action)
            .or_else(|| first(Action::Fire).filter(|_| action == Action::Start))
            .unwrap_or("-")
    }
}
