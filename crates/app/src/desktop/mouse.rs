//! The mouse: where it points, its wheel, and hiding its pointer when it is not in use.

use std::time::{Duration, Instant};

use glam::{Vec2, vec2};
use halation_beam::{DisplayList, Stroke};
use halation_monitor::Face;
use winit::event::MouseScrollDelta;
use winit::window::Window;

use super::surface::WindowSurface;
use crate::session::{Event, HudList, Pointer};
use crate::sources::Framing;

/// How long the pointer stays after it has moved: in play, and elsewhere.
const SHOWN_IN_PLAY: Duration = Duration::from_secs(1);
const SHOWN: Duration = Duration::from_secs(8);
/// How far a touchpad scrolls for one row.
const PIXELS_A_ROW: f32 = 40.0;

#[derive(Default)]
pub(super) struct Mouse {
    /// In the window's pixels.
    position: Option<Vec2>,
    last_moved: Option<Instant>,
    is_hidden: bool,
    /// The rows that have been scrolled and not yet acted on.
    scrolled: f32,
}

impl Mouse {
    /// Returns whether it moved. The first position only says where it lay when the window opened.
    pub fn move_to(&mut self, position: Vec2) -> bool {
        let has_moved = self.position.replace(position).is_some_and(|old| old != position);
        if has_moved {
            self.last_moved = Some(Instant::now());
        }
        has_moved
    }

    pub fn hide_if_idle(&mut self, window: &Window, is_in_play: bool) {
        let patience = if is_in_play { SHOWN_IN_PLAY } else { SHOWN };
        let is_idle = self.last_moved.is_none_or(|moved| moved.elapsed() > patience);
        if is_idle != self.is_hidden {
            self.is_hidden = is_idle;
            window.set_cursor_visible(!is_idle);
        }
    }

    pub fn scroll(&mut self, delta: MouseScrollDelta) -> Option<Event> {
        self.scrolled += match delta {
            MouseScrollDelta::LineDelta(_, rows) => rows,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_A_ROW,
        };
        let rows = self.scrolled.trunc();
        self.scrolled -= rows;
        (rows != 0.0).then_some(Event::Wheel { is_up: rows > 0.0 })
    }

    /// Where it points, given the `field` that the picture had before it was framed.
    pub fn pointer(&self, surface: &mut WindowSurface, framing: &Framing, field: Vec2) -> Pointer {
        let pixel = self.position.unwrap_or_default();
        let size = surface.size();
        let monitor = surface.monitor();
        let rotation = monitor.rotation;

        // Where the framing puts the field's diagonal says how to undo it.
        let strokes = vec![Stroke::line(Vec2::ZERO, field)];
        let mut probe = DisplayList { field, strokes, ..DisplayList::default() };
        framing.apply(&mut probe, size, rotation, &monitor.preset);
        let framed = Face::new(size, probe.field, rotation).point_at(pixel, &monitor.preset);
        let unframe =
            |diagonal: &Stroke| field * (framed - diagonal.from) / (diagonal.to - diagonal.from);

        let hud_size = HudList::size_for(size, rotation);
        let units_per_pixel = hud_size.max_element() / size.max_element() as f32;
        let offset = rotation.turn_back(pixel - size.as_vec2() / 2.0) * units_per_pixel;
        Pointer {
            field: probe.strokes.first().map_or(framed, unframe),
            hud: hud_size / 2.0 + offset * vec2(1.0, -1.0),
        }
    }
}
