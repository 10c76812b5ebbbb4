//! The buttons that `--show-controls` draws over a game.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2, vec3};
use halation_beam::{Align, DisplayList, Pose, Scene, Sheet};
use halation_games::Controls;

static SHAPES: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse("button o 0,0 17\narrow -4,6 4,0 -4,-6"));

const AMBER: Vec3 = vec3(1.0, 0.72, 0.2);
const BLUE: Vec3 = vec3(0.55, 0.8, 1.0);
const PRESSED_INTENSITY: f32 = 2.0;
const RELEASED_INTENSITY: f32 = 0.12;

// The middles of the groups of buttons, in the standard field.
const ARROWS: Vec2 = vec2(100.0, 110.0);
const LETTERS: Vec2 = vec2(245.0, 110.0);
const RIVAL_ARROWS: Vec2 = vec2(100.0, 660.0);
// From the middle of a group to a button beside or above it.
const ACROSS: Vec2 = vec2(40.0, 0.0);
const UP: Vec2 = vec2(0.0, 20.0);

const LETTER_SCALE: f32 = 1.4;
/// From a button's middle to its letter's baseline.
const BASELINE: Vec2 = vec2(0.0, -7.0);

#[derive(Default)]
pub(super) struct ControlsDisplay {
    /// The buttons of the last tick, or `None` if no game was running.
    held: Option<Controls>,
    /// Every button that has been down since the last frame, so that a short tap still shows.
    pressed: Option<Controls>,
    scene: Scene,
    list: DisplayList,
}

impl ControlsDisplay {
    /// Takes one tick's buttons.
    pub fn note(&mut self, controls: Option<Controls>) {
        self.held = controls;
        self.pressed = controls.map(|held| held | self.pressed.unwrap_or_default());
    }

    /// Adds the buttons to a frame of play.
    pub fn draw_over(&mut self, picture: &mut DisplayList) {
        let Some(controls) = self.pressed.take().or(self.held) else { return };
        self.scene.begin();
        draw_buttons(&mut self.scene, controls);
        self.scene.trace(1.0, &mut self.list);
        picture.mix(&self.list, 1.0);
    }
}

fn draw_buttons(scene: &mut Scene, controls: Controls) {
    let button = |place, is_down| {
        Pose::at(place).lit(AMBER, if is_down { PRESSED_INTENSITY } else { RELEASED_INTENSITY })
    };
    draw_arrow(scene, button(ARROWS - ACROSS, controls.left), PI);
    draw_arrow(scene, button(ARROWS + ACROSS, controls.right), 0.0);
    draw_arrow(scene, button(ARROWS + UP, controls.thrust), FRAC_PI_2);
    draw_arrow(scene, button(ARROWS - UP, controls.down), -FRAC_PI_2);
    draw_letter(scene, button(LETTERS - ACROSS, controls.fire), 'F');
    draw_letter(scene, button(LETTERS + UP, controls.dash), 'D');
    draw_letter(scene, button(LETTERS + ACROSS, controls.special), 'S');

    // The second player's buttons show only while they are down.
    let rival_button = |place| Pose::at(place).lit(BLUE, PRESSED_INTENSITY);
    if controls.rival().left {
        draw_arrow(scene, rival_button(RIVAL_ARROWS - ACROSS), PI);
    }
    if controls.rival().right {
        draw_arrow(scene, rival_button(RIVAL_ARROWS + ACROSS), 0.0);
    }
}

fn draw_arrow(scene: &mut Scene, pose: Pose, angle: f32) {
    scene.draw(&SHAPES["button"], pose).draw(&SHAPES["arrow"], pose.turned(angle));
}

fn draw_letter(scene: &mut Scene, pose: Pose, letter: char) {
    let inside = Pose { place: pose.place + BASELINE, ..pose.scaled(LETTER_SCALE) };
    scene.draw(&SHAPES["button"], pose).write(letter, Align::Centre, inside);
}
