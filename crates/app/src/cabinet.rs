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
pub use records::{Records, Score};
pub use round::{Demonstration, Opening, Turn};
pub use service::Service;
pub use settings::Settings;
pub use tuner::{Tuner, TunerRequest};

use std::sync::LazyLock;

use glam::{Vec3, vec2, vec3};

use halation_beam::{Pose, Scene, Sheet};
use halation_games::Controls;
use halation_games::sound::Cues;

/// All that one tick shows, plays and does.
#[derive(Debug, Default)]
pub struct Tick {
    pub scene: Scene,
    pub cues: Cues,
    /// The game that starts with this tick.
    pub opening: Option<Opening>,
    /// The game's move, unless it stood still.
    pub turn: Option<Turn>,
}

impl Tick {
    pub fn begin(&mut self) {
        self.scene.begin();
        (self.cues, self.opening, self.turn) = Default::default();
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.scene.copy_from(&other.scene);
        (self.cues, self.opening, self.turn) =
            (other.cues.clone(), other.opening.clone(), other.turn);
    }
}

/// Anything that runs on the cabinet's fixed ticks.
pub trait Program {
    fn tick(&mut self, controls: Controls, tick: &mut Tick);
}

static ART: LazyLock<Sheet> = LazyLock::new(|| Sheet::parse(include_str!("../assets/cabinet.txt")));

/// The id of the cabinet's lettering, well clear of a game's own.
const LETTERING: u32 = u32::MAX - 64;

const BRIGHT: Vec3 = vec3(1.0, 0.72, 0.2);
const PLAIN: Vec3 = vec3(0.55, 0.8, 1.0);

/// Text whose capitals are `height` units high.
fn lettering(x: f32, y: f32, height: f32) -> Pose {
    Pose::at(vec2(x, y)).scaled(height / 10.0).lit(PLAIN, 0.75)
}
