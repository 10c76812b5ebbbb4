//! What a browser would show of a file, and we do not.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct Omissions {
    /// Each kind of thing, with its first example if it has one.
    kinds: BTreeMap<&'static str, Option<String>>,
}

impl Omissions {
    pub(super) fn add(&mut self, kind: &'static str) {
        self.kinds.entry(kind).or_default();
    }

    pub(super) fn add_example(&mut self, kind: &'static str, example: impl FnOnce() -> String) {
        self.kinds.entry(kind).or_insert_with(|| Some(example()));
    }

    /// One line that names them all, if there are any.
    pub fn summary(&self) -> Option<String> {
        let describe = |(kind, example): (&&str, &Option<String>)| match example {
            Some(example) => format!("{kind} ({example})"),
            None => kind.to_string(),
        };
        let kinds: Vec<_> = self.kinds.iter().map(describe).collect();
        (!kinds.is_empty()).then(|| format!("left out: {}", kinds.join(", ")))
    }
}

/// The start of a value from a file, for a message.
pub(super) fn quoted(value: &str) -> String {
    const MAX_CHARACTERS: usize = 40;
    format!("`{}`", value.chars().take(MAX_CHARACTERS).collect::<String>())
}
