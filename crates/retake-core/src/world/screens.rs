//! What screens need of the world: the theme, the layout, and best scores.

use super::{View, World};
use crate::Saveable;
use crate::ui::{Layout, Theme};
use std::sync::Arc;

impl View {
    /// The whole screen, to divide among widgets. It is mirrored if the game's
    /// [language](Self::language) is read from right to left.
    pub fn layout(&self) -> Layout {
        let mut layout = Layout::from(self.screen());
        let language = self.globals.language.as_ref();
        layout.mirrored = language.is_some_and(|it| it.table.right_to_left[it.index]);
        layout
    }

    pub(crate) fn own_theme(&self) -> Option<&Arc<Theme>> {
        self.globals.shared.get()
    }

    /// The look of the game's widgets.
    pub fn theme(&self) -> &Theme {
        self.own_theme().map_or(Theme::plain(), |theme| theme)
    }
}

impl World {
    /// Sets the look of every widget, as `Game::theme` does. This way it can have assets in it.
    pub fn set_theme(&mut self, theme: Theme) {
        self.share(Arc::new(theme));
    }

    /// Saves a score if it is above the one under this key, or above zero if there is none. True if it was.
    #[doc(alias("high_score"))]
    pub fn save_best<T: Saveable + PartialOrd + Default>(&mut self, key: &str, score: T) -> bool {
        let is_best = score > self.saved(key).unwrap_or_default();
        if is_best {
            self.save(key, score);
        }
        is_best
    }
}
