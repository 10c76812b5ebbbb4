//! The menus: pages of rows, worked by keys, a pad or the mouse.

mod badges;
mod games;
mod layout;
mod navigation;
mod picker;
mod row;
mod scores;
mod settings;
mod view;

pub(super) use navigation::Menu;
pub(super) use row::{Choice, Page};
