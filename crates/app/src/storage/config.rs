//! config.toml: the settings, with the user's own comments.

mod values;

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use halation_games::{Listing, Variant};
use halation_monitor::preset::{normalize_key, suggest};
use toml_edit::{Document, DocumentMut, Item, TableLike, Value};

use super::text_file::{self, check_format, error_at};
use crate::cabinet::{Action, Bindings, Device, Settings, canonical_name};
use values::{Parsed, SETTINGS};

/// Format 2 moves S from Start to Down, in a file that has both as format 1 wrote them.
const FORMAT: i64 = 2;
const FORMAT_1_KEYS: [(Action, &[&str]); 2] =
    [(Action::Down, &["Down"]), (Action::Start, &["Enter", "1", "S"])];

/// A table of bindings.
struct Table {
    key: &'static str,
    device: Device,
    about: &'static str,
}

const TABLES: [Table; 2] = [
    Table {
        key: "keys",
        device: Device::Keyboard,
        about: "Keys down to `start` go by their place on a US keyboard, and the rest by their \
                letter.\n# In versus, player 1 has the first key of a list and player 2 the others",
    },
    Table {
        key: "pad",
        device: Device::Pad,
        about: "South, East, North and West are the face buttons; Up, Down, Left and Right are \
                the\n# d-pad or stick. There are also L1, L2, L3, R1, R2, R3, Start and Select+ \
                any of these",
    },
];

/// Reads a file's lines into settings. A line that is wrong does not stop those after it.
struct Parser<'a> {
    text: &'a str,
    /// The games whose modes and modifiers are checked.
    games: &'a [Listing],
    settings: Settings,
    /// The actions whose keys the file lists.
    listed_keys: Vec<Action>,
    first_error: Option<anyhow::Error>,
}

/// The settings as far as a file makes sense.
struct Contents {
    settings: Settings,
    /// Whether it has format 1's default keys, which `settings` has replaced.
    has_old_keys: bool,
    error: Option<anyhow::Error>,
}

impl Parser<'_> {
    fn read_item(&mut self, key: &str, item: &Item) {
        let name = normalize_key(key);
        let setting = SETTINGS.iter().find(|setting| setting.key == name);
        let table = TABLES.iter().find(|table| table.key == name);
        if let Some((setting, value)) = setting.zip(item.as_value()) {
            let mut outcome = (setting.put)(&mut self.settings, value);
            if name == "variant" && outcome.is_ok() {
                outcome = self.check_variant();
            }
            self.note(key, item, outcome);
        } else if let Some((table, items)) = table.zip(item.as_table_like()) {
            let mut owners = HashMap::new();
            for (key, item) in items.iter() {
                let outcome = self.bind(&mut owners, table.device, &normalize_key(key), item);
                self.note(key, item, outcome);
            }
        } else if name != "format" {
            self.note(key, item, Err(unknown(&name, SETTINGS.iter().map(|setting| setting.key))));
        }
    }

    fn note(&mut self, key: &str, item: &Item, outcome: Parsed) {
        if let (None, Err(cause)) = (&self.first_error, outcome) {
            let message = format!("`{}` {cause}", key.escape_debug());
            self.first_error = Some(error_at(self.text, item.span(), &message));
        }
    }

    fn check_variant(&mut self) -> Parsed {
        let Variant { game, mode, with } = &self.settings.variant;
        if let Some(listing) = self.games.iter().find(|listing| listing.name == game) {
            let variant = listing.variant(mode, with);
            self.settings.variant = variant.map_err(|cause| format!("is wrong: {cause}"))?;
        }
        Ok(())
    }

    /// `owners` holds the names that earlier lines of the table gave, with their actions.
    fn bind(
        &mut self,
        owners: &mut HashMap<String, Action>,
        device: Device,
        key: &str,
        item: &Item,
    ) -> Parsed {
        let action = Action::all().find(|action| action.name() == key);
        let action = action.ok_or_else(|| unknown(key, Action::all().map(Action::name)))?;
        let values: Vec<&Value> = match item.as_array() {
            Some(list) => list.iter().collect(),
            None => item.as_value().into_iter().collect(),
        };
        let mut names = Vec::new();
        let mut outcome = Ok(());
        for value in values {
            let name = canonical_name(device, &values::text(value)?)?;
            let owner = *owners.entry(name.clone()).or_insert(action);
            if owner == action {
                names.push(name);
            } else {
                outcome =
                    Err(format!("has {name}, and so does `{}`; take it from one", owner.name()));
            }
        }
        self.settings.bindings.set(action, device, names);
        if device == Device::Keyboard {
            self.listed_keys.push(action);
        }
        outcome
    }
}

fn unknown<'a>(key: &str, names: impl Iterator<Item = &'a str>) -> String {
    format!("is not a setting; {}", suggest(key, names).unwrap_or("remove it".into()))
}

fn has_format_1_keys(bindings: &Bindings) -> bool {
    FORMAT_1_KEYS.iter().all(|&(action, keys)| bindings.names(action, Device::Keyboard) == keys)
}

fn parse(text: &str, games: &[Listing]) -> Result<Contents> {
    let document =
        Document::parse(text).map_err(|error| error_at(text, error.span(), error.message()))?;
    let format = document.iter().find(|(key, _)| normalize_key(key) == "format");
    let format = check_format(format.map(|(_, item)| item), FORMAT)?;
    let settings = Settings::default();
    let mut parser = Parser { text, games, settings, listed_keys: Vec::new(), first_error: None };
    for (key, item) in document.iter() {
        parser.read_item(key, item);
    }
    let Parser { mut settings, listed_keys, first_error, .. } = parser;
    // Format 1 wrote out every default, so these two lines together were nobody's choice.
    let has_old_keys = format == 1
        && has_format_1_keys(&settings.bindings)
        && FORMAT_1_KEYS.iter().all(|(action, _)| listed_keys.contains(action));
    if has_old_keys {
        let keys = Bindings::default().names(Action::Down, Device::Keyboard).to_vec();
        settings.bindings.set(Action::Down, Device::Keyboard, keys);
    }
    Ok(Contents { settings, has_old_keys, error: first_error })
}

/// The settings as far as the file could be read, and what was wrong with the rest.
pub fn load(path: &Path, games: &[Listing]) -> (Settings, Result<()>) {
    let contents = text_file::read(path).and_then(|text| parse(&text.unwrap_or_default(), games));
    let (settings, outcome) = match contents {
        Ok(Contents { settings, error, .. }) => (settings, error.map_or(Ok(()), Err)),
        Err(error) => (Settings::default(), Err(error)),
    };
    (settings, outcome.with_context(|| path.display().to_string()))
}

fn names_value(settings: &Settings, action: Action, device: Device) -> Value {
    Value::from_iter(settings.bindings.names(action, device))
}

/// The default settings, with comments.
fn template() -> Result<String> {
    let defaults = Settings::default();
    let mut text = String::new();
    writeln!(text, "# Halation's settings. It keeps your comments when it saves them.")?;
    writeln!(text, "format = {FORMAT}")?;
    for setting in SETTINGS {
        writeln!(text, "\n# {}.\n{} = {}", setting.about, setting.key, (setting.get)(&defaults))?;
    }
    for Table { key, device, about } in TABLES {
        writeln!(text, "\n# {about}.\n[{key}]")?;
        for action in Action::all() {
            writeln!(text, "{} = {}", action.name(), names_value(&defaults, action, device))?;
        }
    }
    Ok(text)
}

/// A key's item, however the user spelt the key.
fn item<'a>(table: &'a mut dyn TableLike, name: &str) -> &'a mut Item {
    let spelt = table.iter().map(|(key, _)| key).find(|key| normalize_key(key) == name);
    let spelt = spelt.unwrap_or(name).to_owned();
    table.entry(&spelt).or_insert(Item::None)
}

/// Sets a key's value, and keeps any comment beside it.
fn set(table: &mut dyn TableLike, name: &str, mut value: Value) {
    let item = item(table, name);
    *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = value.into();
}

fn edit(text: &str, before: &Settings, after: &Settings) -> Result<String> {
    // The variant is not checked, because choosing a game is what puts a wrong one right.
    let Contents { has_old_keys, error, .. } = parse(text, &[])?;
    if let Some(error) = error {
        return Err(error);
    }
    let mut document: DocumentMut = text.parse()?;
    let root = document.as_table_mut();
    for setting in SETTINGS {
        // The number of players belongs to the variant that it was chosen for.
        let goes_along = setting.key == "players" && before.variant != after.variant;
        let value = (setting.get)(after);
        if goes_along || (setting.get)(before).to_string() != value.to_string() {
            set(root, setting.key, value);
        }
    }
    for Table { key, device, .. } in TABLES {
        for action in Action::all() {
            let is_old = has_old_keys && FORMAT_1_KEYS.iter().any(|&(old, _)| old == action);
            let has_changed =
                before.bindings.names(action, device) != after.bindings.names(action, device);
            if has_changed || (is_old && device == Device::Keyboard) {
                let table = item(root, key).or_insert(toml_edit::table());
                let table = table.as_table_like_mut().context("it is not a table")?;
                set(table, action.name(), names_value(after, action, device));
            }
        }
    }
    if has_old_keys || has_format_1_keys(&after.bindings) {
        set(root, "format", FORMAT.into());
    }
    Ok(document.to_string())
}

/// Writes only what differs between `before` and `after`, so that options given for one run are not
/// saved, and edits made meanwhile are kept.
pub fn save(path: &Path, before: &Settings, after: &Settings) -> Result<()> {
    text_file::update(path, |text| edit(&text.map_or_else(template, Ok)?, before, after))
        .with_context(|| path.display().to_string())
}
