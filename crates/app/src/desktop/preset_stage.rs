//! Holds a preset back until its overlay has been printed, so that the two appear together.

use halation_monitor::{Face, Monitor, Overlay, Preset};

#[derive(Default)]
pub(super) struct PresetStage {
    preset: Preset,
    /// The name of the overlay that the monitor has.
    shown_overlay: Option<String>,
    /// The overlay that was asked for last, and the face that it is for.
    requested: Option<(String, Face)>,
}

impl PresetStage {
    pub fn set_preset(&mut self, preset: Preset) {
        self.preset = preset;
    }

    /// Asks for the overlay again, because its file may have changed or the monitor is new.
    pub fn reprint(&mut self) {
        self.requested = None;
    }

    pub fn take_overlay(&mut self, name: String, overlay: Option<&Overlay>, monitor: &mut Monitor) {
        if self.preset.overlay() == Some(&name) {
            monitor.set_overlay(overlay);
            self.shown_overlay = Some(name);
        }
    }

    /// Gives the monitor the preset if it is ready. Returns it if its overlay needs printing.
    pub fn update(&mut self, monitor: &mut Monitor, face: Face) -> Option<Preset> {
        let overlay = self.preset.overlay();
        if overlay.is_none() && self.shown_overlay.take().is_some() {
            monitor.set_overlay(None);
        }
        if overlay == self.shown_overlay.as_deref() && monitor.preset != self.preset {
            monitor.preset.clone_from(&self.preset);
        }
        let wanted = overlay.map(|name| (name.to_owned(), face));
        if wanted == self.requested {
            return None;
        }
        self.requested = wanted;
        overlay.map(|_| self.preset.clone())
    }
}
