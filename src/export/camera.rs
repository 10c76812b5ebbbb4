//! A look on an offscreen monitor.

use anyhow::Result;
use glam::UVec2;

use crate::beam::DisplayList;
use crate::monitor::{Encoding, Face, Gpu, Monitor, Offscreen, Overlay, Preset, Rotation};
use crate::sources::Artwork;

/// A preset with its overlay read.
pub struct Look {
    pub preset: Preset,
    pub artwork: Option<Artwork>,
}

impl Look {
    pub fn overlay(&self, face: &Face) -> Option<Overlay> {
        self.artwork.as_ref().map(|artwork| artwork.print(face))
    }

    /// Gives a monitor the overlay for `face`, unless that is the face last `fitted`.
    pub fn fit(&self, monitor: &mut Monitor, face: Face, fitted: &mut Option<Face>) {
        if fitted.replace(face) != Some(face) {
            monitor.set_overlay(self.overlay(&face).as_ref());
        }
    }
}

/// How a source is to be seen.
pub struct View {
    pub look: Look,
    pub size: UVec2,
    pub rotation: Rotation,
}

/// A view on an offscreen monitor, whose overlay follows the field.
pub struct Camera<'a> {
    pub offscreen: Offscreen,
    view: &'a View,
    face: Option<Face>,
}

impl<'a> Camera<'a> {
    pub fn new(gpu: &Gpu, view: &'a View, encoding: Encoding) -> Result<Self> {
        let mut offscreen = Offscreen::new(gpu, view.size, encoding)?;
        offscreen.monitor.preset = view.look.preset.clone();
        offscreen.monitor.rotation = view.rotation;
        Ok(Self { offscreen, view, face: None })
    }

    pub fn draw(&mut self, list: &DisplayList, elapsed: f64) -> Result<()> {
        let face = Face::new(self.view.size, list.field, self.view.rotation);
        self.view.look.fit(&mut self.offscreen.monitor, face, &mut self.face);
        Ok(self.offscreen.draw(list, elapsed)?)
    }
}
