//! Drawing lines and dots on the page, through a clip.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use glam::{Vec2, Vec4, vec2};
use halation_beam::Stroke;
use halation_beam::text::MAX_STROKES;
use kurbo::{Affine, Line, ParamCurve, Point, Rect};

use super::flatten::Flattener;
use super::paint::beam_color;
use super::region::Clip;
use super::shape::{Shape, bounds_of};

/// A line's two sides are looked at this many tolerances away. A line that runs along a clip's edge
/// then still shows, although the two were flattened differently.
const SIDE_DISTANCE: f64 = 2.0;
/// A stroke that is fainter than this would never be seen.
const FAINTEST: f32 = 1e-3;

/// Makes strokes whose places and times are both in page units, until they are fitted to a field.
pub(super) struct Pen<'a> {
    /// Linear light and opacity.
    pub color: Vec4,
    /// Nothing is drawn outside this. Unlike the clip, it makes no edge where it cuts a fill.
    pub area: Rect,
    pub clip: &'a Clip,
    pub flattener: &'a Flattener,
    pub strokes: &'a mut Vec<Stroke>,
}

impl Pen<'_> {
    /// Draws a dot with the light of a line as long as the dot is wide.
    pub fn dot(&mut self, at: Point, width: f64) -> Result<()> {
        if !self.area.contains(at) {
            return Ok(());
        }
        let dot = Stroke { micros: width as f32, ..Stroke::dot(place(at)) };
        self.push(dot, self.clip.coverage(at, &self.flattener.budget))
    }

    /// Draws the parts of a line that the clip lets through.
    pub fn line(&mut self, line: Line) -> Result<()> {
        let budget = &self.flattener.budget;
        for piece in self.split(line, None) {
            let [left, right] = self.sides(piece).map(|side| self.clip.coverage(side, budget));
            self.push_line(piece, left.max(right))?;
        }
        Ok(())
    }

    /// Draws the edges that the clip makes where it cuts across a filled shape.
    pub fn cut_edges(&mut self, shape: &Shape) -> Result<()> {
        let budget = &self.flattener.budget;
        let mut edges = Vec::new();
        self.clip.edges_near(shape.bounds, budget, &mut edges);
        // Nested clips are often the same rectangle, whose edges must not be drawn twice.
        let mut seen = HashSet::new();
        edges.retain(|Line { p0, p1 }| seen.insert([p0.x, p0.y, p1.x, p1.y].map(f64::to_bits)));
        for edge in edges {
            for piece in self.split(edge, Some(shape)) {
                let sides = self.sides(piece);
                if sides.iter().all(|&side| shape.contains(side, budget)) {
                    let [left, right] = sides.map(|side| self.clip.coverage(side, budget));
                    self.push_line(piece, (left - right).abs())?;
                }
            }
            budget.check()?;
        }
        Ok(())
    }

    /// The pieces of a line within the area, cut wherever it crosses an edge of the clip or a shape.
    fn split(&self, line: Line, shape: Option<&Shape>) -> Vec<Line> {
        let mut edges = Vec::new();
        if !self.area.contains_rect(bounds_of(&line)) {
            edges = Shape::rectangle(self.area, Affine::IDENTITY).edges;
        }
        self.clip.edges_near(bounds_of(&line), &self.flattener.budget, &mut edges);
        if let Some(shape) = shape {
            shape.edges_near(bounds_of(&line), &self.flattener.budget, &mut edges);
        }
        let mut cuts = vec![0.0, 1.0];
        cuts.extend(edges.into_iter().filter_map(|edge| crossing(line, edge)));
        cuts.sort_by(f64::total_cmp);
        let pieces = cuts.windows(2).map(|ends| line.subsegment(ends[0]..ends[1]));
        pieces.filter(|piece| self.area.contains(piece.midpoint())).collect()
    }

    /// A point on each side of a line's middle.
    fn sides(&self, line: Line) -> [Point; 2] {
        let across = (line.p1 - line.p0).turn_90().normalize();
        let offset = across * SIDE_DISTANCE * self.flattener.tolerance;
        [line.midpoint() + offset, line.midpoint() - offset]
    }

    fn push_line(&mut self, line: Line, coverage: f32) -> Result<()> {
        let stroke = Stroke::line(place(line.p0), place(line.p1));
        if stroke.from == stroke.to { Ok(()) } else { self.push(stroke, coverage) }
    }

    fn push(&mut self, stroke: Stroke, coverage: f32) -> Result<()> {
        let intensity = self.color.w * coverage;
        if intensity > FAINTEST {
            let color = beam_color(self.color.truncate());
            self.strokes.push(Stroke { intensity, color, ..stroke });
        }
        let count = self.strokes.len();
        ensure!(count <= MAX_STROKES, "it needs over {MAX_STROKES} strokes; simplify its paths");
        self.flattener.budget.check()
    }
}

/// How far along a line an edge crosses it, from 0 to 1.
fn crossing(line: Line, edge: Line) -> Option<f64> {
    /// Rounding must not let a line slip between two edges that meet.
    const OVERLAP: f64 = 1e-9;
    let direction = line.p1 - line.p0;
    let edge_direction = edge.p1 - edge.p0;
    let between = edge.p0 - line.p0;
    let along_line = between.cross(edge_direction) / direction.cross(edge_direction);
    let along_edge = between.cross(direction) / direction.cross(edge_direction);
    let meets = (0.0..1.0).contains(&along_line) && (-OVERLAP..1.0 + OVERLAP).contains(&along_edge);
    meets.then_some(along_line)
}

fn place(point: Point) -> Vec2 {
    vec2(point.x as f32, point.y as f32)
}
