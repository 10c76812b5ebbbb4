//! SVG.

use std::f32::consts::PI;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use glam::{Vec2, Vec3, vec2};
use halation_app::sources::{Drawing, Flicks, Host, SECOND, Source};
use halation_beam::{DisplayList, Stroke};

use crate::cli::rgb;
use crate::picture::assert_near;
use crate::program::Home;

#[derive(Default)]
pub struct Warnings(pub Vec<String>);

impl Host for Warnings {
    fn warn(&mut self, warning: String) {
        self.0.push(warning);
    }
}

/// What an SVG with a page of 200 by 200 gives.
#[derive(Debug)]
struct Art {
    strokes: Vec<Stroke>,
    field: Vec2,
    warning: String,
}

fn page(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 200 200'>{body}</svg>")
}

fn art_at(body: &str, draw_on: Flicks, at: Flicks) -> Result<Art, String> {
    let home = Home::new();
    home.write("a.svg", &page(body));
    let drawing = Drawing::svg(&home.path("a.svg")).map_err(|error| format!("{error:#}"))?;
    let mut list = DisplayList::default();
    let mut warnings = Warnings::default();
    drawing.drawn_on(draw_on, false).advance(at..at, &mut warnings, &mut list);
    Ok(Art { strokes: list.strokes, field: list.field, warning: warnings.0.concat() })
}

/// The art of a file that must give no warning.
#[track_caller]
fn art(body: &str) -> Art {
    let art = art_at(body, 0, 0).unwrap();
    assert_eq!(art.warning, "");
    art
}

impl Art {
    /// The strokes' length on the page, weighted by intensity, given how wide the art is there.
    fn length(&self, width: f32) -> f32 {
        let lit = |stroke: &Stroke| stroke.intensity * stroke.from.distance(stroke.to);
        self.strokes.iter().map(lit).sum::<f32>() * width / (0.9 * self.field.x)
    }
}

#[test]
fn svg_art_is_fitted_with_its_transforms_and_colours() {
    let body = "<path d='M10 10h40v30'/><g transform='translate(10 40) scale(2 -1)' opacity='0.5'>\
                <path d='M0 0h10' stroke='#800000'/></g><path d='M-90 0h9v9'/><path d='M0 0h99v9' display='none'/>";
    let strokes = art(body).strokes;
    let corner = |x: f32, y: f32| (vec2(512.0, 384.0) + vec2(x, y) * vec2(460.8, 345.6)).round();
    let ends: Vec<_> = strokes.iter().map(|stroke| stroke.to.round()).collect();
    assert_eq!(ends[..3], [corner(1.0, 1.0), corner(1.0, -1.0), corner(-1.0, 1.0)]);
    assert_eq!(ends[3..], [corner(0.0, -1.0)]);
    assert_eq!(
        (strokes[0].color, strokes[3].color, strokes[3].intensity),
        (Vec3::ONE, Vec3::X, 0.5)
    );
}

#[test]
fn a_circle_is_round_and_is_drawn_on_evenly() {
    let circle = |at| art_at("<circle cx='50' cy='50' r='20'/>", 2 * SECOND, at).unwrap();
    let whole = circle(2 * SECOND);
    assert!(whole.strokes.iter().all(|stroke| {
        (stroke.from.midpoint(stroke.to).distance(whole.field / 2.0) - 345.6).abs() < 0.2
    }));
    assert_near(circle(SECOND / 2).length(40.0), PI * 10.0, 1e-3, "a quarter");
    assert_eq!(circle(9 * SECOND).strokes, whole.strokes);
}

#[test]
fn dotted_lines_and_fills_with_unseen_strokes_are_drawn() {
    let dotted = art("<path d='M9 9h59' stroke='red' stroke-dasharray='0 6'/>").strokes;
    assert!(dotted.len() == 10 && dotted.iter().all(|dot| dot.from == dot.to && dot.micros > 0.0));
    let filled = art("<path d='M9 9h9v9' fill='red' stroke='blue' stroke-opacity='0'/>").strokes;
    assert_eq!((filled.len(), filled[0].color, filled[0].intensity), (3, Vec3::X, 1.0));
}

#[test]
fn the_dots_of_icons_are_equal_however_they_are_written() {
    let dots = |path| {
        art(&format!("<path d='{path}' stroke='red' stroke-width='8' stroke-linecap='round'/>"))
    };
    let three = dots("M30 50h.04M70 50h0M90 50z").strokes;
    assert_eq!(three.len(), 3);
    assert!(three.iter().all(|dot| dot.from == dot.to && dot.micros == three[0].micros));
    let lone = dots("M20 80h.04");
    assert!(lone.strokes.len() == 1 && lone.strokes[0].to == lone.field / 2.0);
}

#[test]
fn modern_colours_and_variables_give_their_hue() {
    let line = |attributes: &str| format!("<path d='M9 9l50 50' fill='none' {attributes}/>");
    let styled =
        |sheet: &str| format!("<style>{sheet}</style><g>{}</g>", line("id='i' class='a b'"));
    for body in [
        line("style='stroke:color(display-p3 0.92 0.2 0.14)'"),
        line("style='--Ink:RED;--ink:blue;STROKE:var(--Ink)'"),
        line("stroke='oklch(62.8% 0.2577 29.23)'"),
        line("style='stroke: light-dark(rgb(255, 0, 0), rgb(0, 0, 255)); stroke-width: 2'"),
        line("stroke='color-mix(in srgb, red 99%, blue)'"),
        line("stroke='red' style='stroke:some-future-colour(1)'"),
        line("style='--b:red;color:var(--a,var(--b));stroke:currentcolor'"),
        styled(":root{--ink:var(--red);--red:#f00} .a{stroke:var(--ink,blue)}"),
        styled("/* a */ #i{stroke:red} g .a.b{stroke:blue} @media print{#i{stroke:blue}}"),
        styled("@layer a{path{oops;stroke:red!important}} #i{stroke:blue}"),
        format!(
            "<defs>{}</defs><use href='#i' style='--c:red'/>",
            line("id='i' stroke='var(--c,blue)'")
        ),
    ] {
        let color = art(&body).strokes[0].color;
        assert!(color.abs_diff_eq(Vec3::X, 0.01), "{body}: {color}");
    }
    for unreadable in ["stroke='blurple'", "style='--a:var(--a);stroke:var(--a)'"] {
        let art = art_at(&line(unreadable), 0, 0).unwrap();
        assert!(art.strokes[0].color == Vec3::ONE && art.warning.contains("colours that cannot"));
    }
}

#[test]
fn css_may_give_a_path_and_its_transform() {
    let styled =
        art("<path style='d: path(\"M9 9h9v5\"); transform: translate(50px) rotate(30deg)'/>");
    let plain = art("<path d='M9 9h9v5' transform='translate(50) rotate(30)'/>");
    assert_eq!(styled.strokes, plain.strokes);
}

#[test]
fn a_background_is_neither_drawn_nor_fitted() {
    let triangle = "<path d='M40 60 50 40 60 60Z' fill='none' stroke='black'/>";
    let white = "<rect width='100%' height='100%' fill='white'/>";
    for background in [
        white,
        "<path d='M-9 -9H209V209H-9z' fill='tan' stroke='tan'/>",
        &format!("{white}<rect x='9' y='9' width='99' height='99' fill='white'/>"),
    ] {
        assert_eq!(art(&format!("{background}{triangle}")).strokes, art(triangle).strokes);
    }
    assert_eq!(art(white).strokes.len(), 4, "alone, it is the art");
    let hole = "<rect x='9' y='9' width='40' height='40'/><rect x='19' y='19' width='9' height='9' fill='white'/>";
    assert_eq!(art(&format!("{white}{hole}")).strokes.len(), 8);
}

#[test]
fn clips_masks_and_viewports_cut_the_strokes() {
    let circle = "<circle cx='100' cy='100' r='50' fill='white'/>";
    let hole = "<rect x='90' width='20' height='200'/>";
    let defs = format!(
        "<clipPath id='c'>{circle}</clipPath><mask id='m' maskUnits='userSpaceOnUse'>{circle}{hole}</mask>"
    );
    let chord = |cut| format!("<path d='M0 70H200' stroke='red' {cut}/>");
    let ring = "<circle cx='100' cy='100' r='50' fill='none' stroke='red'/>";
    for (body, width, length) in [
        (chord("clip-path='url(#c)'"), 80.0, 80.0),
        (chord("mask='url(#m)'"), 80.0, 60.0),
        (format!("<svg width='100' height='100'>{ring}</svg>"), 50.0, PI * 25.0),
        // A line along the clip's edge stays, and a fill gains the edge where it is cut.
        (format!("<g clip-path='url(#c)'>{ring}</g>"), 100.0, PI * 100.0),
        ("<rect width='200' height='100' clip-path='url(#c)'/>".into(), 100.0, 100.0 + PI * 50.0),
        ("<path d='M100 9h900' stroke='red'/>".into(), 100.0, 100.0),
    ] {
        assert_near(art(&format!("{defs}{body}")).length(width), length, 0.005, body);
    }
}

#[test]
fn text_is_drawn_in_a_font_that_is_installed() {
    let outline =
        |letters| art(&format!("<text y='99' style='font: 40px/1.2 NoSuchFont'>{letters}</text>"));
    let one = outline("H");
    let three = outline("HHH");
    assert!(one.strokes.len() >= 12 && three.strokes.len() == 3 * one.strokes.len());
    assert!(three.field.x > 2.0 * three.field.y);
}

#[test]
fn what_an_svg_cannot_give_is_named() {
    for (body, omission) in [
        ("<image href='a.png'/><use href='other.svg#a'/>", "images, links to other files"),
        ("\n<path d='M1 1L20 1 9 9L NaN 3'/>", "the rest of a path with a mistake in it (line 2)"),
        ("<path d='M0 9h199' stroke='red' stroke-dasharray='0.0001'/>", "500,000 dashes"),
        (
            "<style>a::after,g:not(.a){fill:red}</style>",
            "selectors that cannot be read (`g:not(.a)`)",
        ),
        ("<rect width='5' height='5' filter='blur(2px)'/>", "filters"),
        ("<text y='50'>a\u{10fffd}</text>", "no installed font has (`\u{10fffd}`)"),
    ] {
        let warning = art_at(&format!("{body}<rect width='9' height='9'/>"), 0, 0).unwrap().warning;
        assert!(warning.contains("a.svg: left out: ") && warning.ends_with(omission), "{warning}");
    }
}

#[test]
fn a_file_that_is_wrong_or_past_a_limit_is_refused_with_the_cause() {
    let nested =
        |depth| "<g>".repeat(depth) + "<rect width='9' height='9'/>" + &"</g>".repeat(depth);
    let long_path = format!("<path id='a' d='M0 0{}'/>", " 1 2".repeat(10_000));
    let doubling: String = (0..40)
        .map(|n| format!("<g id='{n}'><use href='#{0}'/><use href='#{0}'/></g>", n + 1))
        .collect();
    for (body, message) in [
        ("<image href='a.png'/>".into(), "nothing to draw on its page; left out: images"),
        ("\n<g>".into(), "at 2:"),
        (nested(1100), "1000"),
        (nested(200_000), "1000"),
        (format!("{long_path}{}", "<use href='#a'/>".repeat(50_000)), "limit of 64 MB"),
        (
            format!("<marker id='m'>{long_path}</marker><use href='#a' style='marker:url(#m)'/>"),
            "64 MB",
        ),
        (doubling, "a million elements"),
        (
            format!("<style>x {}rect{{fill:red}}</style>{}", "g ".repeat(30), nested(90)),
            "selectors",
        ),
    ] {
        let said = art_at(&body, 0, 0).unwrap_err();
        assert!(said.contains("a.svg") && said.contains(message), "{said}");
    }
    assert_eq!(art(&nested(990)).strokes.len(), 4);
}

#[test]
fn a_class_for_each_of_many_paths_is_within_the_limit() {
    let path = |n| format!("<style>.c{n}{{stroke:red}}</style><path class='c{n}' d='M9 9h9'/>");
    assert_eq!(art(&(0..20_000).map(path).collect::<String>()).strokes.len(), 20_000);
}

#[test]
fn a_compressed_coloured_drawing_fills_a_picture_of_its_shape_in_its_colours() {
    let home = Home::new();
    let mut file = GzEncoder::new(Vec::new(), Compression::fast());
    file.write_all(page("<rect x='9' y='9' width='160' height='90' fill='red'/>").as_bytes())
        .unwrap();
    std::fs::write(home.path("a.svgz"), file.finish().unwrap()).unwrap();
    home.run("render a.svgz --size 640x360 -o a.png");
    let pixels = rgb(&home, "a.png");
    let middle_row = &pixels.as_chunks::<3>().0[180 * 640..][..320];
    let (x, [red, green, _]) =
        middle_row.iter().enumerate().max_by_key(|(_, pixel)| pixel[0]).unwrap();
    assert!((30..40).contains(&x) && *red / 2 > *green, "{x}: {red} {green}");
}
