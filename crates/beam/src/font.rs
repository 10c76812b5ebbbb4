//! The stroke font: every printable ASCII character, at a fixed pitch.

use std::sync::LazyLock;

use crate::outline::Outline;
use crate::sheet::Sheet;

static FONT: LazyLock<Sheet> = LazyLock::new(|| Sheet::parse(include_str!("../assets/font.txt")));

/// The height of a capital, in the units of the glyphs.
pub(crate) const CAPITAL_HEIGHT: f32 = 10.0;
/// A glyph's width, in the same units.
const WIDTH: f32 = 6.0;
/// The step from one glyph to the next, in the same units.
const PITCH: f32 = 9.0;

/// Which point of a line of text its pose places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// The left end.
    Left,
    /// The middle.
    Centre,
    /// The right end.
    Right,
}

fn glyph(character: char) -> &'static Outline {
    FONT.get(character.encode_utf8(&mut [0; 4])).unwrap_or(&FONT["unknown"])
}

/// Each visible glyph of a line, with its distance to the right of the aligned point.
pub(crate) fn lay_out(line: &str, align: Align) -> impl Iterator<Item = (f32, &'static Outline)> {
    let width = PITCH * line.chars().count() as f32 - (PITCH - WIDTH);
    let left = match align {
        Align::Left => 0.0,
        Align::Centre => -width / 2.0,
        Align::Right => -width,
    };
    let visible = line.chars().enumerate().filter(|(_, character)| !character.is_whitespace());
    visible.map(move |(n, character)| (left + PITCH * n as f32, glyph(character)))
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn every_printable_character_has_its_own_glyph_within_its_cell() {
        let mut seen = vec![glyph('é')];
        for character in '!'..='~' {
            let outline = glyph(character);
            assert!(!outline.strokes().is_empty() && !seen.contains(&outline), "{character}");
            for end in outline.strokes().iter().flat_map(|stroke| [stroke.from, stroke.to]) {
                assert_eq!(end, end.clamp(vec2(0.0, -3.0), vec2(WIDTH, 11.0)), "{character}");
            }
            seen.push(outline);
        }
    }
}
