//! A look on an offscreen monitor.

use anyhow::Result;
use glam::UVec2;

use crate::presets::LoadedPreset;
use crate::sources::Host;
use halation_beam::DisplayList;
use halation_monitor::{Encoding, Face, Gpu, Monitor, Offscreen, Preset, Rotation};

/// How a source is to be seen.
pub struct View {
    pub look: LoadedPreset,
    pub size: UVec2,
    pub rotation: Rotation,
    /// If a tape's own presets are wanted, the values to set on top of them.
    follows: Option<Vec<(String, String)>>,
    /// The tape's preset that the look was made from, and how many there have been.
    followed: (Option<Preset>, u32),
}

impl View {
    pub fn new(look: LoadedPreset, size: UVec2, rotation: Rotation) -> Self {
        Self { look, size, rotation, follows: None, followed: (None, 0) }
    }

    /// Takes a tape's own presets from now on, with `settings` on top.
    pub fn following(self, settings: Vec<(String, String)>) -> Self {
        Self { follows: Some(settings), ..self }
    }

    pub fn follow(&mut self, taped: Option<&Preset>, player: &mut dyn Host) {
        if let (Some(settings), Some(taped)) = (&self.follows, taped)
            && self.followed.0.as_ref() != Some(taped)
        {
            let (look, warning) = LoadedPreset::from_tape(taped, settings);
            (self.look, self.followed) = (look, (Some(taped.clone()), self.followed.1 + 1));
            warning.into_iter().for_each(|warning| player.warn(warning));
        }
    }
}

/// Keeps a monitor's preset and overlay in step with a view and a field.
#[derive(Default)]
pub struct Fitting(Option<(Face, u32)>);

impl Fitting {
    pub fn fit(&mut self, monitor: &mut Monitor, view: &View, face: Face) {
        let wanted = (face, view.followed.1);
        if self.0.replace(wanted) != Some(wanted) {
            (monitor.preset, monitor.rotation) = (view.look.preset.clone(), view.rotation);
            monitor.set_overlay(view.look.overlay(&face).as_ref());
        }
    }
}

pub struct FrameRenderer {
    offscreen: Offscreen,
    fitting: Fitting,
}

impl FrameRenderer {
    pub fn new(gpu: &Gpu, view: &View, encoding: Encoding) -> Result<Self> {
        Ok(Self {
            offscreen: Offscreen::new(gpu, view.size, encoding)?,
            fitting: Fitting::default(),
        })
    }

    /// The monitor, made ready to draw that list in that view.
    pub fn aim(&mut self, view: &View, list: &DisplayList) -> &mut Offscreen {
        self.fitting.fit(
            &mut self.offscreen.monitor,
            view,
            Face::new(view.size, list.field, view.rotation),
        );
        &mut self.offscreen
    }
}
