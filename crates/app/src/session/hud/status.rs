//! Small marks at the edges of the window: recording, a video's progress, and a file's position.

use glam::{Vec2, vec2, vec3};
use halation_beam::Align;
use halation_games::kit::Minutes;

use super::canvas::Canvas;
use crate::cabinet::style::{AMBER, ART, BODY, CHOSEN, Rect, Text};
use crate::session::playback::Progress;
use crate::sources::{Flicks, SECOND};

const MARGIN: f32 = 40.0;
/// How far below the top the first line is, which clears a game's score line.
const FIRST_LINE_DROP: f32 = 84.0;
const LINE_STEP: f32 = 22.0;
const MARK: Text = BODY.sized(12.0).colored(AMBER).times(1.5);

const BAR_Y: f32 = 24.0;
/// The room for words on each side of the bar.
const BAR_MARGIN: f32 = 200.0;
/// How far from the bar a click still seeks.
const BAR_REACH: f32 = 24.0;

/// Writes a line of small print near the top, on the left or the right.
pub fn draw_corner(canvas: &mut Canvas, text: &str, align: Align, line: u8) {
    let x = if align == Align::Left { MARGIN } else { canvas.size.x - MARGIN };
    let y = canvas.size.y - FIRST_LINE_DROP - LINE_STEP * f32::from(line);
    MARK.aligned(align).write(&mut canvas.scene, text, x, y);
}

pub fn draw_recording(canvas: &mut Canvas, length: Flicks) {
    let text = format!("REC {}", Minutes(length / SECOND));
    draw_corner(canvas, &text, Align::Right, 0);
    let offset =
        vec2(MARGIN + MARK.width(&text) + MARK.height, FIRST_LINE_DROP - MARK.height / 2.0);
    let pose = CHOSEN.colored(vec3(1.0, 0.03, 0.02)).pose(canvas.size - offset);
    canvas.scene.draw(&ART["radio-on"], pose.scaled(0.7));
}

pub fn draw_paused(canvas: &mut Canvas) {
    let x = canvas.size.x - MARGIN;
    MARK.aligned(Align::Right).write(&mut canvas.scene, "PAUSED", x, BAR_Y - MARK.height / 2.0);
}

fn bar(window: Vec2) -> Rect {
    Rect::new(BAR_MARGIN, BAR_Y - BAR_REACH, window.x - BAR_MARGIN, BAR_Y + BAR_REACH)
}

/// How far along the progress bar a point is, from 0 to 1, if it is on it.
pub fn bar_share(window: Vec2, point: Vec2) -> Option<f32> {
    let bar = bar(window);
    bar.contains(point).then(|| (point.x - bar.min.x) / bar.size().x)
}

pub fn draw_progress(canvas: &mut Canvas, Progress { position, length, speed }: Progress) {
    const GAP: f32 = 18.0;
    let bar = bar(canvas.size);
    let [start, end] = [bar.min.x, bar.max.x].map(|x| vec2(x, BAR_Y));
    let thumb = start.lerp(end, position as f32 / length as f32);
    let scene = &mut canvas.scene;
    MARK.line(scene, start, thumb);
    BODY.times(0.4).line(scene, thumb, end);
    scene.draw(&ART["thumb"], CHOSEN.pose(thumb));
    let y = BAR_Y - MARK.height / 2.0;
    let times = format_args!("{}/{}", Minutes(position / SECOND), Minutes(length / SECOND));
    MARK.aligned(Align::Right).write(scene, times, start.x - GAP, y);
    MARK.write(scene, format_args!("x{speed}"), end.x + GAP, y);
}
