//! Games set up by hand.

use glam::{Vec2, vec2};

use crate::game::{Controls, Game};
use crate::games::rubble::event::Event;
use crate::games::rubble::polygon::Polygon;
use crate::games::rubble::rock::{ARRIVAL, Rock};
use crate::games::rubble::{LISTING, Rubble};
use crate::sound::Cues;

pub const IDLE: Controls = Controls::NONE;
pub const FIRE: Controls = Controls { fire: true, ..IDLE };
pub const TUG: Vec2 = vec2(300.0, 400.0);

pub fn start(mode: &str, with: &[&str], seed: u64) -> Rubble {
    Rubble::new(&LISTING.variant(mode, with).unwrap(), seed)
}

/// The tug at [`TUG`], facing right and with no grace. A far rock's crystal keeps the wave going.
pub fn stage(mode: &str, with: &[&str]) -> Rubble {
    let mut game = start(mode, with, 1);
    game.world.rocks.clear();
    game.world.zones.clear();
    add_square(&mut game, vec2(1000.0, 60.0), 30.0).crystals.push(Vec2::ZERO);
    game.world.tug.body.place = TUG;
    game.world.tug.heading = 0.0;
    game.world.tug.grace = 0;
    game
}

/// Adds a solid square rock at rest, whose sides are `half` from its centre.
pub fn add_square(game: &mut Rubble, place: Vec2, half: f32) -> &mut Rock {
    let corners = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)];
    let shape = Polygon(corners.map(|corner| corner * half).into());
    let mut rock = Rock::new(game.world.ids.take(), place, 0.0, shape);
    rock.age = ARRIVAL;
    game.world.rocks.push_mut(rock)
}

/// Runs for some ticks, and returns what happened.
pub fn run(game: &mut Rubble, controls: Controls, ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        game.tick(controls, &mut Cues::default());
        events.extend_from_slice(&game.world.events);
    }
    events
}

/// Fires once, and returns what happened in the next `ticks`.
pub fn fire_once(game: &mut Rubble, ticks: u32) -> Vec<Event> {
    [run(game, FIRE, 1), run(game, IDLE, ticks)].concat()
}

/// Counts the events that match a pattern.
macro_rules! count {
    ($events:expr, $pattern:pat) => {
        $events.iter().filter(|event| matches!(event, $pattern)).count()
    };
}
pub(super) use count;
