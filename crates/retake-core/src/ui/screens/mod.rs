//! Scenes that every game needs, made of widgets. Their words are keys of the game's translations.

mod card;
mod high_scores;
mod options;
mod pause;
mod rebinding;
mod settings;

pub use card::Card;
pub use high_scores::HighScores;
pub use options::Options;
pub use pause::Pause;
pub(crate) use settings::restore_options;

use super::Menu;
use super::menu::Place;
use crate::{World, ui::Layout};

/// Updates a menu in an area, with the theme's sounds.
fn work<T: Clone>(menu: &mut Menu<T>, area: Layout, world: &mut World) -> Option<T> {
    let before = menu.list.selector.selected;
    menu.place = Place::Within(area);
    let value = menu.update(world);
    let has_moved = menu.list.selector.selected != before;
    if value.is_some() || has_moved {
        let is_choice = value.is_some() && !menu.list.is_on_control();
        world.play(world.theme().sounds[usize::from(is_choice)].clone());
    }
    value
}
