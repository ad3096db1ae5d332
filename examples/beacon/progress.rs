//! What is kept from room to room, and saved for the next run.

use crate::room::Room;
use retake::{Saveable, prelude::*};

pub const WORLD: &str = "beacon/world.ldtk";
pub const FIREFLIES: usize = 20;
pub const SAVE_KEY: &str = "progress";

/// Things in the map are known by their IIDs, which outlast edits to the level.
#[derive(Clone, Debug, Default, Saveable)]
pub struct Progress {
    /// The last lamp that was reached, and the path of its room.
    pub lamp: String,
    pub room: String,
    pub fireflies: Vec<String>,
    /// The conversations that have been heard to their end.
    pub heard: Vec<String>,
    pub has_umbrella: bool,
    pub tumbles: u32,
    pub seconds: f32,
}

impl Progress {
    pub fn new(world: &View) -> Self {
        let room = world.flag("room");
        let path = format!("{WORLD}#{}", room.unwrap_or("Home"));
        Self { room: path, has_umbrella: room.is_some(), ..Self::default() }
    }

    /// There is none if the saved room has since been taken out of the game.
    pub fn saved(world: &View) -> Option<Self> {
        world.saved::<Self>(SAVE_KEY).filter(|it| world.try_load_map(&it.room).is_ok())
    }

    /// Changes it, and saves it.
    pub fn note(world: &mut World, change: impl FnOnce(&mut Self)) {
        change(world.shared_mut());
        world.save(SAVE_KEY, world.shared::<Self>().clone());
    }

    /// Plays on from the last lamp, with every room as it first was.
    pub fn play(self, world: &mut World) {
        world.start_over(Room::new(&self.room)).fade(0.6);
        world.share(self);
    }
}
