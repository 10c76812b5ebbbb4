//! A preset that is ready to show.

use halation_monitor::{Face, Overlay, Preset};

use crate::sources::Artwork;

/// A preset with its overlay read.
pub struct LoadedPreset {
    pub preset: Preset,
    pub artwork: Option<Artwork>,
}

impl LoadedPreset {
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
