//! A look on an offscreen monitor.

use anyhow::Result;
use glam::UVec2;

use crate::sources::{Artwork, Player};
use halation_beam::DisplayList;
use halation_monitor::{Encoding, Face, Gpu, Monitor, Offscreen, Overlay, Preset, Rotation};

/// A preset with its overlay read.
pub struct Look {
    pub preset: Preset,
    pub artwork: Option<Artwork>,
}

impl Look {
    /// A tape's preset with `settings` on top. It may name an overlay that is no longer there; the
    /// look then goes without, and this says why.
    pub fn from_tape(taped: &Preset, settings: &[(String, String)]) -> (Self, Option<String>) {
        let mut preset = taped.clone();
        let set = settings.iter().try_for_each(|(key, value)| preset.set(key, value));
        match set.map_err(Into::into).and_then(|()| preset.overlay().map(Artwork::open).transpose())
        {
            Ok(artwork) => (Self { preset, artwork }, None),
            Err(error) => (
                Self { preset, artwork: None },
                Some(format!("the tape's overlay is left out: {error:#}")),
            ),
        }
    }

    pub fn overlay(&self, face: &Face) -> Option<Overlay> {
        self.artwork.as_ref().map(|artwork| artwork.print(face))
    }
}

/// How a source is to be seen.
pub struct View {
    pub look: Look,
    pub size: UVec2,
    pub rotation: Rotation,
    /// If a tape's own presets are wanted, the values to set on top of them.
    follows: Option<Vec<(String, String)>>,
    /// The tape's preset that the look was made from, and how many there have been.
    followed: (Option<Preset>, u32),
}

impl View {
    pub fn new(look: Look, size: UVec2, rotation: Rotation) -> Self {
        Self { look, size, rotation, follows: None, followed: (None, 0) }
    }

    /// Takes a tape's own presets from now on, with `settings` on top.
    pub fn following(self, settings: Vec<(String, String)>) -> Self {
        Self { follows: Some(settings), ..self }
    }

    pub fn follow(&mut self, taped: Option<&Preset>, player: &mut dyn Player) {
        if let (Some(settings), Some(taped)) = (&self.follows, taped)
            && self.followed.0.as_ref() != Some(taped)
        {
            let (look, warning) = Look::from_tape(taped, settings);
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

pub struct Camera {
    offscreen: Offscreen,
    fitting: Fitting,
}

impl Camera {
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
