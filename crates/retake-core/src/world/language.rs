//! The game's table of translations, and the language that is in use.

use super::{View, World};
use crate::assets::Translations;
use crate::saves::means;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Language {
    pub table: Arc<Translations>,
    /// Its place among the table's languages.
    pub index: usize,
}

impl View {
    /// The phrase with this key in the game's table of translations, in the present language. If
    /// there is none, it is the first language's or else the key, with a warning. In a game with no
    /// table, it is the key.
    #[doc(alias("tr", "gettext"))]
    pub fn translate<'a>(&'a self, key: &'a str) -> &'a str {
        let Some(Language { table, index }) = &self.globals.language else { return key };
        table.phrase(key, *index, |warning| self.globals.assets.warn(warning))
    }

    /// The name of the present language, as the table has it. It starts as the first, and is empty in
    /// a game with no table.
    pub fn language(&self) -> &str {
        self.globals.language.as_ref().map_or("", |it| &it.table.languages[it.index])
    }

    /// The names of the table's languages, from left to right.
    pub fn languages(&self) -> &[String] {
        self.globals.language.as_ref().map_or(&[], |it| &it.table.languages)
    }
}

impl World {
    /// Changes the language. One that the table lacks, as an old save may name, only gives a warning.
    pub fn set_language(&mut self, name: &str) {
        let found = self.languages().iter().position(|language| means(name, language));
        match found.zip(self.view.globals.language.as_mut()) {
            Some((index, language)) => language.index = index,
            None => self.globals.assets.warn(format!(
                "`{name:.60}` is not among the languages that `Game::translations` gives, {:?}",
                self.languages()
            )),
        }
    }
}
