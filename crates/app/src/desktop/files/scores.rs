//! scores.toml: the leaderboards and badges.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{check_format, mistake, read, update};
use crate::cabinet::Records;

/// Format 2 adds `ticks` to a score.
const FORMAT: i64 = 2;

fn parse(text: &str) -> Result<Records> {
    let document = toml_edit::Document::parse(text)
        .map_err(|error| mistake(text, error.span(), error.message()))?;
    check_format(document.get("format"), FORMAT)?;
    let mut table = toml::de::DeTable::parse(text)?;
    table.get_mut().remove("format");
    let written = Records::deserialize(toml::Deserializer::from(table));
    // Merging puts a board that was edited back in order.
    let mut records = Records::default();
    records.merge(&written.map_err(|error| mistake(text, error.span(), error.message()))?);
    Ok(records)
}

pub fn load(path: &Path) -> Result<Records> {
    read(path)
        .and_then(|text| parse(&text.unwrap_or_default()))
        .with_context(|| path.display().to_string())
}

/// Adds `ours` to what is in the file, and returns the two together.
pub fn save(path: &Path, ours: &Records) -> Result<Records> {
    let mut records = Records::default();
    update(path, |text| {
        records = parse(&text.unwrap_or_default())?;
        records.merge(ours);
        Ok(format!("format = {FORMAT}\n\n{}", toml::to_string(&records)?))
    })
    .with_context(|| path.display().to_string())?;
    Ok(records)
}
