//! Keys, by their places and by their letters.

use winit::event::KeyEvent;
use winit::keyboard::{self, KeyCode, ModifiersState, NativeKeyCode, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

const CLICK: &str = "Click";

/// Keys whose names are not their codes' own.
const SPELT: [(KeyCode, &str); 20] = {
    use KeyCode::*;
    [
        (Escape, "Esc"),
        (NumpadEnter, "Enter"),
        (ShiftLeft, "Shift"),
        (ShiftRight, "Shift"),
        (ControlLeft, "Ctrl"),
        (ControlRight, "Ctrl"),
        (AltLeft, "Alt"),
        (AltRight, "Alt"),
        (BracketLeft, "["),
        (BracketRight, "]"),
        (Backquote, "`"),
        (Backslash, "\\"),
        (Comma, ","),
        (Period, "."),
        (Slash, "/"),
        (Semicolon, ";"),
        (Quote, "'"),
        (Minus, "-"),
        (Equal, "="),
        (NumpadDecimal, "Numpad."),
    ]
};
const PLAIN: &str = "Left Right Up Down Space Enter Tab Backspace Insert Delete Home End PageUp \
                     PageDown Pause NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide";

/// Every key that can be bound.
pub(super) fn names() -> impl Iterator<Item = String> {
    let signs = ('!'..='~').filter(|sign| !sign.is_ascii_lowercase()).map(String::from);
    let numbered = (1..=24).map(|n| format!("F{n}")).chain((0..10).map(|n| format!("Numpad{n}")));
    let words = PLAIN.split(' ').chain(SPELT.map(|(_, name)| name)).chain([CLICK]);
    words.map(String::from).chain(signs).chain(numbered)
}

/// A key going down or up.
#[derive(Clone, Debug)]
pub struct Key {
    pub(super) code: PhysicalKey,
    pub(super) is_down: bool,
    pub(super) is_repeat: bool,
    /// The name of the key in this place on a US keyboard, or nothing if it has none.
    pub(super) place: String,
    /// The name on this key. With no Latin letter on it, that is its place's.
    pub(super) letter: String,
    pub(super) typed: Option<char>,
    pub(super) modifiers: &'static str,
}

impl Key {
    pub(super) fn at(code: PhysicalKey, is_down: bool) -> Self {
        let name = |code: KeyCode| {
            let own = format!("{code:?}");
            let short = ["Key", "Digit", "Arrow"].iter().find_map(|kind| own.strip_prefix(kind));
            let spelt = SPELT.iter().find(|(spelt, _)| *spelt == code).map(|(_, name)| *name);
            names().find(|name| name == spelt.or(short).unwrap_or(&own))
        };
        let place = if let PhysicalKey::Code(code) = code {
            name(code).unwrap_or_default()
        } else {
            String::new()
        };
        Self {
            code,
            is_down,
            is_repeat: false,
            letter: place.clone(),
            place,
            typed: None,
            modifiers: "",
        }
    }

    pub fn new(event: &KeyEvent, modifiers: ModifiersState) -> Self {
        let mut key = Self::at(event.physical_key, event.state.is_pressed());
        // Where `]` needs AltGr, the key's own letter is another.
        let letters = [event.logical_key.clone(), event.key_without_modifiers()];
        let printed = letters.iter().find_map(|letter| match letter {
            keyboard::Key::Character(text) if text.len() == 1 => Some(text.to_uppercase()),
            _ => None,
        });
        key.letter = printed.filter(|_| !key.place.starts_with("Numpad")).unwrap_or(key.letter);
        key.typed = event.text.as_ref().and_then(|text| text.chars().next());
        key.is_repeat = event.repeat;
        key.modifiers = match (modifiers.control_key(), modifiers.alt_key()) {
            (true, true) => "Ctrl+Alt+",
            (true, false) => "Ctrl+",
            (false, true) => "Alt+",
            (false, false) => "",
        };
        key
    }

    /// The mouse's main button.
    pub fn click(is_down: bool) -> Self {
        let key = Self::at(PhysicalKey::Unidentified(NativeKeyCode::Unidentified), is_down);
        Self { place: CLICK.into(), letter: CLICK.into(), ..key }
    }

    pub(super) fn is_modifier(&self) -> bool {
        ["Ctrl", "Alt", "Shift"].contains(&self.place.as_str())
    }
}
