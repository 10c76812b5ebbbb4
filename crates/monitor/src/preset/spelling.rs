//! Forgiving the ways that a key can be typed.

/// The Jaro-Winkler similarity above which a name is worth suggesting.
const LIKELY_TYPO: f64 = 0.78;
/// Only this many characters of a word are compared, which bounds the time taken.
const LONGEST_WORD: usize = 64;

/// Trims a key, and puts it in lower case with underscores for hyphens.
pub fn normalize_key(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}

/// Returns "did you mean …?" if one of `names` is close to `word`.
pub fn suggest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let word: String = word.to_lowercase().chars().take(LONGEST_WORD).collect();
    let similarity = |name: &str| strsim::jaro_winkler(&word, name);
    let closest = names.into_iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)))?;
    (similarity(closest) > LIKELY_TYPO).then(|| format!("did you mean `{closest}`?"))
}
