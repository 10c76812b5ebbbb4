//! Atari's Digital Vector Generator: vector memory in, a display list out.

use glam::{Vec2, vec2};

use crate::stroke::{DisplayList, Stroke};

/// How many 16-bit words the generator can address.
pub const WORDS: usize = 4096;

/// Its clock: 12.096 MHz / 8.
const TICKS_A_SECOND: f32 = 1_512_000.0;
/// One refresh, at 61.52 Hz.
const TICKS_A_FRAME: u32 = 24_576;
/// Ticks to fetch one word: a step of the state machine for each of its nibbles.
const FETCH: u32 = 4;
/// The drawable square's side. The beam is blanked while bit 10 of either counter is set.
const SIDE: f32 = 1024.0;
/// The Z that gives an intensity of 1.
const USUAL_Z: f32 = 10.0;

/// Runs `memory` from address 0 until it halts or a frame's time is up, and fills `list` with what
/// it drew. Words past the end of `memory` are halts.
///
/// The field is 1024 by 1024. Each stroke takes the time that it did on the machine, so brightness
/// follows both Z and the beam's speed.
///
/// ```
/// use halation_beam::{DisplayList, dvg};
///
/// // Go to (256, 512), draw 511 units to the right at Z 7, and halt.
/// let mut list = DisplayList::default();
/// dvg::run(&[0xA200, 0x0100, 0x8000, 0x73FE, 0xB000], &mut list);
/// assert_eq!(list.strokes[0].to.to_array(), [767.0, 512.0]);
/// ```
pub fn run(memory: &[u16], list: &mut DisplayList) {
    list.reset(Vec2::splat(SIDE), TICKS_A_FRAME as f32 / TICKS_A_SECOND);
    let mut generator =
        Generator { memory, list, address: 0, place: Vec2::ZERO, scale: 0, ticks: 0 };
    // The stack holds four addresses, and wraps.
    let (mut stack, mut top) = ([0; 4], 0);
    while generator.ticks < TICKS_A_FRAME {
        let word = generator.fetch();
        let low = word & 0xFFF;
        match word >> 12 {
            scale @ 0..=9 => {
                let second = generator.fetch();
                generator.vector(second, word, scale, second >> 12);
            }
            0xA => {
                let second = generator.fetch();
                (generator.place, generator.scale) =
                    (vec2((second & 0xFFF).into(), low.into()), second >> 12);
            }
            0xB => break,
            0xC => (stack[top], top, generator.address) = (generator.address, (top + 1) % 4, low),
            0xD => (generator.address, top) = (stack[(top + 3) % 4], (top + 3) % 4),
            0xE => generator.address = low,
            _ => {
                let scale = 2 + (word >> 2 & 2) + (word >> 11 & 1);
                generator.vector(word << 8, word & 0x700, scale, word >> 4 & 0xF);
            }
        }
    }
}

struct Generator<'a> {
    memory: &'a [u16],
    list: &'a mut DisplayList,
    address: u16,
    /// The position counters, which hold whole numbers below 4096.
    place: Vec2,
    scale: u16,
    ticks: u32,
}

impl Generator<'_> {
    fn fetch(&mut self) -> u16 {
        let word = self.memory.get(usize::from(self.address)).copied().unwrap_or(0xB000);
        (self.address, self.ticks) = ((self.address + 1) % WORDS as u16, self.ticks + FETCH);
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
        let (to, ticks) = (self.place + vec2(travel(x), travel(y)), 2_u32 << scale);
        let stroke = Stroke {
            intensity: f32::from(z) / USUAL_Z,
            micros: ticks as f32 * 1e6 / TICKS_A_SECOND,
            ..Stroke::line(self.place, to)
        };
        if z > 0 {
            self.show(stroke);
        }
        (self.place, self.ticks) = (to.map(|at| at.rem_euclid(4.0 * SIDE)), self.ticks + ticks);
    }

    /// Adds the parts of a stroke that are not blanked. The converters ignore bit 11.
    fn show(&mut self, stroke: Stroke) {
        // A vector is shorter than the square, so it crosses at most one edge on each axis.
        let crossing = |axis: usize| {
            let (from, to) = (stroke.from[axis], stroke.to[axis]);
            let edge = (from.max(to) / SIDE).floor() * SIDE;
            if from.min(to) < edge { (edge - from) / (to - from) } else { 0.0 }
        };
        let [x, y] = [0, 1].map(crossing);
        for cut in [0.0, x.min(y), x.max(y), 1.0].windows(2).filter(|cut| cut[0] < cut[1]) {
            let part = stroke.part(cut[0], cut[1]);
            let square = (part.from.midpoint(part.to) / SIDE).floor();
            if square % 2.0 == Vec2::ZERO {
                let (from, to) = (part.from - square * SIDE, part.to - square * SIDE);
                self.list.strokes.push(Stroke { from, to, ..part });
            }
        }
    }
}
