//! The actions that a scene is running.

use super::{Addition, Handle, View, World};
use crate::actions::{Action, BoxedAction, Progress, Step};
use crate::activity::Work;
use crate::physics::Status;
use crate::scratch::Scratch;
use crate::{ActorId, Checksum, seldom};

#[derive(Clone)]
struct Scheduled {
    handle: Handle,
    owner: Option<ActorId>,
    /// Where its owner was last found among the scene's actors, which is usually still right.
    slot: usize,
    /// `None` while it runs.
    action: Option<BoxedAction>,
    ended: bool,
    /// Whether it had its turn when actions last ran.
    has_run: bool,
}

/// Listing the actions by owner costs about as much as going through them this many times.
const FEW_CANCELS: u32 = 8;

#[derive(Clone, Default)]
pub(crate) struct Schedule {
    /// In order of handle, which is the order scheduled.
    entries: Vec<Scheduled>,
    by_owner: Scratch<ByOwner>,
}

/// Each owner's entries as a chain, for ticks in which many actors cancel theirs.
#[derive(Default)]
struct ByOwner {
    latest: foldhash::HashMap<Option<ActorId>, usize>,
    /// For each entry that has been listed, its owner's one before.
    earlier: Vec<Option<usize>>,
    cancels: u32,
}

impl ByOwner {
    /// For when the entries have changed places.
    fn forget(&mut self) {
        self.latest.clear();
        self.earlier.clear();
        self.cancels = 0;
    }
}

impl Schedule {
    /// False if the handle is not known here.
    pub fn cancel(&mut self, handle: Handle) -> bool {
        self.position(handle).map(|at| self.entries[at].ended = true).is_some()
    }

    fn cancel_all_of(&mut self, owner: Option<ActorId>) {
        let (entries, ByOwner { latest, earlier, cancels }) =
            (&mut self.entries, &mut *self.by_owner);
        if *cancels < FEW_CANCELS {
            *cancels += 1;
            return entries.iter_mut().for_each(|entry| entry.ended |= entry.owner == owner);
        }
        earlier
            .extend((earlier.len()..entries.len()).map(|at| latest.insert(entries[at].owner, at)));
        let chain = std::iter::successors(latest.remove(&owner), |&at| earlier[at]);
        chain.for_each(|at| entries[at].ended = true);
    }

    /// Takes out the actions of some actors.
    pub fn extract(&mut self, wanted: impl Fn(ActorId) -> bool) -> Self {
        self.by_owner.forget();
        let taken = self.entries.extract_if(.., |entry| entry.owner.is_some_and(&wanted));
        Self { entries: taken.collect(), ..Self::default() }
    }

    pub fn merge(&mut self, other: Self) {
        self.by_owner.forget();
        self.entries.extend(other.entries);
        seldom::sort_by_key(&mut self.entries, |entry| entry.handle);
    }

    /// The actions that an actor has yet to finish, or with `None` the scene.
    pub fn of(&self, owner: Option<ActorId>) -> impl Iterator<Item = &BoxedAction> {
        self.entries
            .iter()
            .filter(move |entry| entry.owner == owner && !entry.ended)
            .flat_map(|entry| &entry.action)
    }

    /// The owner of an action that is known here, and whether it has ended.
    pub fn find(&self, handle: Handle) -> Option<(Option<ActorId>, bool)> {
        self.position(handle).map(|at| (self.entries[at].owner, self.entries[at].ended))
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn add_to(&self, sum: &mut Checksum) {
        for entry in self.entries.iter().filter(|entry| !entry.ended) {
            sum.add(entry.handle.0).add(entry.owner);
        }
    }

    fn position(&self, handle: Handle) -> Option<usize> {
        self.entries.binary_search_by_key(&handle, |entry| entry.handle).ok()
    }
}

impl Step {
    pub(crate) fn handle(self, world: &World) -> Handle {
        world.stage.actions.entries[self.entry].handle
    }

    /// Whether the action has been cancelled, or its owner removed, since its turn began.
    #[inline]
    pub(crate) fn is_stopped(self, world: &World) -> bool {
        let Scheduled { owner, slot, ended, .. } = world.stage.actions.entries[self.entry];
        ended || (owner.is_some() && world.stage.space.states[slot].status == Status::Removed)
    }

    /// Where its owner is among the scene's actors.
    #[inline]
    #[track_caller]
    pub(crate) fn slot(self, world: &World) -> Option<usize> {
        let likely = world.stage.actions.entries.get(self.entry).map_or(0, |entry| entry.slot);
        world.stage.space.index_near(self.needed_owner(), likely)
    }
}

impl View {
    /// Whether an action of this scene, or a sound of any, has yet to end.
    #[doc(alias("is_playing"))]
    pub fn is_running(&self, action: Handle) -> bool {
        match self.stage.actions.find(action) {
            Some((owner, ended)) => !ended && owner.is_none_or(|id| self.exists(id)),
            None => self.globals.audio.is_playing(action.0),
        }
    }
}

impl World {
    /// Starts an action for an actor, or with `None` for the scene. It first runs when actions
    /// next do, which is early in the next tick, and it ends with its owner. A sound that it
    /// opens with is heard from this tick.
    pub fn schedule(&mut self, owner: impl Into<Option<ActorId>>, action: impl Action) -> Handle {
        self.schedule_boxed(owner.into(), action.boxed())
    }

    fn schedule_boxed(&mut self, owner: Option<ActorId>, action: BoxedAction) -> Handle {
        let (handle, mut is_sound) = (self.new_handle(), false);
        action.opening_sounds(&mut |sound| {
            (_, is_sound) = (self.start_sound(handle, owner, sound), true)
        });
        let (addition, count) = (Addition::Action(owner), self.stage.actions.len() + 1);
        // Sounds that pile up have a warning of their own.
        if is_sound {
            self.admit(addition, count)
        } else {
            self.admit_lasting(addition, count)
        }
        let (action, slot, ended, has_run) = (Some(action), 0, false, false);
        self.view.stage.actions.entries.push(Scheduled {
            handle,
            owner,
            slot,
            action,
            ended,
            has_run,
        });
        handle
    }

    /// Stops all of an actor's actions, or with `None` all that have no owner.
    pub fn cancel_actions(&mut self, owner: impl Into<Option<ActorId>>) {
        self.view.stage.actions.cancel_all_of(owner.into());
    }

    pub(crate) fn run_actions(&mut self) {
        self.view.stage.space.steering.is_on = true;
        for at in 0..self.stage.actions.entries.len() {
            let stage = &mut self.view.stage;
            let Scheduled { owner, slot, ended, .. } = stage.actions.entries[at];
            let slot = owner.and_then(|owner| stage.space.index_near(owner, slot));
            stage.actions.entries[at].slot = slot.unwrap_or(0);
            let status = slot.map_or(Status::Removed, |slot| stage.space.states[slot].status);
            match owner.map_or(Status::Active, |_| status) {
                Status::Active if !ended => self.run_action(at, owner),
                Status::Stowed => stage.actions.entries[at].has_run = false,
                _ => stage.actions.entries[at].ended = true,
            }
        }
        let View { stage, globals, .. } = &mut self.view;
        stage.space.end_steering();
        globals.audio.stop_dropped(globals.tick, &|handle, is_renewed| {
            let entry = stage.actions.position(Handle(handle)).map(|at| &stage.actions.entries[at]);
            entry.is_some_and(|entry| entry.ended || entry.has_run && !is_renewed)
        });
        stage.actions.entries.retain(|entry| !entry.ended);
        stage.actions.by_owner.forget();
    }

    fn run_action(&mut self, entry: usize, owner: Option<ActorId>) {
        let Some(mut action) = self.view.stage.actions.entries[entry].action.take() else { return };
        let step = Step { owner, dt: self.dt(), entry, spent: false };
        let slot = owner.map(|_| &self.stage.actors.slots[self.stage.actions.entries[entry].slot]);
        let of_scene = &Work { what: "an action of the scene", owner: None };
        let outer = self.enter(slot.map_or(of_scene, |slot| &slot.kind.acting));
        self.view.acting = owner;
        let done = action.instant(step, self) == Progress::Done
            || step.is_stopped(self)
            || action.tick(step, self) == Progress::Done;
        self.view.acting = None;
        self.leave(outer);
        self.view.stage.stop_at_walls(step.dt);
        let entry = &mut self.view.stage.actions.entries[entry];
        entry.action = Some(action);
        entry.ended |= done;
        entry.has_run = true;
    }
}
