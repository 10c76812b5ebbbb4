//! Walking a drawing for the lines and edges that a browser would show.

use anyhow::Result;
use glam::Vec4;
use halation_beam::Stroke;
use kurbo::{Affine, Line, Point, Rect};
use resvg::tiny_skia::StrokeDash;
use resvg::usvg::{self, LineCap, Node, Opacity, Paint};

use super::background::{Background, Fill};
use super::flatten::{Flattener, Polyline, affine, bounds_on_page};
use super::omissions::{Omissions, quoted};
use super::paint::flat_color;
use super::pen::Pen;
use super::region::Clip;
use super::shape::Shape;

/// A capped line that is shorter than this share of its width looks like a dot.
const DOT_LENGTH: f64 = 0.5;
/// A path with more dashes than this is drawn solid.
const MAX_DASHES: f64 = 500_000.0;
/// Lines just off the page still show half of their width, so this share of it is added all round.
const PAGE_BLEED: f64 = 0.002;

/// What an element inherits from the groups that it is in.
struct Context {
    to_page: Affine,
    opacity: f32,
    clip: Clip,
}

pub(super) struct Tracer<'a> {
    page: Rect,
    /// `None` if a background is to be drawn like any other shape.
    background: Option<Background>,
    flattener: Flattener,
    omissions: &'a mut Omissions,
    strokes: Vec<Stroke>,
}

impl<'a> Tracer<'a> {
    /// The strokes of a drawing, in page units, within a `tolerance` of its curves.
    pub fn trace(
        tree: &usvg::Tree,
        tolerance: f64,
        draws_background: bool,
        omissions: &'a mut Omissions,
    ) -> Result<Vec<Stroke>> {
        let page = Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into());
        let background = (!draws_background).then(|| Background::new(page));
        let page = page.inflate(PAGE_BLEED * page.width(), PAGE_BLEED * page.height());
        let flattener = Flattener::new(tolerance);
        let mut tracer = Self { page, background, flattener, omissions, strokes: Vec::new() };
        let context = Context { to_page: Affine::IDENTITY, opacity: 1.0, clip: Clip::default() };
        tracer.group(tree.root(), &context)?;
        Ok(tracer.strokes)
    }

    fn group(&mut self, group: &usvg::Group, outer: &Context) -> Result<()> {
        let to_page = outer.to_page * affine(group.transform());
        let opacity = outer.opacity * group.opacity().get();
        if opacity == 0.0 {
            return Ok(());
        }
        if !group.filters().is_empty() {
            self.omissions.add("filters");
        }
        let clip = outer.clip.inside(group, to_page, &self.flattener)?;
        let context = Context { to_page, opacity, clip };
        for child in group.children() {
            match child {
                Node::Group(inner) => self.group(inner, &context)?,
                Node::Text(text) => self.text(text, &context)?,
                Node::Path(path) if path.is_visible() => self.path(path, &context)?,
                Node::Path(_) => {}
                Node::Image(_) => self.omissions.add("images"),
            }
        }
        Ok(())
    }

    fn text(&mut self, text: &usvg::Text, context: &Context) -> Result<()> {
        let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
        // A font's first glyph is the box that stands for a missing one.
        if let Some(missing) = glyphs.find(|glyph| glyph.id.0 == 0) {
            let kind = "characters that no installed font has";
            self.omissions.add_example(kind, || quoted(&missing.text));
        }
        self.group(text.flattened(), context)
    }

    fn path(&mut self, path: &usvg::Path, context: &Context) -> Result<()> {
        // What lies wholly off the page is the artist's scrap.
        if !bounds_on_page(path.data(), context.to_page).overlaps(self.page) {
            return Ok(());
        }
        let fill = path.fill().and_then(|fill| self.color(fill.paint(), fill.opacity(), context));
        let stroke =
            path.stroke().and_then(|line| self.color(line.paint(), line.opacity(), context));
        let mut area = self.page;
        if let Some((color, style)) = fill.zip(path.fill()) {
            let polylines = self.flattener.flatten(path.data(), context.to_page)?;
            let shape = Shape::new(&polylines, style.rule());
            // A stroke in the fill's own colour only makes the shape a little larger.
            let has_border = stroke.is_some() && stroke != fill;
            if let Some(background) = &mut self.background {
                match background.paint(&shape, color, &self.flattener.budget) {
                    Fill::Background if !has_border => area = background.inner_page,
                    Fill::Unseen if !has_border => return Ok(()),
                    _ => {}
                }
            }
            let mut pen = self.pen(color, area, context);
            if stroke.is_none() {
                shape.edges.iter().try_for_each(|&edge| pen.line(edge))?;
            }
            pen.cut_edges(&shape)?;
        }
        if let Some((color, style)) = stroke.zip(path.stroke()) {
            let width = f64::from(style.width().get()) * scale_of(context.to_page);
            for points in self.dashed(path, style, context)? {
                let mut pen = self.pen(color, area, context);
                draw_polyline(&mut pen, &points, width, style.linecap())?;
            }
        }
        Ok(())
    }

    /// A paint's colour and opacity, unless it is invisible.
    fn color(&mut self, paint: &Paint, opacity: Opacity, context: &Context) -> Option<Vec4> {
        if matches!(paint, Paint::Pattern(_)) {
            self.omissions.add("patterns");
        }
        let color = flat_color(paint, opacity);
        (color.w > 0.0).then(|| color.with_w(color.w * context.opacity))
    }

    fn pen<'p>(&'p mut self, color: Vec4, area: Rect, context: &'p Context) -> Pen<'p> {
        let Self { flattener, strokes, .. } = self;
        Pen { color, area, clip: &context.clip, flattener, strokes }
    }

    /// The polylines of a path's stroke, each of which is one dash if it has them.
    fn dashed(
        &mut self,
        path: &usvg::Path,
        style: &usvg::Stroke,
        context: &Context,
    ) -> Result<Vec<Polyline>> {
        let whole = self.flattener.flatten(path.data(), context.to_page)?;
        let Some(pattern) = style.dasharray() else { return Ok(whole) };
        let scale = scale_of(context.to_page);
        let length: f64 = whole.iter().map(|points| length_of(points)).sum();
        let repeats = length / scale / f64::from(pattern.iter().sum::<f32>());
        if repeats * (pattern.len() / 2) as f64 > MAX_DASHES {
            self.omissions.add("the gaps in a path of over 500,000 dashes");
            return Ok(whole);
        }
        let Some(dash) = StrokeDash::new(pattern.to_vec(), style.dashoffset()) else {
            return Ok(whole);
        };
        // tiny-skia measures curves to about half a unit at a resolution of 1.
        let resolution = (scale / self.flattener.tolerance / 2.0) as f32;
        match path.data().dash(&dash, resolution) {
            Some(dashes) => self.flattener.flatten(&dashes, context.to_page),
            None => Ok(Vec::new()),
        }
    }
}

/// Draws one piece of a stroke, whose `width` is in page units.
fn draw_polyline(pen: &mut Pen, points: &[Point], width: f64, cap: LineCap) -> Result<()> {
    let longest_dot = if cap == LineCap::Butt { 0.0 } else { DOT_LENGTH * width };
    if length_of(points) <= longest_dot {
        return pen.dot(points[0].midpoint(points[points.len() - 1]), width);
    }
    points.windows(2).try_for_each(|ends| pen.line(Line::new(ends[0], ends[1])))
}

fn length_of(points: &[Point]) -> f64 {
    points.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

/// The mean of how much a transform magnifies.
fn scale_of(transform: Affine) -> f64 {
    transform.determinant().abs().sqrt()
}
