//! The pause menu.

use super::{Card, Options};
use crate::input::{Pad, PlayerId};
use crate::sound::Bus;
use crate::{Canvas, Cursor, Scene, View, World};

/// In hertz. The music goes on as if behind a door.
const MUFFLED: f32 = 500.0;

/// A pause menu: `world.push(Pause::new())`. It has Resume and [`Options`], and then the items that you add.
/// Escape, a gamepad's Start, or a control named `pause` resumes.
///
/// While it is up, the music is muffled and the mouse's cursor is free.
#[derive(Clone, Debug)]
pub struct Pause {
    card: Card,
    /// The game's cursor, if that had to be changed.
    cursor: Option<Cursor>,
    /// The game's own muffling of its music.
    cutoff: Option<f32>,
    holds_music: bool,
    /// Layers of the music are scheduled sounds on its bus.
    holds_bus: bool,
}

impl Default for Pause {
    fn default() -> Self {
        Self::new()
    }
}

impl Pause {
    /// With only Resume and Options.
    pub fn new() -> Self {
        let card = Card::new("Paused").back("Resume").push("Options", Options::new());
        Self { card, cursor: None, cutoff: None, holds_music: false, holds_bus: false }
    }

    /// With the music and all else on its bus held, and not only muffled, for a game that keeps time by it.
    pub fn pause_music(self) -> Self {
        Self { holds_music: true, ..self }
    }

    /// As [`Card::item`].
    pub fn item(self, label: &str, callback: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self { card: self.card.item(label, callback), ..self }
    }

    /// As [`Card::go`]. The scenes that end are disposed of, which is where to save a score.
    pub fn go(self, label: &str, scene: impl Scene) -> Self {
        Self { card: self.card.go(label, scene), ..self }
    }

    /// As [`Card::footer`].
    pub fn footer(self, hint: &str) -> Self {
        Self { card: self.card.footer(hint), ..self }
    }
}

impl Scene for Pause {
    const SHOWS_BENEATH: bool = true;

    fn create(&mut self, world: &mut World) {
        world.play(world.theme().sounds[1].clone());
        // A game that mixes all the buses that it can goes without.
        if let Ok(music) = world.audio_mut().mix_mut(Bus::MUSIC) {
            self.cutoff = music.cutoff();
            music.low_pass(self.cutoff.map_or(MUFFLED, |own| own.min(MUFFLED)));
            self.holds_bus = self.holds_music && !std::mem::replace(&mut music.paused, true);
        }
        self.holds_music &= !world.audio().is_music_paused();
        if self.holds_music {
            world.audio_mut().pause_music();
        }
        let cursor = &mut world.view.globals.window.cursor;
        if !cursor.shows() {
            self.cursor = Some(std::mem::take(cursor));
        }
    }

    fn input(&mut self, world: &mut World) {
        let changes = world.changes.len();
        self.card.input(world);
        let resumes = |&player: &PlayerId| {
            let input = world.input().player(player);
            input.pressed(Pad::Start)
                || input.controls().find("pause").is_some() && input.pressed("pause")
        };
        if world.changes.len() == changes && PlayerId::ALL.iter().any(resumes) {
            world.pop();
        }
    }

    fn dispose(&mut self, world: &mut World) {
        if let Ok(music) = world.audio_mut().mix_mut(Bus::MUSIC) {
            music.low_pass(self.cutoff);
            music.paused &= !self.holds_bus;
        }
        if self.holds_music {
            world.audio_mut().resume_music();
        }
        if let Some(cursor) = self.cursor {
            world.view.globals.window.cursor = cursor;
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        self.card.draw(canvas, world);
    }
}
