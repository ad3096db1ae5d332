//! The part of the world that can be read from anywhere.

use super::overlays::Drawings;
use super::{Language, SceneNames, SharedValues, Stage, WindowRequests};
use crate::activity::{Activity, Outer, Work};
use crate::assets::Assets;
use crate::input::PlayerId;
use crate::input::Rumbles;
use crate::sound::Audio;
use crate::{ActorId, Input, Rect, Result, Saves, Setup, Vec2, did_you_mean};
use std::{any::TypeId, sync::Arc};

/// What belongs to the whole game, whichever scene is running.
#[derive(Clone)]
pub(crate) struct Globals {
    pub screen: Vec2,
    pub tick_rate: u32,
    pub dt: f32,
    pub seed: u64,
    pub tick: u64,
    pub input: Input,
    pub shared: SharedValues,
    pub flags: Arc<[(String, Option<String>)]>,
    pub saves: Saves,
    pub networked: bool,
    pub audio: Audio,
    /// Those that this tick has asked for.
    pub rumbles: Rumbles,
    pub overlays: Drawings,
    pub window: WindowRequests,
    pub assets: Arc<Assets>,
    pub activity: Arc<Activity>,
    pub warns_of_mistakes: bool,
    pub language: Option<Language>,
    pub scene_names: SceneNames,
    pub scenes_begun: u64,
    pub actors_spawned: u64,
    pub handles_given: u64,
    pub bursts_emitted: u64,
    /// Types of actor that turned out to have no `think` of their own.
    pub default_thinkers: Vec<TypeId>,
    pub quitting: bool,
}

impl Globals {
    pub fn new(setup: Setup, seed: u64, assets: Arc<Assets>) -> Result<Self> {
        let table =
            setup.translations.as_ref().map(|(path, read)| read(&assets, path)).transpose()?;
        let Setup { screen, tick_rate, controls, flags, saves, networked, seats, shared, .. } =
            setup;
        let mut input = Input::new(controls, tick_rate);
        seats.into_iter().for_each(|(players, seat)| seat(&mut input, players));
        Ok(Self {
            screen,
            tick_rate,
            dt: 1.0 / tick_rate as f32,
            seed,
            tick: 0,
            input,
            shared,
            flags: flags.into(),
            saves,
            networked,
            audio: Audio::default(),
            rumbles: Rumbles::default(),
            overlays: Drawings::default(),
            window: WindowRequests::default(),
            assets,
            activity: setup.activity,
            warns_of_mistakes: setup.warns_of_mistakes,
            language: table.map(|table| Language { table, index: 0 }),
            scene_names: SceneNames::default(),
            scenes_begun: 0,
            actors_spawned: 0,
            handles_given: 0,
            bursts_emitted: 0,
            default_thinkers: Vec::new(),
            quitting: false,
        })
    }
}

/// A read-only view of the [`World`](crate::World), as drawing gets it. It cannot reach the
/// generator, so drawing cannot change what happens next.
pub struct View {
    pub(crate) stage: Stage,
    pub(crate) globals: Globals,
    /// The actor whose method or action is running, innermost.
    pub(crate) acting: Option<ActorId>,
}

impl View {
    /// What the players are doing in this tick.
    #[inline]
    pub fn input(&self) -> Input {
        self.globals.input.clone()
    }

    /// The point of the world that is under the [pointer](Input::pointer), wherever the camera is.
    #[doc(alias("mouse", "mouse_position", "pointer"))]
    pub fn pointer_in_world(&self) -> Vec2 {
        let pointer = self.globals.input.pointer();
        self.stage.scenery.camera_at(pointer).to_world(pointer)
    }

    /// The seconds that one tick covers. It never varies.
    #[inline]
    pub fn dt(&self) -> f32 {
        self.globals.dt
    }

    /// The number of this tick, counted from 0 when the game began.
    pub fn tick(&self) -> u64 {
        self.globals.tick
    }

    /// The seconds that this scene has run for, not counting pauses.
    pub fn time(&self) -> f32 {
        (self.stage.clock.ticks as f64 / f64::from(self.globals.tick_rate)) as f32
    }

    /// The seed that the game began with.
    pub fn seed(&self) -> u64 {
        self.globals.seed
    }

    /// The value given to one of the game's own flags, which `Game::flag` declares. A flag that
    /// takes no value gives an empty one.
    ///
    /// # Panics
    /// If the game has no such flag.
    #[track_caller]
    pub fn flag(&self, name: &str) -> Option<&str> {
        let flags = &self.globals.flags;
        let Some((_, value)) = flags.iter().find(|flag| flag.0 == name) else {
            panic!(
                "`Game::flag` has declared no flag named `{name}`{}",
                did_you_mean(name, flags.iter().map(|flag| &flag.0))
            );
        };
        value.as_deref()
    }

    /// Whether the game is a match between machines, or a replay of one.
    pub fn is_networked(&self) -> bool {
        self.globals.networked
    }

    /// The players that a match began with, each at a machine of their own. With no match, it is the
    /// first alone.
    pub fn seats(&self) -> &'static [PlayerId] {
        let otherwise = 1 + usize::from(self.globals.networked);
        &PlayerId::ALL[..self.globals.input.seats().unwrap_or(otherwise)]
    }

    /// The virtual screen. It is the same whatever the size of the window.
    #[doc(alias("center", "screen_size"))]
    pub fn screen(&self) -> Rect {
        Rect::between(Vec2::ZERO, self.globals.screen)
    }

    /// Where this scene's [edges](crate::Edge) are: the screen, unless it has been set.
    pub fn bounds(&self) -> Rect {
        self.stage.space.bounds
    }

    /// The pull on dynamic bodies in this scene: none, unless it has been set.
    pub fn gravity(&self) -> Vec2 {
        self.stage.space.gravity
    }

    /// Whether this scene is paused.
    pub fn is_paused(&self) -> bool {
        self.stage.clock.paused
    }

    /// Notes that some of the game's code is about to run, in case it never ends.
    #[inline]
    pub(crate) fn enter(&self, work: &'static Work) -> Outer {
        self.globals.activity.enter(work)
    }

    #[inline]
    pub(crate) fn leave(&self, outer: Outer) {
        self.globals.activity.leave(outer);
    }

    /// A duration as the nearest whole number of ticks; at least one, if it is any time at all.
    pub(crate) fn ticks_in(&self, seconds: f32) -> u64 {
        let ticks = (f64::from(seconds) * f64::from(self.globals.tick_rate) + 0.5001) as u64;
        ticks.max(u64::from(seconds > 0.0))
    }
}
