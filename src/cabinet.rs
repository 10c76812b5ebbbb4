//! What stands around a game: title, pause and best score, the service screen, the tuner and
//! notices. Like a game, it is pure.

mod machine;
mod notice;
mod service;
mod tuner;

pub use machine::Machine;
pub use notice::Notice;
pub use service::Service;
pub use tuner::{Request, Tuner, TunerKey};

use std::sync::LazyLock;

use glam::{Vec3, vec2, vec3};

use crate::beam::{Pose, Scene, Sheet};
use crate::games::Controls;
use crate::sound::Cues;

/// Anything that runs on the cabinet's fixed ticks.
pub trait Program {
    fn tick(&mut self, controls: Controls, scene: &mut Scene, cues: &mut Cues);

    /// Stops play, if a person is playing.
    fn pause(&mut self) {}

    fn is_paused(&self) -> bool {
        false
    }
}

static ART: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../assets/outlines/cabinet.txt")));

/// The id of the cabinet's lettering, well clear of a game's own.
const LETTERING: u32 = u32::MAX - 16;

const BRIGHT: Vec3 = vec3(1.0, 0.72, 0.2);
const PLAIN: Vec3 = vec3(0.55, 0.8, 1.0);

/// Text whose capitals are `height` units high.
fn lettering(x: f32, y: f32, height: f32) -> Pose {
    Pose::at(vec2(x, y)).scaled(height / 10.0).lit(PLAIN, 0.75)
}
