//! Following the presets that a tape was recorded in.

use halation_monitor::Preset;

use crate::sources::{Flicks, Source};

/// Notices when a source's own preset changes.
#[derive(Default)]
pub struct PresetFollower {
    last: Option<Preset>,
}

impl PresetFollower {
    /// The source's preset at a time, unless it is the one that was returned last.
    pub fn changed(&mut self, source: &mut dyn Source, at: Flicks) -> Option<Preset> {
        let recorded = source.preset(at).filter(|preset| self.last.as_ref() != Some(preset))?;
        Some(self.last.insert(recorded.clone()).clone())
    }
}
