//! Keys, clicks and pads, as presses for screens and as controls for games.

mod keys;
mod pads;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

pub use keys::Key;
pub use pads::{PadEvent, Pads};

use crate::cabinet::{Action, Bindings, Device, Legend, Press, Wants};
use halation_games::{Button, Controls};
use halation_monitor::preset::suggest;

/// How long a pad's direction is held before it repeats, and then how often.
const REPEAT: [Duration; 2] = [Duration::from_millis(400), Duration::from_millis(90)];

/// A key or button's name as bindings spell it, from any letter case.
pub fn canonical(device: Device, text: &str) -> Result<String, String> {
    let (modifiers, names): (&[_], Vec<_>) = match device {
        Device::Keyboard => (&["Ctrl+", "Alt+"], keys::names().collect()),
        Device::Pad => (&["Select+"], pads::names().collect()),
    };
    let (mut rest, mut spelt) = (text.to_lowercase().replace(' ', ""), String::new());
    for modifier in modifiers {
        if let Some(after) = rest.strip_prefix(&modifier.to_lowercase()) {
            (rest, spelt) = (after.into(), spelt + modifier);
        }
    }
    let name = names.iter().find(|name| name.to_lowercase() == rest).ok_or_else(|| {
        let hint = suggest(&rest, names.iter().map(String::as_str))
            .unwrap_or("bind it in Settings to see its name".into());
        format!("has `{}`, which is no key or button; {hint}", text.escape_debug())
    })?;
    Ok(spelt + name)
}

/// A key, by a number of its own, or a pad's button.
#[derive(Clone, Debug, PartialEq)]
enum Holder {
    Key(winit::keyboard::PhysicalKey),
    Button(usize, &'static str),
}

#[derive(Debug, Default)]
pub struct Input {
    /// What is down, and the control that each holds.
    held: Vec<(Holder, Controls)>,
    /// The controls pressed since the last tick, however briefly.
    tapped: Controls,
    /// The first pad to be pressed is the first player's. If it goes, the next new one is.
    first_pad: Option<usize>,
    rival_pads: BTreeSet<usize>,
    /// The pads whose Select is down.
    selecting: BTreeSet<usize>,
    repeating: Option<(Holder, Action, Instant)>,
}

impl Input {
    /// The controls for one tick.
    pub fn take(&mut self) -> Controls {
        let tapped = std::mem::take(&mut self.tapped);
        self.held.iter().fold(tapped, |all, &(_, held)| all | held)
    }

    /// Lets go of everything, as when the window loses focus.
    pub fn release_all(&mut self) {
        (self.held, self.tapped, self.selecting, self.repeating) = Default::default();
    }

    /// Forgets every control but steering, so that the press which starts a game is not its first shot.
    pub fn keep_only_steering(&mut self) {
        self.held.retain(|&(_, held)| (held | held.rival()).steer() != 0.0);
        self.tapped = Controls::NONE;
    }

    fn hold(&mut self, holder: Holder, action: Action, is_rival: bool) {
        let button = match action {
            Action::Left => Button::Left,
            Action::Right => Button::Right,
            Action::Up => Button::Thrust,
            Action::Down => Button::Down,
            Action::Fire => Button::Fire,
            Action::Dash => Button::Dash,
            Action::Special => Button::Special,
            _ => return,
        };
        let controls =
            if is_rival { Controls::NONE.with_rival(button.into()) } else { button.into() };
        self.release(&holder);
        self.tapped = self.tapped | controls;
        self.held.push((holder, controls));
    }

    fn release(&mut self, holder: &Holder) {
        self.held.retain(|(held, _)| held != holder);
        self.repeating.take_if(|(held, ..)| held == holder);
    }

    /// Reads a key going down or up.
    pub fn key(
        &mut self,
        key: &Key,
        (bindings, legend): (&Bindings, &mut Legend),
        wants: Wants,
    ) -> Option<Press> {
        if !key.is_down {
            self.release(&Holder::Key(key.code));
            return None;
        }
        legend.device = Device::Keyboard;
        if key.place.len() == 1 && key.letter != key.place {
            legend.layout.insert(key.place.clone(), key.letter.clone());
        }
        let find = |name: &str, by_place| {
            bindings
                .find(Device::Keyboard, name)
                .filter(|(action, _)| action.goes_by_place() == by_place)
        };
        let chord = format!("{}{}", key.modifiers, key.letter);
        let found = match key.modifiers {
            "" => find(&key.place, true).or_else(|| find(&chord, false)),
            // Alt-Tab and the like are the desktop's, but play goes on while Ctrl is down.
            _ => bindings.find(Device::Keyboard, &chord).or_else(|| find(&key.place, true)),
        };
        match (wants, key.typed) {
            (Wants::Binding { .. }, _) if key.is_repeat => None,
            (Wants::Binding { by_place: true }, _) if !key.place.is_empty() => {
                Some(Press::Binding(Device::Keyboard, key.place.clone()))
            }
            (Wants::Binding { .. }, _) => {
                let is_whole = canonical(Device::Keyboard, &chord).is_ok() && !key.is_modifier();
                is_whole.then_some(Press::Binding(Device::Keyboard, chord))
            }
            (Wants::Letters, Some('\u{8}')) => Some(Press::Erase),
            // The keys bound to these may be letters.
            (Wants::Letters, _) if ["Enter", "Esc"].contains(&chord.as_str()) => {
                let action = if chord == "Esc" { Action::Back } else { Action::Start };
                (!key.is_repeat).then_some(Press::Action(action))
            }
            (Wants::Letters, Some(letter)) if !letter.is_control() && key.modifiers.is_empty() => {
                Some(Press::Letter(letter))
            }
            _ => {
                let (action, place) = found?;
                if !key.is_repeat {
                    self.hold(Holder::Key(key.code), action, place > 0);
                }
                (!key.is_repeat || action.is_direction()).then_some(Press::Action(action))
            }
        }
    }

    /// Reads a pad's event. A pad that goes away lets go, and asks for a pause.
    pub fn pad(
        &mut self,
        event: PadEvent,
        (bindings, legend): (&Bindings, &mut Legend),
        wants: Wants,
    ) -> Option<Press> {
        match event {
            PadEvent::Gone(pad) => {
                self.held.retain(
                    |(holder, _)| !matches!(holder, Holder::Button(held, _) if *held == pad),
                );
                self.first_pad.take_if(|first| *first == pad);
                self.rival_pads.remove(&pad);
                self.selecting.remove(&pad);
                self.repeating = None;
            }
            PadEvent::Down(pad, "Select") => _ = self.selecting.insert(pad),
            PadEvent::Up(pad, "Select") => _ = self.selecting.remove(&pad),
            PadEvent::Up(pad, button) => self.release(&Holder::Button(pad, button)),
            PadEvent::Down(pad, button) => {
                legend.device = Device::Pad;
                if self.first_pad.is_none() && !self.rival_pads.contains(&pad) {
                    self.first_pad = Some(pad);
                } else if self.first_pad != Some(pad) {
                    self.rival_pads.insert(pad);
                }
                let name = if self.selecting.contains(&pad) {
                    format!("Select+{button}")
                } else {
                    button.into()
                };
                if matches!(wants, Wants::Binding { .. }) {
                    return Some(Press::Binding(Device::Pad, name));
                }
                let ((action, _), holder) =
                    (bindings.find(Device::Pad, &name)?, Holder::Button(pad, button));
                self.hold(holder.clone(), action, self.first_pad != Some(pad));
                self.repeating =
                    action.is_direction().then(|| (holder, action, Instant::now() + REPEAT[0]));
                return Some(Press::Action(action));
            }
        }
        None
    }

    /// A held direction on a pad, again, as a keyboard would repeat it.
    pub fn repeat(&mut self, now: Instant) -> Option<Press> {
        let (_, action, due) = self.repeating.as_mut().filter(|(.., due)| *due <= now)?;
        *due = now + REPEAT[1];
        Some(Press::Action(*action))
    }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    #[derive(Default)]
    struct Hands(Input, Bindings, Legend);

    impl Hands {
        fn key(
            &mut self,
            code: KeyCode,
            letter: &str,
            is_down: bool,
            wants: Wants,
        ) -> Option<Press> {
            let key = Key {
                letter: letter.into(),
                typed: letter.parse().ok(),
                ..Key::at(code.into(), is_down)
            };
            self.0.key(&key, (&self.1, &mut self.2), wants)
        }

        fn pad(&mut self, event: PadEvent) -> Option<Press> {
            self.0.pad(event, (&self.1, &mut self.2), Wants::Actions)
        }
    }

    #[test]
    fn a_tap_between_ticks_counts_for_exactly_one() {
        let mut hands = Hands::default();
        [true, false]
            .into_iter()
            .for_each(|down| drop(hands.key(KeyCode::Space, "Space", down, Wants::Actions)));
        assert_eq!([(); 3].map(|()| hands.0.take().fire), [true, false, false]);
    }

    #[test]
    fn a_control_stays_down_while_either_of_its_keys_is() {
        let mut hands = Hands::default();
        for (code, letter, down) in [
            (KeyCode::KeyW, "W", true),
            (KeyCode::ArrowUp, "Up", true),
            (KeyCode::KeyW, "W", false),
        ] {
            hands.key(code, letter, down, Wants::Actions);
        }
        assert_eq!([(); 2].map(|()| hands.0.take().rival().thrust), [true, true]);
    }

    #[test]
    fn on_azerty_play_goes_by_place_and_typing_and_help_by_letter() {
        let mut hands = Hands::default();
        assert_eq!(
            hands.key(KeyCode::KeyW, "Z", true, Wants::Actions),
            Some(Press::Action(Action::Up))
        );
        assert_eq!(hands.key(KeyCode::KeyW, "Z", true, Wants::Letters), Some(Press::Letter('Z')));
        assert_eq!(
            hands.key(KeyCode::Semicolon, "M", true, Wants::Actions),
            Some(Press::Action(Action::Mute))
        );
        assert_eq!(hands.2.name(&hands.1, Action::Up), "Z");
    }

    #[test]
    fn the_second_pad_is_the_rival_and_one_that_goes_lets_go() {
        let mut hands = Hands::default();
        for event in
            [PadEvent::Down(7, "Left"), PadEvent::Down(3, "Right"), PadEvent::Down(7, "R2")]
        {
            hands.pad(event);
        }
        assert_eq!(
            hands.0.take(),
            Controls::from(Button::Left)
                .with(Button::Thrust, true)
                .with_rival(Button::Right.into())
        );
        hands.pad(PadEvent::Gone(7));
        hands.pad(PadEvent::Down(3, "Right"));
        assert_eq!(hands.0.take(), Controls::NONE.with_rival(Button::Right.into()));
        hands.pad(PadEvent::Down(8, "Left"));
        assert!(hands.0.take().left);
    }

    #[test]
    fn select_and_start_quit_and_a_held_direction_repeats() {
        let mut hands = Hands::default();
        assert_eq!(hands.pad(PadEvent::Down(0, "Start")), Some(Press::Action(Action::Pause)));
        hands.pad(PadEvent::Down(0, "Down"));
        let later = Instant::now() + REPEAT[0];
        assert_eq!(
            [(); 2].map(|()| hands.0.repeat(later)),
            [Some(Press::Action(Action::Down)), None]
        );
        hands.pad(PadEvent::Down(0, "Select"));
        assert_eq!(hands.pad(PadEvent::Down(0, "Start")), Some(Press::Action(Action::Quit)));
    }

    #[test]
    fn every_usual_binding_has_a_real_name_in_any_letter_case() {
        for device in [Device::Keyboard, Device::Pad] {
            let usual = Bindings::default();
            for name in Action::all().flat_map(|action| usual.of(action, device)) {
                assert_eq!(canonical(device, &name.to_uppercase()).as_ref(), Ok(name));
            }
        }
    }
}
