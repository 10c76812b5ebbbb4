//! A tiny game of your own in the cabinet: set a dandelion seed down gently in one flowerpot after
//! another. It gets the menus, sound, presets, scores and recording for nothing.

use std::f32::consts::FRAC_PI_2;
use std::sync::LazyLock;

use halation::beam::{Pose, Scene, Sheet};
use halation::games::kit::{self, sounds};
use halation::games::{Chance, Controls, Game, Listing, Verbs};
use halation::glam::{Vec2, vec2, vec3};
use halation::sound::{Cues, Layer, Sound, Wave};

static GAMES: [Listing; 1] =
    [Listing::new("lander", |_, seed| Box::new(Lander::new(Chance::for_rules(seed), 0)))
        .goal(&["Set the seed down gently in the pot."])
        .verbs(Verbs::NONE.steer("lean").thrust("puff"))];

/// A fluttering breath of air, which lasts for as long as it is cued.
const THRUST: Sound = Sound::new(&[
    Layer::new(Wave::Rumble { q: 0.8 }, 700.0).gain(0.1).attack(0.04).tremolo(11.0, 0.4),
    Layer::new(Wave::WHISTLE, 1300.0).gain(0.02).attack(0.1).vibrato(5.0, 1.0),
])
.held();

static ART: LazyLock<Sheet> = LazyLock::new(|| {
    Sheet::parse(
        "seed . 0,0 40; 0,0 30,0 50,0; 30,0 46,12; 30,0 37,19; mirror\npot -1,0 1,0 0.7,-60 -0.7,-60 -1,0",
    )
});

const RIM: f32 = 90.0;

struct Lander {
    chance: Chance,
    place: Vec2,
    velocity: Vec2,
    pot: f32,
    score: u32,
    over: bool,
}

impl Lander {
    fn new(mut chance: Chance, score: u32) -> Self {
        let pot = chance.within(120.0..900.0);
        let velocity = vec2(chance.within(-1.0..1.0), 0.0);
        Self { chance, place: vec2(512.0, 660.0), velocity, pot, score, over: false }
    }

    fn pot_radius(&self) -> f32 {
        400.0 / (5.0 + self.score as f32)
    }

    fn touch_down(&mut self, cues: &mut Cues) {
        let is_in_pot = (self.place.x - self.pot).abs() < self.pot_radius();
        if is_in_pot && self.velocity.length() < 1.5 {
            cues.play(sounds::FANFARE.cue());
            *self = Self::new(self.chance.clone(), self.score + 1);
        } else {
            cues.play(sounds::MISS.cue());
            self.over = true;
        }
    }
}

impl Game for Lander {
    fn tick(&mut self, controls: Controls, cues: &mut Cues) {
        if self.over {
            return;
        }
        if controls.thrust {
            cues.play(kit::cue_at(THRUST, self.place));
        }
        self.velocity += vec2(0.04 * controls.steer(), if controls.thrust { 0.04 } else { -0.02 });
        self.place = (self.place + self.velocity).clamp(Vec2::ZERO, vec2(1024.0, 740.0));
        if self.place.y <= RIM {
            self.touch_down(cues);
        }
    }

    fn draw(&self, scene: &mut Scene) {
        let seed = Pose::at(self.place).turned(FRAC_PI_2 - 0.2 * self.velocity.x);
        let pot = Pose::at(vec2(self.pot, RIM)).stretched(self.pot_radius(), 1.0);
        // A new id for each seed keeps it from streaking back to the top.
        scene.thing(self.score);
        scene.draw(&ART["seed"], seed);
        scene.draw(&ART["pot"], pot.lit(vec3(1.0, 0.4, 0.1), 1.0));
        kit::score_line(scene, self.score, "");
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn is_over(&self) -> bool {
        self.over
    }
}

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    halation::play(&GAMES)
}
