//! The arguments that several commands share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use glam::{UVec2, uvec2};

use super::WrongCall;
use crate::cabinet::{Machine, Service};
use crate::desktop::{Choice, Shelf};
use crate::export::View;
use crate::games::GAMES;
use crate::monitor::preset::{BUILT_IN, suggest};
use crate::monitor::{Preset, Rotation};
use crate::sources::{Beams, Source, Ticker};

const SERVICE: &str = "test";
const LONGEST_SIDE: u32 = 8192;

#[derive(Args)]
pub struct LookArguments {
    /// A preset's name, or a .toml file
    #[arg(long, value_name = "NAME|FILE", default_value = BUILT_IN[0].0)]
    preset: String,
    /// Change one of the preset's values; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
    /// Turn the picture clockwise, for a monitor on its side
    #[arg(long, value_name = "90|180|270", value_parser = rotation, default_value = "0", hide_default_value = true)]
    pub rotate: Rotation,
}

impl LookArguments {
    pub fn choice(&self) -> Choice {
        Choice { name: self.preset.clone(), settings: self.set.clone() }
    }

    pub fn view(&self, size: UVec2) -> Result<View> {
        Ok(View {
            look: Shelf::new()?.open(&self.choice(), &mut Vec::new())?,
            size,
            rotation: self.rotate,
        })
    }
}

#[derive(Args)]
pub struct SourceArguments {
    /// `mothwatch`, `test` (the service screen) or a .beams file
    pub source: PathBuf,
    /// The game's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl SourceArguments {
    /// Opens the source with the autopilot at the controls.
    pub fn open(&self, repeats: bool) -> Result<Box<dyn Source>> {
        open(&self.source, self.seed, true, repeats)
    }
}

pub fn open(source: &Path, seed: u64, autopilot: bool, repeats: bool) -> Result<Box<dyn Source>> {
    let name = source.to_string_lossy().to_lowercase();
    if let Some(listing) = GAMES.iter().find(|listing| listing.name == name) {
        Ok(Box::new(Ticker::new(Machine::new(listing, seed, autopilot))))
    } else if name == SERVICE {
        Ok(Box::new(Ticker::new(Service::default())))
    } else if name.ends_with(".beams") {
        Ok(Box::new(Beams::open(source, repeats)?))
    } else {
        let names: Vec<_> = GAMES.iter().map(|listing| listing.name).chain([SERVICE]).collect();
        let hint = suggest(&name, names.iter().copied()).filter(|_| source.extension().is_none());
        let hint = hint.unwrap_or_else(|| format!("use {} or a .beams file", names.join(", ")));
        Err(WrongCall(format!("`{}` is not a source; {hint}", source.display())).into())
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
