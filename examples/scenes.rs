//! Writes the scenes that `docs/performance.md` measures, to a folder:
//!
//!     cargo run --release --example scenes -- target/scenes

use std::f32::consts::TAU;
use std::fmt::{self, Write};
use std::path::PathBuf;

use halation::beam::FIELD;
use halation::glam::{Vec2, vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// The moving scenes are long enough for `halation bench` not to repeat them.
const FRAMES: u16 = 720;
/// A 16:9 field with the usual height.
const WIDE_FIELD: Vec2 = vec2(FIELD.y * 16.0 / 9.0, FIELD.y);
/// Moving things keep their centres this far inside the field.
const MARGIN: f32 = 76.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder to write to")?);
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join("rocks.beams"), rocks(FIELD)?)?;
    std::fs::write(folder.join("rocks-wide.beams"), rocks(WIDE_FIELD)?)?;
    for strokes in [3_000, 30_000, 300_000] {
        std::fs::write(folder.join(format!("curve-{strokes}.beams")), curve(strokes, 1)?)?;
    }
    std::fs::write(folder.join("curve-turning.beams"), curve(3_000, 10)?)?;
    std::fs::write(folder.join("circles.svg"), circles(2_000)?)?;
    Ok(())
}

/// 300 strokes a frame: 20 tumbling rocks of 11 sides, a ship, a row of counters and 35 fast shots.
fn rocks(field: Vec2) -> Result<String, fmt::Error> {
    let mut text = format!("field {} {}\n", field.x, field.y);
    for frame in (0..FRAMES).map(f32::from) {
        // The same seed in every frame gives each thing the same shape and course.
        let mut rng = Pcg32::seed_from_u64(1);
        writeln!(text, "intensity 0.7")?;
        for (size, speed) in [(60.0, 2.0), (32.0, 4.0), (16.0, 6.0)].into_iter().cycle().take(20) {
            let radii = [(); 11].map(|()| size * rng.random_range(0.65..1.0));
            let angle = frame * rng.random_range(-0.02..0.02);
            polygon(&mut text, bounce(&mut rng, field, speed * frame), angle, &radii)?;
        }
        writeln!(text, "intensity 0.9")?;
        polygon(&mut text, field / 2.0, 0.05 * frame, &[26.0, 4.0, 18.0, 18.0, 4.0])?;
        writeln!(text, "intensity 0.6")?;
        for counter in (0..10u8).map(f32::from) {
            polygon(&mut text, vec2(50.0 + 26.0 * counter, field.y - 30.0), 0.0, &[11.0; 4])?;
        }
        writeln!(text, "intensity 1")?;
        for _ in 0..35 {
            let shot = bounce(&mut rng, field, 10.0 * frame);
            writeln!(text, "dot {:.2} {:.2}", shot.x, shot.y)?;
        }
        writeln!(text, "frame")?;
    }
    Ok(text)
}

/// Where a thing is after it has travelled `distance` from a random start, bouncing off the edges.
fn bounce(rng: &mut Pcg32, field: Vec2, distance: f32) -> Vec2 {
    let room = field - 2.0 * MARGIN;
    let start = 2.0 * room * vec2(rng.random(), rng.random());
    let unfolded = start + distance * Vec2::from_angle(rng.random_range(0.0..TAU));
    MARGIN + (unfolded.rem_euclid(2.0 * room) - room).abs()
}

/// A closed outline whose corners are evenly spaced in angle.
fn polygon(text: &mut String, centre: Vec2, angle: f32, radii: &[f32]) -> fmt::Result {
    let corner = |n: usize| {
        let direction = Vec2::from_angle(angle + TAU * n as f32 / radii.len() as f32);
        centre + radii[n % radii.len()] * direction
    };
    polyline(text, (0..=radii.len()).map(corner))
}

fn polyline(text: &mut String, points: impl Iterator<Item = Vec2>) -> fmt::Result {
    for (n, point) in points.enumerate() {
        let command = if n == 0 { "move" } else { "line" };
        writeln!(text, "{command} {:.4} {:.4}", point.x, point.y)?;
    }
    Ok(())
}

/// A 13:11 Lissajous figure that fills the field. Over several frames it turns, and its afterglow
/// then lights most of the face.
fn curve(strokes: u32, frames: u16) -> Result<String, fmt::Error> {
    let mut text = String::new();
    for frame in (0..frames).map(f32::from) {
        let phase = frame / f32::from(frames) * TAU / 11.0;
        let point = |n: u32| {
            let angle = f64::from(n) / f64::from(strokes) * std::f64::consts::TAU;
            let x = (13.0 * angle + f64::from(phase)).sin();
            let y = (11.0 * angle).sin();
            FIELD * (0.5 + 0.47 * vec2(x as f32, y as f32))
        };
        polyline(&mut text, (0..=strokes).map(point))?;
        writeln!(text, "frame")?;
    }
    Ok(text)
}

/// Small circles, scattered over the page.
fn circles(count: u32) -> Result<String, fmt::Error> {
    let mut rng = Pcg32::seed_from_u64(2);
    let mut text = String::from(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1024 768" fill="none" stroke="white">"#,
    );
    for _ in 0..count {
        let centre = FIELD * vec2(rng.random_range(0.02..0.98), rng.random_range(0.02..0.98));
        let radius: f32 = rng.random_range(3.0..9.0);
        writeln!(text, r#"<circle cx="{:.1}" cy="{:.1}" r="{radius:.1}"/>"#, centre.x, centre.y)?;
    }
    Ok(text + "</svg>\n")
}
