//! The world that scenes and actors work on. Each file adds one group of methods to it.

mod assets;
mod contacts;
mod factory;
mod hierarchy;
mod joints;
mod jump;
mod language;
mod lend;
mod limits;
mod map;
mod messages;
mod overlays;
mod queries;
mod removal;
mod rooms;
mod rumble;
mod saves;
mod scene_changes;
mod scenery;
mod schedule;
mod screens;
mod setup;
mod shared;
mod slot;
mod sounds;
mod stage;
mod sweeps;
mod think;
mod update;
mod view;
mod window;

pub use factory::Factory;
pub(crate) use hierarchy::CarriedActors;
pub use jump::Jump;
pub(crate) use language::Language;
pub(crate) use limits::Addition;
pub use messages::Message;
pub(crate) use messages::{Deferred, SceneCall};
pub use overlays::Overlay;
pub use queries::RayHit;
pub use rooms::Exit;
pub(crate) use rooms::SceneNames;
pub use scene_changes::Transition;
pub(crate) use scene_changes::{SceneChange, TransitionEffect};
pub(crate) use schedule::Schedule;
pub use setup::{FirstScene, Setup};
pub use shared::Boxable;
pub(crate) use shared::SharedValues;
pub(crate) use slot::{ActorRef, Hook, Slot};
pub(crate) use stage::{Stage, walls_of};
pub use sweeps::SweepHit;
pub use think::Mind;
pub(crate) use think::ThinkJob;
pub(crate) use view::Globals;
pub use view::View;
pub use window::{Cursor, CursorImage, WindowRequests};

use crate::actor::{ActorType, AnyActor};
use crate::error::abandon;
use crate::input::{Controls, PlayerId};
use crate::{Actor, ActorId, Body, Dice, Error, RandomNumber, Rect, Vec2};
use limits::MOST_ACTORS;
use std::collections::VecDeque;
use std::num::NonZeroU64;
use std::ops::{Deref, RangeBounds};

/// The longest chain of things that each cause the next within one tick.
pub(crate) const LONGEST_CHAIN: u32 = 1000;
/// The deepest that `create` may spawn inside `create`. Much more would overflow the stack.
const DEEPEST_SPAWN: u32 = 500;

/// Something that goes on until it ends or is [cancelled](World::cancel): a scheduled action or
/// sound, a drawing on an overlay, a joint, or a listener.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle(pub(crate) u64);

/// The running scene's actors and everything around them. It can do all that a [`View`] can.
pub struct World {
    pub(crate) view: View,
    pub(crate) generator: Dice,
    /// What has been added since mistakes were last looked for, and by which actor.
    pub(crate) additions: Vec<(Addition, Option<ActorId>)>,
    // The rest is empty between ticks.
    pub(crate) deferred: VecDeque<Deferred>,
    pub(crate) changes: VecDeque<SceneChange>,
    /// The actors that the scene has yet to be told of.
    pub(crate) added: VecDeque<ActorId>,
    spawn_depth: u32,
}

impl Deref for World {
    type Target = View;

    #[inline]
    fn deref(&self) -> &View {
        &self.view
    }
}

impl World {
    pub(crate) fn new(view: View, generator: Dice) -> Self {
        let (deferred, changes, added, additions) = Default::default();
        Self { view, generator, deferred, changes, added, additions, spawn_depth: 0 }
    }

    /// Adds an actor to the scene and runs its [`create`](Actor::create).
    /// If an actor spawns it, the two do not touch until they have been apart.
    pub fn spawn<A: Actor>(&mut self, actor: A, body: Body) -> ActorId {
        self.spawn_boxed(Box::new(actor), ActorType::of::<A>(), body)
    }

    /// Not generic, so that it is optimised in a debug game too. It would else take 7 kB of stack for
    /// each `create` inside another.
    #[inline(never)]
    fn spawn_boxed(
        &mut self,
        actor: Box<dyn AnyActor>,
        kind: &'static ActorType,
        mut body: Body,
    ) -> ActorId {
        let id = ActorId(NonZeroU64::MIN.saturating_add(self.globals.actors_spawned));
        let index = self.stage.actors.slots.len();
        if index >= MOST_ACTORS || self.spawn_depth >= DEEPEST_SPAWN {
            self.refuse_spawn(kind);
        }
        let View { stage, globals, acting } = &mut self.view;
        globals.actors_spawned += 1;
        body.id = Some(id);
        body.settle();
        stage.space.add(body, &|wanted| kind.is_of(wanted));
        stage.actors.slots.push(Slot { actor: Some(actor), kind, default_hooks: 0 });
        if let Some(spawner) = *acting {
            stage.space.hierarchy.note_spawner(id, spawner);
        }
        if !globals.default_thinkers.contains(&kind.type_id) {
            stage.actors.thinkers.push(think::Thinker::new(id));
        }
        self.added.push_back(id);
        self.spawn_depth += 1;
        self.lend(index, |actor, body, world| actor.create(body, world));
        self.spawn_depth -= 1;
        self.view.stage.space.bodies[index].settle();
        self.check_body(index);
        id
    }

    /// Stops an action or a sound, removes a drawing from an overlay, or removes a joint or a listener.
    /// It does nothing if that has ended already.
    pub fn cancel(&mut self, handle: Handle) {
        let View { stage, globals, .. } = &mut self.view;
        let was_sound = globals.audio.cancel(handle.0, None);
        let found = stage.actions.cancel(handle)
            || was_sound
            || stage.scenery.overlays.remove(handle)
            || globals.overlays.remove(handle)
            || stage.space.joints.remove(handle.0);
        if !found {
            self.defer(Deferred::RemoveListener(handle));
        }
    }

    /// A number in a range, such as `0.0..640.0` or `1..=6`, from the game's seeded generator.
    ///
    /// # Panics
    /// If there is no number in the range.
    #[track_caller]
    pub fn random<T: RandomNumber>(&self, range: impl RangeBounds<T>) -> T {
        self.generator.random(range)
    }

    /// The game's seeded generator, to take a chance, pick from a list or shuffle one.
    #[doc(alias("rng", "shuffle", "chance", "pick"))]
    pub fn dice(&self) -> &Dice {
        &self.generator
    }

    /// Stops this scene's actions, actors and physics. Only [`Scene::input`](crate::Scene::input)
    /// goes on running.
    pub fn pause(&mut self) {
        self.view.stage.clock.paused = true;
    }

    /// Undoes [`pause`](Self::pause).
    pub fn resume(&mut self) {
        self.view.stage.clock.paused = false;
    }

    /// Holds this scene quite still for so many seconds after this tick, to give a blow its weight.
    /// The camera still shakes, and sound plays. What the players press meanwhile is seen in the
    /// tick after. Of two at once, the longer counts.
    #[doc(alias("freeze", "hitstop"))]
    pub fn hit_stop(&mut self, seconds: f32) {
        let ticks = self.ticks_in(seconds);
        let left = &mut self.view.stage.clock.stopped_for;
        *left = ticks.max(*left);
    }

    /// Ends the game after this tick.
    pub fn quit(&mut self) {
        self.view.globals.quitting = true;
    }

    /// Sets the pull on dynamic bodies in this scene, in pixels a second each second.
    pub fn set_gravity(&mut self, gravity: Vec2) {
        self.view.stage.space.gravity = gravity;
    }

    /// Sets where this scene's [edges](crate::Edge) are.
    pub fn set_bounds(&mut self, bounds: Rect) {
        self.view.stage.space.bounds = Rect::between(bounds.top_left(), bounds.bottom_right());
    }

    /// A player's named controls, to rebind while the game runs.
    pub fn controls_mut(&mut self, player: PlayerId) -> &mut Controls {
        self.view.globals.input.controls_mut(player)
    }

    pub(crate) fn new_handle(&mut self) -> Handle {
        self.view.globals.handles_given += 1;
        Handle(self.globals.handles_given)
    }

    /// Ends the game with an error, here and now.
    pub(crate) fn fail(&self, problem: impl std::fmt::Display) -> ! {
        abandon(Error::new(problem))
    }

    /// Fails if a body has a NaN or infinite part.
    #[inline]
    pub(crate) fn check_body(&self, index: usize) {
        if let Some(part) = self.stage.space.bodies[index].broken_part() {
            self.report_body(index, part);
        }
    }

    #[cold]
    fn refuse_spawn(&self, kind: &ActorType) -> ! {
        self.fail(match self.spawn_depth >= DEEPEST_SPAWN {
            true => format!(
                "`{}` is being spawned without end: `create` has spawned inside `create` \
                 {DEEPEST_SPAWN} times over",
                (kind.name)()
            ),
            false => format!(
                "actors are being spawned without end, past the limit of {MOST_ACTORS}: {}",
                self.commonest_type()
            ),
        })
    }

    #[cold]
    fn report_body(&self, index: usize, part: &str) {
        let slot = self.stage.entry(index);
        let Body { position: at, velocity: moving, size, .. } = *slot.body;
        let problem = format!(
            "the {part} of {slot} is not a finite number: it is at ({}, {}), moving ({}, {}), \
             of size {} x {}. Look for a division by zero",
            at.x, at.y, moving.x, moving.y, size.x, size.y
        );
        self.fail(problem);
    }
}
