//! A view on a monitor.

use anyhow::Result;
use halation_beam::DisplayList;
use halation_monitor::{Encoding, Face, Gpu, Monitor, Offscreen};

use super::view::View;

/// Keeps a monitor's preset and overlay in step with a view. Drawing an overlay is slow, so it is
/// done only on a change.
#[derive(Default)]
pub struct MonitorSetup {
    face: Option<Face>,
    preset_revision: u32,
}

impl MonitorSetup {
    pub fn update(&mut self, monitor: &mut Monitor, view: &View, face: Face) {
        if self.face == Some(face) && self.preset_revision == view.revision() {
            return;
        }
        self.face = Some(face);
        self.preset_revision = view.revision();
        monitor.preset = view.loaded().preset.clone();
        monitor.rotation = view.rotation;
        monitor.set_overlay(view.loaded().overlay(&face).as_ref());
    }
}

/// An offscreen monitor for a view.
pub struct FrameRenderer {
    pub offscreen: Offscreen,
    setup: MonitorSetup,
}

impl FrameRenderer {
    pub fn new(gpu: &Gpu, view: &View, encoding: Encoding) -> Result<Self> {
        let offscreen = Offscreen::new(gpu, view.size, encoding)?;
        Ok(Self { offscreen, setup: MonitorSetup::default() })
    }

    /// Makes the monitor ready to draw a list in a view, and returns it.
    pub fn prepare(&mut self, view: &View, list: &DisplayList) -> &mut Offscreen {
        let face = Face::new(view.size, list.field, view.rotation);
        self.setup.update(&mut self.offscreen.monitor, view, face);
        &mut self.offscreen
    }
}
