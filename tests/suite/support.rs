//! Actors and helpers that many tests use.

use retake::prelude::*;
use retake::testing::Playtest;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Debug)]
pub struct Empty;

impl Scene for Empty {}

#[derive(Clone, Debug)]
pub struct Thing;

impl Actor for Thing {}

/// Keeps its contacts, and logs them by the other's name.
#[derive(Clone, Debug, Default)]
pub struct Spy {
    pub touches: Vec<Contact>,
}

impl Actor for Spy {
    fn touch(&mut self, _: &mut Body, contact: Contact, world: &mut World) {
        self.touches.push(contact);
        let name = world.body(contact.other).unwrap().name().to_owned();
        log(world, format!("+{name}"));
    }

    fn touch_ended(&mut self, _: &mut Body, other: ActorId, world: &mut World) {
        let name = world.body(other).unwrap().name().to_owned();
        log(world, format!("-{name}"));
    }
}

#[derive(Clone, Debug, Default)]
pub struct Log(pub Vec<String>);

pub fn log(world: &mut World, line: impl ToString) {
    world.shared_mut::<Log>().0.push(line.to_string());
}

/// An action that logs the tick.
pub fn mark() -> impl Action {
    run(|world| log(world, world.tick()))
}

pub fn game() -> Game {
    Game::new("Test").share(Log::default())
}

pub fn empty() -> Playtest {
    game().test(Empty)
}

pub trait Helpers {
    fn add(&mut self, actor: impl Actor, body: Body) -> ActorId;
    fn at(&self, id: ActorId) -> Vec2;
    /// The log since it was last taken, joined by spaces.
    fn take_log(&mut self) -> String;
}

impl Helpers for Playtest {
    fn add(&mut self, actor: impl Actor, body: Body) -> ActorId {
        self.act(|world| world.spawn(actor, body))
    }

    fn at(&self, id: ActorId) -> Vec2 {
        self.body(id).unwrap().position
    }

    fn take_log(&mut self) -> String {
        self.act(|world| std::mem::take(&mut world.shared_mut::<Log>().0).join(" "))
    }
}

pub fn square(side: f32, x: f32, y: f32) -> Body {
    Body::rect(side, side).at(vec2(x, y))
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, within: f32) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}

#[track_caller]
pub fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}

#[track_caller]
pub fn assert_panics<R>(work: impl FnOnce() -> R, parts: &[&str]) {
    let payload = catch_unwind(AssertUnwindSafe(work)).err().expect("it should panic");
    let message = payload.downcast_ref::<String>().cloned();
    assert_says(
        message.or(payload.downcast_ref::<&str>().map(|text| text.to_string())).unwrap(),
        parts,
    );
}
