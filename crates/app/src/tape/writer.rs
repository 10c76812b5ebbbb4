//! Writing a tape, a piece at a time.

use std::collections::HashMap;
use std::io::{self, Write};

use super::piece::{self, Line};
use super::reel::Packer;
use super::{MAGIC, MAX_FIGURES, MAX_STROKES, MAX_TICKS, REEL, VERSION};
use crate::cabinet::Tick;
use halation_beam::{Outline, Stroke};
use halation_monitor::Preset;

pub struct Writer<W> {
    out: W,
    packer: Packer,
    outlines: Outlines,
    preset: Option<Preset>,
    ticks: u32,
}

/// Numbers each outline, so that it is written once.
#[derive(Default)]
struct Outlines {
    numbers: HashMap<Vec<[u32; 5]>, u32>,
    /// Those met in this reel, by address. Holding one keeps its address its own.
    met: HashMap<usize, (Outline, u32)>,
    unwritten: Vec<Vec<Line>>,
    strokes: usize,
}

impl Outlines {
    fn number(&mut self, outline: &Outline) -> u32 {
        let meet = || {
            let line =
                |&Stroke { from, to, micros, .. }: &Stroke| [from.x, from.y, to.x, to.y, micros];
            let lines: Vec<Line> = outline.strokes().iter().map(line).collect();
            let next = self.numbers.len() as u32;
            let number = *self.numbers.entry(bytemuck::cast_slice(&lines).to_vec()).or_insert(next);
            if number == next {
                self.strokes += lines.len() + 1;
                self.unwritten.push(lines);
            }
            (outline.clone(), number)
        };
        self.met.entry(outline.strokes().as_ptr().addr()).or_insert_with(meet).1
    }
}

impl<W: Write> Writer<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(&[&MAGIC[..], &[VERSION]].concat())?;
        Ok(Self {
            out,
            packer: Packer::default(),
            outlines: Outlines::default(),
            preset: None,
            ticks: 0,
        })
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Adds a tick, as seen in `preset`.
    pub fn push(&mut self, tick: &Tick, preset: &Preset) -> io::Result<()> {
        let figures = tick.scene.figures();
        let strokes: usize = figures.iter().map(|figure| figure.outline.strokes().len()).sum();
        if figures.len() > MAX_FIGURES || strokes > MAX_STROKES || self.ticks == MAX_TICKS {
            let limits =
                format!("24 hours, and {MAX_FIGURES} figures or {MAX_STROKES} strokes a tick");
            return Err(io::Error::other(format!("a tape holds at most {limits}")));
        }
        let has_changed = self.preset.as_ref() != Some(preset);
        if has_changed || tick.opening.is_some() {
            self.flush()?;
        }
        if has_changed {
            piece::write(&mut self.out, piece::PRESET, 0, &preset.to_string())?;
            self.preset = Some(preset.clone());
        }
        self.packer.push(tick, |outline| self.outlines.number(outline));
        self.ticks += 1;
        if self.packer.ticks() == REEL { self.flush() } else { Ok(()) }
    }

    /// Writes the ticks that are waiting for their piece to fill.
    pub fn flush(&mut self) -> io::Result<()> {
        let (packer, new) =
            (std::mem::take(&mut self.packer), std::mem::take(&mut self.outlines.unwritten));
        self.outlines.met.clear();
        if self.outlines.strokes > MAX_STROKES {
            return Err(io::Error::other(format!(
                "a tape's outlines hold at most {MAX_STROKES} strokes"
            )));
        } else if !new.is_empty() {
            piece::write(&mut self.out, piece::OUTLINES, 0, &new)?;
        }
        match packer.ticks() {
            0 => Ok(()),
            ticks => piece::write(&mut self.out, piece::TICKS, ticks as u8, &packer.finish()),
        }
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.flush()?;
        piece::write(&mut self.out, piece::END, 0, &())?;
        Ok(self.out)
    }

    /// All that has been flushed.
    pub fn get_ref(&self) -> &W {
        &self.out
    }
}
