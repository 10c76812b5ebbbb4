//! winit's key events, as a session's keys.

use winit::event::KeyEvent;
use winit::keyboard::{self, KeyCode, ModifiersState, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::cabinet::{Device, canonical_name};
use crate::session::Key;

/// The name of the key in a place on a US keyboard, if it can be bound.
fn place_name(code: KeyCode) -> Option<String> {
    use KeyCode::*;
    // winit names its codes as the W3C's UI Events standard does, such as `KeyW` and `ArrowUp`.
    let standard = format!("{code:?}");
    let name = match code {
        Escape => "Esc",
        NumpadEnter => "Enter",
        NumpadDecimal => "Numpad.",
        ShiftLeft | ShiftRight => "Shift",
        ControlLeft | ControlRight => "Ctrl",
        AltLeft | AltRight => "Alt",
        BracketLeft => "[",
        BracketRight => "]",
        Backquote => "`",
        Backslash => "\\",
        Comma => ",",
        Period => ".",
        Slash => "/",
        Semicolon => ";",
        Quote => "'",
        Minus => "-",
        Equal => "=",
        _ => {
            let kinds = ["Key", "Digit", "Arrow"];
            kinds.iter().find_map(|kind| standard.strip_prefix(kind)).unwrap_or(&standard)
        }
    };
    canonical_name(Device::Keyboard, name).ok()
}

/// The ASCII letter or sign on a key, in upper case.
fn printed(key: &keyboard::Key) -> Option<String> {
    match key {
        keyboard::Key::Character(text) if text.len() == 1 => Some(text.to_uppercase()),
        _ => None,
    }
}

pub(super) fn key_of(event: &KeyEvent, modifiers: ModifiersState) -> Key {
    let place = match event.physical_key {
        PhysicalKey::Code(code) => place_name(code).unwrap_or_default(),
        PhysicalKey::Unidentified(_) => String::new(),
    };
    // The numeric keypad's keys are not those of the same signs elsewhere.
    let is_main_key = |_: &String| !place.starts_with("Numpad");
    let letter =
        printed(&event.key_without_modifiers()).filter(is_main_key).unwrap_or(place.clone());
    Key {
        is_down: event.state.is_pressed(),
        is_repeat: event.repeat,
        sign: printed(&event.logical_key).filter(is_main_key).filter(|sign| *sign != letter),
        typed: event.text.as_ref().and_then(|text| text.chars().next()),
        modifiers: match (modifiers.control_key(), modifiers.alt_key()) {
            _ if modifiers.super_key() => Key::SUPER,
            (true, true) => "Ctrl+Alt+",
            (true, false) => "Ctrl+",
            (false, true) => "Alt+",
            (false, false) => "",
        },
        place,
        letter,
    }
}
