//! What the HUD is drawn into.

use glam::{UVec2, Vec2};
use halation_beam::{DisplayList, FIELD, Scene, Stroke};
use halation_monitor::Rotation;

use crate::cabinet::style::{BODY, Rect, id_of};

/// One frame of the HUD, which covers the whole window. The origin is bottom left and y is up.
#[derive(Debug, Default)]
pub struct HudList {
    /// The window's size, in the HUD's units.
    pub size: Vec2,
    /// Dark panels, which are drawn first.
    pub panels: Vec<Rect>,
    pub strokes: Vec<Stroke>,
}

impl HudList {
    /// The HUD's size in a window, which is never less than the standard field's.
    pub fn size_for(window: UVec2, rotation: Rotation) -> Vec2 {
        let upright = rotation.turn(window.max(UVec2::ONE).as_vec2()).abs();
        upright / (upright / FIELD).min_element()
    }

    pub fn is_empty(&self) -> bool {
        self.panels.is_empty() && self.strokes.is_empty()
    }
}

pub struct Canvas {
    pub size: Vec2,
    pub scene: Scene,
    panels: Vec<Rect>,
}

impl Canvas {
    pub fn new(size: Vec2) -> Self {
        Self { size, scene: Scene::default(), panels: Vec::new() }
    }

    /// Hides the picture behind an area, so that words there can be read.
    pub fn panel(&mut self, area: Rect) {
        self.panels.push(area);
        area.outline(&mut self.scene, id_of("panel"), BODY.times(0.12));
    }

    pub fn finish(self) -> HudList {
        let mut list = DisplayList::default();
        self.scene.trace(1.0, &mut list);
        HudList { size: self.size, panels: self.panels, strokes: list.strokes }
    }
}
