//! A whole game as one value, and the order of its tick.

mod deferred;
mod frame;
mod inspect;
mod mistakes;
mod sounds;
mod stack;
mod weighing;

use crate::activity::Round;
use crate::assets::Assets;
use crate::error::{guarded, short_name};
use crate::input::{Event, Rumbles};
use crate::physics::Physics;
use crate::prefetch::{BODIES_AHEAD, prefetch};
use crate::scene::AnyScene;
use crate::scratch::Scratch;
use crate::sound::Audio;
use crate::world::{Globals, Stage, ThinkJob, WindowRequests};
use crate::{Checksum, Color, Dice, Handle, Result, Scene, View, Workers, World};
use crate::{FirstScene, Saves, Setup};
use std::any::{Any, TypeId};
use std::{collections::BTreeMap, sync::Arc};

/// A scene and its listeners.
#[derive(Clone)]
struct SceneEntry {
    scene: Box<dyn AnyScene>,
    listeners: Vec<(Handle, Box<dyn AnyScene>)>,
}

impl SceneEntry {
    fn new(scene: Box<dyn AnyScene>) -> Self {
        Self { scene, listeners: Vec::new() }
    }

    fn all(&self) -> impl Iterator<Item = &dyn AnyScene> {
        std::iter::once(&*self.scene).chain(self.listeners.iter().map(|(_, listener)| &**listener))
    }

    #[track_caller]
    fn find(&mut self, wanted: TypeId, name: &str) -> &mut dyn Any {
        let listeners = self.listeners.iter_mut().map(|(_, listener)| listener);
        let mut all =
            std::iter::once(&mut self.scene).chain(listeners).map(|it| &mut **it as &mut dyn Any);
        let Some(found) = all.find(|scene| (**scene).type_id() == wanted) else {
            panic!(
                "a `{name}` is needed, but the running scene is not one, and nor is any of its listeners"
            );
        };
        found
    }

    fn each(&mut self, world: &mut World, hook: impl Fn(&mut dyn AnyScene, &mut World)) {
        hook(&mut *self.scene, world);
        self.listeners.iter_mut().for_each(|(_, listener)| hook(&mut **listener, world));
    }
}

/// A running game. A clone is a snapshot: given the same input, it does the same.
///
/// After a method has returned an error or panicked, the game is over and must only be dropped.
pub struct Simulation {
    world: World,
    top: SceneEntry,
    /// The covered scenes, the lowest first.
    beneath: Vec<(SceneEntry, Stage)>,
    /// The scenes that wait to be visited again, by their numbers. Snapshots share them.
    kept: Arc<BTreeMap<u64, Arc<(SceneEntry, Stage)>>>,
    transition: Option<frame::RunningTransition>,
    disposed: bool,
    /// Whether sounds and rumbles have been asked for since the last tick. They count as the next one's.
    has_early_cues: bool,
    background: Color,
    workers: Workers,
    buffers: Scratch<Buffers>,
    mistakes: Scratch<mistakes::Mistakes>,
}

#[derive(Default)]
struct Buffers {
    /// Made in the first tick. Its 9 kB would else be in every snapshot, and fill an unoptimised game's stack.
    physics: Option<Box<Physics>>,
    thoughts: Vec<ThinkJob>,
    order: Vec<frame::DrawOrder>,
}

impl Clone for Simulation {
    fn clone(&self) -> Self {
        let view = View {
            stage: self.world.stage.clone(),
            globals: self.world.globals.clone(),
            acting: None,
        };
        Self {
            world: World::new(view, self.world.generator.clone()),
            top: self.top.clone(),
            beneath: self.beneath.clone(),
            kept: crate::weight::cloned(&self.kept),
            transition: self.transition.clone(),
            workers: self.workers.clone(),
            buffers: Scratch::default(),
            mistakes: Scratch::default(),
            ..*self
        }
    }
}

impl Simulation {
    /// Starts a game, and runs its first scene's `create`.
    pub fn new(
        setup: Setup,
        FirstScene(scene): FirstScene,
        seed: u64,
        assets: Arc<Assets>,
        workers: Workers,
    ) -> Result<Self> {
        let (screen, background) = (setup.screen, setup.background);
        let globals = Globals::new(setup, seed, assets)?;
        let world = World::new(
            View { stage: Stage::new(screen, 0), globals, acting: None },
            Dice::new(seed),
        );
        let (top, beneath, buffers) = (SceneEntry::new(scene), Vec::new(), Scratch::default());
        let mut game = Self {
            world,
            top,
            beneath,
            kept: Arc::default(),
            transition: None,
            disposed: false,
            has_early_cues: true,
            background,
            workers,
            buffers,
            mistakes: Scratch::default(),
        };
        let _round = game.begin_round();
        guarded(|| {
            crate::ui::restore_options(&mut game.world);
            game.create_top();
            game.change_scenes();
        })?;
        Ok(game)
    }

    /// Runs one tick, in which these things happened.
    pub fn tick(&mut self, events: &[Event]) -> Result {
        let _round = self.begin_round();
        guarded(|| {
            self.begin_tick(events);
            if self.world.stage.clock.stopped_for > 0 {
                return self.sit_out_tick();
            }
            self.step(|game| game.top.each(&mut game.world, |scene, world| scene.input(world)));
            if self.world.is_paused() {
                self.world.view.stage.stand_still();
            } else {
                self.world.view.stage.clock.advanced = true;
                self.begin_checks();
                self.step(|game| game.world.run_actions());
                self.world.think(&self.workers, &mut self.buffers.thoughts);
                self.step(|game| game.world.update_actors());
                self.check_before_physics();
                self.step(|game| {
                    game.world.run_physics(game.buffers.physics.get_or_insert_default())
                });
                self.check_after_physics();
                self.step(|game| {
                    game.top.each(&mut game.world, |scene, world| scene.update(world))
                });
                let View { stage, globals, .. } = &mut self.world.view;
                stage.clock.ticks += 1;
                stage.follow_actors(globals.dt);
                stage.scenery.advance(globals.dt);
            }
            self.finish_removals();
            self.change_scenes();
            self.settle_sounds();
            self.world.view.globals.tick += 1;
        })
    }

    /// Changes the world between ticks, as a test may. A take knows nothing of it.
    pub fn act<R>(&mut self, change: impl FnOnce(&mut World) -> R) -> Result<R> {
        self.between_ticks(|game| change(&mut game.world))
    }

    /// The same, with the running scene or one of its listeners.
    pub fn act_scene<S: Scene, R>(
        &mut self,
        change: impl FnOnce(&mut S, &mut World) -> R,
    ) -> Result<R> {
        self.between_ticks(|game| {
            let scene = game.top.find(TypeId::of::<S>(), short_name::<S>());
            change(scene.downcast_mut().expect("it was found by its type"), &mut game.world)
        })
    }

    fn between_ticks<R>(&mut self, change: impl FnOnce(&mut Self) -> R) -> Result<R> {
        let _round = self.begin_round();
        if !std::mem::replace(&mut self.has_early_cues, true) {
            self.forget_cues();
        }
        guarded(|| {
            let result = change(self);
            self.finish_removals();
            self.change_scenes();
            result
        })
    }

    /// Ends every scene, from the top down, and then those that are kept. No tick may follow.
    pub fn dispose(&mut self) -> Result {
        let _round = self.begin_round();
        guarded(|| {
            self.dispose_top();
            while self.uncover() {
                self.dispose_top();
            }
            self.end_kept();
        })
    }

    /// Disposes of a snapshot, and takes its saves and shared values. So the scenes are still there
    /// to be looked at, as the player last saw them.
    pub fn dispose_of_copy(&mut self) -> Result {
        let mut copy = self.clone();
        copy.dispose()?;
        let (own, theirs) = (&mut self.world.view.globals, copy.world.view.globals);
        (own.saves, own.shared) = (theirs.saves, theirs.shared);
        Ok(())
    }

    /// Stops telling the other snapshots' watcher what is running, as threads would contend for that.
    pub fn stop_being_watched(&mut self) {
        self.world.view.globals.activity = Arc::default();
    }

    /// A snapshot that shows its running scene at once, even if a transition is still hiding that.
    pub fn without_transition(&self) -> Self {
        Self { transition: None, ..self.clone() }
    }

    /// The top scene's world.
    pub fn view(&self) -> &View {
        &self.world
    }

    /// The topmost scene or listener of this type, covered or not.
    pub fn scene<S: Scene>(&self) -> Option<&S> {
        let entries =
            std::iter::once(&self.top).chain(self.beneath.iter().rev().map(|(entry, _)| entry));
        entries.flat_map(SceneEntry::all).find_map(|scene| (scene as &dyn Any).downcast_ref())
    }

    /// Whether the running scene is of this type.
    pub fn is_in<S: Scene>(&self) -> bool {
        (&*self.top.scene as &dyn Any).is::<S>()
    }

    /// Whether the game has asked to end.
    pub fn is_over(&self) -> bool {
        self.world.globals.quitting
    }

    /// What the game has asked of its window.
    pub fn window(&self) -> &WindowRequests {
        &self.world.globals.window
    }

    /// The warnings about its text, its data and its likely mistakes that have been given, in order.
    pub fn warnings(&self) -> Vec<String> {
        self.world.globals.assets.warnings()
    }

    /// What should be heard after the last tick.
    pub fn audio(&self) -> &Audio {
        &self.world.globals.audio
    }

    /// The shakes of gamepads that the last tick started.
    pub fn rumbles(&self) -> Rumbles {
        self.world.globals.rumbles
    }

    /// The saved data as it now stands.
    pub fn saves(&self) -> &Saves {
        &self.world.globals.saves
    }

    /// How many actors the running scene has, which is what a [checksum](Self::checksum) costs.
    pub fn actor_count(&self) -> usize {
        self.world.stage.actors.slots.len()
    }

    /// A summary of the state, which is the same on every machine. Covered and kept scenes stand
    /// still, so they count again once they run.
    pub fn checksum(&self) -> u64 {
        let (mut sum, View { stage, globals, .. }) = (Checksum::new(), &*self.world);
        sum.add([
            globals.tick,
            globals.actors_spawned,
            globals.handles_given,
            self.world.generator.state(),
        ]);
        sum.add(self.beneath.len() as u64).add(stage.clock.ticks).add(stage.clock.paused);
        sum.add(stage.space.gravity)
            .add(stage.space.bounds)
            .add(stage.space.contacts.pair_count() as u64);
        if stage.clock.stopped_for > 0 {
            sum.add(stage.clock.stopped_for);
        }
        globals.language.iter().for_each(|language| _ = sum.add(language.index as u64));
        globals.scene_names.add_to(&mut sum);
        globals.input.add_to(&mut sum);
        stage.scenery.cameras().for_each(|camera| camera.add_to(&mut sum));
        stage.actions.add_to(&mut sum);
        globals.audio.add_to(&mut sum);
        stage.space.joints.add_to(&mut sum);
        stage.map.iter().for_each(|map| map.add_to(&mut sum));
        for slot in stage.entries() {
            let ahead = std::ptr::from_ref(slot.body).wrapping_add(BODIES_AHEAD);
            (0..3).for_each(|line| prefetch(ahead.cast::<[u8; 64]>(), line));
            slot.body.add_to(&mut sum, slot.state.is_active());
            slot.actor.iter().for_each(|actor| actor.checksum(&mut sum));
        }
        self.top.all().for_each(|scene| scene.checksum(&mut sum));
        sum.finish()
    }

    fn begin_round(&self) -> Round {
        self.world.globals.activity.begin(self.world.tick())
    }

    /// One step of the tick, and then the deferred jobs that it gave rise to.
    fn step(&mut self, step: impl FnOnce(&mut Self)) {
        step(self);
        self.run_deferred();
    }

    /// The rest of a tick in a hit-stop, in which none of the game's code runs.
    fn sit_out_tick(&mut self) {
        let View { stage, globals, .. } = &mut self.world.view;
        stage.stand_still();
        stage.clock.stopped_for -= 1;
        globals.input.carry_over();
        globals.tick += 1;
    }

    /// The sounds and rumbles that the last tick asked for.
    fn forget_cues(&mut self) {
        let globals = &mut self.world.view.globals;
        globals.audio.cues.clear();
        globals.rumbles = Rumbles::default();
    }

    fn begin_tick(&mut self, events: &[Event]) {
        if !std::mem::take(&mut self.has_early_cues) {
            self.forget_cues();
        }
        let View { stage, globals, .. } = &mut self.world.view;
        globals.input.advance(events);
        globals.audio.advance();
        if stage.clock.stopped_for == 0 {
            globals.overlays.begin_tick();
        }
        self.transition.take_if(|transition| !transition.advance());
        stage.begin_tick(globals.tick, globals.dt);
    }
}
