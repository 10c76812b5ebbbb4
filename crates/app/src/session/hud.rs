//! All that is drawn over the tube's picture: notices, help, the tuner and marks of status.
//!
//! None of it reaches the phosphor, so it leaves no afterglow, and is in no screenshot or tape.

mod canvas;
mod help;
mod layer;
mod notice;
mod statistics;
mod status;
mod tuner;

pub use canvas::HudList;
pub(super) use help::HelpTopic;
pub(super) use layer::{Hud, HudContext, Panel};
pub(super) use status::bar_share;
pub(super) use tuner::{Tuner, TunerRequest};
