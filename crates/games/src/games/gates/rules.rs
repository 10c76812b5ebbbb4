//! The rules of Gates.

use std::collections::VecDeque;

use glam::vec2;
use halation_beam::FIELD;

use super::{art, sounds};
use crate::game::{Controls, Mode, Modifier, Variant};
use crate::kit::{Chance, Effects, GOLD, REST, degree, play_tune};
use crate::sound::Cues;

pub const STANDARD: Mode = Mode::new("standard", "The wind rises with every gate");

pub const NARROW: Modifier = Modifier::new("narrow", "The openings are a quarter smaller");
pub const SWAY: Modifier = Modifier::new("sway", "The openings rise and fall");

pub const FLOOR: f32 = 30.0;
pub const CEILING: f32 = 710.0;
/// The kite's place across the field.
pub const KITE_X: f32 = 512.0;
/// Half the side of the square that collides.
pub const KITE: f32 = 8.5;
pub const GRAVITY: f32 = 0.118;
/// The upward speed that one tug adds.
pub const TUG: f32 = 2.83;
/// Half a pole's width.
const POLE: f32 = 4.25;
pub const SPACING: f32 = 340.0;
const SWAY_HEIGHT: f32 = 55.0;
/// A pass this near the middle of an opening is a clean one.
pub const CLEAN: f32 = 22.0;
/// The kite hangs still for this long, or until the first tug.
pub const HOVER: u32 = 150;

#[rustfmt::skip]
const TUNE: [i32; 32] = [
    -1, 1, 2, 4, REST, 2, 3, REST,   -2, 1, 3, 4, REST, 6, 4, REST,
    -3, 0, 2, 3, REST, 5, 4, 2,      -2, 1, 2, REST, 1, REST, REST, REST,
];

#[derive(Clone, Copy, Debug)]
pub struct Gate {
    /// Counted from 0.
    pub number: u32,
    pub x: f32,
    /// The height of the middle of its opening, before any sway.
    pub rest: f32,
}

#[derive(Debug)]
pub struct Gates {
    chance: Chance,
    /// Half an opening's height.
    pub opening: f32,
    /// How far an opening rises and falls.
    pub sway: f32,
    pub ticks: u32,
    pub flying: bool,
    pub was_pressed: bool,
    pub height: f32,
    /// The kite's upward speed.
    pub rise: f32,
    /// The kite's heights on earlier ticks, the latest first.
    pub wake: [f32; 36],
    pub travelled: f32,
    pub gates: VecDeque<Gate>,
    pub score: u32,
    /// Clean passes in a row.
    pub streak: u32,
    pub over: bool,
    pub effects: Effects,
}

impl Gates {
    pub fn new(variant: &Variant, seed: u64) -> Self {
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
    pub fn middle(&self, gate: &Gate) -> f32 {
        gate.rest + self.sway * libm::sinf(gate.x * 0.009 + gate.number as f32 * 2.0)
    }

    pub fn scroll(&mut self) {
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

    pub fn next_gate(&self) -> Option<&Gate> {
        self.gates.iter().find(|gate| gate.number == self.score)
    }

    fn pass_or_crash(&mut self, cues: &mut Cues) {
        let place = vec2(KITE_X, self.height);
        let Some(&gate) = self.next_gate() else { return };
        let miss = (self.height - self.middle(&gate)).abs();
        let struck = (gate.x - KITE_X).abs() < KITE + POLE && miss > self.opening - KITE;
        if struck || self.height < FLOOR + KITE || self.height > CEILING - KITE {
            self.over = true;
            self.rise = 1.5;
            self.effects.burst(place, art::SILK, 26.0);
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

    /// Moves on by one tick.
    pub fn step(&mut self, controls: Controls, cues: &mut Cues) {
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
        let tugged = pressed && !self.was_pressed;
        self.was_pressed = pressed;
        self.flying |= tugged || self.ticks > HOVER;
        if tugged {
            self.rise += TUG;
            cues.play(sounds::TUG.cue().pitch(self.rise));
        }
        if self.flying {
            self.rise -= GRAVITY;
            self.height += self.rise;
            self.scroll();
            self.pass_or_crash(cues);
        }
        cues.play(sounds::WIND.cue().pitch((self.height - FLOOR) / 70.0));
        play_tune(&TUNE, 20, self.ticks, sounds::HARP.cue(), cues);
    }
}
