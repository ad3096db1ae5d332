//! What a player has chosen among the options, as it is saved.

use crate::input::{Button, PlayerId};
use crate::sound::Audio;
use crate::{Saveable, Saved, View, World};
use std::collections::BTreeMap;

const KEY: &str = "retake options";

/// A volume's name in the save file, its label, and how it is read and set.
pub(super) type Volume = (&'static str, &'static str, fn(&Audio) -> f32, fn(&mut Audio, f32));

pub(super) const VOLUMES: [Volume; 3] = [
    ("all", "Volume", Audio::volume, Audio::set_volume),
    ("music", "Music", Audio::music_volume, Audio::set_music_volume),
    ("effects", "Effects", Audio::effects_volume, Audio::set_effects_volume),
];

/// Only what the player has changed, so that the rest follows the game from version to version.
#[derive(Default)]
pub(super) struct Settings {
    pub volumes: BTreeMap<String, f32>,
    pub full_screen: Option<bool>,
    pub language: Option<String>,
    /// For each player, by the control's name.
    pub controls: [BTreeMap<String, Vec<Button>>; 4],
}

impl Settings {
    pub fn load(world: &View) -> Self {
        world.saved(KEY).unwrap_or_default()
    }

    pub fn change(world: &mut World, change: impl FnOnce(&mut Self)) {
        let mut settings = Self::load(world);
        change(&mut settings);
        world.save(KEY, settings);
    }
}

impl Saveable for Settings {
    fn to_saved(&self) -> Saved {
        Saved::record([
            ("volumes", self.volumes.to_saved()),
            ("full screen", self.full_screen.to_saved()),
            ("language", self.language.to_saved()),
            ("controls", self.controls.to_saved()),
        ])
    }

    /// A part that cannot be read does not cost the player the others.
    fn from_saved(saved: Saved) -> Option<Self> {
        fn field<T: Saveable + Default>(saved: &Saved, name: &str) -> T {
            let value = saved.0.get(name).cloned();
            value.and_then(|value| T::from_saved(Saved::new(value))).unwrap_or_default()
        }
        saved.0.is_object().then(|| Self {
            volumes: field(&saved, "volumes"),
            full_screen: field(&saved, "full screen"),
            language: field(&saved, "language"),
            controls: field(&saved, "controls"),
        })
    }
}

/// Applies the saved options, before the first scene begins. A match has none, as both of its
/// machines must run the same game.
pub(crate) fn restore_options(world: &mut World) {
    if world.is_networked() {
        return;
    }
    let Some(settings) = world.saved::<Settings>(KEY) else { return };
    for (name, _, _, set) in VOLUMES {
        settings.volumes.get(name).into_iter().for_each(|&volume| set(world.audio_mut(), volume));
    }
    // Only to enter it, so as not to undo `--fullscreen`.
    world.view.globals.window.fullscreen = settings.full_screen.filter(|&is_on| is_on);
    settings.language.iter().for_each(|language| world.set_language(language));
    for (&player, controls) in PlayerId::ALL.iter().zip(settings.controls) {
        for (name, buttons) in controls.into_iter().filter(|(_, buttons)| !buttons.is_empty()) {
            world.controls_mut(player).replace(&name, buttons);
        }
    }
}
