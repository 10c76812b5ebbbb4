//! The score line and banners. They are placed from the top of the scene's field.

use std::fmt::{self, Display};

use glam::vec2;
use halation_beam::{Align, Pose, Scene};

use super::ids;
use super::shapes::{GOLD, SKY};
use crate::game::TICK_RATE;

/// The gap between the score line and the sides of the field.
const SIDE_MARGIN: f32 = 48.0;
/// How far each baseline is below the top of the field.
const SCORE_DROP: f32 = 32.0;
const TITLE_DROP: f32 = 128.0;
const HINT_DROP: f32 = 166.0;
/// A field that wraps shows the strip along its top again at the bottom, so lettering keeps out of it.
const WRAP_DROP: f32 = 22.0;

fn below_top(scene: &Scene, x: f32, drop: f32) -> Pose {
    let field = scene.field();
    let drop = if field.wraps { drop + WRAP_DROP } else { drop };
    Pose::at(vec2(x, field.size.y - drop))
}

/// Draws the top line: the score on the left, and a status such as the level in the middle.
pub fn score_line(scene: &mut Scene, score: impl Display, status: impl Display) {
    let xs = [scene.field().centre().x, SIDE_MARGIN];
    let [middle, left] = xs.map(|x| below_top(scene, x, SCORE_DROP).scaled(1.6).lit(GOLD, 0.7));
    scene.thing(ids::STATUS).write(status, Align::Centre, middle);
    scene.thing(ids::SCORE).write(score, Align::Left, left);
}

/// Draws the right end of the top line. The cabinet does this, so a game should leave it clear.
pub fn best_score(scene: &mut Scene, text: impl Display) {
    let pose = below_top(scene, scene.field().size.x - SIDE_MARGIN, SCORE_DROP);
    scene.thing(ids::BEST_SCORE).write(text, Align::Right, pose.scaled(1.6).lit(GOLD, 0.35));
}

/// Draws a title with a hint under it, at an intensity from 0 to 1.
pub fn banner(scene: &mut Scene, title: impl Display, hint: impl Display, intensity: f32) {
    if intensity > 0.0 {
        let middle = scene.field().centre().x;
        let title_pose = below_top(scene, middle, TITLE_DROP).scaled(3.0).lit(GOLD, intensity);
        let hint_pose = below_top(scene, middle, HINT_DROP).scaled(1.5).lit(SKY, 0.7 * intensity);
        scene.thing(ids::BANNER).write(title, Align::Centre, title_pose);
        scene.write(hint, Align::Centre, hint_pose);
    }
}

/// Shows a number of seconds as in `1:05`.
#[derive(Clone, Copy, Debug)]
pub struct Minutes(pub u64);

impl Minutes {
    /// The whole seconds in some ticks.
    pub fn from_ticks(ticks: u32) -> Self {
        Self((ticks / TICK_RATE).into())
    }
}

impl Display for Minutes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{:02}", self.0 / 60, self.0 % 60)
    }
}

/// Shows a number of ticks to the hundredth of a second, as in `1:05.25`.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(pub u32);

impl Display for Stopwatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hundredths = self.0 % TICK_RATE * 100 / TICK_RATE;
        write!(f, "{}.{hundredths:02}", Minutes::from_ticks(self.0))
    }
}
