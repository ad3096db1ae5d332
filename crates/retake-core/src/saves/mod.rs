//! Small values that last from one run to the next. In here they are only part of the game's state:
//! whoever runs the game reads and writes the file.

mod file;
mod shapes;
mod value;

pub use file::{Unusable, VERSION, Values, parse, to_text};
pub use shapes::Mismatch;
pub(crate) use shapes::{Origin, Step, is_note, means};
pub use value::{Saveable, Saved};

use crate::weight::{self, Part};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Why the game found nothing, or not everything, under a key that has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// It asked for another type.
    OtherType,
    /// It asked for a type that lacks some of the fields.
    FewerFields,
    /// The key is not one that a match shares.
    Unshared,
}

/// All of a game's saved values. Clones share them until one changes.
#[derive(Debug, Default)]
pub struct Saves {
    values: Arc<Values>,
    run: Arc<RunStart>,
}

impl Clone for Saves {
    fn clone(&self) -> Self {
        Self { values: weight::cloned(&self.values), run: self.run.clone() }
    }
}

impl Part for Value {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::String(text) => text.len(),
                Self::Array(items) => items.iter().map(Part::bytes).sum(),
                Self::Object(fields) => fields.iter().map(|(key, it)| key.len() + it.bytes()).sum(),
                _ => 0,
            }
    }
}

/// What a run began with, and what it has asked of that. All of its snapshots share this, and no
/// tick can tell what is in the log.
#[derive(Debug, Default)]
struct RunStart {
    start: Arc<Values>,
    /// In a match, the only keys whose values from earlier runs can be read.
    shared: OnceLock<BTreeSet<String>>,
    log: Mutex<ReadLog>,
}

#[derive(Debug, Default)]
struct ReadLog {
    /// Each key that was read before it was changed, with the JSON that was found, if any.
    reads: Vec<(String, String)>,
    misses: BTreeMap<String, Option<Miss>>,
}

impl Saves {
    /// For a run that begins with these values.
    pub fn new(values: Values) -> Self {
        let values = Arc::new(values);
        Self { run: Arc::new(RunStart { start: values.clone(), ..RunStart::default() }), values }
    }

    /// The values as they now stand.
    pub fn values(&self) -> &Arc<Values> {
        &self.values
    }

    /// The value under a key, if it is a `T`.
    pub fn get<T: Saveable>(&self, key: &str) -> Option<T> {
        let read = |value: &Arc<Value>| T::from_saved(Saved::new(Value::clone(value)));
        let stored = self.values.get(key);
        if !self.is_from_start(key) {
            return read(stored?);
        }
        let shown = stored.filter(|_| self.run.shared.get().is_none_or(|keys| keys.contains(key)));
        let (found, log) = (shown.and_then(read), &mut *self.log());
        if !log.misses.contains_key(key) {
            log.reads.push((key.into(), shown.map(|value| value.to_string()).unwrap_or_default()));
            log.misses.insert(key.into(), None);
        }
        if let (Some(miss), Some(stored)) = (log.misses.get_mut(key), stored) {
            *miss = match &found {
                None if shown.is_some() => Some(Miss::OtherType),
                None => Some(Miss::Unshared),
                Some(found) => miss.or_else(|| {
                    let has_fields = stored.is_object() || stored.is_array();
                    (has_fields && lacks_fields(&found.to_saved().0, stored))
                        .then_some(Miss::FewerFields)
                }),
            };
        }
        found
    }

    /// Sets a value.
    pub fn set(&mut self, key: &str, value: &impl Saveable) {
        let Saved(value, _) = value.to_saved();
        if self.is_from_start(key) || self.values.get(key).is_none_or(|old| **old != value) {
            Arc::make_mut(&mut self.values).insert(key.into(), Arc::new(value));
        }
    }

    /// Forgets a value.
    pub fn remove(&mut self, key: &str) {
        if self.values.contains_key(key) {
            Arc::make_mut(&mut self.values).remove(key);
        }
    }

    /// Gives `use_them` all that the run has read of what it began with, in order: each key with
    /// its JSON, which is empty if it had no value. A replay needs nothing more.
    pub fn with_reads<R>(&self, use_them: impl FnOnce(&[(String, String)]) -> R) -> R {
        use_them(&self.log().reads)
    }

    /// Why the run could not read what it began with under a key, if it tried and failed.
    pub fn miss(&self, key: &str) -> Option<Miss> {
        *self.log().misses.get(key)?
    }

    /// Gives the values that the run began with and has read so far, and those that are `named`.
    /// From now on it finds no others, so it goes the same way as a run that begins with those.
    pub fn share(&self, named: &[String]) -> Values {
        let keys = || self.log().misses.keys().chain(named).cloned().collect();
        let (shared, mut values) = (self.run.shared.get_or_init(keys), (*self.run.start).clone());
        values.retain(|key, _| shared.contains(key));
        values
    }

    /// Whether a key has been left as the run found it.
    pub fn is_from_start(&self, key: &str) -> bool {
        self.values.get(key).map(Arc::as_ptr) == self.run.start.get(key).map(Arc::as_ptr)
    }

    fn log(&self) -> MutexGuard<'_, ReadLog> {
        self.run.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether `stored` has a field, at any depth, that `read` lacks.
fn lacks_fields(read: &Value, stored: &Value) -> bool {
    match (read, stored) {
        (Value::Array(read), Value::Array(stored)) => {
            read.iter().zip(stored).any(|(read, stored)| lacks_fields(read, stored))
        }
        (Value::Object(read), Value::Object(stored)) => stored
            .iter()
            .any(|(name, stored)| read.get(name).is_none_or(|read| lacks_fields(read, stored))),
        _ => false,
    }
}
