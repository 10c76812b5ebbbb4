//! What a player can ask for with a key or a button.

use halation_games::Button;

/// Where a press comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Pad,
}

struct Definition {
    action: Action,
    name: &'static str,
    label: &'static str,
    keys: &'static str,
    buttons: &'static str,
}

macro_rules! actions {
    ($($action:ident: $name:literal, $label:literal, $keys:expr, $buttons:literal;)*) => {
        /// Something that a key or a button can be bound to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action {
            $($action,)*
        }

        const DEFINITIONS: &[Definition] = &[$(Definition {
            action: Action::$action,
            name: $name,
            label: $label,
            keys: $keys,
            buttons: $buttons,
        },)*];
    };
}

/// On Windows, five taps of Shift open the Sticky Keys dialog, which takes the focus.
const DASH_KEYS: &str = if cfg!(windows) { "X" } else { "X Shift" };

// Each has a name in config.toml, a label on screen, default keys and default buttons.
actions! {
    Left: "left", "Left", "A Left", "Left";
    Right: "right", "Right", "D Right", "Right";
    Up: "up", "Up, thrust", "W Up", "Up R2";
    Down: "down", "Down", "S Down", "Down";
    Fire: "fire", "Fire", "Space Click", "South";
    Dash: "dash", "Dash", DASH_KEYS, "West L2";
    Special: "special", "Special", "C", "R3 L3";
    Start: "start", "Start", "Enter 1", "";
    Back: "back", "Menu, back", "Esc", "East";
    Pause: "pause", "Pause", "P", "Start";
    NextPreset: "next_preset", "Next preset", "F2 ]", "R1";
    PreviousPreset: "previous_preset", "Previous preset", "[", "L1";
    Tune: "tune", "Tune the picture", "Tab", "Select+R1";
    Fullscreen: "fullscreen", "Fullscreen", "F11 F Alt+Enter", "Select+Up";
    Record: "record", "Start or stop recording", "F9 R", "Select+North";
    Clip: "clip", "Save the last 30 s", "F10", "Select+West";
    CancelVideo: "cancel_video", "Cancel the video", "F8", "Select+East";
    Screenshot: "screenshot", "Screenshot", "F12", "Select+South";
    Help: "help", "Help", "F1", "North";
    Statistics: "figures", "Frame statistics", "F3", "Select+L1";
    Mute: "mute", "Mute", "M", "Select+Down";
    Quit: "quit", "Quit", "Ctrl+Q", "Select+Start";
}

impl Action {
    /// Every action, in the order that they are listed.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        DEFINITIONS.iter().map(|definition| definition.action)
    }

    /// Its key in config.toml.
    pub fn name(self) -> &'static str {
        DEFINITIONS[self as usize].name
    }

    /// Its name on screen.
    pub fn label(self) -> &'static str {
        DEFINITIONS[self as usize].label
    }

    /// The names of the keys or buttons that it has by default.
    pub(super) fn default_names(self, device: Device) -> Vec<String> {
        let Definition { keys, buttons, .. } = DEFINITIONS[self as usize];
        let names = if device == Device::Keyboard { keys } else { buttons };
        names.split_whitespace().map(String::from).collect()
    }

    /// The button that it holds in a game.
    pub fn button(self) -> Option<Button> {
        match self {
            Self::Left => Some(Button::Left),
            Self::Right => Some(Button::Right),
            Self::Up => Some(Button::Thrust),
            Self::Down => Some(Button::Down),
            Self::Fire => Some(Button::Fire),
            Self::Dash => Some(Button::Dash),
            Self::Special => Some(Button::Special),
            _ => None,
        }
    }

    /// Whether its keys go by their place on the keyboard, and not by the letters on them.
    pub fn goes_by_place(self) -> bool {
        self.button().is_some() || self == Self::Start
    }

    pub fn is_direction(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Up | Self::Down)
    }

    /// Whether it chooses a row of a menu.
    pub fn chooses(self) -> bool {
        matches!(self, Self::Start | Self::Fire)
    }
}
