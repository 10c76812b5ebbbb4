//! Each setting's key in config.toml, and how its value is read and written.

use glam::{UVec2, uvec2};
use halation_games::Variant;
use toml_edit::Value;

use crate::cabinet::{Settings, VideoFormat};

/// A value, or what is wrong with it, in words that follow the setting's name.
pub type Parsed<T = ()> = Result<T, String>;

const LARGEST_VIDEO_SIDE: u32 = 8192;

pub struct Setting {
    pub key: &'static str,
    /// The comment above it in a new file.
    pub about: &'static str,
    pub get: fn(&Settings) -> Value,
    pub put: fn(&mut Settings, &Value) -> Parsed,
}

macro_rules! settings {
    ($($key:ident: $write:expr, $read:expr, $about:literal;)*) => {
        &[$(Setting {
            key: stringify!($key),
            about: $about,
            get: |settings| $write(settings.$key.clone()),
            put: |settings, value| $read(value).map(|read| settings.$key = read),
        },)*]
    };
}

pub const SETTINGS: &[Setting] = settings! {
    preset: Value::from, text, "The picture's preset; `halation presets` lists them";
    fullscreen: Value::from, switch, "true or false";
    monitor: Value::from, text, "The display's name as Settings shows it, or \"\" for any";
    adaptive_resolution: Value::from, switch, "Draws fewer pixels when frames come late";
    reduced_motion: Value::from, switch, "Takes shake out of games, and sway, jitter and flicker out of presets";
    effects: write_number, between(0, 100), "Volume, from 0 to 100";
    music: write_number, between(0, 100), "Volume, from 0 to 100";
    attract_sound: Value::from, switch, "Whether the attract mode plays a quiet sound";
    dead_zone: write_number, between(0, Settings::WIDEST_DEAD_ZONE), "How far a stick moves before it counts, in percent";
    video_format: write_video_format, video_format, "\"mp4\", \"webm\", \"gif\", or \"tape\" for no video";
    video_size: write_size, size, "The width and height of an MP4 or WebM video";
    video_rate: write_number, between(1, 240), "The frames a second of an MP4 or WebM video";
    videos: Value::from, text, "The folder for recordings, or \"\" for Halation in your videos folder";
    pictures: Value::from, text, "The folder for screenshots, or \"\" for Halation in your pictures folder";
    variant: write_variant, variant, "The last game, its mode, and any +modifiers";
    players: write_number, between(1, 2), "1 or 2";
    initials: Value::from, initials, "The last that were entered";
};

fn write_number(number: u8) -> Value {
    i64::from(number).into()
}

fn write_video_format(format: VideoFormat) -> Value {
    format.extension().into()
}

fn write_size(size: UVec2) -> Value {
    format!("{}x{}", size.x, size.y).into()
}

fn write_variant(variant: Variant) -> Value {
    variant.to_string().trim().into()
}

pub fn text(value: &Value) -> Parsed<String> {
    value.as_str().map(|text| text.trim().into()).ok_or("takes text in quotes".into())
}

fn switch(value: &Value) -> Parsed<bool> {
    let quoted = || value.as_str()?.trim().to_lowercase().parse().ok();
    value.as_bool().or_else(quoted).ok_or("takes true or false".into())
}

fn between(least: u8, most: u8) -> impl Fn(&Value) -> Parsed<u8> {
    move |value| {
        let number = match value {
            Value::Integer(whole) => Some(*whole.value() as f64),
            Value::String(text) => text.value().trim().trim_end_matches('%').parse().ok(),
            _ => value.as_float(),
        };
        match number {
            Some(n) if n.fract() == 0.0 && (least.into()..=most.into()).contains(&n) => Ok(n as u8),
            _ => Err(format!("takes a whole number from {least} to {most}")),
        }
    }
}

fn video_format(value: &Value) -> Parsed<VideoFormat> {
    let name = text(value)?;
    let is_named = |format: &VideoFormat| {
        name.trim_start_matches('.').eq_ignore_ascii_case(format.extension())
    };
    let found = VideoFormat::ALL.into_iter().find(is_named);
    found.ok_or("takes \"mp4\", \"webm\", \"gif\" or \"tape\"".into())
}

fn size(value: &Value) -> Parsed<UVec2> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|n| (1..=LARGEST_VIDEO_SIDE).contains(n));
    let parse = || {
        let (width, height) = value.as_str()?.split_once(['x', 'X'])?;
        Some(uvec2(side(width)?, side(height)?))
    };
    parse().ok_or(format!("takes a size such as \"1920x1080\", up to {LARGEST_VIDEO_SIDE} a side"))
}

fn initials(value: &Value) -> Parsed<String> {
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
    match text(value) {
        Ok(text) if text.len() <= 3 && text.chars().all(is_letter) => Ok(text.to_uppercase()),
        _ => Err("takes up to three letters in quotes".into()),
    }
}

fn variant(value: &Value) -> Parsed<Variant> {
    let text = text(value)?.to_lowercase();
    let mut words = text.split([' ', '\t', '+']).filter(|word| !word.is_empty()).map(String::from);
    let Some(game) = words.next() else { return Ok(Variant::default()) };
    let mode = words.next().unwrap_or("standard".into());
    Ok(Variant { game, mode, with: words.collect() })
}
