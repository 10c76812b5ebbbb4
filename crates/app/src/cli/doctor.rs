//! `halation doctor`

use std::io::{Write, stdout};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use halation_games::GAMES;
use halation_monitor::{Gpu, WANTED_FEATURES};

use crate::desktop::{Pads, describe_speaker};
use crate::export::{Format, working_encoder};
use crate::files::Draft;
use crate::storage::{Folders, check_saving, config, scores};

pub fn run() -> Result<()> {
    let folders = Folders::halation()?;
    let (settings, config) = config::load(&folders.config, GAMES);
    let video = |format| working_encoder(format).map(|name| format!("ffmpeg makes it with {name}"));
    let checks = [
        ("adapter", adapter()),
        ("display", display()),
        ("sound", describe_speaker().context("connect a device, or start PulseAudio or PipeWire")),
        ("pads", pads()),
        ("mp4", video(Format::Mp4)),
        ("webm", video(Format::WebM)),
        ("settings", config.and_then(|()| saves(&folders.config))),
        ("scores", scores::load(&folders.scores).and_then(|_| saves(&folders.scores))),
        ("presets", writable(&folders.presets().folder)),
        ("tapes", writable(&folders.tapes)),
        ("videos", writable(&folders.videos(&settings))),
        ("pictures", writable(&folders.pictures(&settings))),
    ];
    for (name, outcome) in &checks {
        match outcome {
            Ok(found) => writeln!(stdout(), "{name:9} ok    {found}"),
            Err(error) => writeln!(stdout(), "{name:9} FAULT {error:#}"),
        }?;
    }
    let faults: Vec<_> =
        checks.iter().filter(|(_, outcome)| outcome.is_err()).map(|(name, _)| *name).collect();
    ensure!(faults.is_empty(), "these need fixing, as said above: {}", faults.join(", "));
    Ok(())
}

fn adapter() -> Result<String> {
    let gpu = Gpu::headless()?;
    let about = gpu.adapter.get_info();
    let bits = if gpu.device.features().contains(WANTED_FEATURES) { 32 } else { 16 };
    let slow = if about.device_type == wgpu::DeviceType::Cpu {
        "; a software one, so a card's driver would be faster"
    } else {
        ""
    };
    Ok(format!(
        "{} on {}, {bits}-bit light, up to {} pixels a side{slow}",
        about.name,
        about.backend,
        gpu.size_limit()
    ))
}

fn display() -> Result<String> {
    crate::desktop::connect().map(|_| "it takes connections".into())
}

fn pads() -> Result<String> {
    let pads =
        Pads::connected().map_err(|error| anyhow!("{error}; check that /dev/input can be read"))?;
    Ok(if pads.is_empty() { "none is plugged in".into() } else { pads.join(", ") })
}

/// Tries the way that settings and scores are really saved.
fn saves(path: &Path) -> Result<String> {
    check_saving(path).map(|()| path.display().to_string())
}

/// Tries the nearest folder on the way to a path that is already there.
fn writable(path: &Path) -> Result<String> {
    let folder = path.ancestors().find(|folder| folder.is_dir()).context("it is on no disk")?;
    Draft::new(&folder.join("trial.draft"), true).map(|_| path.display().to_string())
}
