//! scores.toml: the leaderboards and badges.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::text_file::{self, check_format, error_at};
use crate::cabinet::Records;

/// Format 2 adds `ticks` to a score.
const FORMAT: i64 = 2;

fn parse(text: &str) -> Result<Records> {
    let document = toml_edit::Document::parse(text)
        .map_err(|error| error_at(text, error.span(), error.message()))?;
    check_format(document.get("format"), FORMAT)?;
    let mut table = toml::de::DeTable::parse(text)?;
    table.get_mut().remove("format");
    let written = Records::deserialize(toml::Deserializer::from(table))
        .map_err(|error| error_at(text, error.span(), error.message()))?;
    // Merging puts a board that was edited back in order.
    let mut records = Records::default();
    records.merge(&written);
    Ok(records)
}

pub fn load(path: &Path) -> Result<Records> {
    text_file::read(path)
        .and_then(|text| parse(&text.unwrap_or_default()))
        .with_context(|| path.display().to_string())
}

/// Changes the records in the file, and returns them as they now stand.
pub fn update(path: &Path, change: impl FnOnce(&mut Records)) -> Result<Records> {
    let mut records = Records::default();
    text_file::update(path, |text| {
        records = parse(&text.unwrap_or_default())?;
        change(&mut records);
        Ok(format!("format = {FORMAT}\n\n{}", toml::to_string(&records)?))
    })
    .with_context(|| path.display().to_string())?;
    Ok(records)
}
