//! A set of tiles on a grid of pixels, and the rectangles that cover it.

use std::ops::RangeInclusive;

use glam::{UVec2, Vec2, uvec2};

/// The tiles in one word of a set.
const WORD: u32 = u64::BITS;

/// A rectangle in texture coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

/// A grid of pixels, divided into tiles. Those at the right and bottom edges may be cut short.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiling {
    /// The grid's size in pixels.
    pub size: UVec2,
    /// A tile's size in pixels.
    pub tile: UVec2,
    /// The number of tiles across and down.
    pub count: UVec2,
}

impl Tiling {
    pub fn new(size: UVec2, tile: UVec2) -> Self {
        Self { size, tile, count: uvec2(size.x.div_ceil(tile.x), size.y.div_ceil(tile.y)) }
    }

    /// A tile's number. Each row is padded to a whole number of words.
    pub fn index(&self, column: u32, row: u32) -> usize {
        (row * self.count.x.next_multiple_of(WORD) + column) as usize
    }

    /// One more than the greatest tile number.
    pub fn index_count(&self) -> usize {
        self.index(0, self.count.y)
    }

    /// The tile that holds a point given in pixels, or the nearest tile to it.
    pub fn tile_at(&self, point: Vec2) -> UVec2 {
        (point / self.tile.as_vec2()).as_uvec2().min(self.count - 1)
    }

    /// The texture coordinates of a tile's top left corner.
    fn corner(&self, tile: UVec2) -> Vec2 {
        (tile * self.tile).min(self.size).as_vec2() / self.size.as_vec2()
    }
}

/// A set of tiles, with one bit for each.
#[derive(Clone, Debug)]
pub(crate) struct TileSet {
    tiling: Tiling,
    words: Vec<u64>,
}

impl TileSet {
    pub fn empty(tiling: Tiling) -> Self {
        Self { tiling, words: vec![0; tiling.index_count() / WORD as usize] }
    }

    pub fn full(tiling: Tiling) -> Self {
        let mut set = Self::empty(tiling);
        for row in 0..tiling.count.y {
            set.insert(row, 0..=tiling.count.x - 1);
        }
        set
    }

    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Adds some tiles of one row. `columns` must not be empty.
    pub fn insert(&mut self, row: u32, columns: RangeInclusive<u32>) {
        let mut column = *columns.start();
        while column <= *columns.end() {
            let bit = column % WORD;
            let width = (columns.end() + 1 - column).min(WORD - bit);
            self.words[self.tiling.index(column, row) / WORD as usize] |= mask(bit, width);
            column += width;
        }
    }

    /// Adds every tile that a rectangle touches.
    pub fn insert_rect(&mut self, rect: Rect) {
        let size = self.tiling.size.as_vec2();
        let first = self.tiling.tile_at(rect.min * size);
        let last = self.tiling.tile_at(rect.max * size);
        for row in first.y..=last.y {
            self.insert(row, first.x..=last.x);
        }
    }

    pub fn insert_all(&mut self, other: &Self) {
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word |= other;
        }
    }

    pub fn remove_all(&mut self, other: &Self) {
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word &= !other;
        }
    }

    /// The tiles of this set that are not in `other`.
    pub fn without(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        rest.remove_all(other);
        rest
    }

    /// Keeps the tiles whose numbers pass the test.
    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        for (word_index, word) in self.words.iter_mut().enumerate() {
            let mut unvisited = *word;
            while unvisited != 0 {
                let bit = unvisited.trailing_zeros();
                unvisited &= unvisited - 1;
                if !keep(word_index * WORD as usize + bit as usize) {
                    *word &= !(1 << bit);
                }
            }
        }
    }

    /// Covers the set with few, large rectangles that do not overlap.
    ///
    /// Each run of tiles within a word grows downwards for as long as the set has all the tiles
    /// below it.
    pub fn rects(&self) -> Vec<Rect> {
        let words_per_row = self.tiling.count.x.div_ceil(WORD);
        let mut uncovered = self.words.clone();
        let mut rects = Vec::new();
        for index in 0..uncovered.len() {
            while uncovered[index] != 0 {
                let bit = uncovered[index].trailing_zeros();
                let width = (uncovered[index] >> bit).trailing_ones();
                let run = mask(bit, width);
                let mut height = 0;
                let below = uncovered[index..].iter_mut().step_by(words_per_row as usize);
                for word in below.take_while(|word| **word & run == run) {
                    *word &= !run;
                    height += 1;
                }
                let word = index as u32;
                let first = uvec2(word % words_per_row * WORD + bit, word / words_per_row);
                let end = first + uvec2(width, height);
                rects.push(Rect { min: self.tiling.corner(first), max: self.tiling.corner(end) });
            }
        }
        rects
    }
}

/// A word with `width` bits set, from `first` upwards. The width must not be zero.
fn mask(first: u32, width: u32) -> u64 {
    u64::MAX >> (WORD - width) << first
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_set_and_the_rest_cover_each_pixel_exactly_once() {
        let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
        for _ in 0..50 {
            let size = uvec2(rng.random_range(1..700), rng.random_range(1..40));
            let tiling = Tiling::new(size, uvec2(4, 3));
            let mut set = TileSet::empty(tiling);
            for _ in 0..20 {
                let [a, b] = [(); 2].map(|()| Vec2::new(rng.random(), rng.random()));
                set.insert_rect(Rect { min: a * b, max: a });
            }
            let rest = TileSet::full(tiling).without(&set);

            let mut coverings = vec![0; size.element_product() as usize];
            for rect in [set.rects(), rest.rects()].concat() {
                let min = (rect.min * size.as_vec2()).round().as_uvec2();
                let max = (rect.max * size.as_vec2()).round().as_uvec2();
                for y in min.y..max.y {
                    (min.x..max.x).for_each(|x| coverings[(y * size.x + x) as usize] += 1);
                }
            }
            assert!(coverings.iter().all(|&count| count == 1), "{size}");
        }
    }
}
