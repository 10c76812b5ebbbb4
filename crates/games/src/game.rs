//! The contract between a game and the cabinet.

mod badge;
mod controls;
mod listing;
mod mode;
mod rules;
mod tick;
mod variant;

pub use badge::Badge;
pub use controls::{Button, Controls};
pub use listing::{Listing, Verbs};
pub use mode::{Mode, Modifier, Ranking, Seeding};
pub use rules::Game;
pub use tick::{GameStart, Program, TICK_RATE, Tick, TickInput};
pub use variant::{Variant, VariantError};
