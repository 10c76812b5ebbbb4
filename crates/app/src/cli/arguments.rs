//! The arguments that several commands share.

use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;
use glam::{UVec2, uvec2};

use super::folders;
use super::source::Kind;
use crate::export::View;
use crate::presets::PresetSpec;
use halation_monitor::preset::BUILT_IN;
use halation_monitor::{Preset, Rotation};

const LONGEST_SIDE: u32 = 8192;

#[derive(Args)]
#[command(next_help_heading = "Look")]
pub struct LookArguments {
    /// A preset's name, or a .toml file [default: arcade; scope for sound; a tape's own]
    #[arg(long, value_name = "NAME|FILE")]
    preset: Option<String>,
    /// Change one of the preset's values; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    pub set: Vec<(String, String)>,
    /// Turn the picture clockwise, for a monitor on its side
    #[arg(long, value_name = "90|180|270", value_parser = rotation, default_value = "0", hide_default_value = true)]
    pub rotate: Rotation,
}

impl LookArguments {
    /// The preset that was asked for, or that this kind of source has of its own.
    pub fn preset(&self, kind: Kind) -> Option<String> {
        self.preset.clone().or_else(|| matches!(kind, Kind::Sound).then(|| "scope".into()))
    }

    pub fn view(&self, kind: Kind, size: UVec2) -> Result<View> {
        let name = self.preset(kind).unwrap_or(BUILT_IN[0].name.into());
        let look = folders()?
            .shelf()
            .open(&PresetSpec { name, settings: self.set.clone() }, &mut Vec::new())?;
        let view = View::new(look, size, self.rotate);
        Ok(if self.preset.is_none() { view.following(self.set.clone()) } else { view })
    }
}

pub fn setting(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Preset::default().set(key, value).map_err(|error| error.cause)?;
    Ok((key.into(), value.into()))
}

fn rotation(text: &str) -> Result<Rotation, &'static str> {
    let all = [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters];
    all.into_iter()
        .find(|rotation| text.parse() == Ok(rotation.degrees()))
        .ok_or("use 0, 90, 180 or 270")
}

pub fn size(text: &str) -> Result<UVec2, String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?)));
    size.ok_or(format!("write it like 1920x1080, with sides from 1 to {LONGEST_SIDE}"))
}

pub fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or(format!("use a number from {} to {}", range.start(), range.end()))
    }
}
