//! Random numbers that are the same on every platform and in every release.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec2;
use rand::Rng;
use rand_pcg::Pcg32;

/// A stream of random numbers that is the same everywhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Chance(Pcg32);

impl Chance {
    /// The stream that decides what happens.
    pub fn for_rules(seed: u64) -> Self {
        Self(Pcg32::new(seed, 1))
    }

    /// The stream that decides only how things look.
    pub fn for_looks(seed: u64) -> Self {
        Self(Pcg32::new(seed, 2))
    }

    /// A number that is evenly spread over a range.
    pub fn within(&mut self, range: Range<f32>) -> f32 {
        let unit = (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32;
        range.start + unit * (range.end - range.start)
    }

    /// A whole number from 0 up to, but not including, `count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// Either 1 or −1.
    pub fn sign(&mut self) -> f32 {
        [1.0, -1.0][self.below(2)]
    }

    /// A vector of length 1 that points any way.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.within(0.0..TAU))
    }
}
