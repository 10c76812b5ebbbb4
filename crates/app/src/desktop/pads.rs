//! Gamepads, as named buttons going down and up. The left stick is a second d-pad.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use gilrs::{Button, EventType, Gilrs};

use crate::session::PadEvent;

const NAMED_BUTTONS: [(Button, &str); 16] = [
    (Button::South, "South"),
    (Button::East, "East"),
    (Button::North, "North"),
    (Button::West, "West"),
    (Button::LeftTrigger, "L1"),
    (Button::LeftTrigger2, "L2"),
    (Button::LeftThumb, "L3"),
    (Button::RightTrigger, "R1"),
    (Button::RightTrigger2, "R2"),
    (Button::RightThumb, "R3"),
    (Button::Select, "Select"),
    (Button::Start, "Start"),
    (Button::DPadUp, "Up"),
    (Button::DPadDown, "Down"),
    (Button::DPadLeft, "Left"),
    (Button::DPadRight, "Right"),
];

/// Linux has this many key codes. Windows and macOS number a pad's buttons from 0 or 1.
const BUTTON_CODES: u16 = 768;
/// The names of all other buttons, by the system's code for each.
static NUMBERED_BUTTONS: LazyLock<Vec<String>> =
    LazyLock::new(|| (0..BUTTON_CODES).map(|code| format!("Button{code}")).collect());

/// A stick lets go at this share of the tilt at which it takes hold, so that it cannot chatter.
const RELEASE_SHARE: f32 = 0.8;
/// How long macOS is given to list the pads, which it does through events.
const DISCOVERY_TIME: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Axis {
    StickX,
    StickY,
    DPadX,
    DPadY,
}

impl Axis {
    /// The direction of a tilt, which is positive to the right and upward.
    fn direction(self, tilt: f32) -> &'static str {
        match self {
            Self::StickX | Self::DPadX if tilt > 0.0 => "Right",
            Self::StickX | Self::DPadX => "Left",
            Self::StickY | Self::DPadY if tilt > 0.0 => "Up",
            Self::StickY | Self::DPadY => "Down",
        }
    }
}

/// What a pad reports, before the dead zone is applied.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Reading {
    Pressed(&'static str),
    Released(&'static str),
    /// A tilt from -1 to 1.
    Tilted(Axis, f32),
    Disconnected,
}

pub struct Pads {
    /// Each reading, with its pad's number.
    readings: Receiver<(usize, Reading)>,
    /// The direction that each pad's axes hold.
    held: HashMap<(usize, Axis), &'static str>,
}

impl Pads {
    /// Follows the pads that are plugged in, now or later. If they cannot be read, there are none.
    pub fn start() -> Self {
        let (sender, readings) = channel();
        std::thread::spawn(move || send_readings(&sender));
        Self { readings, held: HashMap::new() }
    }

    /// The names of the pads that are plugged in.
    pub fn connected() -> Result<Vec<String>, String> {
        let mut gilrs = Gilrs::new().map_err(|error| error.to_string())?;
        let deadline = Instant::now() + DISCOVERY_TIME;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            gilrs.next_event_blocking(Some(left));
        }
        Ok(gilrs.gamepads().map(|(_, pad)| pad.name().into()).collect())
    }

    /// What has happened since the last call. `dead_zone` is in percent.
    pub fn poll(&mut self, dead_zone: u8) -> Vec<PadEvent> {
        let dead_zone = f32::from(dead_zone) / 100.0;
        let mut events = Vec::new();
        for (pad, reading) in self.readings.try_iter() {
            match reading {
                Reading::Pressed(name) => events.push(PadEvent::Down(pad, name)),
                Reading::Released(name) => events.push(PadEvent::Up(pad, name)),
                Reading::Disconnected => {
                    self.held.retain(|&(holder, _), _| holder != pad);
                    events.push(PadEvent::Gone(pad));
                }
                Reading::Tilted(axis, tilt) => {
                    let direction = axis.direction(tilt);
                    if let Some(&held) = self.held.get(&(pad, axis)) {
                        if held == direction && tilt.abs() > RELEASE_SHARE * dead_zone {
                            continue;
                        }
                        self.held.remove(&(pad, axis));
                        events.push(PadEvent::Up(pad, held));
                    }
                    if tilt.abs() > dead_zone {
                        self.held.insert((pad, axis), direction);
                        events.push(PadEvent::Down(pad, direction));
                    }
                }
            }
        }
        events
    }
}

/// Runs until a reading finds nobody to receive it.
fn send_readings(sender: &Sender<(usize, Reading)>) {
    let Ok(mut gilrs) = Gilrs::new() else { return };
    loop {
        let Some(gilrs::Event { id, event, .. }) = gilrs.next_event_blocking(None) else {
            continue;
        };
        let pad = gilrs.gamepad(id);
        let layout = Layout { has_button: |button| pad.button_code(button).is_some() };
        let reading = match event {
            EventType::ButtonPressed(button, code) => {
                layout.name(button, code.into_u32()).map(Reading::Pressed)
            }
            EventType::ButtonReleased(button, code) => {
                layout.name(button, code.into_u32()).map(Reading::Released)
            }
            EventType::ButtonChanged(button, value, _) => layout.tilt(button, value),
            EventType::AxisChanged(gilrs::Axis::LeftStickX, tilt, _) => {
                Some(Reading::Tilted(Axis::StickX, tilt))
            }
            EventType::AxisChanged(gilrs::Axis::LeftStickY, tilt, _) => {
                Some(Reading::Tilted(Axis::StickY, tilt))
            }
            EventType::Disconnected => Some(Reading::Disconnected),
            _ => None,
        };
        if reading.is_some_and(|reading| sender.send((id.into(), reading)).is_err()) {
            return;
        }
    }
}

/// The buttons that gilrs has mapped on one pad.
struct Layout<F> {
    has_button: F,
}

impl<F: Fn(Button) -> bool> Layout<F> {
    /// Many retro pads and arcade sticks report the d-pad as two axes. gilrs maps the whole of such
    /// an axis to one of its two directions, and leaves the opposite direction unmapped.
    fn whole_axis(&self, button: Button) -> Option<Axis> {
        let (axis, opposite) = match button {
            Button::DPadLeft => (Axis::DPadX, Button::DPadRight),
            Button::DPadRight => (Axis::DPadX, Button::DPadLeft),
            Button::DPadUp => (Axis::DPadY, Button::DPadDown),
            Button::DPadDown => (Axis::DPadY, Button::DPadUp),
            _ => return None,
        };
        ((self.has_button)(button) && !(self.has_button)(opposite)).then_some(axis)
    }

    /// The tilt that a button's value stands for, if the button is really an axis. The value runs
    /// from 0 at the left or top to 1 at the right or bottom.
    fn tilt(&self, button: Button, value: f32) -> Option<Reading> {
        let axis = self.whole_axis(button)?;
        let tilt = 2.0 * value - 1.0;
        Some(Reading::Tilted(axis, if axis == Axis::DPadY { -tilt } else { tilt }))
    }

    /// A button's name, unless it is really an axis. The low half of `code` is the system's number.
    fn name(&self, button: Button, code: u32) -> Option<&'static str> {
        if self.whole_axis(button).is_some() {
            return None;
        }
        match NAMED_BUTTONS.iter().find(|(named, _)| *named == button) {
            Some((_, name)) => Some(name),
            None => NUMBERED_BUTTONS.get(usize::from(code as u16)).map(String::as_str),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PadEvent::{Down, Up};
    use super::*;
    use crate::cabinet::{Device, canonical_name};

    fn events(readings: impl IntoIterator<Item = Reading>) -> Vec<PadEvent> {
        let (sender, received) = channel();
        for reading in readings {
            sender.send((0, reading)).unwrap();
        }
        Pads { readings: received, held: HashMap::new() }.poll(40)
    }

    #[test]
    fn a_worn_stick_does_not_steer_and_a_pushed_one_does_not_chatter() {
        let tilts = [0.15, -0.3, 0.41, 0.39, 0.42, -0.9, 0.15];
        assert_eq!(
            events(tilts.map(|tilt| Reading::Tilted(Axis::StickX, tilt))),
            [Down(0, "Right"), Up(0, "Right"), Down(0, "Left"), Up(0, "Left")]
        );
    }

    #[test]
    fn a_retro_pad_whose_d_pad_is_two_axes_steers_all_four_ways() {
        let mapped = [Button::DPadRight, Button::DPadUp];
        let retro = Layout { has_button: |button| mapped.contains(&button) };
        for (button, low, high) in [(mapped[0], "Left", "Right"), (mapped[1], "Up", "Down")] {
            let readings = [0.0, 0.498, 1.0, 0.498].map(|value| retro.tilt(button, value).unwrap());
            assert_eq!(events(readings), [Down(0, low), Up(0, low), Down(0, high), Up(0, high)]);
            assert_eq!(retro.name(button, 0), None, "gilrs's own press is for the wrong end");
        }
    }

    #[test]
    fn a_d_pad_of_buttons_or_a_hat_is_read_as_buttons() {
        // gilrs makes the presses of an unmapped hat itself, with no button mapped.
        for has_buttons in [true, false] {
            let layout = Layout { has_button: |_| has_buttons };
            assert_eq!(layout.name(Button::DPadUp, 0), Some("Up"));
            assert_eq!(layout.tilt(Button::DPadUp, 1.0), None);
        }
    }

    #[test]
    fn the_buttons_of_an_unknown_joystick_have_names_that_can_be_bound() {
        const LINUX_TRIGGER: u32 = 0x1_0120;
        let name = Layout { has_button: |_| false }.name(Button::Unknown, LINUX_TRIGGER).unwrap();
        assert_eq!(name, "Button288");
        assert_eq!(canonical_name(Device::Pad, name).unwrap(), name);
    }
}
