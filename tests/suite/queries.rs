//! The indexes behind searches never change an answer, however actors come, go and move.

use crate::support::*;
use retake::{AnyKind, prelude::*};

trait Prey {}

#[derive(Clone, Debug)]
struct Hare;

impl Prey for Hare {}

impl Actor for Hare {
    roles!(Prey);
}

const NAMES: [&str; 4] = ["ash", "birch", "cedar", "dogwood"];

/// On whole tens, so that there are ties, and now and then far away.
fn spot(world: &mut World) -> Vec2 {
    let near = vec2(world.random(-20..20) as f32, world.random(-20..20) as f32) * 10.0;
    if world.dice().chance(0.03) { near * 1e4 } else { near }
}

fn any_body(world: &mut World) -> Body {
    let body = match world.random(0..4) {
        0 => Body::circle(world.random(1.0..9.0)),
        1 => Body::rect(world.random(1.0..90.0), 4.0).turned(world.random(0.0..3.0)),
        _ => Body::rect(10.0, 10.0),
    };
    let body = body.at(spot(world)).ghost();
    if world.dice().chance(0.05) { body.named(NAMES[world.random(0..4)]) } else { body }
}

fn spawn_any(world: &mut World) -> ActorId {
    let body = any_body(world);
    if world.dice().chance(0.6) { world.spawn(Hare, body) } else { world.spawn(Thing, body) }
}

/// Everyone so far, and which of them are stowed.
#[derive(Default)]
struct Census {
    all: Vec<ActorId>,
    stowed: Vec<ActorId>,
}

impl Census {
    fn change(&mut self, holder: ActorId, world: &mut World) {
        let oldest = self.all.iter().find(|&&id| id != holder && world.exists(id)).copied();
        let any = self.all[world.random(1..self.all.len())];
        let (id, fresh) =
            (if world.dice().chance(0.2) { oldest.unwrap() } else { any }, any_body(world));
        let is_stowed = self.stowed.contains(&id);
        match world.random(0..8) {
            _ if !world.exists(id) => {}
            _ if is_stowed => {
                world.bring_out(id, fresh.position);
                self.stowed.retain(|&other| other != id);
            }
            0 => self.all.push(spawn_any(world)),
            1 => world.remove(id),
            2 => {
                world.stow(id, holder);
                self.stowed.push(id);
            }
            3 => world.body_mut(id).unwrap().position = fresh.position,
            4 => world.body_mut(id).unwrap().position += vec2(10.0, 0.0),
            5 => _ = world.with::<AnyKind, _>(id, |_, body, _| *body = fresh),
            6 => {
                let name = NAMES[world.random(0..4)];
                world.with::<AnyKind, _>(id, |_, body, _| *body = body.clone().named(name));
            }
            _ => {
                let (name, body) = (NAMES[world.random(0..4)], world.body_mut(id).unwrap());
                *body = body.clone().named(name);
            }
        }
    }

    /// Gives how many of its rays hit.
    fn compare<T: ?Sized + 'static>(&self, world: &mut World) -> usize {
        let (from, to, name) = (spot(world), spot(world), NAMES[world.random(0..4)]);
        let active = self.all.iter().filter(|id| world.exists(**id) && !self.stowed.contains(id));
        let active = Vec::from_iter(active.map(|&id| world.body(id).unwrap()));
        let named = active.iter().find(|body| body.name() == name);
        assert_eq!(world.named(name).map(Body::id), named.map(|body| body.id()));

        let all = Vec::from_iter(active.into_iter().filter(|body| world.is::<T>(body.id())));
        let ids = |bodies: &mut dyn Iterator<Item = &Body>| Vec::from_iter(bodies.map(Body::id));
        assert_eq!(ids(&mut world.bodies::<T>()), ids(&mut all.iter().copied()));
        assert_eq!(world.count::<T>(), all.len());
        assert_eq!(world.first::<T>().map(Body::id), all.first().map(|body| body.id()));

        let distance = |body: &Body| body.position.distance_to(from);
        let nearest = all.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        assert_eq!(world.nearest::<T>(from).map(Body::id), nearest.map(|body| body.id()));
        let mut under = all.iter().copied().filter(|body| body.contains(from));
        assert_eq!(ids(&mut world.near::<T>(from, 0.0)), ids(&mut under));

        // A world's first search looks at every body.
        let mut twin = empty();
        let twins = Vec::from_iter(all.iter().map(|&body| twin.add(Thing, body.clone())));
        let place = |id| twins.iter().position(|&twin| twin == id).unwrap();
        let expected = twin.ray::<Thing>(from, to).map(|hit| (all[place(hit.id)].id(), hit.point));
        assert_eq!(world.ray::<T>(from, to).map(|hit| (hit.id, hit.point)), expected);
        usize::from(expected.is_some())
    }
}

#[test]
fn searches_find_what_looking_at_everyone_finds() {
    let mut hits = 0;
    for seed in 0..4 {
        let (mut game, mut census) = (game().seed(seed).test(Empty), Census::default());
        let holder = game.add(Thing, square(1.0, 0.0, 0.0).ghost());
        census.all.push(holder);
        game.act(|world| census.all.extend((0..120).map(|_| spawn_any(world))));
        for _ in 0..4 {
            game.act(|world| {
                for _ in 0..40 {
                    (0..world.random(0..3)).for_each(|_| census.change(holder, world));
                    hits += census.compare::<dyn Prey>(world) + census.compare::<AnyKind>(world);
                    hits += census.compare::<Thing>(world);
                }
            });
            game.run(1);
        }
    }
    assert!(hits > 500, "{hits}");
}

#[test]
fn many_actors_can_each_cancel_their_own_actions() {
    let mut game = empty();
    let ids = Vec::from_iter((0..40).map(|_| game.add(Thing, square(1.0, 0.0, 0.0).ghost())));
    for _ in 0..2 {
        game.act(|world| {
            let older = Vec::from_iter(ids.iter().map(|&id| world.schedule(id, wait(9.0))));
            for (number, (&id, older)) in ids.iter().zip(older).enumerate() {
                let newer = world.schedule(id, wait(9.0));
                let cancels = number % 3 != 0;
                if cancels {
                    world.cancel_actions(id);
                }
                let last = world.schedule(id, wait(9.0));
                let running = [older, newer, last].map(|action| world.is_running(action));
                assert_eq!(running, [!cancels, !cancels, true], "actor {number}");
            }
        });
        game.run(1);
    }
}

#[derive(Clone, Debug)]
struct Ear;

impl Actor for Ear {
    fn hear(&mut self, body: &mut Body, _: &Message, world: &mut World) {
        log(world, body.name());
    }
}

#[test]
fn a_message_reaches_those_who_hear_as_others_come_and_go() {
    let mut game = empty();
    let ear = |name| square(1.0, 0.0, 0.0).ghost().named(name);
    let (deaf, first) = (game.add(Thing, ear("deaf")), game.add(Ear, ear("a")));
    let mut heard = |change: &dyn Fn(&mut World)| {
        game.act(change);
        game.act(|world| world.publish(()));
        game.take_log()
    };
    assert_eq!(heard(&|_| {}), "a");
    assert_eq!(heard(&|world| _ = world.spawn(Ear, ear("b"))), "a b");
    assert_eq!(heard(&|world| world.remove(deaf)), "a b");
    assert_eq!(heard(&|world| world.remove(first)), "b");
}

#[test]
fn the_top_actor_at_a_point_is_the_one_that_is_seen_there() {
    let mut game = empty();
    let [high, low, later] =
        [2, 1, 1].map(|layer| game.add(Thing, Body::rect(20.0, 100.0).layer(layer)));
    let top =
        |game: &retake::testing::Playtest, x, y| game.top_at::<Thing>(vec2(x, y)).map(Body::id);
    assert_eq!([top(&game, 0.0, 40.0), top(&game, 40.0, 0.0)], [Some(high), None]);

    game.act(|world| world.body_mut(high).unwrap().angle = math::PI / 2.0);
    assert_eq!([top(&game, 0.0, 40.0), top(&game, 40.0, 0.0)], [Some(later), Some(high)]);
    game.act(|world| world.body_mut(high).unwrap().scale = vec2(1.0, -2.0));
    assert_eq!(top(&game, 90.0, 0.0), Some(high));
    game.act(|world| world.body_mut(high).unwrap().scale = Vec2::ZERO);
    game.act(|world| world.body_mut(later).unwrap().visible = false);
    assert_eq!(top(&game, 0.0, 0.0), Some(low));
}
