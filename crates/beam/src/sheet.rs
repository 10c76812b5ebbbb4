//! Outlines written as text.

use glam::{Vec2, vec2};

use crate::outline::Outline;
use crate::stroke::Stroke;

/// Named outlines, read from text that is built into the program.
///
/// A sheet has one outline a line: a name, then paths split by `;`. A line that starts with a
/// space continues the one above, and one that starts with `//` is a comment.
///
/// | Path | Draws |
/// |---|---|
/// | `x,y x,y …` | straight lines |
/// | `~ x,y x,y …` | a curve from the first point to the last, pulled towards the others |
/// | `o x,y R` | a circle |
/// | `. x,y US` | a dot that rests for US microseconds |
/// | `mirror` | everything so far again, flipped about the x axis |
///
/// Indexing a sheet by name, as in `sheet["ship"]`, panics if it has no such outline.
#[derive(Debug)]
pub struct Sheet {
    /// Sorted by name.
    outlines: Vec<(&'static str, Outline)>,
}

impl Sheet {
    /// Reads a sheet's text.
    ///
    /// # Panics
    ///
    /// If a path is malformed, because sheets are part of the source code.
    pub fn parse(text: &'static str) -> Self {
        let mut named: Vec<(&str, Vec<Stroke>)> = Vec::new();
        for line in text.lines().filter(|line| !line.starts_with("//")) {
            let (name, paths) = line.split_once(' ').unwrap_or((line, ""));
            if !name.is_empty() {
                named.push((name, Vec::new()));
            }
            for path in paths.split(';').filter(|path| !path.is_empty()) {
                let added = named.last_mut().and_then(|(_, strokes)| add_path(strokes, path));
                assert!(added.is_some(), "malformed path `{path}`");
            }
        }
        named.sort_by_key(|&(name, _)| name);
        let outlines = named.into_iter().map(|(name, strokes)| (name, Outline::from_iter(strokes)));
        Self { outlines: outlines.collect() }
    }

    /// The outline of that name, if there is one.
    pub fn get(&self, name: &str) -> Option<&Outline> {
        let index = self.outlines.binary_search_by_key(&name, |&(name, _)| name).ok()?;
        let (_, outline) = &self.outlines[index];
        Some(outline)
    }
}

impl std::ops::Index<&str> for Sheet {
    type Output = Outline;

    fn index(&self, name: &str) -> &Outline {
        self.get(name).unwrap_or_else(|| panic!("no outline is called `{name}`"))
    }
}

/// Adds the strokes of one path. Returns `None` if the path is malformed.
fn add_path(strokes: &mut Vec<Stroke>, path: &str) -> Option<()> {
    match path.split_whitespace().collect::<Vec<_>>()[..] {
        [] => {}
        ["mirror"] => {
            let flip = |point: Vec2| point * vec2(1.0, -1.0);
            for n in 0..strokes.len() {
                let stroke = strokes[n];
                strokes.push(Stroke { from: flip(stroke.from), to: flip(stroke.to), ..stroke });
            }
        }
        [".", at, micros] => {
            let micros = micros.parse().ok()?;
            strokes.push(Stroke { micros, ..Stroke::dot(point(at)?) });
        }
        ["o", centre, radius] => {
            strokes.extend(Outline::circle(point(centre)?, radius.parse().ok()?).strokes());
        }
        ["~", ref words @ ..] => strokes.extend(Outline::curve(&points(words)?).strokes()),
        ref words => strokes.extend(Outline::polyline(&points(words)?).strokes()),
    }
    Some(())
}

fn point(word: &str) -> Option<Vec2> {
    let (x, y) = word.split_once(',')?;
    Some(vec2(x.parse().ok()?, y.parse().ok()?))
}

/// The points of a path, which needs at least two.
fn points(words: &[&str]) -> Option<Vec<Vec2>> {
    let points: Vec<Vec2> = words.iter().map(|word| point(word)).collect::<Option<_>>()?;
    (points.len() >= 2).then_some(points)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_of_two_points_is_a_line() {
        let sheet = Sheet::parse("curve ~ 0,0 9,0\nline 0,0 9,0");
        assert_eq!(sheet["curve"], sheet["line"]);
    }

    #[test]
    #[should_panic(expected = "malformed path `~`")]
    fn a_curve_of_no_points_is_named_as_malformed() {
        Sheet::parse("curve ~");
    }
}
