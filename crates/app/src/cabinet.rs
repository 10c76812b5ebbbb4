//! What stands around a game: menus, scores, settings, the service screen and things drawn over the
//! picture. Like a game, it is pure.

mod bindings;
mod front;
mod menu;
mod notice;
pub mod panels;
mod records;
mod round;
mod screens;
mod service;
mod settings;
#[cfg(test)]
mod tests;
mod tuner;

pub use bindings::{Action, Bindings, Device, Legend, Press, Wants};
pub use front::{Cabinet, Request};
pub use menu::Replay;
pub use notice::Notice;
pub use records::{Board, Records, Score};
pub use round::Demonstration;
pub use service::Service;
pub use settings::Settings;
pub use tuner::{Tuner, TunerRequest};

use std::sync::LazyLock;

use glam::{Vec3, vec2, vec3};

use halation_beam::{Pose, Sheet};

static ART: LazyLock<Sheet> = LazyLock::new(|| Sheet::parse(include_str!("../assets/cabinet.txt")));

/// The id of the cabinet's lettering, well clear of a game's own.
const LETTERING: u32 = u32::MAX - 64;

const BRIGHT: Vec3 = vec3(1.0, 0.72, 0.2);
const PLAIN: Vec3 = vec3(0.55, 0.8, 1.0);

/// Text whose capitals are `height` units high.
fn lettering(x: f32, y: f32, height: f32) -> Pose {
    Pose::at(vec2(x, y)).scaled(height / 10.0).lit(PLAIN, 0.75)
}
