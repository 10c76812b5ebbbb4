//! Fitting a drawing's strokes to a field of the art's own shape.

use anyhow::{Result, ensure};
use glam::{Vec2, vec2};
use halation_beam::{DisplayList, FIELD, Field, Stroke};

use super::document::Document;
use super::tracer::Tracer;

/// The share of the field that the art fills.
const FILL: f32 = 0.9;
/// How far a straight piece may stray from its curve, in units of a 16:9 field that the art fills.
const TOLERANCE: f32 = 0.04;
/// Art is traced again if it is so much smaller than its page that it needs this much more detail.
const RETRACE: f64 = 1.5;
/// The field's long side is at most this many times its short one.
const MAX_ASPECT: f32 = 32.0;
/// The art counts as at least this share of the page, so that a lone dot has a size.
const MIN_SIZE: f32 = 1e-4;
/// How long a dot may rest. The shortest time makes it about as bright as a line.
const MIN_DOT_MICROS: f32 = 4.0;
const MAX_DOT_MICROS: f32 = 24.0;

/// The lines and edges of a drawing. Adds what it leaves out to the document's omissions.
pub fn fitted_strokes(document: &mut Document) -> Result<DisplayList> {
    let Document { tree, omissions } = document;
    let page = vec2(tree.size().width(), tree.size().height());
    let mut draws_background = false;
    let mut strokes = Tracer::trace(tree, tolerance(page), draws_background, omissions)?;
    if strokes.is_empty() {
        // A rectangle that fills the page is art after all if there is nothing else.
        draws_background = true;
        strokes = Tracer::trace(tree, tolerance(page), draws_background, omissions)?;
    }
    ensure!(
        !strokes.is_empty(),
        "there is nothing to draw on its page; {}",
        omissions.summary().unwrap_or("add a visible path or shape".into())
    );
    let art_tolerance = tolerance(Bounds::of(&strokes, page).size);
    if art_tolerance * RETRACE < tolerance(page) {
        strokes = Tracer::trace(tree, art_tolerance, draws_background, omissions)?;
    }
    Ok(fit(strokes, page))
}

struct Bounds {
    centre: Vec2,
    size: Vec2,
}

impl Bounds {
    fn of(strokes: &[Stroke], page: Vec2) -> Self {
        let ends = || strokes.iter().flat_map(|stroke| [stroke.from, stroke.to]);
        let low = ends().fold(Vec2::INFINITY, Vec2::min);
        let high = ends().fold(Vec2::NEG_INFINITY, Vec2::max);
        let size = (high - low).max(MIN_SIZE * page);
        Self {
            centre: low.midpoint(high),
            size: size.max(Vec2::splat(size.max_element() / MAX_ASPECT)),
        }
    }
}

/// The tolerance in page units for art of a size, in whichever of a wide or tall picture suits it.
fn tolerance(size: Vec2) -> f64 {
    let lying_down = vec2(size.max_element(), size.min_element());
    let scale = FILL * (Field::WIDE.size / lying_down).min_element();
    (TOLERANCE / scale).into()
}

fn fit(mut strokes: Vec<Stroke>, page: Vec2) -> DisplayList {
    let bounds = Bounds::of(&strokes, page);
    let field = bounds.size * (FIELD.y / bounds.size.min_element());
    // The page's y points down, and the field's up.
    let scale = FILL * field / bounds.size * vec2(1.0, -1.0);
    for stroke in &mut strokes {
        stroke.micros *= scale.x;
        if stroke.from == stroke.to {
            stroke.micros = stroke.micros.clamp(MIN_DOT_MICROS, MAX_DOT_MICROS);
        }
        stroke.from = (stroke.from - bounds.centre) * scale + field / 2.0;
        stroke.to = (stroke.to - bounds.centre) * scale + field / 2.0;
    }
    DisplayList { field, strokes, ..DisplayList::default() }
}
