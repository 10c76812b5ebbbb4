//! Reading a tape at any tick.

use std::io::{BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::vec2;

use super::piece::{self, Line, Piece};
use super::reel::Reel;
use super::{MAGIC, MAX_STROKES, MAX_TICKS, VERSION};
use crate::cabinet::Tick;
use crate::cabinet::panels::Minutes;
use halation_beam::{Outline, Stroke};
use halation_games::TICK_RATE;
use halation_monitor::Preset;

/// Where pieces are: each one's first tick, and its offset in bytes.
#[derive(Default)]
struct Index(Vec<(u32, u64)>);

impl Index {
    /// The last piece that starts at or before a tick.
    fn find(&self, tick: u32) -> Option<(u32, u64)> {
        self.0[..self.0.partition_point(|&(first, _)| first <= tick)].last().copied()
    }
}

pub struct Reader<R = BufReader<fs_err::File>> {
    input: R,
    outlines: Vec<Outline>,
    reels: Index,
    presets: Index,
    /// How many ticks play, and whether the tape ends properly after them.
    ticks: u32,
    is_whole: bool,
    reel: (Range<u32>, Reel),
    /// The last preset read, by its offset.
    preset: (u64, Option<Preset>),
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(BufReader::new(fs_err::File::open(path)?))
            .with_context(|| path.display().to_string())
    }
}

impl<R: Read + Seek> Reader<R> {
    /// Checks every piece and notes where it is, up to any damage.
    pub fn new(mut input: R) -> Result<Self> {
        let mut header = [0; 9];
        ensure!(
            input.read_exact(&mut header).is_ok() && header.starts_with(MAGIC),
            "it is not a Halation tape"
        );
        if header[8] != VERSION {
            bail!("this Halation reads tape format {VERSION}, not {}; update it", header[8]);
        }
        let mut tape = Self {
            input,
            outlines: Vec::new(),
            reels: Index::default(),
            presets: Index::default(),
            ticks: 0,
            is_whole: false,
            reel: Default::default(),
            preset: (0, None),
        };
        tape.is_whole = tape.scan(header.len() as u64).is_some();
        ensure!(
            tape.ticks > 0,
            "the tape is {} before its first tick",
            if tape.is_whole { "over" } else { "damaged" }
        );
        Ok(tape)
    }

    fn scan(&mut self, mut offset: u64) -> Option<()> {
        let mut strokes = 0;
        loop {
            let piece = Piece::read(&mut self.input)?;
            match piece.kind {
                piece::OUTLINES => {
                    let stroke = |[x, y, to_x, to_y, micros]: Line| Stroke {
                        micros,
                        ..Stroke::line(vec2(x, y), vec2(to_x, to_y))
                    };
                    for lines in piece.content::<Vec<Vec<Line>>>()? {
                        strokes += lines.len() + 1;
                        (strokes <= MAX_STROKES).then_some(())?;
                        self.outlines.push(lines.into_iter().map(stroke).collect());
                    }
                }
                piece::PRESET => {
                    self.presets.0.pop_if(|(first, _)| *first == self.ticks);
                    self.presets.0.push((self.ticks, offset));
                }
                piece::TICKS
                    if piece.ticks > 0 && self.ticks + u32::from(piece.ticks) <= MAX_TICKS =>
                {
                    self.reels.0.push((self.ticks, offset));
                    self.ticks += u32::from(piece.ticks);
                }
                piece::END => return Some(()),
                _ => return None,
            }
            offset += piece.size();
        }
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// What is wrong, if anything has been found to be.
    pub fn damage(&self) -> Option<String> {
        let end = Minutes((self.ticks / TICK_RATE).into());
        (!self.is_whole)
            .then(|| format!("the tape is damaged or cut short at {end}, and plays up to there"))
    }

    fn piece(&mut self, offset: u64) -> Option<Piece> {
        self.input.seek(SeekFrom::Start(offset)).ok()?;
        Piece::read(&mut self.input)
    }

    /// Replaces `tick` with the nth, which is blank past the end. Returns whether there was one.
    pub fn read(&mut self, n: u32, tick: &mut Tick) -> bool {
        tick.begin();
        if !self.reel.0.contains(&n)
            && let Some((first, offset)) = self.reels.find(n).filter(|_| n < self.ticks)
        {
            let unpack = |piece: Piece, outlines| {
                let reel = Reel::unpack(piece.content()?, piece.ticks, outlines)?;
                Some((first..first + u32::from(piece.ticks), reel))
            };
            match self.piece(offset).and_then(|piece| unpack(piece, &self.outlines)) {
                Some(reel) => self.reel = reel,
                None => (self.ticks, self.is_whole) = (first, false),
            }
        }
        let found = self.reel.0.contains(&n);
        if found {
            self.reel.1.play((n - self.reel.0.start) as usize, &self.outlines, tick);
        }
        found
    }

    /// The preset in use on the nth tick.
    pub fn preset(&mut self, n: u32) -> Option<&Preset> {
        let (_, offset) = self.presets.find(n)?;
        if offset != self.preset.0 {
            let text = self.piece(offset).and_then(|piece| piece.content::<String>());
            self.preset = (
                offset,
                text.filter(|text| text.len() < 1 << 16).and_then(|text| text.parse().ok()),
            );
        }
        self.preset.1.as_ref()
    }
}
