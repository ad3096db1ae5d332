//! Layouts, widgets, and the ready-made screens.

mod layout;
mod ready_made;
mod touch;
mod widgets;

use crate::support::game;
use retake::prelude::*;

/// A game whose second language is read from right to left, and the folder that has its table.
fn bilingual() -> (Game, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let table = "key,en,he\nName,Retake,Retake\nOptions,Settings,אפשרויות\nBack,Back,חזרה\n";
    std::fs::write(folder.path().join("words.csv"), table).unwrap();
    (game().translations("words.csv").args(&["--assets", folder.path().to_str().unwrap()]), folder)
}
