//! What stands around a game: the attract mode, menus, turns, scores and settings.
//!
//! Like a game it is pure. Presses and ticks go in, and figures, cues and [`Request`]s come out.

mod action;
mod attract;
mod bindings;
mod initials;
mod key_labels;
mod key_names;
mod logo;
mod machine;
mod menu;
mod model;
mod press;
mod preview;
mod records;
mod request;
mod running;
mod service;
mod settings;
pub mod style;
#[cfg(test)]
mod tests;
mod turns;
mod viewport;

pub use action::{Action, Device};
pub use bindings::{Bindings, Slot};
pub use key_labels::KeyLabels;
pub use key_names::{CLICK, canonical_name};
pub use machine::Cabinet;
pub use model::{Model, Replay};
pub use press::{InputMode, Press};
pub use records::{Board, Records, Score};
pub use request::Request;
pub use running::Demonstration;
pub use service::Service;
pub use settings::{Settings, VideoFormat};
