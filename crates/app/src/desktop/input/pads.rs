//! Gamepads, as named buttons going down and up. The left stick is a second d-pad.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, channel};

use gilrs::{Axis, Button, EventType, Gilrs};

const BUTTONS: [(Button, &str); 16] = [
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
const STICK: [(Axis, [&str; 2]); 2] =
    [(Axis::LeftStickX, ["Left", "Right"]), (Axis::LeftStickY, ["Down", "Up"])];

pub(super) fn names() -> impl Iterator<Item = String> {
    BUTTONS.iter().map(|(_, name)| (*name).into())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Down(usize, &'static str),
    Up(usize, &'static str),
    Gone(usize),
}

enum Raw {
    Event(PadEvent),
    /// A pad, the directions of one of its axes, and how far it leans.
    Lean(usize, [&'static str; 2], f32),
}

pub struct Pads {
    raw: Receiver<Raw>,
    /// The direction that each pad's axes hold.
    leaning: HashMap<(usize, &'static str), &'static str>,
}

impl Pads {
    /// Follows the pads that are plugged in, now or later. If they cannot be read, there are none.
    pub fn start() -> Self {
        let (sender, raw) = channel();
        std::thread::spawn(move || {
            let Ok(mut gilrs) = Gilrs::new() else { return };
            let name =
                |button| BUTTONS.iter().find(|(known, _)| *known == button).map(|(_, name)| *name);
            loop {
                let Some(gilrs::Event { id, event, .. }) = gilrs.next_event_blocking(None) else {
                    continue;
                };
                let pad = usize::from(id);
                let raw = match event {
                    EventType::ButtonPressed(button, _) => {
                        name(button).map(|name| Raw::Event(PadEvent::Down(pad, name)))
                    }
                    EventType::ButtonReleased(button, _) => {
                        name(button).map(|name| Raw::Event(PadEvent::Up(pad, name)))
                    }
                    EventType::AxisChanged(axis, value, _) => STICK
                        .iter()
                        .find(|(known, _)| *known == axis)
                        .map(|&(_, ways)| Raw::Lean(pad, ways, value)),
                    EventType::Disconnected => Some(Raw::Event(PadEvent::Gone(pad))),
                    _ => None,
                };
                if raw.is_some_and(|raw| sender.send(raw).is_err()) {
                    return;
                }
            }
        });
        Self { raw, leaning: HashMap::new() }
    }

    /// The names of the pads that are plugged in.
    pub fn connected() -> Result<Vec<String>, String> {
        let gilrs = Gilrs::new().map_err(|error| error.to_string())?;
        Ok(gilrs.gamepads().map(|(_, pad)| pad.name().into()).collect())
    }

    /// What has happened since the last call. `dead_zone` is in percent.
    pub fn poll(&mut self, dead_zone: u8) -> Vec<PadEvent> {
        let mut events = Vec::new();
        for raw in self.raw.try_iter() {
            match raw {
                Raw::Event(event) => {
                    self.leaning.retain(|&(pad, _), _| event != PadEvent::Gone(pad));
                    events.push(event);
                }
                Raw::Lean(pad, ways, value) => {
                    let (way, held) =
                        (ways[usize::from(value > 0.0)], self.leaning.remove(&(pad, ways[0])));
                    // It lets go nearer the middle than it takes hold, so that it cannot chatter.
                    let threshold =
                        f32::from(dead_zone) / if held == Some(way) { 125.0 } else { 100.0 };
                    let now = (value.abs() > threshold).then_some(way);
                    self.leaning.extend(now.map(|way| ((pad, ways[0]), way)));
                    if now != held {
                        events.extend(held.map(|way| PadEvent::Up(pad, way)));
                        events.extend(now.map(|way| PadEvent::Down(pad, way)));
                    }
                }
            }
        }
        events
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worn_stick_does_not_steer_and_a_pushed_one_does_not_chatter() {
        let (sender, raw) = channel();
        for value in [0.15, -0.3, 0.41, 0.39, 0.42, -0.9, 0.15] {
            sender.send(Raw::Lean(0, STICK[0].1, value)).unwrap();
        }
        use PadEvent::*;
        let events = Pads { raw, leaning: HashMap::new() }.poll(40);
        assert_eq!(events, [Down(0, "Right"), Up(0, "Right"), Down(0, "Left"), Up(0, "Left")]);
    }
}
