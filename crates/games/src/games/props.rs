//! What the games share: shapes, lettering, flourishes and a scale.

use std::fmt::Display;
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2, vec3};

use super::Chance;
use crate::sound::{Cue, Cues, Sound};
use halation_beam::{Align, FIELD, Pose, Scene, Sheet};

pub static SHAPES: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../../assets/shapes.txt")));

pub const GOLD: Vec3 = vec3(1.0, 0.68, 0.12);
pub const SKY: Vec3 = vec3(0.4, 0.62, 1.0);

/// Ids well clear of a game's own.
const SCOREBOARD: u32 = 1 << 30;
const BANNER: u32 = SCOREBOARD + 2;

/// How many ticks a flourish lasts.
const FLOURISH: u32 = 50;

/// A silent step of a tune.
pub const REST: i32 = i32::MIN;

/// A degree of the major pentatonic scale, in semitones. Every pitched sound uses it.
pub fn degree(degree: i32) -> f32 {
    ([0, 2, 4, 7, 9][degree.rem_euclid(5) as usize] + 12 * degree.div_euclid(5)) as f32
}

/// Plays a tune of degrees round and round, at `step` ticks a note.
pub fn play_tune(tune: &[i32], step: u32, ticks: u32, voice: Cue, cues: &mut Cues) {
    let note = tune[(ticks / step) as usize % tune.len()];
    if ticks % step == 1 && note != REST {
        cues.play(voice.pitch(voice.pitch + degree(note)));
    }
}

/// A sound, placed where it happens.
pub fn heard(sound: Sound, place: Vec2) -> Cue {
    sound.cue().pan(1.4 * (place.x / FIELD.x - 0.5))
}

pub fn least<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Option<T> {
    items.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

/// Rises from 0 to 1 over `ramp` ticks after `from`, and falls back by `to`.
pub fn fade(clock: u32, from: u32, to: u32, ramp: f32) -> f32 {
    (clock.saturating_sub(from).min(to.saturating_sub(clock)) as f32 / ramp).min(1.0)
}

/// The top line. The cabinet adds the best score on its right.
pub fn scoreboard(scene: &mut Scene, score: u32, stage: impl Display) {
    let text = |x| Pose::at(vec2(x, 736.0)).scaled(1.6).lit(GOLD, 0.7);
    scene.thing(SCOREBOARD).write(stage, Align::Centre, text(512.0));
    scene.thing(SCOREBOARD + 1).write(score, Align::Left, text(48.0));
}

pub fn banner(scene: &mut Scene, title: &str, hint: &str, light: f32) {
    if light > 0.0 {
        let line = |y, scale| Pose::at(vec2(512.0, y)).scaled(scale);
        scene.thing(BANNER).write(title, Align::Centre, line(640.0, 3.0).lit(GOLD, light));
        scene.write(hint, Align::Centre, line(602.0, 1.5).lit(SKY, 0.7 * light));
    }
}

/// Things to see that change nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Flourishes {
    looks: Chance,
    last_id: u32,
    showing: Vec<Flourish>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Flourish {
    id: u32,
    pose: Pose,
    age: u32,
    show: Show,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Burst,
    Ripple,
    Points { points: u32, chain: u32 },
}

impl Flourishes {
    pub fn new(seed: u64) -> Self {
        Self { looks: Chance::for_looks(seed), last_id: BANNER, showing: Vec::with_capacity(64) }
    }

    /// The debris of a thing of that radius.
    pub fn burst(&mut self, place: Vec2, color: Vec3, radius: f32) {
        let pose = Pose::at(place).turned(self.looks.direction().to_angle());
        self.add(Show::Burst, pose.scaled(radius).lit(color, 1.0));
    }

    pub fn ripple(&mut self, place: Vec2, color: Vec3) {
        self.add(Show::Ripple, Pose::at(place).lit(color, 1.0));
    }

    /// A ripple on water, seen from the side.
    pub fn splash(&mut self, place: Vec2, color: Vec3) {
        self.add(Show::Ripple, Pose::at(place).stretched(1.0, 0.18).lit(color, 1.0));
    }

    pub fn points(&mut self, place: Vec2, points: u32, chain: u32) {
        // Numbers on top of one another cannot be read, so the newest wins.
        self.showing.retain(|old| {
            !matches!(old.show, Show::Points { .. }) || old.pose.place.distance(place) >= 70.0
        });
        self.add(Show::Points { points, chain }, Pose::at(place));
    }

    fn add(&mut self, show: Show, pose: Pose) {
        self.last_id += 1;
        self.showing.push(Flourish { id: self.last_id, pose, age: 0, show });
    }

    pub fn age(&mut self) {
        self.showing.retain_mut(|flourish| {
            flourish.age += 1;
            flourish.age < FLOURISH
        });
    }

    pub fn draw(&self, scene: &mut Scene) {
        for &Flourish { id, pose, age, show } in &self.showing {
            let left = 1.0 - age as f32 / FLOURISH as f32;
            let spread = 1.0 - left * left * left;
            let grown = |size, light| pose.scaled(size).lit(pose.color, light * (1.0 - spread));
            let risen =
                Pose::at(pose.place + vec2(0.0, 34.0 + 24.0 * spread)).lit(GOLD, 0.8 * left);
            scene.thing(id);
            match show {
                Show::Burst => scene.draw(&SHAPES["burst"], grown(0.06 + 0.3 * spread, 1.6)),
                Show::Ripple => scene.draw(&SHAPES["ring"], grown(0.5 + 2.2 * spread, 0.7)),
                Show::Points { points, chain: 1 } => scene.write(points, Align::Centre, risen),
                Show::Points { points, chain } => {
                    scene.write(format_args!("{points}x{chain}"), Align::Centre, risen.scaled(1.5))
                }
            };
        }
    }
}
