use halation_games::Button;

use super::*;

fn press(input: &mut Input, key: &Key, mode: InputMode) -> Option<Press> {
    input.key(key, &Bindings::default(), mode)
}

fn pad(input: &mut Input, event: PadEvent) -> Option<Press> {
    input.pad(event, &Bindings::default(), InputMode::Play)
}

fn action_of(key: &Key) -> Option<Action> {
    match press(&mut Input::default(), key, InputMode::Play)? {
        Press::Action(action) => Some(action),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_tap_between_ticks_counts_for_exactly_one() {
    let mut input = Input::default();
    for name in ["Space", "Enter"] {
        press(&mut input, &Key::named(name, true), InputMode::Play);
        press(&mut input, &Key::named(name, false), InputMode::Play);
    }
    assert_eq!([(); 2].map(|()| input.take_controls().fire), [true, false]);
    assert_eq!([(); 2].map(|()| input.take_start()), [true, false]);
}

#[test]
fn a_control_stays_down_while_either_of_its_keys_is() {
    let mut input = Input::default();
    for key in [Key::named("W", true), Key::named("Up", true), Key::named("W", false)] {
        press(&mut input, &key, InputMode::Play);
    }
    assert_eq!([(); 2].map(|()| input.take_controls().rival().thrust), [true, true]);
}

#[test]
fn on_azerty_play_goes_by_place_and_typing_and_commands_by_letter() {
    let z = Key { letter: "Z".into(), typed: Some('z'), ..Key::named("W", true) };
    assert_eq!(action_of(&z), Some(Action::Up));
    assert_eq!(press(&mut Input::default(), &z, InputMode::Text), Some(Press::Letter('z')));
    let m = Key { letter: "M".into(), ..Key::named(";", true) };
    assert_eq!(action_of(&m), Some(Action::Mute));
}

#[test]
fn command_keys_are_the_desktops_and_signs_are_found_under_shift_and_option() {
    for letter in ["R", "M", "W"] {
        assert_eq!(action_of(&Key { modifiers: Key::SUPER, ..Key::named(letter, true) }), None);
    }
    let shifted = Key { sign: Some("}".into()), ..Key::named("]", true) };
    assert_eq!(action_of(&shifted), Some(Action::NextPreset));
    let option_5 = Key { sign: Some("[".into()), modifiers: "Alt+", ..Key::named("5", true) };
    assert_eq!(action_of(&option_5), Some(Action::PreviousPreset));
}

#[test]
fn arrows_enter_and_esc_work_menus_whatever_they_are_bound_to() {
    let mut bindings = Bindings::default();
    let names = ["Down", "Enter", "Esc"];
    bindings.set(Action::Fire, Device::Keyboard, names.map(String::from).into());
    let read = |name, mode| Input::default().key(&Key::named(name, true), &bindings, mode);
    for (name, action) in names.into_iter().zip([Action::Down, Action::Start, Action::Back]) {
        assert_eq!(read(name, InputMode::Menu), Some(Press::Action(action)));
        assert_eq!(read(name, InputMode::Play), Some(Press::Action(Action::Fire)));
    }
}

#[test]
fn the_second_pad_is_the_rival_and_one_that_goes_lets_go() {
    let mut input = Input::default();
    for event in [PadEvent::Down(7, "Left"), PadEvent::Down(3, "Right"), PadEvent::Down(7, "R2")] {
        pad(&mut input, event);
    }
    let first = Controls::from(Button::Left).with(Button::Thrust, true);
    assert_eq!(input.take_controls(), first.with_rival(Button::Right.into()));
    pad(&mut input, PadEvent::Gone(7));
    pad(&mut input, PadEvent::Down(3, "Right"));
    assert_eq!(input.take_controls(), Controls::NONE.with_rival(Button::Right.into()));
    pad(&mut input, PadEvent::Down(8, "Left"));
    assert!(input.take_controls().left);
}

#[test]
fn select_and_start_quit_and_a_held_direction_repeats() {
    let mut input = Input::default();
    assert_eq!(pad(&mut input, PadEvent::Down(0, "Start")), Some(Press::Action(Action::Pause)));
    pad(&mut input, PadEvent::Down(0, "Down"));
    assert_eq!(input.repeat(REPEAT_DELAY - 1), None);
    assert_eq!(input.repeat(1), Some(Press::Action(Action::Down)));
    assert_eq!(input.repeat(1), None);
    pad(&mut input, PadEvent::Down(0, "Select"));
    assert_eq!(pad(&mut input, PadEvent::Down(0, "Start")), Some(Press::Action(Action::Quit)));
}
