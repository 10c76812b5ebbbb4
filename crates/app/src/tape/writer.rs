//! Writing a tape, a chunk at a time.

use std::collections::HashMap;
use std::io::{self, Write};

use halation_beam::{Field, Outline, Stroke};
use halation_games::Tick;
use halation_games::sound::Sound;
use halation_monitor::Preset;
use serde::Serialize;

use super::chunk;
use super::format::{
    BLOCK_LOOSE_STROKES, BLOCK_TICKS, MAGIC, MAX_FIGURES, MAX_LOOSE_STROKES, MAX_SOUNDS,
    MAX_STROKES, MAX_TICKS, SHAKE_STEPS, StoredBlock, StoredCue, StoredField, StoredInput,
    StoredStroke, TickHeader, Track, VERSION, store_stroke,
};
use super::packing::FigurePacker;
use super::strokes::{pack_samples, pack_strokes};

/// Numbers values in the order that they are first seen, so that each is written once.
struct Numbering<T> {
    /// Each value's number, by its stored bytes.
    numbers: HashMap<Vec<u8>, u32>,
    unwritten: Vec<T>,
}

impl<T: Serialize> Numbering<T> {
    fn new() -> Self {
        Self { numbers: HashMap::new(), unwritten: Vec::new() }
    }

    fn number(&mut self, value: T) -> u32 {
        let bytes = postcard::to_stdvec(&value).expect("outlines and sounds are plain data");
        let next = self.numbers.len() as u32;
        *self.numbers.entry(bytes).or_insert_with(|| {
            self.unwritten.push(value);
            next
        })
    }

    fn write_new(&mut self, out: &mut impl Write, kind: u8) -> io::Result<()> {
        let new = std::mem::take(&mut self.unwritten);
        if new.is_empty() { Ok(()) } else { chunk::write(out, kind, 0, &new) }
    }
}

/// A tape being written, in the current format.
pub struct Writer<W> {
    out: W,
    ticks: u32,
    preset: Option<Preset>,
    field: Field,
    /// The block being filled, apart from its figures and samples.
    block: StoredBlock,
    figures: FigurePacker,
    samples: Vec<[i16; 2]>,
    /// The loose strokes of the block's latest tick.
    latest_strokes: Vec<Stroke>,
    sounds: Numbering<Sound>,
    outlines: Numbering<Vec<StoredStroke>>,
    /// The strokes in the outlines that have been written.
    outline_strokes: usize,
    /// The numbers of this block's outlines, by address, which is quicker than by content.
    /// Holding each outline stops its address from being reused.
    recent_outlines: HashMap<usize, (Outline, u32)>,
}

impl<W: Write> Writer<W> {
    /// Writes the tape's header.
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(&[&MAGIC[..], &[VERSION]].concat())?;
        Ok(Self {
            out,
            ticks: 0,
            preset: None,
            field: Field::STANDARD,
            block: StoredBlock::default(),
            figures: FigurePacker::default(),
            samples: Vec::new(),
            latest_strokes: Vec::new(),
            sounds: Numbering::new(),
            outlines: Numbering::new(),
            outline_strokes: 0,
            recent_outlines: HashMap::new(),
        })
    }

    /// How many ticks have been added.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Adds a tick, as seen in `preset`.
    pub fn push(&mut self, tick: &Tick, preset: &Preset) -> io::Result<()> {
        self.check_limits(tick)?;
        // A block has one preset and one field, and a game starts only on its first tick.
        let is_new_preset = self.preset.as_ref() != Some(preset);
        if is_new_preset || tick.start.is_some() || tick.scene.field() != self.field {
            self.flush()?;
            self.field = tick.scene.field();
            self.block.start.clone_from(&tick.start);
        }
        if is_new_preset {
            chunk::write(&mut self.out, chunk::PRESET, 0, &preset.to_string())?;
            self.preset = Some(preset.clone());
        }
        self.add_to_block(tick);
        self.ticks += 1;
        let is_full = self.block.ticks.len() == BLOCK_TICKS
            || self.block.strokes[0].len() >= BLOCK_LOOSE_STROKES;
        if is_full { self.flush() } else { Ok(()) }
    }

    fn check_limits(&self, tick: &Tick) -> io::Result<()> {
        if tick.strokes.len() > MAX_LOOSE_STROKES {
            return Err(io::Error::other(format!(
                "a tape holds at most {MAX_LOOSE_STROKES} strokes a frame from a file or a program; \
                 use `halation render` to make a video of more"
            )));
        }
        let figures = tick.scene.figures();
        let strokes: usize = figures.iter().map(|figure| figure.outline.strokes().len()).sum();
        if figures.len() > MAX_FIGURES || strokes > MAX_STROKES || self.ticks == MAX_TICKS {
            return Err(io::Error::other(format!(
                "a tape holds at most 24 hours, and {MAX_FIGURES} figures or {MAX_STROKES} strokes a tick"
            )));
        }
        Ok(())
    }

    fn add_to_block(&mut self, tick: &Tick) {
        let has_new_strokes = tick.strokes != self.latest_strokes;
        if has_new_strokes {
            pack_strokes(&tick.strokes, self.field.size, &mut self.block.strokes);
            self.latest_strokes.clone_from(&tick.strokes);
        }
        let has_samples = tick.samples.len() == Tick::SAMPLES;
        if has_samples {
            self.samples.extend(&tick.samples);
        }
        self.block.ticks.push(TickHeader {
            input: tick.input.map(|input| StoredInput {
                control_bits: input.controls.to_bits(),
                score: input.score,
            }),
            cue_count: tick.cues.iter().count() as u8,
            figure_count: tick.scene.figures().len() as u16,
            shake: tick.scene.shake().to_array().map(|units| (units * SHAKE_STEPS).round() as i32),
            stroke_count: has_new_strokes.then_some(tick.strokes.len() as u32),
            has_samples,
        });
        self.block.cues.extend(tick.cues.iter().map(|cue| StoredCue {
            sound: self.sounds.number(cue.sound),
            voice: cue.voice,
            steps: cue.to_steps(),
        }));
        self.figures.push_tick(tick.scene.figures().iter().map(|figure| {
            let strokes = figure.outline.strokes();
            let recent = self.recent_outlines.entry(strokes.as_ptr().addr());
            let &mut (_, outline) = recent.or_insert_with(|| {
                let number = self.outlines.number(strokes.iter().map(store_stroke).collect());
                (figure.outline.clone(), number)
            });
            (Track { thing: figure.id.thing, part: figure.id.part, outline }, figure.pose)
        }));
    }

    /// Writes the ticks that are waiting for their block to fill.
    pub fn flush(&mut self) -> io::Result<()> {
        let mut block = std::mem::take(&mut self.block);
        block.field = StoredField::new(self.field);
        block.figures = std::mem::take(&mut self.figures).finish();
        block.samples = pack_samples(&std::mem::take(&mut self.samples));
        self.latest_strokes.clear();
        self.recent_outlines.clear();
        if block.ticks.is_empty() {
            return Ok(());
        }
        self.outline_strokes +=
            self.outlines.unwritten.iter().map(|it| it.len() + 1).sum::<usize>();
        if self.outline_strokes > MAX_STROKES || self.sounds.numbers.len() > MAX_SOUNDS {
            return Err(io::Error::other(format!(
                "a tape holds at most {MAX_SOUNDS} sounds, and {MAX_STROKES} strokes of outlines"
            )));
        }
        self.outlines.write_new(&mut self.out, chunk::OUTLINES)?;
        self.sounds.write_new(&mut self.out, chunk::SOUNDS)?;
        chunk::write(&mut self.out, chunk::TICKS, block.ticks.len() as u8, &block)
    }

    /// Ends the tape, and returns its output.
    pub fn finish(mut self) -> io::Result<W> {
        self.flush()?;
        chunk::write(&mut self.out, chunk::END, 0, &())?;
        Ok(self.out)
    }

    /// The output, which has all that has been flushed.
    pub fn get_ref(&self) -> &W {
        &self.out
    }
}
