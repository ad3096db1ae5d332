//! Reading and changing saved data.

use super::{View, World};
use crate::Saveable;

impl View {
    /// The value saved under a key, in this run or an earlier one. It is `None` if there is none,
    /// or if it is not a `T`.
    pub fn saved<T: Saveable>(&self, key: &str) -> Option<T> {
        self.globals.saves.get(key)
    }
}

impl World {
    /// Keeps a small value, such as a best score, for later runs.
    pub fn save(&mut self, key: &str, value: impl Saveable) {
        self.view.globals.saves.set(key, &value);
    }

    /// Forgets a saved value.
    pub fn unsave(&mut self, key: &str) {
        self.view.globals.saves.remove(key);
    }
}
