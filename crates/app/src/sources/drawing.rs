//! A picture that holds still, or is traced out and then holds still.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use halation_beam::{DisplayList, Stroke, dvg};

use super::framing::Layout;
use super::host::Host;
use super::source::Source;
use super::svg;
use super::time::{Flicks, SECOND};
use crate::files::read_bytes;

/// How long a finished picture counts as lasting.
const HOLD: Flicks = SECOND;
/// A stroke is coloured if its weakest part is below this share of its strongest.
const GREY: f32 = 0.7;

/// An SVG, vector memory, or beam text with no frames.
pub struct Drawing {
    picture: DisplayList,
    layout: Layout,
    /// How long the tracing takes.
    draw_on: Flicks,
    repeats: bool,
    /// Given to the host with the first frame.
    warning: Option<String>,
}

impl Drawing {
    /// A picture in its own field, which is whole from the start.
    pub fn new(picture: DisplayList) -> Self {
        Self { picture, layout: Layout::Field, draw_on: 0, repeats: false, warning: None }
    }

    pub fn svg(path: &Path) -> Result<Self> {
        let name = path.display();
        let mut document = svg::Document::open(path)?;
        let picture = svg::fitted_strokes(&mut document).with_context(|| name.to_string())?;
        let warning = document.omissions.summary().map(|summary| format!("{name}: {summary}"));
        Ok(Self { layout: Layout::Drawing, warning, ..Self::new(picture) })
    }

    pub fn dvg(path: &Path) -> Result<Self> {
        let name = path.display();
        let bytes = read_bytes(path, 1)?;
        let (words, odd_byte) = bytes.as_chunks();
        ensure!(
            odd_byte.is_empty() && words.len() <= dvg::WORDS,
            "{name} has {} bytes; vector memory is an even number, up to {}",
            bytes.len(),
            2 * dvg::WORDS
        );
        let memory: Vec<_> = words.iter().copied().map(u16::from_le_bytes).collect();
        let mut picture = DisplayList::default();
        let problem = match dvg::run(&memory, &mut picture) {
            dvg::End::OutsideMemory { address } => Some(format!(
                "it stops at a jump or call to word {address:#05x}, past its {} words; include \
                 the vector ROM in the file",
                memory.len()
            )),
            dvg::End::TimedOut => Some("it is stopped after running for two seconds".into()),
            _ => None,
        };
        ensure!(
            !picture.strokes.is_empty(),
            "{name} draws nothing; {}",
            problem.as_deref().unwrap_or("it must be little-endian words, run from address 0")
        );
        let warning = problem.map(|problem| format!("{name}: {problem}"));
        Ok(Self { warning, ..Self::new(picture) })
    }

    /// Traces the picture over a time before holding it, and perhaps starts again after that.
    pub fn drawn_on(self, draw_on: Flicks, repeats: bool) -> Self {
        Self { draw_on, repeats, ..self }
    }

    /// Adds the first `share` of the picture, by beam time, with a bright dot where the beam is.
    fn trace_part(&self, share: f64, list: &mut DisplayList) {
        let total: f64 = self.picture.strokes.iter().map(|stroke| f64::from(stroke.micros)).sum();
        let mut micros_left = total * share;
        for stroke in &self.picture.strokes {
            if micros_left < f64::from(stroke.micros) {
                let part = stroke.part(0.0, micros_left as f32 / stroke.micros);
                list.strokes.extend([part, Stroke { color: part.color, ..Stroke::dot(part.to) }]);
                return;
            }
            list.strokes.push(*stroke);
            micros_left -= f64::from(stroke.micros);
        }
    }
}

impl Source for Drawing {
    fn advance(&mut self, span: Range<Flicks>, host: &mut dyn Host, list: &mut DisplayList) {
        if let Some(warning) = self.warning.take() {
            host.warn(warning);
        }
        list.reset(self.picture.field, self.picture.period);
        let start = if self.repeats { span.start % (self.draw_on + HOLD) } else { span.start };
        let now = start + (span.end - span.start);
        if now >= self.draw_on {
            list.strokes.extend(&self.picture.strokes);
        } else {
            self.trace_part(now as f64 / self.draw_on as f64, list);
        }
    }

    fn can_seek(&self) -> bool {
        true
    }

    fn length(&self) -> Option<Flicks> {
        Some(self.draw_on + HOLD)
    }

    fn layout(&self) -> Layout {
        self.layout
    }

    fn default_preset(&self) -> Option<&'static str> {
        let is_colored =
            |stroke: &Stroke| stroke.color.min_element() < GREY * stroke.color.max_element();
        self.picture.strokes.iter().any(is_colored).then_some("color")
    }
}
