//! A game's own lines in the figures that F3 shows.

use super::Canvas;
use std::fmt::Display;

impl Canvas<'_> {
    /// Adds a line to the figures that F3 shows, for this frame. While they are hidden, it does nothing.
    pub fn figure(&mut self, label: &str, value: impl Display) {
        if let Some(figures) = &mut self.list.figures {
            figures.push((label.into(), value.to_string()));
        }
    }

    /// The lines that have been added, each a label and a value.
    #[doc(hidden)]
    pub fn take_figures(&mut self) -> Vec<(String, String)> {
        self.list.figures.take().unwrap_or_default()
    }
}
