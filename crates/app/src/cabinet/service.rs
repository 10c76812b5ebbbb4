//! The service screen: patterns for judging the monitor.

use glam::{Vec2, Vec3, vec2, vec3};

use super::style::ART;
use halation_beam::{Align, FIELD, Pose, Scene};
use halation_games::kit::SHAPES;
use halation_games::{Controls, Program, Tick};

const GRID: u16 = 128;
const FONT_ROWS: [&str; 4] = [
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "abcdefghijklmnopqrstuvwxyz",
    "0123456789 !\"#$%&'()*+,-./",
    ":;<=>?@[\\]^_`{|}~",
];
const COLORS: [(&str, Vec3); 7] = [
    ("R", Vec3::X),
    ("Y", vec3(1.0, 1.0, 0.0)),
    ("G", Vec3::Y),
    ("C", vec3(0.0, 1.0, 1.0)),
    ("B", Vec3::Z),
    ("M", vec3(1.0, 0.0, 1.0)),
    ("W", Vec3::ONE),
];

/// A grid, the font, a ramp of intensities, colour bars and two things in orbit.
#[derive(Debug, Default)]
pub struct Service {
    ticks: u32,
}

impl Program for Service {
    fn tick(&mut self, _: Controls, Tick { scene, .. }: &mut Tick) {
        self.ticks += 1;
        crosshatch(scene);
        for (n, row) in FONT_ROWS.iter().enumerate() {
            scene.write(
                row,
                Align::Centre,
                Pose::at(vec2(512.0, 606.0 - 28.0 * n as f32)).scaled(1.6).lit(Vec3::ONE, 0.8),
            );
        }
        for (n, (name, color)) in COLORS.into_iter().enumerate() {
            // Each step of the ramp is twice as bright as the last.
            let intensity = (1 << n) as f32 / 16.0;
            let x = 320.0 + 64.0 * n as f32;
            let bar = |y| Pose::between(vec2(x - 22.0, y), vec2(x + 22.0, y));
            scene
                .draw(&SHAPES["line"], bar(470.0).lit(Vec3::ONE, intensity))
                .draw(&SHAPES["dot"], Pose::at(vec2(x, 436.0)).lit(Vec3::ONE, intensity))
                .draw(&SHAPES["line"], bar(340.0).lit(color, 1.0))
                .write(name, Align::Centre, Pose::at(vec2(x, 300.0)).scaled(2.0).lit(color, 1.0));
        }
        let orbit = Vec2::from_angle((self.ticks % 240) as f32 * std::f32::consts::TAU / 240.0);
        let place = |side: f32| Pose::at(vec2(512.0, 190.0) + side * orbit * vec2(190.0, 45.0));
        scene.draw(&ART["target"], place(1.0)).draw(&SHAPES["dot"], place(-1.0));
    }
}

fn crosshatch(scene: &mut Scene) {
    // The border stands just inside the field, so that all of its width shows.
    let inside = |point: Vec2| point.clamp(Vec2::splat(4.0), FIELD - 4.0);
    let mut rule = |from, to| {
        scene.draw(&SHAPES["line"], Pose::between(inside(from), inside(to)).lit(Vec3::ONE, 0.12));
    };
    for x in (0..=FIELD.x as u16).step_by(GRID.into()).map(f32::from) {
        rule(vec2(x, 0.0), vec2(x, FIELD.y));
    }
    for y in (0..=FIELD.y as u16).step_by(GRID.into()).map(f32::from) {
        rule(vec2(0.0, y), vec2(FIELD.x, y));
    }
    scene.draw(&ART["circle"], Pose::at(FIELD / 2.0).scaled(1.1).lit(Vec3::ONE, 0.4));
}
