//! Which parts of a coating hold light. Most of a vector picture is dark, and dark tiles are
//! neither faded nor read.

use std::ops::Range;

use glam::{UVec2, Vec2, Vec4, uvec2};

use super::phosphor::Channels;
use super::trace::Sweep;

/// An afterglow is put out below this share of white, which is the darkest 8-bit code.
/// That of a fainter stroke gets the same share of its own light, so that it fades alike.
const FAINTEST: f32 = 3e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Lit,
    /// Lit until this frame, so its last light must be cleared.
    Spent,
    Dark,
}

#[derive(Clone, Copy, Debug)]
struct Tile {
    state: State,
    /// No pixel of the tile holds more than this in any channel.
    bound: Vec4,
    /// The light below which it goes dark.
    floor: f32,
    swept: bool,
}

#[derive(Debug)]
pub(crate) struct Tiles {
    size: UVec2,
    side: u32,
    across: usize,
    tiles: Vec<Tile>,
    /// The tiles that are still to be covered, while the runs are found.
    open: Vec<bool>,
    /// Rectangles of like tiles, as opposite corners from 0 to 1: the lit, the spent, then the dark.
    pub runs: Vec<[Vec2; 2]>,
    pub lit: Range<u32>,
    pub spent: Range<u32>,
}

impl Tiles {
    pub fn new(size: UVec2, side: u32) -> Self {
        let count = size.map(|pixels| pixels.div_ceil(side));
        let dark = Tile { state: State::Dark, bound: Vec4::ZERO, floor: 0.0, swept: false };
        let tiles = vec![dark; count.element_product() as usize];
        Self {
            size,
            side,
            across: count.x as usize,
            tiles,
            open: Vec::new(),
            runs: Vec::new(),
            lit: 0..0,
            spent: 0..0,
        }
    }

    pub fn count(&self) -> usize {
        self.tiles.len()
    }

    /// The runs with no light to read.
    pub fn unlit(&self) -> Range<u32> {
        self.lit.end..self.runs.len() as u32
    }

    /// Follows one frame's fading and sweeps.
    pub fn update(&mut self, sweeps: &[Sweep], channels: &Channels) {
        for tile in &mut self.tiles {
            (tile.bound, tile.swept) = (tile.bound * channels.kept, false);
        }
        for sweep in sweeps {
            self.mark(sweep, channels);
        }
        for tile in &mut self.tiles {
            let light = (channels.emit * tile.bound).max_element();
            if tile.swept {
                tile.floor = FAINTEST * light.min(1.0);
            }
            tile.state = if tile.swept || light > tile.floor {
                State::Lit
            } else {
                tile.bound = Vec4::ZERO;
                if tile.state == State::Lit { State::Spent } else { State::Dark }
            };
        }
        self.runs.clear();
        self.lit = self.add_runs(State::Lit);
        self.spent = self.add_runs(State::Spent);
        self.add_runs(State::Dark);
    }

    fn mark(&mut self, sweep: &Sweep, channels: &Channels) {
        let side = self.side as f32;
        let peak = channels.deposit * sweep.peak().extend(0.0);
        // A slanting quad's corners lie further out than its sides, and a dot's is a little long.
        let slant = (sweep.to - sweep.from).normalize_or(Vec2::X).abs().element_sum();
        let reach = 1.02 * sweep.reach() * slant;
        let last = self.size.as_vec2() - 1.0;
        let cell = |at: Vec2| (at.clamp(Vec2::ZERO, last) / side).as_uvec2();
        let (top, bottom) =
            (cell(sweep.from.min(sweep.to) - reach).y, cell(sweep.from.max(sweep.to) + reach).y);
        let rise = sweep.to.y - sweep.from.y;
        for row in top..=bottom {
            let crossing =
                |y: f32| sweep.from.lerp(sweep.to, ((y - sweep.from.y) / rise).clamp(0.0, 1.0));
            let (a, b) = match rise.abs() < side {
                true => (sweep.from, sweep.to),
                false => {
                    (crossing(row as f32 * side - reach), crossing((row + 1) as f32 * side + reach))
                }
            };
            let (left, right) =
                (cell(a.min(b) - reach).x as usize, cell(a.max(b) + reach).x as usize);
            for tile in &mut self.tiles[row as usize * self.across..][left..=right] {
                (tile.bound, tile.swept) = (tile.bound + peak, true);
            }
        }
    }

    /// Covers the tiles in one state with few, large rectangles: each one's edges and diagonal are
    /// shaded twice. A run along a row grows downwards for as long as all below it are alike.
    fn add_runs(&mut self, state: State) -> Range<u32> {
        let (first, across) = (self.runs.len() as u32, self.across);
        let corner = |x: usize, y: usize| {
            (uvec2(x as u32, y as u32) * self.side).min(self.size).as_vec2() / self.size.as_vec2()
        };
        let open = &mut self.open;
        open.clear();
        open.extend(self.tiles.iter().map(|tile| tile.state == state));
        for start in 0..open.len() {
            let (x, y) = (start % across, start / across);
            let width = open[start..][..across - x].iter().take_while(|&&is_open| is_open).count();
            if width > 0 {
                let rows = open[start..].chunks_mut(across).map(|row| &mut row[..width]);
                let height =
                    rows.take_while(|row| !row.contains(&false)).map(|row| row.fill(false)).count();
                self.runs.push([corner(x, y), corner(x + width, y + height)]);
            }
        }
        first..self.runs.len() as u32
    }
}
