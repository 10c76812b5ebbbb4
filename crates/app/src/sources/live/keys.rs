//! The line that tells another program which buttons are down.

use halation_games::{Button, Controls};

use crate::sources::host::Host;

/// One player's buttons. Either player's keys and pads press them.
#[derive(Clone, Copy, Default)]
pub(super) struct Keys {
    controls: Controls,
    start: bool,
}

impl Keys {
    /// The buttons that are down, or have been since the host was last asked.
    pub fn read(host: &mut dyn Host) -> Self {
        let controls = host.controls();
        Self { controls: controls | controls.rival(), start: host.holds_start() }
    }

    /// The buttons that are down in either.
    pub fn or(self, other: Self) -> Self {
        Self { controls: self.controls | other.controls, start: self.start || other.start }
    }

    /// `keys`, and then the name of each button that is down.
    pub fn line(self) -> String {
        let holds = |button| self.controls.holds(button);
        let words = [
            ("keys", true),
            ("left", holds(Button::Left)),
            ("right", holds(Button::Right)),
            ("up", holds(Button::Thrust)),
            ("down", holds(Button::Down)),
            ("fire", holds(Button::Fire)),
            ("dash", holds(Button::Dash)),
            ("start", self.start),
            ("special", holds(Button::Special)),
        ];
        let said = words.into_iter().filter_map(|(word, is_said)| is_said.then_some(word));
        said.collect::<Vec<_>>().join(" ")
    }
}
