//! Parsers for the values of options.

use std::ops::RangeInclusive;

use glam::{UVec2, uvec2};
use halation_monitor::{Preset, Rotation};

const LONGEST_SIDE: u32 = 8192;
const FPS: RangeInclusive<f64> = 1.0..=240.0;

/// `KEY=VALUE`, for one of a preset's parameters.
pub fn setting(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Preset::default().set(key, value).map_err(|error| error.cause)?;
    Ok((key.into(), value.into()))
}

pub fn rotation(text: &str) -> Result<Rotation, &'static str> {
    let all = [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters];
    all.into_iter()
        .find(|rotation| text.parse() == Ok(rotation.degrees()))
        .ok_or("use 0, 90, 180 or 270")
}

/// `1920x1080`, or the name of a 16:9 size, such as `1080p` or `4k`.
pub fn size(text: &str) -> Result<UVec2, String> {
    let is_allowed = |size: &UVec2| size.min_element() >= 1 && size.max_element() <= LONGEST_SIDE;
    read_size(&text.trim().to_lowercase()).filter(is_allowed).ok_or_else(|| {
        format!("write it like 1920x1080, 1080p or 4k, with sides from 1 to {LONGEST_SIDE}")
    })
}

fn read_size(text: &str) -> Option<UVec2> {
    let side = |text: &str| text.trim().parse::<u16>().ok().map(u32::from);
    if let Some((width, height)) = text.split_once(['x', '×']) {
        return Some(uvec2(side(width)?, side(height)?));
    }
    let height = match text {
        "4k" => 2160,
        "8k" => 4320,
        _ => side(text.strip_suffix('p')?)?,
    };
    Some(uvec2((height * 16 / 9).next_multiple_of(2), height))
}

/// A number, or a ratio such as `30000/1001`.
pub fn frame_rate(text: &str) -> Result<f64, String> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    let terms = frames.trim().parse::<f64>().ok().zip(seconds.trim().parse::<f64>().ok());
    let rate = terms.map(|(frames, seconds)| frames / seconds).filter(|rate| FPS.contains(rate));
    rate.ok_or_else(|| format!("{}, such as 60 or 30000/1001", ask_for(&FPS)))
}

/// Seconds, perhaps after minutes and hours: `90`, `1:30` or `0:01:30.0`.
pub fn time(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let seconds = read_time(text).filter(|seconds| range.contains(seconds));
        seconds.ok_or_else(|| format!("{} seconds, or a time such as 1:30", ask_for(&range)))
    }
}

fn read_time(text: &str) -> Option<f64> {
    let mut parts = text.splitn(3, ':').map(|part| part.trim().parse::<f64>().ok());
    let first = parts.next()?.filter(|first| first.is_sign_positive())?;
    parts.try_fold(first, |total, part| {
        Some(60.0 * total + part.filter(|part| (0.0..60.0).contains(part))?)
    })
}

pub fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| ask_for(&range))
    }
}

fn ask_for(range: &RangeInclusive<f64>) -> String {
    format!("use a number from {} to {}", range.start(), range.end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_have_two_sides_or_a_name() {
        for (text, width, height) in [
            ("1080X1920", 1080, 1920),
            ("4K", 3840, 2160),
            ("1080p", 1920, 1080),
            ("480p", 854, 480),
        ] {
            assert_eq!(size(text), Ok(uvec2(width, height)));
        }
        for text in ["0x9", "9000x9", "1080", "3k", "0p", "5000p", "p", "4000000000p"] {
            assert!(size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_may_have_minutes_and_hours() {
        let read = time(0.0..=21_600.0);
        for (text, seconds) in
            [("90", 90.0), ("1:30", 90.0), ("1:02:03.5", 3723.5), ("90:00", 5400.0)]
        {
            assert_eq!(read(text), Ok(seconds));
        }
        for text in ["1:60", "-0:30", "1:-5", "1:", ":30", "1:1:1:1", "7:00:00", "nan"] {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn frame_rates_may_be_ratios() {
        assert_eq!(frame_rate("30000/1001"), Ok(30000.0 / 1001.0));
        assert_eq!(frame_rate("24"), Ok(24.0));
        for text in ["1/0", "0/0", "1/2", "60/", "241"] {
            assert!(frame_rate(text).is_err(), "{text}");
        }
    }
}
