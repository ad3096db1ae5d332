//! The simple actions.

use super::{Action, Progress, Step, Tween};
use crate::error::short_name;
use crate::{ActorId, Body, Scene, View, World};

/// An action that takes no time of its own: it is tried until it says that it is done.
#[derive(Clone)]
struct Condition<F>(&'static str, F);

impl<F: FnMut(Step, &mut World) -> bool + Clone + Send + Sync + 'static> Action for Condition<F> {
    fn instant(&mut self, step: Step, world: &mut World) -> Progress {
        // The game's own code finds bodies where walls have stopped them, and places them freely.
        world.view.stage.stop_at_walls(step.dt());
        let was_on = std::mem::take(&mut world.view.stage.space.steering.is_on);
        let is_done = self.1(step, world);
        world.view.stage.space.steering.is_on = was_on;
        Progress::done_if(is_done)
    }

    fn tick(&mut self, _: Step, _: &mut World) -> Progress {
        Progress::Running
    }

    fn describe(&self) -> String {
        self.0.into()
    }
}

fn once(
    name: &'static str,
    mut f: impl FnMut(Step, &mut World) + Clone + Send + Sync + 'static,
) -> impl Action {
    Condition(name, move |step: Step, world: &mut World| {
        f(step, world);
        true
    })
}

/// Does nothing for some seconds.
pub fn wait(seconds: f32) -> impl Action {
    Tween::new("wait", seconds, |_, _, _| {})
}

/// Lends the owner to `f`, which can be one of its methods: `call(Drone::fire)`.
/// For a scene's method, use [`call_scene`].
///
/// # Panics
/// When it runs, if the owner is not a `T`.
pub fn call<T: ?Sized + 'static>(
    f: impl Fn(&mut T, &mut Body, &mut World) + Clone + Send + Sync + 'static,
) -> impl Action {
    once("call", move |step, world| with_owner(step, world, &f))
}

pub(super) fn with_owner<T: ?Sized + 'static>(
    step: Step,
    world: &mut World,
    f: impl FnOnce(&mut T, &mut Body, &mut World),
) {
    let owner = step.needed_owner();
    if world.with(owner, f).is_none()
        && let Some(slot) = world.stage.find(owner)
    {
        panic!("an action that needs a `{}` was scheduled for {slot}", short_name::<T>());
    }
}

/// Lends the scene to `f`, which can be one of its methods: `call_scene(Level::next_wave)`. It needs
/// no owner. As with [`World::later_scene`], `f` runs after the rest of this tick's actions.
pub fn call_scene<S: Scene>(
    f: impl Fn(&mut S, &mut World) + Clone + Send + Sync + 'static,
) -> impl Action {
    once("call_scene", move |_, world| world.later_scene(f.clone()))
}

/// Runs some code. It needs no owner.
pub fn run(f: impl Fn(&mut World) + Clone + Send + Sync + 'static) -> impl Action {
    once("run", move |_, world| f(world))
}

/// [Publishes](World::publish) a message.
pub fn publish<T: Clone + Send + Sync + 'static>(message: T) -> impl Action {
    once("publish", move |_, world| world.publish(message.clone()))
}

/// Removes the owner.
pub fn remove() -> impl Action {
    once("remove", |step, world| world.remove(step.needed_owner()))
}

/// Waits until something is true.
pub fn until(condition: impl Fn(&View) -> bool + Clone + Send + Sync + 'static) -> impl Action {
    Condition("until", move |_: Step, world: &mut World| condition(world))
}

/// Waits until something is true, and then does an action once.
pub fn when(
    condition: impl Fn(&View) -> bool + Clone + Send + Sync + 'static,
    action: impl Action,
) -> impl Action {
    until(condition).then(action)
}

/// Repeats an action while something is true, and breaks off as soon as it is not.
pub fn while_true(
    condition: impl Fn(&View) -> bool + Clone + Send + Sync + 'static,
    action: impl Action,
) -> impl Action {
    until(move |world| !condition(world)).or(action.forever())
}

/// Waits some seconds and does an action, for ever.
pub fn every(seconds: f32, action: impl Action) -> impl Action {
    wait(seconds).then(action).forever()
}

/// Makes the owner vanish and come back so many times in some seconds.
pub fn blink(times: u32, seconds: f32) -> impl Action {
    Tween::new("blink", seconds, move |through, step, world| {
        step.body(world).blinked |= through < 1.0 && (through * times as f32).fract() < 0.5;
    })
}

/// Plays a clip of the owner's sheet from its start, and waits for its end.
///
/// # Panics
/// When it runs, as [`Body::play`].
pub fn play_clip(clip: &str) -> impl Action + use<> {
    let (clip, mut started) = (std::sync::Arc::<str>::from(clip), false);
    Condition("play_clip", move |step: Step, world: &mut World| {
        let (body, starting) = (step.body(world), !std::mem::replace(&mut started, true));
        if starting {
            body.play(&clip);
        }
        let Some(animation) = body.animation_mut() else { return true };
        if starting {
            animation.restart();
        }
        animation.clip() != &*clip || animation.is_finished()
    })
}

/// Moves the owner toward another actor at some speed, until that actor is gone.
pub fn follow(target: ActorId, speed: f32) -> impl Action {
    Follow { target, speed }
}

#[derive(Clone)]
struct Follow {
    target: ActorId,
    speed: f32,
}

impl Action for Follow {
    fn instant(&mut self, _: Step, world: &mut World) -> Progress {
        Progress::done_if(!world.exists(self.target))
    }

    fn tick(&mut self, step: Step, world: &mut World) -> Progress {
        let Some(goal) = world.body(self.target).map(|body| body.position) else {
            return Progress::Done;
        };
        let body = step.body(world);
        body.position = body.position.approach(goal, self.speed * step.dt());
        Progress::Running
    }
}
