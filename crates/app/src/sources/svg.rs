//! SVG: reading it safely, and its strokes and the outlines of its fills as a display list.

use anyhow::{Context, Result, bail, ensure};
use glam::{Vec2, Vec3, vec2};
use kurbo::{PathEl, Point};
use resvg::tiny_skia::{self, PathSegment, StrokeDash, Transform};
use resvg::usvg::{self, Node, Paint, roxmltree};

use halation_beam::text::MAX_STROKES;
use halation_beam::{DisplayList, FIELD, Stroke};
use halation_monitor::preset::srgb_to_linear;

pub(crate) const MAX_MEGABYTES: u64 = 32;
/// The share of the field that the art fills.
const FILL: f32 = 0.9;
/// How far a straight piece may stray from its curve, in field units.
const TOLERANCE: f64 = 0.04;

/// Microseconds that make a dot about as bright as a line.
const DOT: f32 = 4.0;

/// Elements that have no outline, and what to call them.
const UNDRAWN: [(&str, &str); 8] = [
    ("text", "text (convert it to paths)"),
    ("flowRoot", "flowed text (convert it to paths)"),
    ("image", "images"),
    ("foreignObject", "foreign objects"),
    ("clipPath", "clipping"),
    ("mask", "masks"),
    ("filter", "filters"),
    ("pattern", "patterns"),
];

/// Files are shared, so nothing that one refers to is loaded.
pub(crate) fn parse(text: &str) -> Result<(usvg::Tree, Option<String>)> {
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 2_000_000, ..Default::default() };
    let xml = roxmltree::Document::parse_with_options(text.trim_start(), options)
        .context("it is not valid XML")?;
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
    let tree = usvg::Tree::from_xmltree(&xml, &Default::default(), &resolvers)?;

    let has = |tag| xml.descendants().any(|node| node.has_tag_name(tag));
    let mut undrawn: Vec<_> =
        UNDRAWN.iter().filter(|(tag, _)| has(*tag)).map(|(_, name)| *name).collect();
    let is_outside =
        |link: roxmltree::Attribute| link.name() == "href" && !link.value().starts_with('#');
    if xml.descendants().any(|node| node.has_tag_name("use") && node.attributes().any(is_outside)) {
        undrawn.push("links to other files");
    }
    Ok((tree, (!undrawn.is_empty()).then(|| format!("left out: {}", undrawn.join(", ")))))
}

/// The art, fitted to the field, and what was left out of it.
pub(super) fn outlines(text: &str) -> Result<(DisplayList, Option<String>)> {
    let (tree, left_out) = parse(text)?;
    let mut paths = Vec::new();
    gather(tree.root(), 1.0, &mut paths);
    // What lies wholly off the page is the artist's scrap.
    let page = vec2(tree.size().width(), tree.size().height());
    let corners = |path: &usvg::Path| {
        let bounds = path.abs_bounding_box()?;
        let [low, high] =
            [vec2(bounds.left(), bounds.top()), vec2(bounds.right(), bounds.bottom())];
        (low.cmple(page).all() && high.cmpge(Vec2::ZERO).all()).then_some([low, high])
    };
    paths.retain(|(path, _)| corners(path).is_some());
    let bounds = paths
        .iter()
        .filter_map(|(path, _)| corners(path))
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    let Some([low, high]) =
        bounds.map(|bounds| bounds.map(|corner| corner.clamp(Vec2::ZERO, page)))
    else {
        bail!(
            "there is nothing to draw on its page; {}",
            left_out.as_deref().unwrap_or("add a path or a shape")
        );
    };
    let (scale, middle) =
        (FILL * (FIELD / (high - low).max(page * 1e-4)).min_element(), low.midpoint(high));
    let fit = Transform::from_translate(-middle.x, -middle.y)
        .post_scale(scale, -scale)
        .post_translate(512.0, 384.0);

    let mut list = DisplayList::default();
    for (path, opacity) in paths {
        let stroke = path.stroke().filter(|stroke| stroke.opacity().get() > 0.0);
        let fill = path.fill().map(|fill| (fill.paint(), fill.opacity()));
        let Some((paint, own)) = stroke.map(|stroke| (stroke.paint(), stroke.opacity())).or(fill)
        else {
            continue;
        };
        let pen = Stroke {
            color: color(paint),
            intensity: opacity * own.get(),
            ..Stroke::dot(Vec2::ZERO)
        };
        let transform = path.abs_transform().post_concat(fit);
        let dashed = stroke.and_then(|stroke| {
            let dash = StrokeDash::new(stroke.dasharray()?.to_vec(), stroke.dashoffset())?;
            path.data().dash(&dash, transform.get_scale().0)
        });
        if let Some(placed) = dashed.unwrap_or_else(|| path.data().clone()).transform(transform) {
            trace(&placed, pen, stroke.is_none(), &mut list.strokes)?;
        }
    }
    ensure!(
        list.strokes.iter().any(|stroke| stroke.intensity > 0.0),
        "all of its art is invisible"
    );
    Ok((list, left_out))
}

fn gather<'a>(group: &'a usvg::Group, opacity: f32, paths: &mut Vec<(&'a usvg::Path, f32)>) {
    let opacity = opacity * group.opacity().get();
    for node in group.children() {
        match node {
            Node::Group(inner) => gather(inner, opacity, paths),
            Node::Path(path) if path.is_visible() && opacity > 0.0 => paths.push((path, opacity)),
            _ => {}
        }
    }
}

/// The paint's hue at full strength, because a beam cannot draw darkness. Black is drawn white.
fn color(paint: &Paint) -> Vec3 {
    let light =
        |color: usvg::Color| Vec3::from([color.red, color.green, color.blue].map(srgb_to_linear));
    let mean = |stops: &[usvg::Stop]| {
        stops.iter().map(|stop| light(stop.color())).sum::<Vec3>() / stops.len() as f32
    };
    let light = match paint {
        Paint::Color(color) => light(*color),
        Paint::LinearGradient(gradient) => mean(gradient.stops()),
        Paint::RadialGradient(gradient) => mean(gradient.stops()),
        Paint::Pattern(_) => Vec3::ONE,
    };
    if light.max_element() > 0.03 { light / light.max_element() } else { Vec3::ONE }
}

/// Adds a path's straight pieces. The outline of a fill is `closed` whether or not its path is.
fn trace(
    path: &tiny_skia::Path,
    pen: Stroke,
    closed: bool,
    strokes: &mut Vec<Stroke>,
) -> Result<()> {
    let bounds = path.bounds();
    let reach = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(f32::abs);
    ensure!(
        reach.iter().all(|&far| far < 1e6),
        "a path reaches a thousand times further than the page; trim it"
    );
    let point = |point: tiny_skia::Point| Point::new(point.x.into(), point.y.into());
    let elements = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(a, to) => PathEl::QuadTo(point(a), point(to)),
        PathSegment::CubicTo(a, b, to) => PathEl::CurveTo(point(a), point(b), point(to)),
        PathSegment::Close => PathEl::ClosePath,
    });
    let (mut start, mut at) = (Vec2::ZERO, Vec2::ZERO);
    let mut follow = |element, strokes: &mut Vec<Stroke>| {
        let place = |point: Point| vec2(point.x as f32, point.y as f32);
        let to = match element {
            PathEl::LineTo(to) => place(to),
            PathEl::MoveTo(_) if !closed => at,
            _ => start,
        };
        // A stroke of no length is a dot, as in a dotted line.
        let is_dot = matches!(element, PathEl::LineTo(_)) && !closed && [to, at] == [start; 2];
        if (to != at || is_dot) && strokes.len() <= MAX_STROKES {
            let micros = if is_dot { DOT } else { at.distance(to) };
            strokes.push(Stroke { from: at, to, micros, ..pen });
        }
        at = to;
        if let PathEl::MoveTo(to) = element {
            (start, at) = (place(to), place(to));
        }
    };
    kurbo::flatten(elements.chain([PathEl::MoveTo(Point::ZERO)]), TOLERANCE, |element| {
        follow(element, strokes)
    });
    ensure!(
        strokes.len() <= MAX_STROKES,
        "it needs over {MAX_STROKES} strokes; simplify its paths"
    );
    Ok(())
}
