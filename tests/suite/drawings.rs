//! SVG.

use glam::{Vec3, vec2};
use halation_app::sources::{Drawing, Flicks, Host, SECOND, Source};
use halation_beam::{DisplayList, Stroke};

use crate::picture::assert_near;
use crate::program::Home;

#[derive(Default)]
pub struct Warnings(pub Vec<String>);

impl Host for Warnings {
    fn warn(&mut self, warning: String) {
        self.0.push(warning);
    }
}

/// The strokes and warnings of an SVG at a time.
fn svg(body: &str, draw_on: Flicks, at: Flicks) -> Result<(Vec<Stroke>, String), String> {
    let home = Home::new();
    home.write(
        "a.svg",
        &format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 200 200'>{body}</svg>"),
    );
    let mut drawing = Drawing::svg(&home.path("a.svg"))
        .map_err(|error| format!("{error:#}"))?
        .drawn_on(draw_on, false);
    let (mut list, mut warnings) = (DisplayList::default(), Warnings::default());
    drawing.advance(at..at, &mut warnings, &mut list);
    Ok((list.strokes, warnings.0.concat()))
}

fn length(strokes: &[Stroke]) -> f32 {
    strokes.iter().map(|stroke| stroke.from.distance(stroke.to)).sum()
}

#[test]
fn svg_art_is_fitted_with_its_transforms_and_colours() {
    let body = "<path d='M10 10h40v30'/><g transform='translate(10 40) scale(2 -1)' opacity='0.5'>\
                <path d='M0 0h10' stroke='#800000'/></g><path d='M-90 0h9v9'/><path d='M0 0h99v9' display='none'/>";
    let (strokes, warning) = svg(body, 0, 0).unwrap();
    let corner = |x: f32, y: f32| (vec2(512.0, 384.0) + vec2(x, y) * vec2(460.8, 345.6)).round();
    let ends: Vec<_> = strokes.iter().map(|stroke| stroke.to.round()).collect();
    assert_eq!(ends, [corner(1.0, 1.0), corner(1.0, -1.0), corner(-1.0, 1.0), corner(0.0, -1.0)]);
    assert_eq!(
        (strokes[0].color, strokes[3].color, strokes[3].intensity),
        (Vec3::ONE, Vec3::X, 0.5)
    );
    assert_eq!(warning, "");
}

#[test]
fn a_circle_is_round_and_is_drawn_on_evenly() {
    let circle = |at| svg("<circle cx='50' cy='50' r='20'/>", 2 * SECOND, at).unwrap().0;
    let whole = circle(2 * SECOND);
    assert!(whole.iter().all(|stroke| {
        (stroke.from.midpoint(stroke.to).distance(vec2(512.0, 384.0)) - 345.6).abs() < 0.2
    }));
    assert_near(length(&circle(SECOND / 2)), length(&whole) / 4.0, 1e-3, "a quarter");
    assert_eq!(circle(9 * SECOND), whole);
}

#[test]
fn dotted_lines_and_fills_with_unseen_strokes_are_drawn() {
    let dotted = svg("<path d='M9 9h59' stroke='red' stroke-dasharray='0 6'/>", 0, 0).unwrap().0;
    assert!(dotted.len() == 10 && dotted.iter().all(|dot| dot.from == dot.to && dot.micros > 0.0));
    let filled =
        svg("<path d='M9 9h9v9' fill='red' stroke='blue' stroke-opacity='0'/>", 0, 0).unwrap().0;
    assert_eq!((filled.len(), filled[0].color, filled[0].intensity), (3, Vec3::X, 1.0));
}

#[test]
fn what_an_svg_cannot_give_is_named() {
    let extras = "<text>Hi</text><image href='/etc/passwd'/><use href='other.svg#a'/>";
    let (strokes, warning) = svg(&format!("{extras}<rect width='9' height='9'/>"), 0, 0).unwrap();
    assert!(
        strokes.len() == 4
            && warning.ends_with(
                "a.svg: left out: text (convert it to paths), images, links to other files"
            )
    );
    let deep = "<g>".repeat(200_000) + &"</g>".repeat(200_000);
    for (body, message) in [
        (extras, "nothing to draw on its page; left out: text"),
        ("\n<g>", "at 2:"),
        (&deep, "a.svg"),
    ] {
        let said = svg(body, 0, 0).unwrap_err();
        assert!(said.contains(message), "{said}");
    }
}
