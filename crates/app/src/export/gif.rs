//! Animated GIF. Each frame holds only the pixels that have visibly changed, in its own palette.

mod lzw;

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use glam::UVec2;
use quantette::PaletteSize;
use quantette::color_map::IndexedColorMap;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3, WuU8x3ColorMap};

use halation_monitor::Picture;

/// The index that leaves a pixel as it was.
const KEEP: u8 = 255;
/// Bytes a second for each pixel: 4.5 MB for ten seconds at 640x480.
const BUDGET: f64 = 1.46;
/// How many times the usual error may be allowed, to stay within that. More looks grainy.
const ROUGHEST: f64 = 2.5;
/// Overspending is made up over this many seconds.
const HORIZON: f64 = 1.5;

type Color = [u8; 3];

pub(super) struct Gif {
    encoder: gif::Encoder<BufWriter<fs_err::File>>,
    fps: f64,
    /// What each pixel stands for on the viewer's screen.
    held: Vec<Color>,
    roughness: f64,
    /// Bytes spent beyond the budget so far.
    debt: f64,
}

/// One frame, as its pixels are chosen.
struct Repaint<'a> {
    wanted: &'a [[u8; 4]],
    held: &'a mut [Color],
    is_first: bool,
    /// How far a pixel may be off, by its brightest code.
    slack: [u8; 256],
    /// The palette is chosen among square roots of codes, which gives the dim glow most of it.
    roots: [u8; 256],
    map: Option<WuU8x3ColorMap<Srgb<u8>, 64, 64, 64>>,
    palette: [Color; 256],
}

impl Repaint<'_> {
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

impl lzw::Choices for Repaint<'_> {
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

impl Gif {
    pub fn create(path: &Path, size: UVec2, fps: f64) -> Result<Self> {
        let file = BufWriter::new(fs_err::File::create(path)?);
        let mut encoder = gif::Encoder::new(file, size.x as u16, size.y as u16, &[0; 6])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            fps,
            held: vec![[0; 3]; size.element_product() as usize],
            roughness: 1.0,
            debt: 0.0,
        })
    }

    pub fn add(&mut self, number: u64, picture: &Picture) -> Result<()> {
        let mut repaint = Repaint {
            wanted: picture.bytes.as_chunks().0,
            held: &mut self.held,
            is_first: number == 0,
            // The brighter a pixel, the more it may be off unseen.
            slack: std::array::from_fn(|code| {
                (self.roughness * (1.2 + code as f64 / 16.0)).min(2.0 + 0.7 * code as f64) as u8
            }),
            roots: std::array::from_fn(|code| (255.0 * code as f32).sqrt().round() as u8),
            map: None,
            palette: [[0; 3]; 256],
        };
        repaint.choose_palette()?;
        let buffer = lzw::compress(repaint.held.len(), &mut repaint);
        let palette = repaint.palette.as_flattened().to_vec();
        if number > 0 {
            self.spend(buffer.len() + palette.len());
        }
        // Delays are whole hundredths, so each makes up for the rounding before it.
        let hundredths = |frame: u64| (100.0 * frame as f64 / self.fps).round() as u64;
        Ok(self.encoder.write_lzw_pre_encoded_frame(&gif::Frame {
            delay: (hundredths(number + 1) - hundredths(number)) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(KEEP),
            width: picture.size.x as u16,
            height: picture.size.y as u16,
            palette: Some(palette),
            buffer: buffer.into(),
            ..Default::default()
        })?)
    }

    /// Sets the next frame's roughness from this one's size. A small picture gets a usual one's budget.
    fn spend(&mut self, bytes: usize) {
        let share = BUDGET * self.held.len().max(640 * 480) as f64 / self.fps;
        self.debt += bytes as f64 - share;
        let allowed = (share - self.debt / (HORIZON * self.fps)).max(share / 4.0);
        self.roughness = (self.roughness * (bytes as f64 / allowed).powf(0.3)).clamp(1.0, ROUGHEST);
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.encoder.into_inner()?.flush()?)
    }
}
