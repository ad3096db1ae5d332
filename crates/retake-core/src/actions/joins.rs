//! Actions that are made of others.

use super::Progress::{self, Done, Running};
use super::{Action, Step};
use crate::{World, sound::Sound};
use std::fmt;

#[derive(Clone)]
pub(super) struct Sequence<A, B> {
    first: Option<A>,
    second: B,
}

impl<A, B> Sequence<A, B> {
    pub fn new(first: A, second: B) -> Self {
        Self { first: Some(first), second }
    }
}

impl<A: Action, B: Action> Action for Sequence<A, B> {
    fn instant(&mut self, step: Step, world: &mut World) -> Progress {
        self.first.take_if(|first| first.instant(step, world) == Done);
        if self.first.is_some() || step.is_stopped(world) {
            Running
        } else {
            self.second.instant(step, world)
        }
    }

    fn tick(&mut self, step: Step, world: &mut World) -> Progress {
        let Some(first) = &mut self.first else { return self.second.tick(step, world) };
        if first.tick(step, world) == Running {
            return Running;
        }
        self.first = None;
        self.instant(Step { spent: true, ..step }, world)
    }

    fn describe(&self) -> String {
        let first = self.first.as_ref().map(|first| first.describe() + ", then ");
        first.unwrap_or_default() + &self.second.describe()
    }

    fn opening_sounds(&self, each: &mut dyn FnMut(&Sound)) {
        if let Some(first) = &self.first {
            first.opening_sounds(each);
        }
    }
}

#[derive(Clone)]
pub(super) struct Parallel<A, B> {
    one: Option<A>,
    other: Option<B>,
    either_ends_it: bool,
}

impl<A: Action, B: Action> Parallel<A, B> {
    pub fn new(one: A, other: B, either_ends_it: bool) -> Self {
        Self { one: Some(one), other: Some(other), either_ends_it }
    }

    fn progress(&self) -> Progress {
        let (one, other) = (self.one.is_none(), self.other.is_none());
        Progress::done_if(if self.either_ends_it { one || other } else { one && other })
    }
}

impl<A: Action, B: Action> Action for Parallel<A, B> {
    fn instant(&mut self, step: Step, world: &mut World) -> Progress {
        self.one.take_if(|one| one.instant(step, world) == Done);
        if self.progress() == Running && !step.is_stopped(world) {
            self.other.take_if(|other| other.instant(step, world) == Done);
        }
        self.progress()
    }

    fn tick(&mut self, step: Step, world: &mut World) -> Progress {
        self.one.take_if(|one| one.tick(step, world) == Done);
        if !step.is_stopped(world) {
            self.other.take_if(|other| other.tick(step, world) == Done);
        }
        self.progress()
    }

    fn describe(&self) -> String {
        let parts: Vec<_> =
            self.one.iter().map(A::describe).chain(self.other.iter().map(B::describe)).collect();
        format!("({})", parts.join(if self.either_ends_it { " or " } else { " and " }))
    }

    fn opening_sounds(&self, each: &mut dyn FnMut(&Sound)) {
        if let (Some(one), Some(other)) = (&self.one, &self.other) {
            one.opening_sounds(each);
            // The first may end the second before it has begun, as in `while_true`.
            if !self.either_ends_it {
                other.opening_sounds(each);
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Repeat<A> {
    fresh: A,
    lap: Option<A>,
    /// The laps that have yet to start; `None` is for ever.
    left: Option<u32>,
    last_start: Option<u64>,
}

impl<A> Repeat<A> {
    pub fn new(fresh: A, left: Option<u32>) -> Self {
        Self { fresh, lap: None, left, last_start: None }
    }

    fn progress(&self) -> Progress {
        Progress::done_if(self.lap.is_none() && self.left == Some(0))
    }
}

impl<A: Action> Action for Repeat<A> {
    fn instant(&mut self, step: Step, world: &mut World) -> Progress {
        loop {
            self.lap.take_if(|lap| lap.instant(step, world) == Done);
            // A lap starts only at the start of a tick, so that every lap is like the first.
            let must_wait =
                step.spent || (self.left.is_none() && self.last_start == Some(world.tick()));
            if self.lap.is_some() || self.left == Some(0) || must_wait || step.is_stopped(world) {
                return self.progress();
            }
            (self.lap, self.last_start) = (Some(self.fresh.clone()), Some(world.tick()));
            self.left = self.left.map(|left| left - 1);
        }
    }

    fn tick(&mut self, step: Step, world: &mut World) -> Progress {
        self.lap.take_if(|lap| lap.tick(step, world) == Done);
        self.progress()
    }

    fn describe(&self) -> String {
        let laps = self.left.map_or("forever".into(), |left| format!("{left} more times"));
        format!("{laps} ({})", self.lap.as_ref().unwrap_or(&self.fresh).describe())
    }

    fn opening_sounds(&self, each: &mut dyn FnMut(&Sound)) {
        if self.left != Some(0) {
            self.fresh.opening_sounds(each);
        }
    }
}

trait AnyAction: dyn_clone::DynClone + Send + Sync {
    fn any_instant(&mut self, step: Step, world: &mut World) -> Progress;
    fn any_tick(&mut self, step: Step, world: &mut World) -> Progress;
    fn any_describe(&self) -> String;
    fn any_opening_sounds(&self, each: &mut dyn FnMut(&Sound));
}

dyn_clone::clone_trait_object!(AnyAction);

impl<A: Action> AnyAction for A {
    fn any_instant(&mut self, step: Step, world: &mut World) -> Progress {
        self.instant(step, world)
    }

    fn any_tick(&mut self, step: Step, world: &mut World) -> Progress {
        self.tick(step, world)
    }

    fn any_describe(&self) -> String {
        self.describe()
    }

    fn any_opening_sounds(&self, each: &mut dyn FnMut(&Sound)) {
        self.opening_sounds(each);
    }
}

/// An action of any type. See [`Action::boxed`].
#[derive(Clone)]
#[must_use = "an action does nothing until it is given to `world.schedule`"]
pub struct BoxedAction(Box<dyn AnyAction>);

impl BoxedAction {
    pub(super) fn new(action: impl Action) -> Self {
        Self(Box::new(action))
    }
}

impl Action for BoxedAction {
    fn instant(&mut self, step: Step, world: &mut World) -> Progress {
        (*self.0).any_instant(step, world)
    }

    fn tick(&mut self, step: Step, world: &mut World) -> Progress {
        (*self.0).any_tick(step, world)
    }

    fn describe(&self) -> String {
        (*self.0).any_describe()
    }

    fn opening_sounds(&self, each: &mut dyn FnMut(&Sound)) {
        (*self.0).any_opening_sounds(each);
    }

    fn boxed(self) -> Self {
        self
    }
}

impl fmt::Debug for BoxedAction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.describe())
    }
}
