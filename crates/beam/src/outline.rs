//! Outlines, and the sheets that they are written on.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, vec2};

use crate::Stroke;

/// A shape about its own origin. Clones share its strokes.
///
/// Only the strokes' ends and the dots' times count: a figure's pose gives the rest.
#[derive(Clone, Debug)]
pub struct Outline(Arc<[Stroke]>);

impl Outline {
    pub fn strokes(&self) -> &[Stroke] {
        &self.0
    }
}

impl FromIterator<Stroke> for Outline {
    fn from_iter<I: IntoIterator<Item = Stroke>>(strokes: I) -> Self {
        Self(strokes.into_iter().collect())
    }
}

impl PartialEq for Outline {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

#[derive(Default)]
struct Sketch {
    strokes: Vec<Stroke>,
}

impl Sketch {
    fn add_path(&mut self, path: &str) -> Option<()> {
        match path.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["mirror"] => self.mirror(),
            [".", at, micros] => {
                let micros = micros.parse().ok()?;
                self.strokes.push(Stroke { micros, ..Stroke::dot(point(at)?) });
            }
            ["o", at, radius] => self.join(&circle(point(at)?, radius.parse().ok()?)),
            ["~", ref words @ ..] => self.join(&curve(&points(words)?)),
            ref words => self.join(&points(words)?),
        }
        Some(())
    }

    fn join(&mut self, points: &[Vec2]) {
        self.strokes.extend(points.windows(2).map(|ends| Stroke::line(ends[0], ends[1])));
    }

    fn mirror(&mut self) {
        let drawn = self.strokes.len();
        self.strokes.extend_from_within(..);
        for stroke in &mut self.strokes[drawn..] {
            stroke.from.y *= -1.0;
            stroke.to.y *= -1.0;
        }
    }
}

fn point(word: &str) -> Option<Vec2> {
    let (x, y) = word.split_once(',')?;
    Some(vec2(x.parse().ok()?, y.parse().ok()?))
}

fn points(words: &[&str]) -> Option<Vec<Vec2>> {
    words.iter().map(|word| point(word)).collect()
}

fn circle(centre: Vec2, radius: f32) -> Vec<Vec2> {
    // Enough sides to stay within a fifth of a unit of the true circle.
    let sides = (5.0 * radius.sqrt()).ceil().max(8.0) as u32;
    let corner = |n: u32| Vec2::from_angle(TAU * (n % sides) as f32 / sides as f32);
    (0..=sides).map(|n| centre + radius * corner(n)).collect()
}

/// A quadratic B-spline, pinned at both ends.
fn curve(guides: &[Vec2]) -> Vec<Vec2> {
    let mut points = guides[..1].to_vec();
    for (n, bend) in guides.windows(3).enumerate() {
        let from = points[points.len() - 1];
        let to = if n + 3 == guides.len() { bend[2] } else { bend[1].midpoint(bend[2]) };
        let bulge = bend[1].distance(from.midpoint(to));
        let steps = (1.15 * bulge.sqrt()).ceil().max(1.0) as u32;
        points.extend((1..=steps).map(|step| {
            let t = step as f32 / steps as f32;
            from.lerp(bend[1], t).lerp(bend[1].lerp(to, t), t)
        }));
    }
    points
}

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
#[derive(Debug)]
pub struct Sheet(Vec<(&'static str, Outline)>);

impl Sheet {
    /// # Panics
    /// On a malformed path: sheets are part of the source code.
    pub fn parse(text: &'static str) -> Self {
        let mut outlines: Vec<(&str, Sketch)> = Vec::new();
        for line in text.lines().filter(|line| !line.starts_with("//")) {
            let (name, paths) = line.split_once(' ').unwrap_or((line, ""));
            if !name.is_empty() {
                outlines.push((name, Sketch::default()));
            }
            for path in paths.split(';').filter(|path| !path.is_empty()) {
                let added = outlines.last_mut().and_then(|(_, outline)| outline.add_path(path));
                assert!(added.is_some(), "malformed path `{path}`");
            }
        }
        outlines.sort_by_key(|&(name, _)| name);
        let finished = |(name, sketch): (_, Sketch)| (name, Outline::from_iter(sketch.strokes));
        Self(outlines.into_iter().map(finished).collect())
    }

    pub fn get(&self, name: &str) -> Option<&Outline> {
        let found = self.0.binary_search_by_key(&name, |&(name, _)| name);
        found.ok().map(|index| &self.0[index].1)
    }
}

impl std::ops::Index<&str> for Sheet {
    type Output = Outline;

    fn index(&self, name: &str) -> &Outline {
        self.get(name).unwrap_or_else(|| panic!("no outline is called `{name}`"))
    }
}
