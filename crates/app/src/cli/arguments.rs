//! The options for the picture, which `play`, `render` and `bench` share.

use anyhow::Result;
use clap::{Args, ValueEnum};
use glam::{UVec2, bvec2};
use halation_monitor::Rotation;
use halation_monitor::preset::BUILT_IN;

use super::values::{number, rotation, setting};
use crate::desktop::report;
use crate::export::View;
use crate::presets::PresetSpec;
use crate::sources::{Fit, Framing, Layout, Source};
use crate::storage::Folders;

#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureArguments {
    /// A preset's name, or a .toml file [default: arcade; scope for sound; color for a coloured drawing; a tape's own]
    #[arg(long, value_name = "NAME|FILE")]
    preset: Option<String>,
    /// Change one of the preset's values; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    pub set: Vec<(String, String)>,
    /// Turn the picture clockwise, for a monitor on its side
    #[arg(long, value_name = "90|180|270", value_parser = rotation, default_value = "0", hide_default_value = true)]
    pub rotate: Rotation,
    /// How to size the source in a picture of another shape
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    fit: Fit,
    /// Magnify the source about its centre
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = number(0.01..=1000.0))]
    zoom: f64,
    /// Mirror the source: x swaps left and right, and y top and bottom
    #[arg(long, value_name = "AXIS", value_enum, ignore_case = true, value_delimiter = ',')]
    flip: Vec<Axis>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Axis {
    X,
    Y,
}

impl PictureArguments {
    /// The preset that was asked for, or else the source's default.
    pub fn preset(&self, default: Option<&str>) -> Option<String> {
        self.preset.as_deref().or(default).map(String::from)
    }

    pub fn framing(&self, layout: Layout) -> Framing {
        let flip = bvec2(self.flip.contains(&Axis::X), self.flip.contains(&Axis::Y));
        Framing { layout, fit: self.fit, zoom: self.zoom as f32, flip }
    }

    /// Loads the preset, for a picture of a source.
    pub fn view(&self, source: &dyn Source, size: UVec2) -> Result<View> {
        let name = self.preset(source.default_preset()).unwrap_or(BUILT_IN[0].name.into());
        let spec = PresetSpec { name, settings: self.set.clone() };
        let loaded = Folders::halation()?.presets().open(&spec, &mut Vec::new())?;
        if let Some(warning) = &loaded.warning {
            report(warning);
        }
        let mut view = View::new(loaded, size);
        view.rotation = self.rotate;
        view.framing = self.framing(source.layout());
        if self.preset.is_none() {
            view.follow_tape(spec.settings);
        }
        Ok(view)
    }
}
