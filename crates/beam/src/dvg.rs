//! Atari's Digital Vector Generator: vector memory in, a display list out.

use std::collections::HashSet;

use glam::{Vec2, vec2};

use crate::stroke::{DisplayList, Stroke};

/// How many 16-bit words the generator can address.
pub const WORDS: usize = 4096;

/// Its clock: 12.096 MHz / 8.
const TICKS_PER_SECOND: f32 = 1_512_000.0;
/// The shortest refresh, at 61.52 Hz.
const TICKS_PER_REFRESH: u32 = 24_576;
/// Two seconds, which is more than a memory full of the longest vectors takes.
const MAX_TICKS: u32 = 3_024_000;
/// Ticks to fetch one word: a step of the state machine for each of its nibbles.
const FETCH_TICKS: u32 = 4;
/// The drawable square's side. The beam is blanked while bit 10 of either counter is set.
const SIDE: f32 = 1024.0;
/// The Z that gives an intensity of 1.
const NORMAL_Z: f32 = 10.0;
const STACK_DEPTH: usize = 4;

// Opcodes, in a word's top four bits. Those below `LOAD_POSITION` draw a long vector at that
// scale, and the last draws a short one.
const LOAD_POSITION: u16 = 0xA;
const HALT: u16 = 0xB;
const CALL: u16 = 0xC;
const RETURN: u16 = 0xD;
const JUMP: u16 = 0xE;

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// The code halted, or ran off the end of the memory.
    Halted,
    /// The code loops for ever. The list holds whole laps of it, for at least one refresh.
    Looped,
    /// The code jumped to a word that is not in the memory, or called one.
    OutsideMemory {
        /// That word's address.
        address: u16,
    },
    /// The code was still running after two seconds.
    TimedOut,
}

/// Runs `memory` from address 0 until it halts, and fills `list` with what it drew.
///
/// The field is 1024 by 1024. Each stroke takes the time that it did on the machine, so brightness
/// follows both Z and the beam's speed. The list's period is 1/61.52 s, or longer if the code is.
///
/// ```
/// use halation_beam::{DisplayList, dvg};
///
/// // Go to (256, 512), draw 511 units to the right at Z 7, and halt.
/// let mut list = DisplayList::default();
/// dvg::run(&[0xA200, 0x0100, 0x8000, 0x73FE, 0xB000], &mut list);
/// assert_eq!(list.strokes[0].to.to_array(), [767.0, 512.0]);
/// ```
pub fn run(memory: &[u16], list: &mut DisplayList) -> End {
    list.strokes.clear();
    let mut generator = Generator {
        memory,
        strokes: &mut list.strokes,
        flow: Flow::default(),
        place: Vec2::ZERO,
        scale: 0,
        ticks: 0,
    };
    let end = generator.run();
    list.period = generator.ticks.max(TICKS_PER_REFRESH) as f32 / TICKS_PER_SECOND;
    list.field = Vec2::splat(SIDE);
    end
}

/// All that decides which words run next. There are no branches, so a repeat of it is a loop.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Flow {
    address: u16,
    /// Return addresses. The stack wraps when it is full or empty.
    stack: [u16; STACK_DEPTH],
    top: usize,
}

struct Generator<'a> {
    memory: &'a [u16],
    strokes: &'a mut Vec<Stroke>,
    flow: Flow,
    /// The position counters, which hold whole numbers below 4096.
    place: Vec2,
    scale: u16,
    ticks: u32,
}

impl Generator<'_> {
    fn run(&mut self) -> End {
        let mut visited = HashSet::new();
        let mut lap_start = None;
        while self.ticks < MAX_TICKS {
            if lap_start.is_none() && !visited.insert(self.flow) {
                lap_start = Some(self.flow);
            }
            if lap_start == Some(self.flow) && self.ticks >= TICKS_PER_REFRESH {
                return End::Looped;
            }
            if let Some(end) = self.step() {
                return end;
            }
        }
        End::TimedOut
    }

    /// Runs one instruction.
    fn step(&mut self) -> Option<End> {
        let word = self.fetch();
        let operand = word & 0xFFF;
        match word >> 12 {
            scale @ ..LOAD_POSITION => {
                let second = self.fetch();
                self.vector(second, word, scale, second >> 12);
            }
            LOAD_POSITION => {
                let second = self.fetch();
                self.place = vec2((second & 0xFFF).into(), operand.into());
                self.scale = second >> 12;
            }
            HALT => return Some(End::Halted),
            CALL | JUMP if usize::from(operand) >= self.memory.len() => {
                return Some(End::OutsideMemory { address: operand });
            }
            CALL => {
                self.flow.stack[self.flow.top] = self.flow.address;
                self.flow.top = (self.flow.top + 1) % STACK_DEPTH;
                self.flow.address = operand;
            }
            RETURN => {
                self.flow.top = (self.flow.top + STACK_DEPTH - 1) % STACK_DEPTH;
                self.flow.address = self.flow.stack[self.flow.top];
            }
            JUMP => self.flow.address = operand,
            _ => {
                let scale = 2 + (word >> 2 & 2) + (word >> 11 & 1);
                self.vector(word << 8, word & 0x700, scale, word >> 4 & 0xF);
            }
        }
        None
    }

    fn fetch(&mut self) -> u16 {
        let word = self.memory.get(usize::from(self.flow.address)).copied().unwrap_or(HALT << 12);
        self.flow.address = (self.flow.address + 1) % WORDS as u16;
        self.ticks += FETCH_TICKS;
        word
    }

    /// `x` and `y` hold a sign in bit 10 and a magnitude below it.
    fn vector(&mut self, x: u16, y: u16, scale: u16, z: u16) {
        let scale @ 0..=9 = (scale + self.scale) % 16 else { return };
        // The rate multipliers round half up.
        let travel = |word: u16| {
            let units = f32::from((((word & 0x3FF) << 1 >> (9 - scale)) + 1) >> 1);
            if word & 0x400 == 0 { units } else { -units }
        };
        let to = self.place + vec2(travel(x), travel(y));
        let ticks = 2_u32 << scale;
        let stroke = Stroke {
            intensity: f32::from(z) / NORMAL_Z,
            micros: ticks as f32 * 1e6 / TICKS_PER_SECOND,
            ..Stroke::line(self.place, to)
        };
        if z > 0 {
            self.show(stroke);
        }
        self.place = to.map(|at| at.rem_euclid(4.0 * SIDE));
        self.ticks += ticks;
    }

    /// Adds the parts of a stroke that are not blanked. The converters ignore bit 11.
    fn show(&mut self, stroke: Stroke) {
        // A vector is shorter than the square, so it crosses at most one edge on each axis.
        let crossing = |axis: usize| {
            let from = stroke.from[axis];
            let to = stroke.to[axis];
            let edge = (from.max(to) / SIDE).floor() * SIDE;
            if from.min(to) < edge { (edge - from) / (to - from) } else { 0.0 }
        };
        let [x, y] = [0, 1].map(crossing);
        for cut in [0.0, x.min(y), x.max(y), 1.0].windows(2).filter(|cut| cut[0] < cut[1]) {
            let part = stroke.part(cut[0], cut[1]);
            let square = (part.from.midpoint(part.to) / SIDE).floor();
            if square % 2.0 == Vec2::ZERO {
                let origin = square * SIDE;
                self.strokes.push(Stroke {
                    from: part.from - origin,
                    to: part.to - origin,
                    ..part
                });
            }
        }
    }
}
