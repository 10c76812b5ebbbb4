//! Choosing one GIF frame's palette and pixels.

use anyhow::Result;
use quantette::PaletteSize;
use quantette::color_map::IndexedColorMap;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3, WuU8x3ColorMap};

use super::lzw::Choices;

/// The transparent index, which leaves a pixel as it was.
pub(super) const KEEP: u8 = 255;

pub(super) type Color = [u8; 3];

/// How many codes a pixel may be off, given its brightest code.
fn slack(code: f64, roughness: f64) -> u8 {
    // The eye notices an error of about a sixteenth of the code, or of about one code near black.
    let unnoticed = 1.2 + code / 16.0;
    // However rough the picture gets, a dim glow must not turn black.
    let most = 2.0 + 0.7 * code;
    (roughness * unnoticed).min(most) as u8
}

/// One frame, as its pixels are chosen.
pub(super) struct Repaint<'a> {
    wanted: &'a [[u8; 4]],
    /// What each pixel stands for on the viewer's screen.
    held: &'a mut [Color],
    is_first: bool,
    /// How far a pixel may be off, by its brightest code.
    slack: [u8; 256],
    /// The palette is chosen among square roots of codes, which gives the dim glow most of it.
    roots: [u8; 256],
    map: Option<WuU8x3ColorMap<Srgb<u8>, 64, 64, 64>>,
    pub palette: [Color; 256],
}

impl<'a> Repaint<'a> {
    /// Chooses a palette for the pixels that must change. A `roughness` over 1 allows more error.
    pub fn new(
        wanted: &'a [[u8; 4]],
        held: &'a mut [Color],
        is_first: bool,
        roughness: f64,
    ) -> Result<Self> {
        let mut repaint = Self {
            wanted,
            held,
            is_first,
            slack: std::array::from_fn(|code| slack(code as f64, roughness)),
            roots: std::array::from_fn(|code| (255.0 * code as f32).sqrt().round() as u8),
            map: None,
            palette: [[0; 3]; 256],
        };
        repaint.choose_palette()?;
        Ok(repaint)
    }

    fn wanted(&self, n: usize) -> Color {
        let [r, g, b, _] = self.wanted[n];
        [r, g, b]
    }

    fn root(&self, n: usize) -> Srgb<u8> {
        self.wanted(n).map(|code| self.roots[usize::from(code)]).into()
    }

    fn nearest(&self, n: usize) -> u8 {
        self.map.as_ref().map_or(KEEP, |map| map.palette_index(&self.root(n)))
    }

    /// How far a colour is from the wanted one, if it is near enough to stand for it.
    fn miss(&self, n: usize, shown: Color) -> Option<u16> {
        let wanted = self.wanted(n);
        let miss = (0..3).map(|part| wanted[part].abs_diff(shown[part])).max()?;
        (miss <= self.slack[usize::from(wanted.into_iter().max()?)]).then_some(miss.into())
    }

    fn can_keep(&self, n: usize) -> bool {
        !self.is_first && self.miss(n, self.held[n]).is_some()
    }

    fn choose_palette(&mut self) -> Result<()> {
        let changed: Vec<_> =
            (0..self.held.len()).filter(|&n| !self.can_keep(n)).map(|n| self.root(n)).collect();
        if !changed.is_empty() {
            let map = WuU8x3::run_slice(&changed, BinnerU8x3::new())?
                .color_map(PaletteSize::try_from(u16::from(KEEP))?);
            for (color, &root) in self.palette.iter_mut().zip(map.palette().iter()) {
                *color =
                    Color::from(root).map(|root| (f32::from(root).powi(2) / 255.0).round() as u8);
            }
            self.map = Some(map);
        }
        Ok(())
    }
}

impl Choices for Repaint<'_> {
    fn best(&self, n: usize) -> u8 {
        if self.can_keep(n) { KEEP } else { self.nearest(n) }
    }

    fn error(&self, n: usize, index: u8) -> Option<u16> {
        match index {
            KEEP => self.can_keep(n).then_some(0),
            _ => self.miss(n, self.palette[usize::from(index)]).map(|miss| miss + 1),
        }
    }

    /// A pixel that got the nearest colour there was counts as exact, so it is not tried again.
    fn choose(&mut self, n: usize, index: u8) {
        if index != KEEP {
            let shown = self.palette[usize::from(index)];
            self.held[n] = if self.miss(n, shown).is_some() { shown } else { self.wanted(n) };
        }
    }
}
