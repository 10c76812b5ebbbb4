//! config.toml: the settings, with the user's own comments.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{Document, DocumentMut, Item, TableLike, Value};

use super::{check_format, mistake, read, update};
use crate::cabinet::{Action, Device, Settings};
use crate::desktop::input;
use halation_games::{GAMES, Variant};
use halation_monitor::preset::{normalize_key, suggest};

type Outcome<T = ()> = Result<T, String>;

struct Field {
    name: &'static str,
    about: &'static str,
    get: fn(&Settings) -> Value,
    put: fn(&mut Settings, &Value) -> Outcome,
}

macro_rules! fields {
    ($($name:ident: $write:expr, $read:expr, $about:literal;)*) => {
        &[$(Field {
            name: stringify!($name),
            about: $about,
            get: |settings| $write(settings.$name.clone()),
            put: |settings, value| $read(value).map(|read| settings.$name = read),
        },)*]
    };
}

const FIELDS: &[Field] = fields! {
    preset: Value::from, text, "The look; `halation presets` lists them";
    fullscreen: Value::from, switch, "true or false";
    monitor: Value::from, text, "Its name as Settings shows it, or \"\" for any";
    adaptive_resolution: Value::from, switch, "Draws fewer pixels when frames come late";
    reduced_motion: Value::from, switch, "Takes sway, jitter and flicker out of every preset";
    effects: whole, between(0, 100), "Volume, from 0 to 100";
    music: whole, between(0, 100), "Volume, from 0 to 100";
    dead_zone: whole, between(0, Settings::WIDEST_DEAD_ZONE), "How far a stick moves before it counts, in percent";
    videos: Value::from, text, "The folder for recordings, or \"\" for Halation in your videos folder";
    pictures: Value::from, text, "The folder for screenshots, or \"\" for Halation in your pictures folder";
    variant: |variant: Variant| Value::from(variant.to_string()), variant, "The last game, its mode, and any +modifiers";
    players: whole, between(1, 2), "1 or 2";
    initials: Value::from, initials, "The last that were entered";
};

const TABLES: [(&str, Device, &str); 2] = [
    (
        "keys",
        Device::Keyboard,
        "Keys down to `start` go by their place on a US keyboard, and the rest by their letter.\n# In versus, player 1 has the first key of a list and player 2 the others",
    ),
    (
        "pad",
        Device::Pad,
        "South, East, North and West are the face buttons; Up, Down, Left and Right are the\n# d-pad or stick. There are also L1, L2, L3, R1, R2, R3, Start and Select+ any of these",
    ),
];

fn whole(number: u8) -> Value {
    i64::from(number).into()
}

fn text(value: &Value) -> Outcome<String> {
    value.as_str().map(|text| text.trim().into()).ok_or("takes text in quotes".into())
}

fn switch(value: &Value) -> Outcome<bool> {
    value
        .as_bool()
        .or_else(|| value.as_str()?.trim().to_lowercase().parse().ok())
        .ok_or("takes true or false".into())
}

fn between(least: u8, most: u8) -> impl Fn(&Value) -> Outcome<u8> {
    move |value| {
        let number = value.as_integer().map(|whole| whole as f64).or(value.as_float());
        let number = number.or_else(|| value.as_str()?.trim().trim_end_matches('%').parse().ok());
        let fits =
            |number: &f64| number.fract() == 0.0 && (least.into()..=most.into()).contains(number);
        number
            .filter(fits)
            .map(|number| number as u8)
            .ok_or(format!("takes a whole number from {least} to {most}"))
    }
}

fn initials(value: &Value) -> Outcome<String> {
    let fits = |text: &String| {
        text.len() <= 3 && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    text(value)
        .ok()
        .filter(fits)
        .map(|text| text.to_uppercase())
        .ok_or("takes up to three letters in quotes".into())
}

fn variant(value: &Value) -> Outcome<Variant> {
    let text = text(value)?.to_lowercase();
    let mut words = text.split([' ', '\t', '+']).filter(|word| !word.is_empty()).map(String::from);
    let (game, mode) =
        (words.next().unwrap_or_default(), words.next().unwrap_or("standard".into()));
    let with: Vec<_> = words.collect();
    match GAMES.iter().find(|listing| listing.name == game) {
        Some(listing) => {
            listing.variant(&mode, &with).map_err(|cause| format!("is wrong: {cause}"))
        }
        // It may be another program's game.
        None => Ok(Variant { game, mode, with }),
    }
}

/// `taken` holds the names that earlier lines of the table gave, with their actions.
fn bind(
    settings: &mut Settings,
    taken: &mut HashMap<String, Action>,
    device: Device,
    key: &str,
    item: &Item,
) -> Outcome {
    let action = Action::all().find(|action| action.name() == key);
    let action = action.ok_or_else(|| unknown(key, Action::all().map(Action::name)))?;
    let values: Vec<_> = item
        .as_array()
        .map_or_else(|| item.as_value().into_iter().collect(), |list| list.iter().collect());
    let name = |value| input::canonical(device, &text(value)?);
    let mut names = values.into_iter().map(name).collect::<Outcome<Vec<_>>>()?;
    let repeated =
        names.extract_if(.., |name| *taken.entry(name.clone()).or_insert(action) != action).last();
    settings.bindings.set(action, device, names);
    repeated.map_or(Ok(()), |name| {
        Err(format!("has {name}, and so does `{}`; take it from one", taken[&name].name()))
    })
}

fn unknown<'a>(key: &str, names: impl Iterator<Item = &'a str>) -> String {
    format!("is not a setting; {}", suggest(key, names).unwrap_or("remove it".into()))
}

/// Takes in every line that makes sense, and gives the first that does not.
fn parse(text: &str, settings: &mut Settings) -> Result<()> {
    let document =
        Document::parse(text).map_err(|error| mistake(text, error.span(), error.message()))?;
    check_format(
        document.iter().find(|(key, _)| normalize_key(key) == "format").map(|(_, item)| item),
        1,
    )?;
    let mut first = Ok(());
    let mut note = |key: &str, item: &Item, outcome: Outcome| {
        if let (Ok(()), Err(cause)) = (&first, outcome) {
            first = Err(mistake(text, item.span(), &format!("`{}` {cause}", key.escape_debug())));
        }
    };
    for (key, item) in document.iter() {
        let name = normalize_key(key);
        let field = FIELDS.iter().find(|field| field.name == name);
        match (
            field.zip(item.as_value()),
            TABLES.iter().find(|table| table.0 == name).zip(item.as_table_like()),
        ) {
            (Some((field, value)), _) => note(key, item, (field.put)(settings, value)),
            (_, Some((&(_, device, _), table))) => {
                let taken = &mut HashMap::new();
                table.iter().for_each(|(key, item)| {
                    note(key, item, bind(settings, taken, device, &normalize_key(key), item))
                });
            }
            _ if name == "format" => {}
            _ => note(key, item, Err(unknown(&name, FIELDS.iter().map(|field| field.name)))),
        }
    }
    first
}

/// The settings as far as the file could be read, and what stopped the rest.
pub fn load(path: &Path) -> (Settings, Result<()>) {
    let mut settings = Settings::default();
    let outcome = read(path).and_then(|text| parse(&text.unwrap_or_default(), &mut settings));
    (settings, outcome.with_context(|| path.display().to_string()))
}

fn names(settings: &Settings, action: Action, device: Device) -> Value {
    Value::from_iter(settings.bindings.of(action, device))
}

/// The usual settings, with comments.
fn template() -> Result<String> {
    let (usual, mut text) = (Settings::default(), String::new());
    writeln!(
        text,
        "# Halation's settings. It keeps your comments when it saves them.\nformat = 1"
    )?;
    for Field { name, about, get, .. } in FIELDS {
        writeln!(text, "\n# {about}.\n{name} = {}", get(&usual))?;
    }
    for (table, device, about) in TABLES {
        writeln!(text, "\n# {about}.\n[{table}]")?;
        Action::all().try_for_each(|action| {
            writeln!(text, "{} = {}", action.name(), names(&usual, action, device))
        })?;
    }
    Ok(text)
}

/// A key's item, however the user spelt the key.
fn item<'a>(table: &'a mut dyn TableLike, name: &str) -> &'a mut Item {
    let spelt = table
        .iter()
        .map(|(key, _)| key)
        .find(|key| normalize_key(key) == name)
        .unwrap_or(name)
        .to_owned();
    table.entry(&spelt).or_insert(Item::None)
}

fn set(item: &mut Item, mut value: Value) {
    *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = value.into();
}

/// Writes only what differs between `before` and `after`, so flags and others' edits are not saved over.
pub fn save(path: &Path, before: &Settings, after: &Settings) -> Result<()> {
    update(path, |text| {
        let text = text.map_or_else(template, Ok)?;
        parse(&text, &mut Settings::default())?;
        let mut document: DocumentMut = text.parse()?;
        for Field { name, get, .. } in FIELDS {
            // The number of players belongs to the variant that it was chosen for.
            let goes_along = *name == "players" && before.variant != after.variant;
            if goes_along || get(before).to_string() != get(after).to_string() {
                set(item(document.as_table_mut(), name), get(after));
            }
        }
        for (table, device, _) in TABLES {
            for action in Action::all().filter(|&action| {
                before.bindings.of(action, device) != after.bindings.of(action, device)
            }) {
                let table = item(document.as_table_mut(), table).or_insert(toml_edit::table());
                set(
                    item(table.as_table_like_mut().context("it is not a table")?, action.name()),
                    names(after, action, device),
                );
            }
        }
        Ok(document.to_string())
    })
    .with_context(|| path.display().to_string())
}
