//! Reading a tape at any tick.

use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use halation_games::Tick;
use halation_games::kit::Minutes;
use halation_games::sound::Sound;
use halation_monitor::Preset;

use super::block::{Assets, Block};
use super::chunk::{self, Chunk};
use super::format::{
    MAGIC, MAX_SOUNDS, MAX_STROKES, MAX_TICKS, StoredBlock, StoredStroke, VERSION, load_stroke,
};
use super::format1;

/// A preset's text is a few kilobytes, so anything over this is damage.
const MAX_PRESET_BYTES: usize = 1 << 16;

/// Where a chunk is, in time and in the file.
#[derive(Clone, Copy, PartialEq)]
struct Location {
    first_tick: u32,
    offset: u64,
}

/// The last of some chunks that starts at or before a tick.
fn find(locations: &[Location], tick: u32) -> Option<Location> {
    let started = locations.partition_point(|location| location.first_tick <= tick);
    locations[..started].last().copied()
}

/// A tape of any format, open for reading.
pub struct Reader<R = BufReader<fs_err::File>> {
    input: R,
    version: u8,
    assets: Assets,
    blocks: Vec<Location>,
    presets: Vec<Location>,
    /// How many ticks can be played.
    ticks: u32,
    /// Whether the tape ends properly after those ticks.
    is_whole: bool,
    /// The block that was read last, and its first tick.
    block: Block,
    block_start: u32,
    /// The preset that was read last, and where it is.
    preset: Option<Preset>,
    preset_location: Option<Location>,
}

impl Reader {
    /// Opens a file. Errors name it.
    pub fn open(path: &Path) -> Result<Self> {
        let file = BufReader::new(fs_err::File::open(path)?);
        Self::new(file).with_context(|| path.display().to_string())
    }
}

impl<R: Read + Seek> Reader<R> {
    /// Checks every chunk and notes where it is, up to any damage.
    pub fn new(mut input: R) -> Result<Self> {
        let mut header = [0; MAGIC.len() + 1];
        let is_tape = input.read_exact(&mut header).is_ok() && header.starts_with(MAGIC);
        ensure!(is_tape, "it is not a Halation tape");
        let [.., version] = header;
        ensure!(
            (1..=VERSION).contains(&version),
            "this Halation reads tape formats up to {VERSION}, not {version}; update it"
        );
        let sounds = if version == 1 { format1::sounds() } else { Vec::new() };
        let mut tape = Self {
            input,
            version,
            assets: Assets { outlines: Vec::new(), sounds },
            blocks: Vec::new(),
            presets: Vec::new(),
            ticks: 0,
            is_whole: false,
            block: Block::default(),
            block_start: 0,
            preset: None,
            preset_location: None,
        };
        tape.is_whole = tape.scan(header.len() as u64).is_some();
        let state = if tape.is_whole { "over" } else { "damaged" };
        ensure!(tape.ticks > 0, "the tape is {state} before its first tick");
        Ok(tape)
    }

    /// Reads chunks up to the end of the tape. Returns `None` if it meets damage first.
    fn scan(&mut self, mut offset: u64) -> Option<()> {
        let mut strokes = 0;
        loop {
            let chunk = Chunk::read(&mut self.input)?;
            let location = Location { first_tick: self.ticks, offset };
            let ticks = u32::from(chunk.ticks);
            match chunk.kind {
                chunk::OUTLINES => {
                    for outline in chunk.content::<Vec<Vec<StoredStroke>>>()? {
                        // An empty outline takes memory too, so each counts for one stroke more.
                        strokes += outline.len() + 1;
                        if strokes > MAX_STROKES {
                            return None;
                        }
                        self.assets.outlines.push(outline.into_iter().map(load_stroke).collect());
                    }
                }
                chunk::SOUNDS => {
                    let sounds: Vec<Sound> = chunk.content()?;
                    let count = self.assets.sounds.len() + sounds.len();
                    if count > MAX_SOUNDS || !sounds.iter().all(Sound::is_valid) {
                        return None;
                    }
                    self.assets.sounds.extend(sounds);
                }
                chunk::PRESET => {
                    self.presets.pop_if(|last| last.first_tick == self.ticks);
                    self.presets.push(location);
                }
                chunk::TICKS if ticks > 0 && self.ticks + ticks <= MAX_TICKS => {
                    self.blocks.push(location);
                    self.ticks += ticks;
                }
                chunk::END => return Some(()),
                _ => return None,
            }
            offset += chunk.size();
        }
    }

    /// How many ticks can be played.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// A message about any damage that has been found so far.
    pub fn damage(&self) -> Option<String> {
        let end = Minutes::from_ticks(self.ticks);
        (!self.is_whole)
            .then(|| format!("the tape is damaged or cut short at {end}, and plays up to there"))
    }

    /// Replaces `tick` with the nth, which is blank past the end. Returns whether there was one.
    pub fn read(&mut self, n: u32, tick: &mut Tick) -> bool {
        tick.begin();
        let Some(location) = find(&self.blocks, n).filter(|_| n < self.ticks) else {
            return false;
        };
        if location.first_tick != self.block_start || self.block.tick_count() == 0 {
            let Some(block) = self.read_block(location) else {
                self.ticks = location.first_tick;
                self.is_whole = false;
                return false;
            };
            self.block = block;
            self.block_start = location.first_tick;
        }
        self.block.play((n - self.block_start) as usize, &self.assets, tick);
        true
    }

    /// The preset in use on the nth tick.
    pub fn preset(&mut self, n: u32) -> Option<&Preset> {
        let location = find(&self.presets, n)?;
        if self.preset_location != Some(location) {
            self.preset = self.read_preset(location);
            self.preset_location = Some(location);
        }
        self.preset.as_ref()
    }

    fn read_chunk(&mut self, location: Location) -> Option<Chunk> {
        self.input.seek(SeekFrom::Start(location.offset)).ok()?;
        Chunk::read(&mut self.input)
    }

    fn read_block(&mut self, location: Location) -> Option<Block> {
        let chunk = self.read_chunk(location)?;
        let stored: StoredBlock = match self.version {
            1 => chunk.content::<format1::Block>()?.into(),
            _ => chunk.content()?,
        };
        if stored.ticks.len() != usize::from(chunk.ticks) {
            return None;
        }
        Block::unpack(stored, &self.assets)
    }

    fn read_preset(&mut self, location: Location) -> Option<Preset> {
        let text: String = self.read_chunk(location)?.content()?;
        if text.len() < MAX_PRESET_BYTES { text.parse().ok() } else { None }
    }
}
