//! The error that gives exit status 2.

/// A mistake in how the program was called, as opposed to one in a file or the machine.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

/// Fails with a usage error if an option was given where it would have no effect.
pub fn refuse_unused(is_unused: bool, cause: &str) -> Result<(), UsageError> {
    if is_unused { Err(UsageError(format!("{cause}; leave it out"))) } else { Ok(()) }
}
