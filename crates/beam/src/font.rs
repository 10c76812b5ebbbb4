//! The stroke font: every printable ASCII character, at a fixed pitch.

use std::fmt::{Display, Write};
use std::sync::LazyLock;

use glam::{Vec2, vec2};

use crate::{Outline, Pose, Scene, Sheet};

static FONT: LazyLock<Sheet> = LazyLock::new(|| Sheet::parse(include_str!("../assets/font.txt")));

/// A glyph's width and the step to the next, where capitals are 10 high.
const WIDTH: f32 = 6.0;
const PITCH: f32 = 9.0;

/// Which point of a line of text its pose places.
#[derive(Clone, Copy, Debug)]
pub enum Align {
    Left,
    Centre,
    Right,
}

fn glyph(character: char) -> &'static Outline {
    FONT.get(character.encode_utf8(&mut [0; 4])).unwrap_or(&FONT["unknown"])
}

impl Scene {
    /// Adds a line of text on the pose's baseline. At scale 1, capitals are 10 units high.
    pub fn write(&mut self, text: impl Display, align: Align, pose: Pose) -> &mut Self {
        let mut line = std::mem::take(&mut self.line);
        line.clear();
        write!(line, "{text}").expect("a string takes any text");
        let width = PITCH * line.chars().count() as f32 - (PITCH - WIDTH);
        let left = match align {
            Align::Left => 0.0,
            Align::Centre => -width / 2.0,
            Align::Right => -width,
        };
        let turn = Vec2::from_angle(pose.angle);
        for (n, character) in line.chars().enumerate().filter(|(_, c)| !c.is_whitespace()) {
            let offset = vec2(left + PITCH * n as f32, 0.0) * pose.scale;
            self.draw(glyph(character), Pose { place: pose.place + turn.rotate(offset), ..pose });
        }
        self.line = line;
        self
    }
}

#[cfg(test)]
mod tests {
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
