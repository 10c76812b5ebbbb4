//! What Halation's games share, and yours may too: random numbers, shapes, the score line,
//! explosions, tunes and a few sounds.

mod chance;
mod effects;
mod hud;
mod ids;
mod lives;
mod music;
mod shapes;
pub mod sounds;

use glam::Vec2;
use halation_beam::{FIELD, Field};

pub use chance::Chance;
pub use effects::Effects;
pub use hud::{Minutes, Stopwatch, banner, best_score, score_line};
pub use ids::Ids;
pub use lives::Lives;
pub use music::{REST, degree, play_tune};
pub use shapes::{GOLD, SHAPES, SKY};

use crate::sound::{Cue, Sound};

/// A sound, panned to where it happens in the standard field.
pub fn cue_at(sound: Sound, place: Vec2) -> Cue {
    cue_in(Field::new(FIELD), sound, place)
}

/// A sound, panned to where it happens in a field.
pub fn cue_in(field: Field, sound: Sound, place: Vec2) -> Cue {
    // Sounds at the edges stop short of one side alone, which is tiring in headphones.
    const WIDTH: f32 = 1.4;
    sound.cue().pan(WIDTH * (place.x / field.size.x - 0.5))
}

/// The item with the lowest cost, if there is any.
pub fn least<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Option<T> {
    items.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

/// A level that rises from 0 to 1 over `ramp` ticks after `from`, and falls back to 0 by `to`.
pub fn fade(clock: u32, from: u32, to: u32, ramp: f32) -> f32 {
    let from_nearer_end = clock.saturating_sub(from).min(to.saturating_sub(clock));
    (from_nearer_end as f32 / ramp).min(1.0)
}

/// The point of the segment from `from` to `to` that is nearest to `point`.
pub fn nearest_on_segment(point: Vec2, from: Vec2, to: Vec2) -> Vec2 {
    let span = to - from;
    let along = (point - from).dot(span) / span.length_squared().max(1e-9);
    from + span * along.clamp(0.0, 1.0)
}
