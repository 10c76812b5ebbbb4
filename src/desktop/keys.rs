//! What each key means.
//!
//! Play keys go by position, so that W, A and D stay together on any layout. Commands go by the
//! letter on the key.

use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::cabinet::TunerKey;
use crate::games::Controls;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Quit,
    Fullscreen,
    /// Steps through the presets.
    Preset(isize),
    Tune,
    Mute,
    Pause,
}

/// While `typing`, letters are only letters.
pub(super) fn command(
    event: &KeyEvent,
    modifiers: ModifiersState,
    typing: bool,
) -> Option<Command> {
    let letter = match (&event.logical_key, event.physical_key) {
        (Key::Character(text), _) if text.is_ascii() => {
            text.chars().next().map(|c| c.to_ascii_lowercase())
        }
        // On a layout with no Latin letters, the keys stand where they do on a US one.
        (_, PhysicalKey::Code(KeyCode::KeyQ)) => Some('q'),
        (_, PhysicalKey::Code(KeyCode::KeyF)) => Some('f'),
        (_, PhysicalKey::Code(KeyCode::KeyM)) => Some('m'),
        (_, PhysicalKey::Code(KeyCode::KeyP)) => Some('p'),
        _ => None,
    };
    Some(match (&event.logical_key, letter) {
        (_, Some('q')) if modifiers.control_key() => Command::Quit,
        (Key::Named(NamedKey::F11), _) => Command::Fullscreen,
        (Key::Named(NamedKey::Enter), _) if modifiers.alt_key() => Command::Fullscreen,
        (Key::Named(NamedKey::Tab), _) if !modifiers.alt_key() => Command::Tune,
        _ if typing => return None,
        (Key::Named(NamedKey::F2), _) | (_, Some(']')) => Command::Preset(1),
        (_, Some('[')) => Command::Preset(-1),
        (_, Some('f')) => Command::Fullscreen,
        (_, Some('m')) => Command::Mute,
        (_, Some('p')) => Command::Pause,
        _ => return None,
    })
}

pub(super) fn tuner_key(event: &KeyEvent, typing: bool) -> Option<TunerKey> {
    Some(match event.logical_key {
        Key::Named(NamedKey::ArrowUp) => TunerKey::Up,
        Key::Named(NamedKey::ArrowDown) => TunerKey::Down,
        Key::Named(NamedKey::ArrowLeft) => TunerKey::Left,
        Key::Named(NamedKey::ArrowRight) => TunerKey::Right,
        Key::Named(NamedKey::Enter) => TunerKey::Enter,
        Key::Named(NamedKey::Escape) => TunerKey::Escape,
        Key::Named(NamedKey::Backspace) => TunerKey::Backspace,
        _ if typing => TunerKey::Letter(
            event.text.as_ref().and_then(|text| text.chars().next()).unwrap_or_default(),
        ),
        _ => return None,
    })
}

fn press(controls: &mut Controls, key: KeyCode) {
    use KeyCode::*;
    match key {
        ArrowLeft | KeyA => controls.left = true,
        ArrowRight | KeyD => controls.right = true,
        ArrowUp | KeyW => controls.thrust = true,
        Space => controls.fire = true,
        KeyX | ShiftLeft | ShiftRight => controls.dash = true,
        Enter | NumpadEnter | Digit1 => controls.start = true,
        Escape => controls.pause = true,
        _ => {}
    }
}

/// The play keys that are down, and those pressed since the last tick, however briefly.
#[derive(Debug, Default)]
pub(super) struct Keyboard {
    held: Vec<KeyCode>,
    tapped: Controls,
}

impl Keyboard {
    pub fn press(&mut self, key: KeyCode) {
        self.release(key);
        self.held.push(key);
        press(&mut self.tapped, key);
    }

    pub fn release(&mut self, key: KeyCode) {
        self.held.retain(|held| *held != key);
    }

    pub fn tap_pause(&mut self) {
        self.tapped.pause = true;
    }

    /// The controls for one tick.
    pub fn take(&mut self) -> Controls {
        let mut controls = std::mem::take(&mut self.tapped);
        self.held.iter().for_each(|&key| press(&mut controls, key));
        controls
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_ticks_counts_for_exactly_one() {
        let mut keyboard = Keyboard::default();
        keyboard.press(KeyCode::Space);
        keyboard.release(KeyCode::Space);
        assert_eq!([(); 3].map(|()| keyboard.take().fire), [true, false, false]);
    }

    #[test]
    fn a_control_stays_down_while_either_of_its_keys_is() {
        let mut keyboard = Keyboard::default();
        keyboard.press(KeyCode::KeyW);
        keyboard.press(KeyCode::ArrowUp);
        keyboard.release(KeyCode::KeyW);
        assert_eq!([(); 2].map(|()| keyboard.take().thrust), [true, true]);
    }
}
