//! Actions that change a value gradually.

use super::basic::with_owner;
use super::{Action, Ease, Progress, Step};
use crate::{Body, Color, Vec2, World, math};
use std::ops::{Add, Mul, Sub};

/// A value that has others between any two.
pub trait Tweenable: Copy + Send + Sync + 'static {
    /// Itself at 0, and `to` at 1.
    fn lerp(self, to: Self, amount: f32) -> Self;
}

macro_rules! tweenable {
    ($($type:ty => $lerp:path),+) => {$(
        impl Tweenable for $type {
            fn lerp(self, to: Self, amount: f32) -> Self {
                $lerp(self, to, amount)
            }
        }
    )+};
}

tweenable!(f32 => math::lerp, Vec2 => Vec2::lerp, Color => Color::lerp);

/// What a [`Tween`] does in each tick: any closure that shows a change when it is some way from 0 to 1.
pub trait Change: FnMut(f32, Step, &mut World) + Clone + Send + Sync + 'static {}

impl<F: FnMut(f32, Step, &mut World) + Clone + Send + Sync + 'static> Change for F {}

/// An action that makes a change over some seconds, at an even pace unless it is [eased](Self::ease).
#[derive(Clone)]
#[must_use = "an action does nothing until it is given to `world.schedule`"]
pub struct Tween<F> {
    name: &'static str,
    change: F,
    seconds: f32,
    ease: Ease,
    ticks_done: u64,
}

impl<F: FnMut(f32, Step, &mut World)> Tween<F> {
    pub(super) fn new(name: &'static str, seconds: f32, change: F) -> Self {
        Self { name, change, seconds, ease: Ease::Linear, ticks_done: 0 }
    }

    /// The same change along a curve.
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }
}

impl<F: Change> Action for Tween<F> {
    fn instant(&mut self, step: Step, world: &mut World) -> Progress {
        if self.seconds > 0.0 { Progress::Running } else { self.tick(step, world) }
    }

    fn tick(&mut self, step: Step, world: &mut World) -> Progress {
        let ticks = world.ticks_in(self.seconds).max(1);
        self.ticks_done += 1;
        (self.change)(self.ease.at(self.ticks_done as f32 / ticks as f32), step, world);
        Progress::done_if(self.ticks_done >= ticks)
    }

    fn describe(&self) -> String {
        match self.ticks_done {
            0 => format!("{} {} s", self.name, self.seconds),
            done => format!("{} {} s [{done} ticks in]", self.name, self.seconds),
        }
    }
}

/// Takes a part of the body from wherever it is to an end that follows from that.
fn toward<T: Tweenable>(
    name: &'static str,
    seconds: f32,
    part: fn(&mut Body) -> &mut T,
    end: impl Fn(T) -> T + Clone + Send + Sync + 'static,
) -> Tween<impl Change> {
    let mut start = None;
    Tween::new(name, seconds, move |amount, step, world| {
        let value = part(step.body(world));
        let start = *start.get_or_insert(*value);
        *value = start.lerp(end(start), amount);
    })
}

/// Adds to a part of the body, on top of whatever else changes it meanwhile. It works from a base
/// and not by adding steps, so that rounding does not build up.
fn adding<T>(
    name: &'static str,
    seconds: f32,
    part: fn(&mut Body) -> &mut T,
    by: T,
) -> Tween<impl Change>
where
    T: Tweenable + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    let mut base_and_last: Option<(T, T)> = None;
    Tween::new(name, seconds, move |amount, step, world| {
        let value = part(step.body(world));
        let base = base_and_last.map_or(*value, |(base, last)| base + (*value - last));
        *value = base + by * amount;
        base_and_last = Some((base, *value));
    })
}

/// Moves the owner to a position. Like any action, it takes no dynamic body through a wall.
pub fn move_to(position: Vec2, seconds: f32) -> Tween<impl Change> {
    toward("move_to", seconds, |body| &mut body.position, move |_| position)
}

/// Moves the owner by an offset, on top of any other motion.
pub fn move_by(offset: Vec2, seconds: f32) -> Tween<impl Change> {
    adding("move_by", seconds, |body| &mut body.position, offset)
}

/// Turns the owner to an angle, the shorter way round.
pub fn turn_to(angle: f32, seconds: f32) -> Tween<impl Change> {
    let mut turn = None;
    Tween::new("turn_to", seconds, move |amount, step, world| {
        let body = step.body(world);
        body.angle =
            angle - *turn.get_or_insert(math::turn_between(body.angle, angle)) * (1.0 - amount);
    })
}

/// Turns the owner by some radians, clockwise.
pub fn turn_by(angle: f32, seconds: f32) -> Tween<impl Change> {
    adding("turn_by", seconds, |body| &mut body.angle, angle)
}

/// Scales the owner's look to a factor of its natural size. A mirrored one stays mirrored.
pub fn scale_to(factor: f32, seconds: f32) -> Tween<impl Change> {
    let end = move |start: Vec2| Vec2::from([start.x.signum(), start.y.signum()]) * factor;
    toward("scale_to", seconds, |body| &mut body.scale, end)
}

/// Scales the owner's look by a factor of its present size.
pub fn scale_by(factor: f32, seconds: f32) -> Tween<impl Change> {
    toward("scale_by", seconds, |body| &mut body.scale, move |start| start * factor)
}

/// Fades the owner to an opacity from 0 to 1.
pub fn fade_to(opacity: f32, seconds: f32) -> Tween<impl Change> {
    toward("fade_to", seconds, |body| &mut body.opacity, move |_| opacity)
}

/// Adds to the owner's opacity.
pub fn fade_by(change: f32, seconds: f32) -> Tween<impl Change> {
    adding("fade_by", seconds, |body| &mut body.opacity, change)
}

/// Changes the owner's colour to another.
pub fn tint_to(color: Color, seconds: f32) -> Tween<impl Change> {
    toward("tint_to", seconds, |body| &mut body.color, move |_| color)
}

/// Multiplies the owner's colour by another: grey darkens it.
pub fn tint_by(tint: Color, seconds: f32) -> Tween<impl Change> {
    toward("tint_by", seconds, |body| &mut body.color, move |start| start.times(tint))
}

/// Changes one of the owner's own fields: `tween(|lamp: &mut Lamp| &mut lamp.glow, 1.0, 0.5)`.
///
/// # Panics
/// When it runs, if the owner is not an `A`.
pub fn tween<A: 'static, T: Tweenable>(
    field: fn(&mut A) -> &mut T,
    to: T,
    seconds: f32,
) -> Tween<impl Change> {
    let mut start = None;
    Tween::new("tween", seconds, move |amount, step, world| {
        with_owner(step, world, |actor, _, _| {
            let value = field(actor);
            *value = start.get_or_insert(*value).lerp(to, amount);
        });
    })
}

/// Gives `set` each value on the way from one to another. It needs no owner:
/// `tween_with(1.0, 2.0, 0.5, |zoom, world| world.camera_mut().zoom = zoom)`.
pub fn tween_with<T: Tweenable>(
    from: T,
    to: T,
    seconds: f32,
    set: impl Fn(T, &mut World) + Clone + Send + Sync + 'static,
) -> Tween<impl Change> {
    Tween::new("tween_with", seconds, move |amount, _, world| set(from.lerp(to, amount), world))
}
