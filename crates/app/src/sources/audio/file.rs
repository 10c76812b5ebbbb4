//! A sound file's samples in any order, with only a little of it in memory.

use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail};
use glam::Vec3;

use super::decoder::{BLOCK, Block, Decoder, Track};

/// How many blocks are kept: 25 MB, or 44 seconds at 48 kHz.
const KEPT_BLOCKS: usize = 128;
/// Reading on through this many blocks is quicker than starting the decoder again.
const NEARBY_BLOCKS: u64 = 64;
/// After a seek, a lossy decoder's samples are right only once it has run for a while. In seconds.
const SETTLING: f64 = 0.5;
/// A file may be this many seconds shorter than it states, through rounding.
const LENGTH_TOLERANCE: f64 = 0.01;

pub(super) struct SoundFile {
    pub track: Track,
    /// In samples. It is at least one.
    pub length: u64,
    /// What is wrong with the file, until the host has been told.
    pub warning: Option<String>,
    /// Blocks with their numbers, the oldest first.
    kept: VecDeque<(u64, Block)>,
    decoder: Option<Decoder>,
}

impl SoundFile {
    /// Decodes the whole file once, since headers are often wrong about its length.
    pub fn open(path: &Path) -> Result<Self> {
        let track = Track::probe(path)?;
        let mut decoder = track.decode(0)?;
        let mut kept = VecDeque::new();
        let mut length = 0;
        while let Some(block) = decoder.read() {
            length += block.len() as u64;
            if kept.len() < KEPT_BLOCKS {
                kept.push_back((kept.len() as u64, block));
            }
        }
        let warning = diagnose(&track, length, decoder.first_error()?, &path.display())?;
        Ok(Self { track, length, warning, kept, decoder: None })
    }

    /// Adds a range of samples to `out`. Past the end, the file starts again.
    pub fn copy(&mut self, range: Range<u64>, out: &mut Vec<Vec3>) {
        let mut next = range.start;
        while next < range.end {
            let position = next % self.length;
            let offset = position % BLOCK as u64;
            let count = (range.end - next).min(self.length - position).min(BLOCK as u64 - offset);
            let end = out.len() + count as usize;
            let block = self.block(position / BLOCK as u64);
            out.extend(block.iter().skip(offset as usize).take(count as usize));
            // Silence stands for whatever can no longer be read.
            out.resize(end, Vec3::ZERO);
            next += count;
        }
    }

    fn block(&mut self, number: u64) -> &Block {
        if let Some(index) = self.kept.iter().position(|(kept, _)| *kept == number) {
            return &self.kept[index].1;
        }
        let block = self.decode(number).unwrap_or_else(|error| {
            self.warning = Some(format!("{error:#}"));
            Block::new()
        });
        if self.kept.len() == KEPT_BLOCKS {
            self.kept.pop_front();
        }
        &self.kept.push_back_mut((number, block)).1
    }

    fn decode(&mut self, number: u64) -> Result<Block> {
        let is_nearby = |decoder: &Decoder| {
            (decoder.next_block..decoder.next_block + NEARBY_BLOCKS).contains(&number)
        };
        let settling = (SETTLING * f64::from(self.track.rate) / BLOCK as f64).ceil() as u64;
        let decoder = match self.decoder.take().filter(is_nearby) {
            Some(decoder) => decoder,
            None => self.track.decode(number.saturating_sub(settling))?,
        };
        let decoder = self.decoder.insert(decoder);
        while decoder.next_block < number {
            decoder.read();
        }
        Ok(decoder.read().unwrap_or_default())
    }
}

/// Fails if a file gave no samples. Otherwise returns a warning if it gave too few, or an error too.
fn diagnose(
    track: &Track,
    length: u64,
    error: Option<String>,
    name: &dyn Display,
) -> Result<Option<String>> {
    let seconds = length as f64 / f64::from(track.rate);
    let is_cut_short = track.is_cut_wav
        || track.stated_seconds.is_some_and(|stated| stated > seconds + LENGTH_TOLERANCE);
    Ok(match error {
        Some(reason) if length == 0 => bail!("cannot decode {name}: {reason}"),
        None if length == 0 && track.codec == "flac" => {
            bail!(
                "ffmpeg finds no sound in {name}; if it is 32-bit FLAC, that needs ffmpeg 6 or later"
            )
        }
        None if length == 0 => bail!("{name} holds no sound"),
        _ if is_cut_short => Some(format!("{name} is damaged or cut short at {seconds:.1} s")),
        // Newer versions of ffmpeg say this of a tag after a FLAC file's last block.
        Some(reason) if reason == "invalid sync code" => None,
        error => error.map(|reason| format!("{name} is damaged: {reason}")),
    })
}
