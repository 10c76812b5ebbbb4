//! A tiny game of your own in the cabinet: set a dandelion seed down gently in one flowerpot after
//! another. It gets the menus, sound, presets, scores and recording for nothing.

use std::sync::LazyLock;

use halation::beam::{Align, Pose, Scene, Sheet};
use halation::games::{Chance, Controls, Game, Listing, Named, Verbs};
use halation::glam::{Vec2, vec2, vec3};
use halation::sound::{Cues, Sound};

static GAMES: [Listing; 1] = [Listing {
    name: "lander",
    rules: 1,
    goal: &["Set the seed down gently in the pot."],
    verbs: Verbs { steer: "lean", thrust: "puff", fire: "", dash: "" },
    modes: &[Named("standard", "Each pot is smaller than the last")],
    modifiers: &[],
    badges: &[],
    start: |_, seed| Box::new(Lander::new(Chance::for_rules(seed), 0)),
}];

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
        let (pot, velocity) = (chance.within(120.0..900.0), vec2(chance.within(-1.0..1.0), 0.0));
        Self { chance, place: vec2(512.0, 660.0), velocity, pot, score, over: false }
    }

    fn pot_radius(&self) -> f32 {
        400.0 / (5.0 + self.score as f32)
    }
}

impl Game for Lander {
    fn tick(&mut self, controls: Controls, cues: &mut Cues) {
        if self.over {
            return;
        } else if controls.thrust {
            cues.play(Sound::Wind.cue().pitch(12.0));
        }
        self.velocity += vec2(0.04 * controls.steer(), if controls.thrust { 0.04 } else { -0.02 });
        self.place = (self.place + self.velocity).clamp(Vec2::ZERO, vec2(1024.0, 740.0));
        if self.place.y > RIM {
        } else if (self.place.x - self.pot).abs() < self.pot_radius()
            && self.velocity.length() < 1.5
        {
            cues.play(Sound::Fanfare.cue());
            *self = Self::new(self.chance.clone(), self.score + 1);
        } else {
            cues.play(Sound::Miss.cue());
            self.over = true;
        }
    }

    fn draw(&self, scene: &mut Scene) {
        let pot = Pose::at(vec2(self.pot, RIM)).stretched(self.pot_radius(), 1.0);
        // A new id for each seed keeps it from streaking back to the top.
        scene
            .thing(self.score)
            .draw(&ART["seed"], Pose::at(self.place).turned(1.57 - 0.2 * self.velocity.x))
            .draw(&ART["pot"], pot.lit(vec3(1.0, 0.4, 0.1), 1.0))
            .write(self.score, Align::Left, Pose::at(vec2(48.0, 736.0)).scaled(1.6));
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
