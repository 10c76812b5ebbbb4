//! Beam text as frames.

use glam::{DVec2, Vec2, vec2, vec3};

use super::frame::{Frame, SOUND_NAMES, Sound};
use super::view::View;
use super::words::{
    COLOR, COORDINATE, HEIGHT, INTENSITY, LEVEL, MICROS, PAN, PITCH, RATE, SIDE, after_words,
    choose, quoted,
};
use crate::font::{self, Align};
use crate::stroke::Stroke;

/// The most strokes that one frame may hold.
pub const MAX_STROKES: usize = 2_000_000;
/// The most sounds that one frame plays. Any more are left out.
const MAX_SOUNDS: usize = 24;
/// One more than the most values that any command takes, so that a surplus is seen.
const MAX_VALUES: usize = 5;

const USAGE: [&str; 12] = [
    "rate HZ",
    "field W H",
    "view X0 Y0 X1 Y1",
    "intensity I",
    "color R G B",
    "move X Y",
    "line X Y [US]",
    "dot X Y [US]",
    "text X Y HEIGHT WORDS",
    "align left|center|right",
    "sound NAME [LEVEL [PAN [PITCH]]]",
    "frame",
];

const ALIGNMENTS: [(&str, Align); 4] = [
    ("left", Align::Left),
    ("center", Align::Centre),
    ("centre", Align::Centre),
    ("right", Align::Right),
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

/// Reads beam text a line at a time.
#[derive(Debug)]
pub struct Reader {
    frame: Frame,
    /// The beam's place, intensity and colour: `to` is where it stands.
    beam: Stroke,
    view: Option<View>,
    /// Whether a `field` command has been read. Until then, a view gives the field its shape.
    has_field: bool,
    align: Align,
    lines: usize,
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            beam: Stroke::dot(Vec2::ZERO),
            view: None,
            has_field: false,
            align: Align::Left,
            lines: 0,
        }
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
        let values: Vec<&str> = words.take(MAX_VALUES).collect();
        match (command.as_str(), &values[..]) {
            ("rate", [hz]) => {
                self.frame.rate = RATE.read_f64(hz)?;
                self.frame.list.period = self.frame.rate.recip() as f32;
            }
            ("field", [width, height]) => {
                self.frame.list.field = vec2(SIDE.read(width)?, SIDE.read(height)?);
                self.has_field = true;
            }
            ("view", [x0, y0, x1, y1]) => {
                let view = View::new(read_point(x0, y0)?, read_point(x1, y1)?)?;
                self.view = Some(view);
                if !self.has_field {
                    self.frame.list.field = view.field();
                }
            }
            ("intensity", [level]) => self.beam.intensity = INTENSITY.read(level)?,
            ("color", [r, g, b]) => {
                self.beam.color = vec3(COLOR.read(r)?, COLOR.read(g)?, COLOR.read(b)?);
            }
            ("move", [x, y]) => self.beam.to = self.read_place(x, y)?,
            ("line", [x, y, time @ ..]) if time.len() <= 1 => {
                self.draw(Stroke::line(self.beam.to, self.read_place(x, y)?), time.first())?;
            }
            ("dot", [x, y, time @ ..]) if time.len() <= 1 => {
                self.draw(Stroke::dot(self.read_place(x, y)?), time.first())?;
            }
            ("text", [x, y, height, ..]) => {
                // The words are taken from the whole line, because they may hold a `#`.
                let text = after_words(line, ["text", x, y, height].len());
                self.write(text, self.read_place(x, y)?, self.read_height(height)?)?;
            }
            ("align", [side]) => self.align = choose(side, "an alignment", &ALIGNMENTS)?,
            ("sound", [name, options @ ..]) if options.len() <= 3 => self.play(name, options)?,
            ("frame", []) => {
                let ended = self.frame.clone();
                self.frame.list.strokes.clear();
                self.frame.sounds.clear();
                return Ok(Some(ended));
            }
            _ => return Err(usage_error(&command)),
        }
        Ok(None)
    }

    /// A point of the writer's, on the field.
    fn read_place(&self, x: &str, y: &str) -> Result<Vec2, String> {
        let point = read_point(x, y)?;
        Ok(self.view.map_or(point.as_vec2(), |view| view.place(point, self.frame.list.field)))
    }

    /// A height of the writer's, in the field's units.
    fn read_height(&self, word: &str) -> Result<f32, String> {
        let height = HEIGHT.read_f64(word)?;
        Ok(self.view.map_or(height as f32, |view| view.height(height, self.frame.list.field)))
    }

    /// Draws a stroke and leaves the beam at its end.
    fn draw(&mut self, stroke: Stroke, time: Option<&&str>) -> Result<(), String> {
        self.add(Stroke { micros: MICROS.read_or(time, stroke.micros)?, ..stroke })?;
        self.beam.to = stroke.to;
        Ok(())
    }

    /// Adds a stroke in the beam's intensity and colour.
    fn add(&mut self, Stroke { from, to, micros, .. }: Stroke) -> Result<(), String> {
        if self.frame.list.strokes.len() == MAX_STROKES {
            return Err(format!("a frame holds at most {MAX_STROKES} strokes; add `frame` lines"));
        }
        self.frame.list.strokes.push(Stroke { from, to, micros, ..self.beam });
        Ok(())
    }

    fn write(&mut self, text: &str, baseline: Vec2, height: f32) -> Result<(), String> {
        let scale = height / font::CAPITAL_HEIGHT;
        for (x, glyph) in font::lay_out(text, self.align) {
            let place = |point: Vec2| baseline + scale * (point + vec2(x, 0.0));
            for stroke in glyph.strokes() {
                let line = Stroke::line(place(stroke.from), place(stroke.to));
                let is_dot = stroke.from == stroke.to;
                self.add(if is_dot { Stroke { micros: stroke.micros, ..line } } else { line })?;
            }
        }
        Ok(())
    }

    fn play(&mut self, name: &str, options: &[&str]) -> Result<(), String> {
        let sound = Sound {
            name: choose(name, "a sound", &SOUND_NAMES)?,
            level: LEVEL.read_or(options.first(), 1.0)?,
            pan: PAN.read_or(options.get(1), 0.0)?,
            pitch: PITCH.read_or(options.get(2), 0.0)?,
        };
        if self.frame.sounds.len() < MAX_SOUNDS {
            self.frame.sounds.push(sound);
        }
        Ok(())
    }
}

fn read_point(x: &str, y: &str) -> Result<DVec2, String> {
    Ok(DVec2::new(COORDINATE.read_f64(x)?, COORDINATE.read_f64(y)?))
}

fn usage_error(command: &str) -> String {
    let name = |usage: &'static str| usage.split(' ').next().unwrap_or_default();
    match USAGE.iter().find(|usage| name(usage) == command) {
        Some(usage) => format!("expected `{usage}`, with spaces between the words"),
        None => format!("{} is not a command; use {}", quoted(command), USAGE.map(name).join(", ")),
    }
}
