//! What a game starts from.

use crate::assets::{Assets, Translations};
use crate::input::{Controls, Input};
use crate::scene::{AnyScene, Scene};
use crate::world::SharedValues;
use crate::{Activity, Color, Result, Saves, Vec2, vec2};
use std::{fmt::Debug, sync::Arc};

type Seat = fn(&mut Input, usize);
type ReadTranslations = fn(&Assets, &str) -> Result<Arc<Translations>>;

/// What a game starts from, apart from its first scene and its seed.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The size of the virtual screen.
    pub screen: Vec2,
    /// Ticks a second.
    pub tick_rate: u32,
    /// What is behind a scene that sets nothing else.
    pub background: Color,
    /// Each player's named controls.
    pub controls: [Controls; 4],
    /// Each of the game's own flags, and its value if it was given.
    pub flags: Vec<(String, Option<String>)>,
    /// What earlier runs saved.
    pub saves: Saves,
    /// Whether the game is a match between machines.
    pub networked: bool,
    /// How many players have devices of their own, and what gives them those, which only such a game links.
    pub(super) seats: Option<(usize, Seat)>,
    /// The asset that holds the table of translations, and its reader, which only such a game links.
    pub(super) translations: Option<(String, ReadTranslations)>,
    /// Where the game says which of its hooks is running.
    pub activity: Arc<Activity>,
    /// Whether to look for a beginner's mistakes in each tick.
    pub warns_of_mistakes: bool,
    pub(crate) shared: SharedValues,
}

impl Setup {
    /// Makes it a match for so many players.
    pub fn seat(&mut self, players: usize) {
        (self.networked, self.seats) = (true, Some((players, Input::seat as Seat)));
    }

    /// How many were given to [`seat`](Self::seat).
    pub fn seats(&self) -> Option<usize> {
        self.seats.map(|(players, _)| players)
    }

    /// Names the asset that holds the table of translations.
    pub fn translate_by(&mut self, path: &str) {
        self.translations = Some((path.into(), Assets::translations));
    }
}

impl Default for Setup {
    fn default() -> Self {
        let (controls, flags, saves, shared) = Default::default();
        Self {
            screen: vec2(640.0, 480.0),
            tick_rate: 60,
            background: Color::BLACK,
            controls,
            flags,
            saves,
            networked: false,
            seats: None,
            translations: None,
            activity: Arc::default(),
            warns_of_mistakes: false,
            shared,
        }
    }
}

impl Setup {
    /// As [`World::share`](crate::World::share), before the first scene begins.
    pub fn share<T: Clone + Debug + Send + Sync + 'static>(&mut self, value: T) {
        self.shared.insert(value);
    }
}

/// The scene that a game starts from, with its type erased. Were the shells generic over it, each
/// rebuild of a game would compile them again.
#[derive(Clone)]
pub struct FirstScene(pub(crate) Box<dyn AnyScene>);

impl<S: Scene> From<S> for FirstScene {
    fn from(scene: S) -> Self {
        Self(Box::new(scene))
    }
}
