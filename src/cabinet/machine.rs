//! One game in the cabinet, from its title screen to game over and round again.

use super::{BRIGHT, LETTERING, Program, lettering};
use crate::beam::{Align, Scene};
use crate::games::{Controls, Game, Listing, TICK_RATE};
use crate::sound::Cues;

/// Ticks after game over before a key starts again, and before the machine moves on unasked.
const OVER_AT_LEAST: u32 = 60;
const OVER_AT_MOST: u32 = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// The autopilot plays silently behind the title.
    Ready,
    Playing,
    Paused,
    /// For this many ticks.
    Over(u32),
}

pub struct Machine {
    listing: &'static Listing,
    title: String,
    game: Box<dyn Game>,
    /// The seed of the next game to be played.
    seed: u64,
    autopilot: bool,
    state: State,
    best: u32,
    last: Controls,
}

/// A game for the autopilot to play behind the title, already under way.
fn demonstration(listing: &Listing, seed: u64) -> Box<dyn Game> {
    let mut game = (listing.start)(!seed);
    for _ in 0..4 * TICK_RATE {
        game.tick(game.autopilot(), &mut Cues::default());
    }
    game
}

impl Machine {
    /// With `autopilot`, play starts at once and never stops. Each game takes the next seed.
    pub fn new(listing: &'static Listing, seed: u64, autopilot: bool) -> Self {
        let mut machine = Self {
            listing,
            title: listing.name.to_uppercase(),
            game: demonstration(listing, seed),
            seed,
            autopilot,
            state: State::Ready,
            best: 0,
            last: Controls::default(),
        };
        if autopilot {
            machine.state = machine.start();
        }
        machine
    }

    fn start(&mut self) -> State {
        self.game = (self.listing.start)(self.seed);
        self.seed = self.seed.wrapping_add(1);
        State::Playing
    }

    fn demonstrate(&mut self) -> State {
        self.game = demonstration(self.listing, self.seed);
        State::Ready
    }

    fn next_state(&mut self, controls: Controls) -> State {
        let last = std::mem::replace(&mut self.last, controls);
        let (start, pause) = (controls.start && !last.start, controls.pause && !last.pause);
        match self.state {
            State::Ready if start || controls.fire && !last.fire => self.start(),
            State::Ready if self.game.is_over() => self.demonstrate(),
            State::Playing if self.game.is_over() => State::Over(0),
            State::Playing if pause => State::Paused,
            State::Paused if pause || start => State::Playing,
            State::Over(OVER_AT_LEAST..) if start => self.start(),
            State::Over(ticks) if self.autopilot && ticks > 3 * OVER_AT_LEAST => self.start(),
            State::Over(OVER_AT_MOST) => self.demonstrate(),
            State::Over(ticks) => State::Over(ticks + 1),
            state => state,
        }
    }

    fn draw(&self, scene: &mut Scene) {
        self.game.draw(scene);
        let headline = lettering(512.0, 540.0, 44.0).lit(BRIGHT, 1.3);
        let line = |y| lettering(512.0, y, 17.0);
        if self.state != State::Playing {
            scene.dim(0.15);
        }
        let best = lettering(976.0, 736.0, 16.0).lit(BRIGHT, 0.35);
        scene.thing(LETTERING).write(format_args!("BEST {}", self.best), Align::Right, best);
        match self.state {
            State::Playing => {}
            State::Ready => self.draw_title(scene.thing(LETTERING + 1)),
            State::Paused => {
                scene.thing(LETTERING + 2).write("PAUSED", Align::Centre, headline);
                scene.write("P resumes    Ctrl+Q quits", Align::Centre, line(240.0));
            }
            State::Over(ticks) => {
                let score = self.game.score();
                let praise = if score == self.best && score > 0 { "New best" } else { "Score" };
                scene.thing(LETTERING + 3).write("GAME OVER", Align::Centre, headline);
                scene.write(
                    format_args!("{praise} {score}"),
                    Align::Centre,
                    lettering(512.0, 235.0, 24.0),
                );
                if ticks >= OVER_AT_LEAST && !self.autopilot {
                    scene.write("Enter plays again", Align::Centre, line(185.0));
                }
            }
        }
    }

    fn draw_title(&self, scene: &mut Scene) {
        scene.write(&self.title, Align::Centre, lettering(512.0, 570.0, 72.0).lit(BRIGHT, 1.6));
        for (n, line) in self.listing.goal.iter().enumerate() {
            scene.write(line, Align::Centre, lettering(512.0, 312.0 - 28.0 * n as f32, 16.0));
        }
        scene.write(
            self.listing.keys,
            Align::Centre,
            lettering(512.0, 208.0, 15.0).lit(BRIGHT, 0.75),
        );
        scene.write("PRESS ENTER", Align::Centre, lettering(512.0, 150.0, 22.0).lit(BRIGHT, 1.1));
        let more = "F2 preset   Tab tune   F11 window   M mute   Ctrl+Q quit";
        scene.write(more, Align::Centre, lettering(512.0, 112.0, 12.0));
    }
}

impl Program for Machine {
    fn tick(&mut self, controls: Controls, scene: &mut Scene, cues: &mut Cues) {
        self.state = self.next_state(controls);
        match self.state {
            State::Paused => {}
            State::Ready => self.game.tick(self.game.autopilot(), &mut Cues::default()),
            State::Playing | State::Over(_) => {
                self.game.tick(if self.autopilot { self.game.autopilot() } else { controls }, cues);
                self.best = self.best.max(self.game.score());
            }
        }
        self.draw(scene);
    }

    fn pause(&mut self) {
        if self.state == State::Playing && !self.autopilot {
            self.state = State::Paused;
        }
    }

    fn is_paused(&self) -> bool {
        self.state == State::Paused
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GAMES;

    const IDLE: Controls = Controls::NONE;
    const START: Controls = Controls { start: true, ..IDLE };
    const PAUSE: Controls = Controls { pause: true, ..IDLE };

    fn run(machine: &mut Machine, controls: Controls, ticks: u32) -> (Scene, Cues) {
        let (mut scene, mut cues) = (Scene::default(), Cues::default());
        for _ in 0..ticks {
            scene.begin();
            machine.tick(controls, &mut scene, &mut cues);
        }
        (scene, cues)
    }

    #[test]
    fn the_title_is_silent_and_its_score_does_not_count() {
        let mut machine = Machine::new(&GAMES[0], 1, false);
        let (_, cues) = run(&mut machine, IDLE, 900);
        assert!(machine.game.score() > 0);
        assert_eq!((machine.state, machine.best, cues), (State::Ready, 0, Cues::default()));
    }

    #[test]
    fn a_held_pause_key_pauses_once_and_freezes_the_picture() {
        let mut machine = Machine::new(&GAMES[0], 1, false);
        run(&mut machine, START, 200);
        let (early, cues) = run(&mut machine, PAUSE, 10);
        let (late, _) = run(&mut machine, IDLE, 100);
        assert_eq!((early.figures(), cues), (late.figures(), Cues::default()));
        run(&mut machine, PAUSE, 1);
        assert_eq!(machine.state, State::Playing);
    }

    #[test]
    fn the_best_score_outlives_its_game() {
        let mut machine = Machine::new(&GAMES[0], 1, false);
        run(&mut machine, START, 1);
        while machine.state == State::Playing {
            run(&mut machine, Controls { fire: true, ..IDLE }, 1);
        }
        let score = machine.game.score();
        run(&mut machine, START, 2);
        assert_eq!(machine.state, State::Over(2), "too soon to start again");
        run(&mut machine, IDLE, OVER_AT_LEAST);
        run(&mut machine, START, 1);
        assert!(score > 0);
        assert_eq!((machine.state, machine.game.score(), machine.best), (State::Playing, 0, score));
    }
}
