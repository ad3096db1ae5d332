//! What goes wrong, in words that say what to do about it.

use std::{fmt, panic};

/// What `main` returns in a game.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Something that went wrong. `Debug` prints the plain message, so it reads well from `main`.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    message: String,
}

impl Error {
    /// An error with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(error)
    }
}

/// Ends the game with an error, from however deep in its code. [`guarded`] catches it.
#[cold]
pub(crate) fn abandon(error: Error) -> ! {
    if cfg!(panic = "unwind") {
        panic::resume_unwind(Box::new(error))
    } else if cfg!(target_family = "wasm") {
        // The page's hook tells it from a real panic.
        panic::panic_any(error)
    } else {
        panic!("{error}")
    }
}

/// Runs game code, which may be [abandoned](abandon). A real panic goes on its way.
pub(crate) fn guarded<R>(work: impl FnOnce() -> R) -> Result<R> {
    panic::catch_unwind(panic::AssertUnwindSafe(work))
        .map_err(|payload| *payload.downcast().unwrap_or_else(|other| panic::resume_unwind(other)))
}

/// ``; did you mean `Space`?`` for the nearest of `known`, or nothing if there are none.
pub fn did_you_mean<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    match nearest(wrong, known, 1).first() {
        Some(name) => format!("; did you mean `{}`?", name.as_ref()),
        None => String::new(),
    }
}

/// So many of `known`, with the one that is most like `wrong` first.
pub(crate) fn nearest<S: AsRef<str>>(
    wrong: &str,
    known: impl IntoIterator<Item = S>,
    count: usize,
) -> Vec<S> {
    let wrong: String = wrong.chars().take(100).collect::<String>().to_lowercase();
    let distance = |name: &S| {
        let name = name.as_ref().to_lowercase();
        let likeness = strsim::normalized_damerau_levenshtein(&wrong, &name)
            + strsim::jaro_winkler(&wrong, &name) / 2.0;
        (-likeness * 1e6) as i64
    };
    let mut best: Vec<(i64, S)> = Vec::new();
    for name in known {
        let own = distance(&name);
        best.insert(best.partition_point(|(other, _)| *other <= own), (own, name));
        best.truncate(count);
    }
    best.into_iter().map(|(_, name)| name).collect()
}

/// A type's name without its module path: `Drone` for `game::enemies::Drone`.
pub(crate) fn short_name<T: ?Sized>() -> &'static str {
    let name = std::any::type_name::<T>();
    let before_generics = name.split('<').next().unwrap_or(name);
    &name[before_generics.rfind("::").map_or(0, |at| at + 2)..]
}

pub(crate) fn short_name_of<T>(_: &T) -> &'static str {
    short_name::<T>()
}
