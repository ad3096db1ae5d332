//! Actions: things that happen over time, written like stage directions.
//!
//! Make one with the functions here, join it to others with the methods of [`Action`], and give it
//! to [`World::schedule`](crate::World::schedule). Times are rounded to whole ticks.

mod basic;
mod ease;
mod joins;
mod shade;
mod sound;
mod tween;

pub use basic::{
    blink, call, call_scene, every, follow, play_clip, publish, remove, run, until, wait, when,
    while_true,
};
pub use ease::Ease;
pub use joins::BoxedAction;
pub use shade::shade_to;
pub use sound::{pan_to, pitch_to, volume_to};
pub use tween::{
    Change, Tween, Tweenable, fade_by, fade_to, move_by, move_to, scale_by, scale_to, tint_by,
    tint_to, turn_by, turn_to, tween, tween_with,
};

use crate::error::short_name;
use crate::sound::Sound;
use crate::{ActorId, Body, World};
use joins::{Parallel, Repeat, Sequence};

/// Whether an action has more to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It runs again in the next tick.
    Running,
    /// It is dropped, and whatever follows it begins.
    Done,
}

impl Progress {
    /// `Done` if `done` is true.
    pub fn done_if(done: bool) -> Self {
        if done { Self::Done } else { Self::Running }
    }
}

/// What an action is told each time it runs.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub(crate) owner: Option<ActorId>,
    pub(crate) dt: f32,
    /// Its place in the schedule.
    pub(crate) entry: usize,
    /// Whether an earlier action in the same sequence has used this tick's time.
    pub(crate) spent: bool,
}

impl Step {
    /// The seconds that this tick covers.
    pub fn dt(self) -> f32 {
        self.dt
    }

    /// The actor that the action was scheduled for, if any.
    pub fn owner(self) -> Option<ActorId> {
        self.owner
    }

    /// The owner's body.
    ///
    /// # Panics
    /// If the action has no owner.
    #[track_caller]
    pub fn body(self, world: &mut World) -> &mut Body {
        let index = self.slot(world).expect("an owner outlasts its action's turn");
        world.view.stage.space.hand_out(index)
    }

    #[track_caller]
    pub(crate) fn needed_owner(self) -> ActorId {
        self.owner
            .expect("this action works on an actor, but was scheduled with `None` as its owner; for a scene, use `call_scene`, `run` or `tween_with`")
    }
}

/// Something that happens over time. To write your own, implement [`tick`](Self::tick).
#[must_use = "an action does nothing until it is given to `world.schedule`"]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an action",
    note = "make an action of a closure with `run(move |world| ..)`, or of a method with `call(..)`"
)]
pub trait Action: Clone + Send + Sync + 'static {
    /// Runs once in each tick until it is done.
    fn tick(&mut self, step: Step, world: &mut World) -> Progress;

    /// Does whatever takes no time. It runs before each `tick`, and as soon as the action before
    /// this one is done. If it says `Done`, the next action begins with no tick lost.
    fn instant(&mut self, _step: Step, _world: &mut World) -> Progress {
        Progress::Running
    }

    /// A few words on what it has left to do, for the inspector.
    fn describe(&self) -> String {
        short_name::<Self>().into()
    }

    /// Shows the sounds that it opens with, so that they start in the tick that schedules it.
    #[doc(hidden)]
    fn opening_sounds(&self, _each: &mut dyn FnMut(&Sound)) {}

    /// This, and then `next`. The join costs no time.
    fn then(self, next: impl Action) -> impl Action {
        Sequence::new(self, next)
    }

    /// This and `other` together, until both are done.
    fn and(self, other: impl Action) -> impl Action {
        Parallel::new(self, other, false)
    }

    /// This and `other` together, until either is done: `follow(prey, 80.0).or(wait(3.0))`.
    fn or(self, other: impl Action) -> impl Action {
        Parallel::new(self, other, true)
    }

    /// This, so many times in a row, afresh each time.
    fn repeat(self, times: u32) -> impl Action {
        Repeat::new(self, Some(times))
    }

    /// This, again and again; at most once a tick.
    fn forever(self) -> impl Action {
        Repeat::new(self, None)
    }

    /// The same action in a type that any action can have, for a field, a list or an `if`.
    fn boxed(self) -> BoxedAction {
        BoxedAction::new(self)
    }
}
