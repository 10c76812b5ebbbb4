//! A picture that holds still, or is traced out and then holds still.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Flicks, Host, SECOND, Source, svg};
use crate::files::{read_bytes, read_text};
use halation_beam::{DisplayList, Stroke, dvg};

pub struct Drawing {
    picture: DisplayList,
    /// How long the tracing takes.
    draw_on: Flicks,
    repeats: bool,
    warning: Option<String>,
}

impl Drawing {
    pub fn svg(path: &Path, draw_on: Flicks, repeats: bool) -> Result<Self> {
        let name = path.display();
        let (picture, left_out) = svg::outlines(&read_text(path, svg::MAX_MEGABYTES)?)
            .with_context(|| name.to_string())?;
        Ok(Self {
            picture,
            draw_on,
            repeats,
            warning: left_out.map(|left_out| format!("{name}: {left_out}")),
        })
    }

    pub fn dvg(path: &Path, draw_on: Flicks, repeats: bool) -> Result<Self> {
        let (bytes, name) = (read_bytes(path, 1)?, path.display());
        let (words, odd) = bytes.as_chunks();
        ensure!(
            odd.is_empty() && words.len() <= dvg::WORDS,
            "{name} has {} bytes; vector memory is an even number, up to {}",
            bytes.len(),
            2 * dvg::WORDS
        );
        let mut picture = DisplayList::default();
        dvg::run(&words.iter().copied().map(u16::from_le_bytes).collect::<Vec<_>>(), &mut picture);
        ensure!(
            !picture.strokes.is_empty(),
            "{name} draws nothing; it must be little-endian words, run from address 0"
        );
        Ok(Self { picture, draw_on, repeats, warning: None })
    }
}

impl Source for Drawing {
    fn length(&self) -> Option<Flicks> {
        Some(self.draw_on + SECOND)
    }

    fn advance(&mut self, span: Range<Flicks>, player: &mut dyn Host, list: &mut DisplayList) {
        if let Some(warning) = self.warning.take() {
            player.warn(warning);
        }
        list.reset(self.picture.field, self.picture.period);
        let start = if self.repeats { span.start % (self.draw_on + SECOND) } else { span.start };
        let now = start + (span.end - span.start);
        if now >= self.draw_on {
            return list.strokes.extend(&self.picture.strokes);
        }
        let total: f64 = self.picture.strokes.iter().map(|stroke| f64::from(stroke.micros)).sum();
        let mut left = total * now as f64 / self.draw_on as f64;
        for stroke in &self.picture.strokes {
            if left < f64::from(stroke.micros) {
                let part = stroke.part(0.0, left as f32 / stroke.micros);
                let pen = Stroke { color: part.color, ..Stroke::dot(part.to) };
                return list.strokes.extend([part, pen]);
            }
            list.strokes.push(*stroke);
            left -= f64::from(stroke.micros);
        }
    }
}
