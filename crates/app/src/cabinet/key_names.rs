//! The names by which keys and buttons are bound.

use std::sync::LazyLock;

use halation_monitor::preset::suggest;

use super::action::Device;

/// The mouse's main button, which is bound like a key.
pub const CLICK: &str = "Click";

const NAMED_KEYS: &str = "Left Right Up Down Space Enter Esc Tab Backspace Shift Ctrl Alt Insert \
    Delete Home End PageUp PageDown Pause NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide \
    Numpad.";
const NAMED_BUTTONS: &str =
    "South East North West L1 L2 L3 R1 R2 R3 Select Start Up Down Left Right";

static KEYS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut names: Vec<String> = NAMED_KEYS.split(' ').chain([CLICK]).map(String::from).collect();
    names.extend(('!'..='~').filter(|sign| !sign.is_ascii_lowercase()).map(String::from));
    names.extend((1..=24).map(|n| format!("F{n}")));
    names.extend((0..=9).map(|n| format!("Numpad{n}")));
    names
});

static BUTTONS: LazyLock<Vec<String>> =
    LazyLock::new(|| NAMED_BUTTONS.split(' ').map(String::from).collect());

/// Spells a key or button, typed in any letter case, as bindings do.
///
/// # Errors
///
/// If there is no such key or button. The message follows a setting's name.
pub fn canonical_name(device: Device, text: &str) -> Result<String, String> {
    let (modifiers, names): (&[&str], _) = match device {
        Device::Keyboard => (&["Ctrl+", "Alt+"], &*KEYS),
        Device::Pad => (&["Select+"], &*BUTTONS),
    };
    let lower_case = text.to_lowercase().replace(' ', "");
    let mut rest = lower_case.as_str();
    let mut prefix = String::new();
    for modifier in modifiers {
        if let Some(after) = rest.strip_prefix(&modifier.to_lowercase()) {
            rest = after;
            prefix += modifier;
        }
    }
    // A button that the pad's mapping does not name goes by the system's code for it.
    let code = rest.strip_prefix("button").and_then(|code| code.parse::<u32>().ok());
    if let (Device::Pad, Some(code)) = (device, code) {
        return Ok(format!("{prefix}Button{code}"));
    }
    if let Some(name) = names.iter().find(|name| name.eq_ignore_ascii_case(rest)) {
        return Ok(prefix + name);
    }
    let hint = suggest(rest, names.iter().map(String::as_str));
    let hint = hint.as_deref().unwrap_or("bind it in Settings to see its name");
    Err(format!("has `{}`, which is no key or button; {hint}", text.escape_debug()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cabinet::action::Action;

    #[test]
    fn every_default_binding_has_a_real_name_in_any_letter_case() {
        for device in [Device::Keyboard, Device::Pad] {
            for name in Action::all().flat_map(|action| action.default_names(device)) {
                assert_eq!(canonical_name(device, &name.to_uppercase()), Ok(name));
            }
        }
        assert_eq!(canonical_name(Device::Pad, "select + button288").unwrap(), "Select+Button288");
    }
}
