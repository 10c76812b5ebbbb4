//! A preset that is ready to show.

use anyhow::Result;
use halation_monitor::{Face, Overlay, Preset};

use super::artwork::Artwork;

/// A preset with its overlay read.
#[derive(Default)]
pub struct LoadedPreset {
    pub preset: Preset,
    pub artwork: Option<Artwork>,
    /// Names the parts of the overlay that are left out.
    pub warning: Option<String>,
}

impl LoadedPreset {
    /// Reads the overlay that a preset names.
    pub fn new(preset: Preset) -> Result<Self> {
        let artwork = preset.overlay().map(Artwork::open).transpose()?;
        let omissions = preset.overlay().zip(artwork.as_ref().and_then(Artwork::omissions));
        let warning = omissions.map(|(name, omissions)| format!("{name}: {omissions}"));
        Ok(Self { preset, artwork, warning })
    }

    /// A tape's preset may name an overlay that is no longer there. It then goes without.
    pub fn from_tape(preset: Preset) -> Self {
        Self::new(preset.clone()).unwrap_or_else(|error| {
            let warning = format!("the tape's overlay is left out: {error:#}");
            Self { preset, artwork: None, warning: Some(warning) }
        })
    }

    /// The overlay's pixels for a face.
    pub fn overlay(&self, face: &Face) -> Option<Overlay> {
        self.artwork.as_ref().map(|artwork| artwork.render(face))
    }
}
