//! What is drawn over a picture and stays off its tape: help, frame figures and a tape's progress.

use std::fmt::Display;

use glam::{Vec2, Vec3, vec2};

use super::{ART, Action, BRIGHT, Bindings, Device, Legend, PLAIN, lettering};
use halation_beam::{Align, DisplayList, FIELD, Pose, Scene};
use halation_games::kit::{Minutes, SHAPES};

/// Dims the strokes between two corners of the usual field, by a `depth` from 0 to 1.
pub(super) fn shade(picture: &mut DisplayList, corners: [Vec2; 2], depth: f32) {
    let fit = picture.fit(FIELD);
    let ([low, high], edge) = (corners.map(&fit), fit(Vec2::X * 40.0).distance(fit(Vec2::ZERO)));
    for stroke in &mut picture.strokes {
        let middle = stroke.from.midpoint(stroke.to);
        let outside = middle.distance_squared(middle.clamp(low, high)) / (edge * edge);
        stroke.micros *= 1.0 - depth * (0.98 - outside).max(0.0);
    }
}

pub fn help(scene: &mut Scene, bindings: &Bindings, legend: &Legend) {
    let heading = |x| lettering(x, 690.0, 16.0).lit(BRIGHT, 1.2);
    scene.write("HELP", Align::Left, heading(130.0));
    for (device, title, x) in [(Device::Keyboard, "KEYS", 450.0), (Device::Pad, "PAD", 730.0)] {
        scene.write(title, Align::Left, heading(x));
        for (n, action) in Action::all().enumerate() {
            let text = |x| lettering(x, 654.0 - 27.0 * n as f32, 14.0);
            let names = legend.names(bindings, action, device).collect::<Vec<_>>().join("  ");
            scene.write(names, Align::Left, text(x).lit(BRIGHT, 0.7));
            if device == Device::Keyboard {
                scene.write(action.label(), Align::Left, text(130.0).lit(PLAIN, 0.5));
            }
        }
    }
    let tapes = "On a tape, left and right seek or step, and up and down set the speed";
    scene.write(tapes, Align::Centre, lettering(512.0, 66.0, 13.0));
}

/// A line of small print under the score, on the left or the right.
pub fn corner(scene: &mut Scene, text: impl Display, align: Align, line: u32) {
    let x = if matches!(align, Align::Left) { 48.0 } else { 976.0 };
    scene.write(text, align, lettering(x, 660.0 - 22.0 * line as f32, 12.0).lit(BRIGHT, 0.8));
}

pub fn recording_mark(scene: &mut Scene, seconds: u64) {
    scene.draw(&ART["button"], Pose::at(vec2(868.0, 666.0)).scaled(0.3).lit(Vec3::X, 4.0));
    corner(scene, format_args!("REC {}", Minutes(seconds)), Align::Right, 0);
}

/// Where a tape has got to, in seconds. `speed` is 0 while it is paused.
pub fn progress(scene: &mut Scene, picture: &mut DisplayList, at: f64, length: f64, speed: f64) {
    shade(picture, [Vec2::ZERO, vec2(FIELD.x, 46.0)], 1.0);
    let (left, right) = (vec2(190.0, 34.0), vec2(834.0, 34.0));
    let thumb = Pose::at(left.lerp(right, (at / length).min(1.0) as f32)).lit(BRIGHT, 1.5);
    scene
        .draw(&SHAPES["line"], Pose::between(left, right).lit(PLAIN, 0.5))
        .draw(&ART["thumb"], thumb);
    let times = format_args!("{}/{}", Minutes(at as u64), Minutes(length as u64));
    scene.write(times, Align::Right, lettering(174.0, 28.0, 12.0));
    match speed {
        0.0 => scene.write("PAUSED", Align::Left, lettering(850.0, 28.0, 12.0)),
        _ => scene.write(format_args!("x{speed}"), Align::Left, lettering(850.0, 28.0, 12.0)),
    };
}
