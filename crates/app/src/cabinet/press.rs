//! Input, as screens take it.

use glam::Vec2;

use super::action::{Action, Device};

/// How the screen in front wants keys and buttons to be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputMode {
    /// As they are bound, and a click is a key.
    Play,
    /// As they are bound, except that the arrows, Enter and Esc always work the menu.
    Menu,
    /// As in a menu, except that keys which type something are only letters.
    Text,
    /// By name, for binding to this action.
    Binding(Action),
}

/// One press, as it was read in some [`InputMode`].
#[derive(Clone, Debug, PartialEq)]
pub enum Press {
    Action(Action),
    Letter(char),
    Erase,
    Binding(Device, String),
    /// The pointer moved to a point of the screen's field.
    Point(Vec2),
    /// The mouse's main button went down at a point of the screen's field.
    Click(Vec2),
}
