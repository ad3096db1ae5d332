//! Why a map was refused, and where.

use std::fmt;

/// The outcome of reading.
pub type Result<T> = std::result::Result<T, Error>;

/// A cause, after the places that lead to it: ``layer `ground`: line 7: ..``.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }

    /// The same error, as seen from outside the `kind` of thing with this name.
    pub(crate) fn inside(self, kind: &str, name: &str) -> Self {
        Self(format!("{kind} `{}`: {}", excerpt(name, 200), self.0))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// The start of some text from a file, short enough for a message.
pub(crate) fn excerpt(text: &str, characters: usize) -> &str {
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end])
}
