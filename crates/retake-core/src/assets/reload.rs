//! Checking that a game's files are all still whole, before they take the old ones' place.

use super::Assets;
use crate::{Result, Simulation, View};
use std::any::TypeId;

impl Simulation {
    /// Loads afresh all that has been loaded into `old`.
    pub fn load_assets_of(&self, old: &Assets) -> Result {
        self.load_each(old, View::try_image)?;
        self.load_each(old, View::try_sheet)?;
        self.load_each(old, View::try_font)?;
        self.load_each(old, View::try_load_map)?;
        self.load_each(old, View::try_sound)
    }

    fn load_each<T: 'static>(&self, old: &Assets, load: fn(&View, &str) -> Result<T>) -> Result {
        let old = old.loaded();
        let mut shelf = old.shelves.get(&TypeId::of::<T>()).into_iter().flatten();
        shelf.try_for_each(
            |(path, asset)| if asset.is_ok() { load(self.view(), path).map(drop) } else { Ok(()) },
        )
    }
}
