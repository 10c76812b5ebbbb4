//! Display lists as beam text.

use std::io::{self, Write};

use glam::{Vec2, Vec3};

use crate::stroke::{DisplayList, Stroke};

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
