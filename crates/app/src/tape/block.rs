//! A block of ticks, unpacked and ready to play.

use std::ops::Range;
use std::sync::Arc;

use halation_beam::{Field, Id, Outline, Pose, Stroke};
use halation_games::sound::Sound;
use halation_games::{Controls, GameStart, Tick, TickInput};

use super::format::{
    MAX_FIGURES, MAX_LOOSE_STROKES, MAX_STROKES, SHAKE_STEPS, StoredBlock, StoredCue, TickHeader,
    Track,
};
use super::packing;
use super::strokes::{unpack_samples, unpack_strokes};

/// The outlines and sounds that a tape's blocks refer to by number.
#[derive(Default)]
pub(super) struct Assets {
    pub outlines: Vec<Outline>,
    pub sounds: Vec<Sound>,
}

#[derive(Default)]
pub(super) struct Block {
    start: Option<GameStart>,
    field: Field,
    ticks: Vec<IndexedTick>,
    cues: Vec<StoredCue>,
    figures: Vec<(Track, Pose)>,
    samples: Vec<[i16; 2]>,
}

/// A tick's header, and its loose strokes, and where the rest of it is among the block's.
struct IndexedTick {
    header: TickHeader,
    cues: Range<usize>,
    figures: Range<usize>,
    samples: Range<usize>,
    strokes: Arc<[Stroke]>,
}

impl Block {
    /// `None` unless all of it is consistent and within the limits.
    pub fn unpack(stored: StoredBlock, assets: &Assets) -> Option<Self> {
        let field = stored.field.load()?;
        let samples = unpack_samples(&stored.samples);
        let mut ticks = Vec::with_capacity(stored.ticks.len());
        let mut cue_end = 0;
        let mut figure_end = 0;
        let mut sample_end = 0;
        let mut stroke_end = 0;
        let mut strokes = Arc::default();
        for header in stored.ticks {
            let cues = cue_end..cue_end + usize::from(header.cue_count);
            let figures = figure_end..figure_end + usize::from(header.figure_count);
            cue_end = cues.end;
            figure_end = figures.end;
            let sample_count = if header.has_samples { Tick::SAMPLES } else { 0 };
            let samples = sample_end..sample_end + sample_count;
            sample_end = samples.end;
            if let Some(count) = header.stroke_count {
                if count as usize > MAX_LOOSE_STROKES {
                    return None;
                }
                let rows = stroke_end..stroke_end + count as usize;
                stroke_end = rows.end;
                strokes = unpack_strokes(&stored.strokes, rows, field.size)?.into();
            }
            let strokes = Arc::clone(&strokes);
            ticks.push(IndexedTick { header, cues, figures, samples, strokes });
        }
        let has_sound = |cue: &StoredCue| (cue.sound as usize) < assets.sounds.len();
        let is_consistent = cue_end == stored.cues.len()
            && stored.cues.iter().all(has_sound)
            && sample_end == samples.len()
            && figure_end == stored.figures.order.len()
            && ticks.iter().all(|tick| tick.figures.len() <= MAX_FIGURES);
        if !is_consistent {
            return None;
        }
        let figures =
            packing::unpack(&stored.figures, ticks.iter().map(|tick| tick.figures.len()))?;
        for tick in &ticks {
            let mut strokes = 0;
            for (track, _) in &figures[tick.figures.clone()] {
                strokes += assets.outlines.get(track.outline as usize)?.strokes().len();
            }
            if strokes > MAX_STROKES {
                return None;
            }
        }
        Some(Self { start: stored.start, field, ticks, cues: stored.cues, figures, samples })
    }

    pub fn tick_count(&self) -> u32 {
        self.ticks.len() as u32
    }

    /// Fills a tick that has just begun with the block's nth.
    pub fn play(&self, n: usize, assets: &Assets, tick: &mut Tick) {
        let IndexedTick { header, cues, figures, samples, strokes } = &self.ticks[n];
        if n == 0 {
            tick.start.clone_from(&self.start);
        }
        tick.input = header.input.map(|input| TickInput {
            controls: Controls::from_bits(input.control_bits),
            score: input.score,
        });
        for cue in &self.cues[cues.clone()] {
            let sound = assets.sounds[cue.sound as usize];
            tick.cues.play(sound.cue().voice(cue.voice).with_steps(cue.steps));
        }
        tick.strokes.extend_from_slice(strokes);
        tick.samples.extend_from_slice(&self.samples[samples.clone()]);
        tick.scene.set_field(self.field);
        tick.scene.set_shake(header.shake.map(|steps| steps as f32 / SHAKE_STEPS).into());
        for &(Track { thing, part, outline }, pose) in &self.figures[figures.clone()] {
            tick.scene.put(Id { thing, part }, &assets.outlines[outline as usize], pose);
        }
    }
}
