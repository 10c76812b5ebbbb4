//! Expected results that are kept as text. `UPDATE_REFERENCES=1 cargo test` writes them again.

use std::path::Path;

/// The text of a reference file. `current` replaces it first, if an update was asked for.
pub fn reference(name: &str, current: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/references").join(name);
    if std::env::var_os("UPDATE_REFERENCES").is_some() {
        std::fs::write(&path, current).unwrap();
    }
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
