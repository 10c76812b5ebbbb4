//! The rows of the settings.

use glam::{UVec2, uvec2};

use super::row::{Content, Folder, Page, Row, RowAction};
use crate::cabinet::action::{Action, Device};
use crate::cabinet::bindings::Slot;
use crate::cabinet::model::Model;
use crate::cabinet::request::Request;
use crate::cabinet::settings::{Settings, VideoFormat};
use crate::cabinet::style::{cycle, ending};

const VIDEO_SIZES: [UVec2; 5] =
    [uvec2(854, 480), uvec2(1280, 720), uvec2(1920, 1080), uvec2(2560, 1440), uvec2(3840, 2160)];
const VIDEO_RATES: [u8; 3] = [30, 60, 120];
const PERCENT_STEP: i8 = 10;
const LONGEST_VALUE: usize = 44;

/// One column of the bindings.
#[derive(Clone, Copy)]
pub struct BindingColumn {
    pub device: Device,
    index: usize,
}

pub const BINDING_COLUMNS: [BindingColumn; 5] = [
    BindingColumn { device: Device::Keyboard, index: 0 },
    BindingColumn { device: Device::Keyboard, index: 1 },
    BindingColumn { device: Device::Keyboard, index: 2 },
    BindingColumn { device: Device::Pad, index: 0 },
    BindingColumn { device: Device::Pad, index: 1 },
];

fn slide(percent: &mut u8, steps: isize, most: u8) {
    *percent = percent.saturating_add_signed(PERCENT_STEP * steps as i8).min(most);
}

/// Steps a value through its choices. One that is not among them counts as the first.
fn turn<T: Clone + PartialEq>(value: &mut T, steps: isize, choices: &[T]) {
    let index = choices.iter().position(|choice| choice == value).unwrap_or(0);
    *value = choices[cycle(index, steps, choices.len())].clone();
}

fn or_default(text: &str, default: &str) -> String {
    ending(if text.is_empty() { default } else { text }, LONGEST_VALUE)
}

fn turn_preset(model: &mut Model, steps: isize) {
    let action = if steps < 0 { Action::PreviousPreset } else { Action::NextPreset };
    model.requests.push(Request::Command(action));
}

fn turn_display(model: &mut Model, steps: isize) {
    let choices = [&[String::new()], &model.displays[..]].concat();
    turn(&mut model.settings.monitor, steps, &choices);
}

pub fn settings(model: &Model) -> Content {
    let now = &model.settings;
    let rows = vec![
        Row::heading("PICTURE"),
        Row::adjusting("Preset", turn_preset).cell(ending(&now.preset, LONGEST_VALUE)),
        Row::command("Tune the picture", Action::Tune),
        Row::adjusting("Fullscreen", |it, _| {
            it.requests.push(Request::Command(Action::Fullscreen))
        })
        .switch(now.fullscreen),
        Row::adjusting("Display", turn_display).cell(or_default(&now.monitor, "Any")),
        Row::adjusting("Adaptive resolution", |it, _| it.settings.adaptive_resolution ^= true)
            .switch(now.adaptive_resolution)
            .about("Draws fewer pixels when frames come late"),
        Row::adjusting("Reduced motion", |it, _| it.settings.reduced_motion ^= true)
            .switch(now.reduced_motion)
            .about("No shake in any game, and no sway, jitter or flicker in any preset"),
        Row::heading("SOUND"),
        Row::adjusting("Effects", |it, steps| slide(&mut it.settings.effects, steps, 100))
            .cell(format!("{}%", now.effects)),
        Row::adjusting("Music", |it, steps| slide(&mut it.settings.music, steps, 100))
            .cell(format!("{}%", now.music)),
        Row::adjusting("Attract sound", |it, _| it.settings.attract_sound ^= true)
            .switch(now.attract_sound)
            .about("A quiet sound while the cabinet shows off its games"),
        Row::heading("MORE"),
        Row::opening("Recording", Page::Recording),
        Row::opening("Controls", Page::Controls),
    ];
    Content::new("Settings", rows)
}

pub fn recording(model: &Model) -> Content {
    let now = &model.settings;
    let (format, about) = match now.video_format {
        VideoFormat::Mp4 => ("MP4", "Plays nearly everywhere. It needs ffmpeg"),
        VideoFormat::WebM => ("WebM", "Smaller, and slower to make. It needs ffmpeg"),
        VideoFormat::Gif => ("GIF", "A small, silent loop, with its own size and rate"),
        VideoFormat::TapeOnly => ("Tape only", "Make a video later, from Replays"),
    };
    let is_unused = matches!(now.video_format, VideoFormat::Gif | VideoFormat::TapeOnly);
    let folder = |label, folder, path, default| {
        Row::new(label, RowAction::Type(folder))
            .cell(or_default(path, default))
            .about("Choose this to type a folder. Left or right puts the default back")
    };
    let mut rows = vec![
        Row::adjusting("Format", |it, by| {
            turn(&mut it.settings.video_format, by, &VideoFormat::ALL)
        })
        .cell(format)
        .about(about),
        Row::adjusting("Size", |it, by| turn(&mut it.settings.video_size, by, &VIDEO_SIZES))
            .cell(format!("{} x {}", now.video_size.x, now.video_size.y))
            .faint_if(is_unused),
        Row::adjusting("Frame rate", |it, by| turn(&mut it.settings.video_rate, by, &VIDEO_RATES))
            .cell(format!("{} a second", now.video_rate))
            .faint_if(is_unused),
        folder("Videos go to", Folder::Videos, &now.videos, "Videos/Halation"),
        folder("Screenshots go to", Folder::Pictures, &now.pictures, "Pictures/Halation"),
    ];
    if model.is_making_video {
        rows.push(Row::command("Cancel the video", Action::CancelVideo));
    }
    let [record, clip] = [Action::Record, Action::Clip].map(|action| model.key(action));
    let subtitle = format!("{record} starts and stops. {clip} saves the last 30 s");
    Content::new("Recording", rows).subtitle(subtitle)
}

pub fn controls(model: &Model) -> Content {
    let slide_dead_zone = |model: &mut Model, steps| {
        slide(&mut model.settings.dead_zone, steps, Settings::WIDEST_DEAD_ZONE);
    };
    let mut rows = vec![Row::heading("ACTION").cell("KEYS").cell("").cell("").cell("PAD")];
    for action in Action::all() {
        let mut row = Row::new(action.label(), RowAction::Bind(action))
            .about("The arrows, Enter and Esc always work in menus. Player 2 has the second keys");
        for BindingColumn { device, index } in BINDING_COLUMNS {
            let names = model.labels.all(&model.settings.bindings, action, device);
            row = row.cell(names.get(index).unwrap_or(&"-"));
        }
        rows.push(row);
    }
    rows.push(
        Row::adjusting("Dead zone", slide_dead_zone)
            .cell(format!("{}%", model.settings.dead_zone))
            .about("How far a stick moves before it counts"),
    );
    rows.push(Row::new("Restore the defaults", RowAction::ResetBindings));
    Content::new("Controls", rows).columns(&[370.0, 510.0, 650.0, 820.0, 1020.0])
}

/// Binds a key or button in one column, and says what that does to any other action.
pub fn bind(model: &mut Model, action: Action, column: BindingColumn, name: &str) {
    let BindingColumn { device, index } = column;
    let bindings = &mut model.settings.bindings;
    let owner = bindings.find(device, name).map(|slot| slot.action);
    let notice = match (bindings.trade(Slot { action, index }, device, name), owner) {
        (Err(owner), _) => format!("{name} is all that \"{}\" has", owner.label()),
        (Ok(()), Some(owner)) if owner != action => {
            let names = model.labels.all(bindings, owner, device);
            format!("\"{}\" is now {}", owner.label(), names.join(" or "))
        }
        (Ok(()), _) => return,
    };
    model.requests.push(Request::Notice(notice));
}
