//! How a source is to be seen.

use std::ops::Range;

use glam::UVec2;
use halation_beam::DisplayList;
use halation_monitor::Rotation;

use crate::presets::{LoadedPreset, PresetFollower};
use crate::sources::{Flicks, Framing, Host, Source};

/// A picture's size, rotation and framing, and the preset that it is in at the moment.
pub struct View {
    pub size: UVec2,
    pub rotation: Rotation,
    pub framing: Framing,
    loaded: LoadedPreset,
    /// How many times the preset has changed.
    revision: u32,
    /// `None` if a tape's own presets are not wanted.
    follower: Option<PresetFollower>,
    /// The values to set on top of each of a tape's presets.
    settings: Vec<(String, String)>,
}

impl View {
    /// An upright view that stays in one preset.
    pub fn new(loaded: LoadedPreset, size: UVec2) -> Self {
        Self {
            size,
            rotation: Rotation::None,
            framing: Framing::default(),
            loaded,
            revision: 0,
            follower: None,
            settings: Vec::new(),
        }
    }

    /// Takes a tape's own presets from now on, with `settings` on top.
    pub fn follow_tape(&mut self, settings: Vec<(String, String)>) {
        self.follower = Some(PresetFollower::default());
        self.settings = settings;
    }

    pub fn loaded(&self) -> &LoadedPreset {
        &self.loaded
    }

    pub(super) fn revision(&self) -> u32 {
        self.revision
    }

    /// Leaves only the tube's own light, in this preset and those that follow.
    pub(super) fn remove_room_light(&mut self) {
        for key in ["room_light", "overlay_light"] {
            self.loaded.preset.set(key, "0").expect("both parameters can be zero");
            self.settings.push((key.into(), "0".into()));
        }
    }

    /// Fills `list` with a span of the source as this view shows it.
    pub fn advance(
        &mut self,
        source: &mut dyn Source,
        span: Range<Flicks>,
        host: &mut dyn Host,
        list: &mut DisplayList,
    ) {
        source.advance(span.clone(), host, list);
        self.update_preset(source, span.start, host);
        self.framing.apply(list, self.size, self.rotation, &self.loaded.preset);
    }

    /// Takes the preset that the source has at a time, if the view follows it.
    pub(super) fn update_preset(
        &mut self,
        source: &mut dyn Source,
        at: Flicks,
        host: &mut dyn Host,
    ) {
        let Some(follower) = &mut self.follower else { return };
        let Some(mut taped) = follower.changed(source, at) else { return };
        for (key, value) in &self.settings {
            if let Err(error) = taped.set(key, value) {
                host.warn(error.to_string());
            }
        }
        self.loaded = LoadedPreset::from_tape(taped);
        self.revision += 1;
        if let Some(warning) = self.loaded.warning.take() {
            host.warn(warning);
        }
    }
}
