//! Gates: a kite, one button, and a mountain pass full of poles. See `docs/games.md`.
//!
//! Lengths are in field units and times in ticks.

mod draw;
pub mod sounds;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use glam::vec2;

use crate::game::{Badge, Controls, Game, Listing, Mode, Modifier, Variant, Verbs};
use crate::kit::{Chance, Effects, GOLD, REST, degree, play_tune};
use crate::sound::Cues;
use halation_beam::{FIELD, Scene};

const STANDARD: Mode = Mode::new("standard", "The wind rises with every gate");

const NARROW: Modifier = Modifier::new("narrow", "The openings are a quarter smaller");
const SWAY: Modifier = Modifier::new("sway", "The openings rise and fall");

const ALOFT: Badge = Badge::new("Aloft", "Pass 5 gates");
const STEADY_HAND: Badge = Badge::new("Steady Hand", "Pass 20 gates");
const OVER_THE_PASS: Badge = Badge::new("Over the Pass", "Pass 50 gates");
const NEEDLES_EYE: Badge = Badge::new("Needle's Eye", "Pass three in a row through the middle");
const SEA_LEGS: Badge = Badge::new("Sea Legs", "Pass 15 gates that sway");

/// Gates's entry in the cabinet.
pub const LISTING: Listing =
    Listing::new("gates", |variant, seed| Box::new(Gates::new(variant, seed)))
        .goal(&["Fly the kite through the gates.", "Each tug lifts it, and tugs add up."])
        .verbs(Verbs::NONE.fire("tug"))
        .modes(&[STANDARD])
        .modifiers(&[NARROW, SWAY])
        .badges(&[ALOFT, STEADY_HAND, OVER_THE_PASS, NEEDLES_EYE, SEA_LEGS]);

const FLOOR: f32 = 30.0;
const CEILING: f32 = 710.0;
/// The kite's place across the field, and half the side of the square that collides.
const KITE_X: f32 = 512.0;
const KITE: f32 = 8.5;
const GRAVITY: f32 = 0.118;
const TUG: f32 = 2.83;
/// Half a pole's width.
const POLE: f32 = 4.25;
const SPACING: f32 = 340.0;
const SWAY_HEIGHT: f32 = 55.0;
/// A pass this near the middle of an opening is a clean one.
const CLEAN: f32 = 22.0;
/// The kite hangs still for this long, or until the first tug.
const HOVER: u32 = 150;

#[rustfmt::skip]
const AIR: [i32; 32] = [
    -1, 1, 2, 4, REST, 2, 3, REST,   -2, 1, 3, 4, REST, 6, 4, REST,
    -3, 0, 2, 3, REST, 5, 4, 2,      -2, 1, 2, REST, 1, REST, REST, REST,
];

#[derive(Clone, Copy, Debug)]
struct Gate {
    /// Counted from 0.
    number: u32,
    x: f32,
    /// The height that its opening is about.
    rest: f32,
}

#[derive(Debug)]
struct Gates {
    chance: Chance,
    /// Half an opening's height, and how far it sways.
    opening: f32,
    sway: f32,
    ticks: u32,
    flying: bool,
    was_pressed: bool,
    height: f32,
    rise: f32,
    /// Its heights on earlier ticks, the latest first.
    wake: [f32; 36],
    travelled: f32,
    gates: VecDeque<Gate>,
    score: u32,
    /// Clean passes in a row.
    streak: u32,
    over: bool,
    effects: Effects,
}

impl Gates {
    fn new(variant: &Variant, seed: u64) -> Self {
        let height = FLOOR.midpoint(CEILING);
        Self {
            chance: Chance::for_rules(seed),
            opening: if variant.has(NARROW) { 64.0 } else { 85.0 },
            sway: if variant.has(SWAY) { SWAY_HEIGHT } else { 0.0 },
            ticks: 0,
            flying: false,
            // The press that started the game is not a tug.
            was_pressed: true,
            height,
            rise: 0.0,
            wake: [height; 36],
            travelled: 0.0,
            gates: VecDeque::from([Gate { number: 0, x: 960.0, rest: height }]),
            score: 0,
            streak: 0,
            over: false,
            effects: Effects::new(seed),
        }
    }

    fn speed(&self) -> f32 {
        (2.1 + 0.025 * self.score as f32).min(2.83)
    }

    /// The middle of a gate's opening, for drawing and colliding alike.
    fn middle(&self, gate: &Gate) -> f32 {
        gate.rest + self.sway * libm::sinf(gate.x * 0.009 + gate.number as f32 * 2.0)
    }

    fn scroll(&mut self) {
        let speed = self.speed();
        self.travelled += speed;
        self.gates.iter_mut().for_each(|gate| gate.x -= speed);
        self.gates.retain(|gate| gate.x > -60.0);
        if let Some(&last) = self.gates.back().filter(|last| last.x + SPACING < FIELD.x + 60.0) {
            let margin = self.opening + self.sway + 30.0;
            let rest = self.chance.within(FLOOR + margin..CEILING - margin);
            self.gates.push_back(Gate { number: last.number + 1, x: last.x + SPACING, rest });
        }
    }

    fn next_gate(&self) -> Option<&Gate> {
        self.gates.iter().find(|gate| gate.number == self.score)
    }

    fn judge(&mut self, cues: &mut Cues) {
        let place = vec2(KITE_X, self.height);
        let Some(&gate) = self.next_gate() else { return };
        let miss = (self.height - self.middle(&gate)).abs();
        let struck = (gate.x - KITE_X).abs() < KITE + POLE && miss > self.opening - KITE;
        if struck || self.height < FLOOR + KITE || self.height > CEILING - KITE {
            (self.over, self.rise) = (true, 1.5);
            self.effects.burst(place, draw::SILK, 26.0);
            cues.play(sounds::TEAR.cue());
        } else if gate.x < KITE_X - KITE - POLE {
            self.score += 1;
            self.streak = if miss < CLEAN { self.streak + 1 } else { 0 };
            cues.play(sounds::PASS.cue().pitch(degree(self.streak.min(6) as i32 - 3)));
            if self.streak > 0 {
                self.effects.ripple(place, GOLD);
            }
        }
    }
}

impl Game for Gates {
    fn tick(&mut self, controls: Controls, cues: &mut Cues) {
        self.ticks += 1;
        self.effects.tick();
        self.wake.rotate_right(1);
        self.wake[0] = self.height;
        if self.over {
            self.rise = 0.97 * self.rise - GRAVITY;
            self.height = (self.height + self.rise).max(FLOOR + KITE);
            return;
        }
        let pressed = controls.fire || controls.thrust;
        let tugged = pressed & !std::mem::replace(&mut self.was_pressed, pressed);
        self.flying |= tugged || self.ticks > HOVER;
        if tugged {
            self.rise += TUG;
            cues.play(sounds::TUG.cue().pitch(self.rise));
        }
        if self.flying {
            self.rise -= GRAVITY;
            self.height += self.rise;
            self.scroll();
            self.judge(cues);
        }
        cues.play(sounds::WIND.cue().pitch((self.height - FLOOR) / 70.0));
        play_tune(&AIR, 20, self.ticks, sounds::HARP.cue(), cues);
    }

    fn draw(&self, scene: &mut Scene) {
        draw::pass(self, scene);
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn is_over(&self) -> bool {
        self.over
    }

    /// Tugs whenever it is half a tug short of the climb that would reach the next opening.
    fn autopilot(&self) -> Controls {
        let goal =
            self.next_gate().map_or(self.height, |gate| self.middle(&Gate { x: KITE_X, ..*gate }));
        let wanted = ((goal - self.height) / 22.0).clamp(-4.5, 4.5);
        Controls {
            fire: !self.was_pressed && (!self.flying || self.rise < wanted - TUG / 2.0),
            ..Controls::NONE
        }
    }

    fn has_earned(&self, badge: Badge) -> bool {
        let score = self.score;
        match badge {
            ALOFT => score >= 5,
            STEADY_HAND => score >= 20,
            OVER_THE_PASS => score >= 50,
            NEEDLES_EYE => self.streak >= 3,
            SEA_LEGS => self.sway > 0.0 && score >= 15,
            _ => false,
        }
    }

    fn verdict(&self) -> &'static str {
        "GROUNDED"
    }
}
