//! SVG and DVG.

use glam::{Vec2, Vec3, vec2};
use halation_app::sources::{Drawing, Flicks, Host, SECOND, Source};
use halation_beam::{DisplayList, Stroke, dvg};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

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
    let mut drawing =
        Drawing::svg(&home.path("a.svg"), draw_on, false).map_err(|error| format!("{error:#}"))?;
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

fn run(memory: &[u16]) -> Vec<Stroke> {
    let mut list = DisplayList::default();
    dvg::run(memory, &mut list);
    list.strokes
}

/// How far each lit stroke goes, from the middle at a global scale.
fn travels(scale: u16, code: &[u16]) -> Vec<[f32; 2]> {
    let strokes = run(&[&[0xA200, scale << 12 | 0x200], code].concat());
    strokes.iter().map(|stroke| (stroke.to - stroke.from).to_array()).collect()
}

#[test]
fn dvg_vectors_follow_their_signs_and_scales() {
    assert_eq!(travels(0, &[0x87FE, 0x73FE]), [[511.0, -511.0]]);
    assert_eq!(
        [0, 1, 15, 14].map(|scale| travels(scale, &[0xFF70])[0][1]),
        [-12.0, -24.0, -6.0, -3.0]
    );
    assert_eq!(travels(0, &[0xF179, 0xF97D]), [[8.0, 8.0], [-16.0, 16.0]]);
    // Halves round up, and a total scale of 10 or more draws nothing.
    assert_eq!(travels(0, &[0x8003, 0x7001]), [[1.0, 2.0]]);
    assert!(travels(1, &[0x9100, 0x7100]).is_empty());
    assert_eq!(run(&[0xA37F, 0x03FF, 0xF80D, 0x7000, 0xF000])[0].to, vec2(1007.0, 895.0));
}

#[test]
fn a_dvg_vectors_time_follows_its_scale_and_not_its_length() {
    let strokes = run(&[0xA200, 0x0200, 0x6010, 0x7000, 0x6300, 0xE000, 0x7000, 0xF000]);
    assert_eq!(
        strokes.iter().map(|stroke| stroke.micros.round()).collect::<Vec<_>>(),
        [85.0, 85.0, 169.0]
    );
    assert_eq!(strokes[1].intensity, 2.0 * strokes[0].intensity);
}

#[test]
fn the_dvg_blanks_outside_its_square_and_wraps() {
    let strokes = run(&[0xA200, 0x0300, 0x9000, 0x7200, 0xA200, 0x0F00, 0x9000, 0x7200]);
    let seen: Vec<_> =
        strokes.iter().map(|stroke| (stroke.from.x, stroke.to.x, stroke.micros.round())).collect();
    assert_eq!(seen, [(768.0, 1024.0, 339.0), (0.0, 256.0, 339.0)]);
}

#[test]
fn the_dvgs_stack_holds_four_and_endless_code_is_stopped() {
    // Each level calls the next, then draws and returns.
    let nested = |depth: u16| {
        let level = |n: u16| [0xC000 | (3 * n + 3), 0xF071, if n == 0 { 0xB000 } else { 0xD000 }];
        run(&(0..depth).flat_map(level).chain([0xD000]).collect::<Vec<_>>()).len()
    };
    assert!(nested(4) == 4 && nested(5) > 100);
    assert_eq!(run(&[0xE000]), []);
    let endless = run(&[0x7000, 0xF000, 0xE000]);
    assert_near(endless.iter().map(|stroke| stroke.micros).sum(), 16_254.0, 0.06, "one frame");
}

#[test]
fn any_vector_memory_stays_within_the_field_and_a_frame() {
    let mut rng = Pcg32::seed_from_u64(1);
    for _ in 0..3000 {
        let memory: Vec<u16> = (0..rng.random_range(0..5000))
            .map(|_| rng.random::<u16>())
            .filter(|word| word >> 12 != 0xB)
            .collect();
        let strokes = run(&memory);
        let is_inside = |end: Vec2| end.min_element() > -0.01 && end.max_element() < 1024.01;
        assert!(strokes.iter().all(|stroke| is_inside(stroke.from) && is_inside(stroke.to)));
        assert!(strokes.iter().map(|stroke| stroke.micros).sum::<f32>() < 17_000.0);
    }
}

#[test]
fn a_dvg_file_is_little_endian_words() {
    let home = Home::new();
    std::fs::write(home.path("A.DVG"), [0x00, 0xA2, 0x00, 0x01, 0x00, 0x80, 0xFE, 0xA3]).unwrap();
    home.run("render A.DVG -o a.beams");
    assert_eq!(home.text("a.beams").matches("move 256 512\nline 767 512").count(), 60);
}
