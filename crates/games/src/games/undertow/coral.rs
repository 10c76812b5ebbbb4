//! Coral: branching cover that is stung away and grows back.

use glam::{Vec2, vec2};

use crate::kit::{Chance, nearest_on_segment};

/// The height at which coral is rooted, and the height of its first fork, which clears the shrimp.
const ROOT: f32 = 46.0;
const FORK: f32 = 124.0;
/// The length of the branches at each level above the trunk.
const LENGTHS: [f32; 3] = [36.0, 27.0, 19.0];
/// Anything that passes nearer than this to a branch touches it.
const TOUCH: f32 = 7.0;
/// No branch is further than this to either side of the trunk.
pub const HALF_WIDTH: f32 = 85.0;

#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub from: Vec2,
    pub to: Vec2,
    /// The index of the branch that it grows from, which is always lower than its own.
    parent: usize,
    /// 0 for the trunk, and one more at each fork.
    pub level: usize,
    /// How much of it there is, from 0 to 1.
    pub growth: f32,
}

impl Branch {
    pub fn is_alive(&self) -> bool {
        self.growth > 0.0
    }

    fn touches(&self, point: Vec2) -> bool {
        let nearest = nearest_on_segment(point, self.from, self.from.lerp(self.to, self.growth));
        self.is_alive() && point.distance(nearest) < TOUCH
    }
}

#[derive(Clone, Debug)]
pub struct Coral {
    pub id: u32,
    /// The trunk comes first. Nothing breaks it, and it stops nothing.
    pub branches: Vec<Branch>,
}

impl Coral {
    pub fn new(id: u32, x: f32, chance: &mut Chance) -> Self {
        let trunk =
            Branch { from: vec2(x, ROOT), to: vec2(x, FORK), parent: 0, level: 0, growth: 1.0 };
        let mut branches = vec![trunk];
        let mut parent = 0;
        while let Some(&Branch { from, to, level, .. }) = branches.get(parent) {
            let forks: &[f32] = match level {
                0 => &[-1.15, -0.4, 0.4, 1.15],
                1 | 2 => &[-0.42, 0.42],
                _ => &[],
            };
            // Each fork bends back towards the light.
            let heading = ((to - from).normalize() + 0.25 * Vec2::Y).normalize();
            for &turn in forks {
                let direction = heading.rotate_angle(turn + chance.within(-0.14..0.14));
                let tip = to + direction * LENGTHS[level] * chance.within(0.8..1.1);
                branches.push(Branch { from: to, to: tip, parent, level: level + 1, growth: 1.0 });
            }
            parent += 1;
        }
        Self { id, branches }
    }

    pub fn x(&self) -> f32 {
        self.branches[0].from.x
    }

    /// The index of a branch that a point touches.
    pub fn branch_at(&self, point: Vec2) -> Option<usize> {
        if (point.x - self.x()).abs() > HALF_WIDTH + TOUCH {
            return None;
        }
        (1..self.branches.len()).rev().find(|&n| self.branches[n].touches(point))
    }

    /// Breaks off a branch and all that grows from it, and hands each to `fall`.
    pub fn break_off(&mut self, branch: usize, mut fall: impl FnMut(Branch)) {
        for n in branch..self.branches.len() {
            let is_orphan = !self.branches[self.branches[n].parent].is_alive();
            if self.branches[n].is_alive() && (n == branch || is_orphan) {
                fall(self.branches[n]);
                self.branches[n].growth = 0.0;
            }
        }
    }

    /// Starts some lost branches growing again, the lowest first. Returns whether there were any.
    pub fn sprout(&mut self, count: usize) -> bool {
        const BUD: f32 = 0.01;
        let lost = self.branches.iter_mut().filter(|branch| !branch.is_alive());
        lost.take(count).map(|branch| branch.growth = BUD).count() > 0
    }

    /// Lengthens the new branches by a tick's growth. Each waits until the one under it is whole.
    pub fn grow(&mut self) {
        for n in 1..self.branches.len() {
            if self.branches[n].is_alive() && self.branches[self.branches[n].parent].growth == 1.0 {
                self.branches[n].growth = (self.branches[n].growth + 0.025).min(1.0);
            }
        }
    }
}
