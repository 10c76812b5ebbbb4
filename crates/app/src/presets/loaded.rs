//! A preset that is ready to show.

use anyhow::Result;
use halation_monitor::{Face, Overlay, Preset};

use super::artwork::Artwork;

/// A preset with its overlay read.
#[derive(Default)]
pub struct LoadedPreset {
    pub preset: Preset,
    pub artwork: Option<Artwork>,
    warning: Option<String>,
}

impl LoadedPreset {
    /// Reads the overlay that a preset names.
    pub fn new(preset: Preset) -> Result<Self> {
        let artwork = preset.overlay().map(Artwork::open).transpose()?;
        let omissions = preset.overlay().zip(artwork.as_ref().and_then(Artwork::omissions));
        let warning = omissions.map(|(name, omissions)| format!("{name}: {omissions}"));
        Ok(Self { preset, artwork, warning })
    }

    /// A tape's preset with `settings` on top. It may name an overlay that is no longer there. The
    /// preset then goes without, and a warning says why.
    pub fn from_tape(taped: &Preset, settings: &[(String, String)]) -> (Self, Option<String>) {
        let mut preset = taped.clone();
        let applied = settings.iter().try_for_each(|(key, value)| preset.set(key, value));
        match applied.map_err(Into::into).and_then(|()| Self::new(preset.clone())) {
            Ok(mut loaded) => {
                let warning = loaded.warning.take();
                (loaded, warning)
            }
            Err(error) => {
                let warning = format!("the tape's overlay is left out: {error:#}");
                (Self { preset, artwork: None, warning: None }, Some(warning))
            }
        }
    }

    /// Names the parts of the overlay's file that are left out.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// The overlay's pixels for a face.
    pub fn overlay(&self, face: &Face) -> Option<Overlay> {
        self.artwork.as_ref().map(|artwork| artwork.render(face))
    }
}
