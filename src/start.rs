//! Handing a game to the shell that will run it.

use crate::testing::Playtest;
use crate::{Game, Result, Scene};

impl Game {
    /// Runs the game from a scene until it ends, doing whatever its command line says.
    ///
    /// If the command line is wrong, the program exits with status 2.
    ///
    /// In a browser it returns at once, and the page runs the game.
    pub fn run(self, scene: impl Scene) -> Result {
        cfg_select! {
            target_family = "wasm" => crate::browser::run(self, scene.into()),
            _ => match crate::card::asked_for() {
                Some(folder) => crate::card::write(&self, scene.into(), &folder),
                None => crate::window::run(self, scene.into()),
            }
        }
    }

    /// Starts the game from a scene with no window, sound or save file, for a test to play.
    /// With `--replay FILE` among its [`args`](Self::args), that take plays it until the take ends.
    ///
    /// # Panics
    /// If it cannot start.
    #[track_caller]
    pub fn test(self, scene: impl Scene) -> Playtest {
        Playtest::start(self, scene.into())
    }

    /// The same as a match for so many players, with no network. See [`Playtest::at_seat`].
    ///
    /// # Panics
    /// If it cannot start, or they are not 2, 3 or 4.
    #[track_caller]
    pub fn test_match(self, players: usize, scene: impl Scene) -> Playtest {
        let mut game = self.seats(players);
        game.setup.seat(players);
        game.test(scene)
    }
}
