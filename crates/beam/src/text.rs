//! Beam text (`.beams`): display lists as lines of commands. See `docs/formats.md`.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use glam::{Vec2, Vec3, vec2, vec3};

use crate::stroke::{DisplayList, Stroke};

/// The most strokes that one frame may hold.
pub const MAX_STROKES: usize = 2_000_000;

const COORDINATE: Quantity = Quantity { name: "a coordinate", range: -1e7..=1e7 };
const SIDE: Quantity = Quantity { name: "a field's side", range: 0.001..=1e6 };
const RATE: Quantity = Quantity { name: "the rate", range: 0.01..=10_000.0 };
const INTENSITY: Quantity = Quantity { name: "the intensity", range: 0.0..=1e9 };
const COLOR: Quantity = Quantity { name: "a colour", range: 0.0..=1.0 };
const MICROS: Quantity = Quantity { name: "a time in microseconds", range: 0.0..=1e9 };

const USAGE: [&str; 8] = [
    "rate HZ",
    "field W H",
    "intensity I",
    "color R G B",
    "move X Y",
    "line X Y [US]",
    "dot X Y [US]",
    "frame",
];

/// Something wrong in beam text.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Mistake {
    /// The line's number, counted from 1.
    pub line: usize,
    /// What is wrong with the line, and how to fix it.
    pub cause: String,
}

/// One refresh, with its rate as written: a period alone is too coarse to keep time by.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// Frames a second.
    pub rate: f64,
    /// The frame's strokes, field and period.
    pub list: DisplayList,
    /// Whether the text ended with no `frame` command after these strokes.
    pub is_unterminated: bool,
}

/// A kind of number in beam text, and the values that it may take.
struct Quantity {
    name: &'static str,
    range: RangeInclusive<f64>,
}

impl Quantity {
    fn read_f64(&self, word: &str) -> Result<f64, String> {
        let Self { name, range } = self;
        match word.parse() {
            Ok(value) if range.contains(&value) => Ok(value),
            Ok(_) => {
                let (least, most) = range.clone().into_inner();
                Err(format!("{name} must be from {least} to {most}, not {}", quoted(word)))
            }
            Err(_) => Err(format!("{} is not a number like 12 or 0.5", quoted(word))),
        }
    }

    fn read(&self, word: &str) -> Result<f32, String> {
        self.read_f64(word).map(|value| value as f32)
    }
}

fn quoted(word: &str) -> String {
    format!("`{}`", word.chars().take(24).flat_map(char::escape_debug).collect::<String>())
}

/// Reads beam text a line at a time.
#[derive(Debug)]
pub struct Reader {
    frame: Frame,
    /// The beam's place, intensity and colour: `to` is where it stands.
    beam: Stroke,
    lines: usize,
}

impl Default for Reader {
    fn default() -> Self {
        let frame = Frame { rate: 60.0, list: DisplayList::default(), is_unterminated: false };
        Self { frame, beam: Stroke::dot(Vec2::ZERO), lines: 0 }
    }
}

impl Reader {
    /// Takes the next line, and returns the frame that it ends, if any.
    ///
    /// # Errors
    ///
    /// If the line is not a valid command. The reader can still take further lines.
    pub fn read_line(&mut self, line: &str) -> Result<Option<Frame>, Mistake> {
        self.lines += 1;
        self.run_command(line).map_err(|cause| Mistake { line: self.lines, cause })
    }

    /// The last frame, if it has strokes and no `frame` after them.
    pub fn finish(self) -> Option<Frame> {
        let frame = Frame { is_unterminated: true, ..self.frame };
        (!frame.list.strokes.is_empty()).then_some(frame)
    }

    fn run_command(&mut self, line: &str) -> Result<Option<Frame>, String> {
        let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
        let Some(command) = words.next() else { return Ok(None) };
        let command = command.to_ascii_lowercase();
        let values: Vec<&str> = words.take(4).collect();
        let point = |x, y| Ok::<_, String>(vec2(COORDINATE.read(x)?, COORDINATE.read(y)?));
        match (command.as_str(), &values[..]) {
            ("rate", [hz]) => {
                self.frame.rate = RATE.read_f64(hz)?;
                self.frame.list.period = self.frame.rate.recip() as f32;
            }
            ("field", [w, h]) => self.frame.list.field = vec2(SIDE.read(w)?, SIDE.read(h)?),
            ("intensity", [level]) => self.beam.intensity = INTENSITY.read(level)?,
            ("color", [r, g, b]) => {
                self.beam.color = vec3(COLOR.read(r)?, COLOR.read(g)?, COLOR.read(b)?);
            }
            ("move", [x, y]) => self.beam.to = point(x, y)?,
            ("line", [x, y, time @ ..]) if time.len() < 2 => {
                self.draw(Stroke::line(self.beam.to, point(x, y)?), time.first())?;
            }
            ("dot", [x, y, time @ ..]) if time.len() < 2 => {
                self.draw(Stroke::dot(point(x, y)?), time.first())?;
            }
            ("frame", []) => {
                let ended = self.frame.clone();
                self.frame.list.strokes.clear();
                return Ok(Some(ended));
            }
            _ => return Err(usage_error(&command)),
        }
        Ok(None)
    }

    fn draw(&mut self, stroke: Stroke, time: Option<&&str>) -> Result<(), String> {
        if self.frame.list.strokes.len() == MAX_STROKES {
            return Err(format!("a frame holds at most {MAX_STROKES} strokes; add `frame` lines"));
        }
        let micros = time.map_or(Ok(stroke.micros), |word| MICROS.read(word))?;
        self.beam = Stroke { from: stroke.from, to: stroke.to, micros, ..self.beam };
        self.frame.list.strokes.push(self.beam);
        Ok(())
    }
}

fn usage_error(command: &str) -> String {
    match USAGE.iter().find(|usage| usage.split(' ').next() == Some(command)) {
        Some(usage) => format!("expected `{usage}`, with spaces between the words"),
        None => format!("{} is not a command; use {}", quoted(command), USAGE.join(", ")),
    }
}

/// Writes display lists as beam text at one rate.
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    period: f32,
    field: Option<Vec2>,
    beam: Stroke,
}

impl<W: Write> Writer<W> {
    /// Starts a file of `rate` frames a second.
    ///
    /// # Errors
    ///
    /// If `out` cannot be written to.
    pub fn new(mut out: W, rate: f64) -> io::Result<Self> {
        writeln!(out, "rate {rate}")?;
        Ok(Self { out, period: rate.recip() as f32, field: None, beam: Stroke::dot(Vec2::ZERO) })
    }

    /// Writes one frame, with its times rescaled so that it is as bright at the writer's rate.
    ///
    /// # Errors
    ///
    /// If the output cannot be written to.
    pub fn write(&mut self, list: &DisplayList) -> io::Result<()> {
        if self.field.replace(list.field) != Some(list.field) {
            writeln!(self.out, "field {} {}", list.field.x, list.field.y)?;
        }
        for stroke in &list.strokes {
            self.stroke(Stroke { micros: stroke.micros * (self.period / list.period), ..*stroke })?;
        }
        writeln!(self.out, "frame")
    }

    fn stroke(&mut self, stroke: Stroke) -> io::Result<()> {
        let Stroke { from, to, intensity, color: Vec3 { x: r, y: g, z: b }, micros } = stroke;
        let last = std::mem::replace(&mut self.beam, stroke);
        if intensity != last.intensity {
            writeln!(self.out, "intensity {intensity}")?;
        }
        if stroke.color != last.color {
            writeln!(self.out, "color {r} {g} {b}")?;
        }
        if from != to && from != last.to {
            writeln!(self.out, "move {} {}", from.x, from.y)?;
        }
        let (command, default_micros) =
            if from == to { ("dot", Stroke::DWELL) } else { ("line", from.distance(to)) };
        write!(self.out, "{command} {} {}", to.x, to.y)?;
        if micros != default_micros {
            write!(self.out, " {micros}")?;
        }
        writeln!(self.out)
    }

    /// The output, as it was given to [`new`](Self::new).
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }
}
