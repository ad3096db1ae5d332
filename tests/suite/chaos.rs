//! Actors that do something at random from every callback.

use crate::support::*;
use retake::prelude::*;
use retake::{AnyKind, Handle, testing::Playtest};

#[derive(Clone, Debug, Default)]
struct Known {
    ids: Vec<ActorId>,
    handles: Vec<Handle>,
}

/// Counts its contacts, to check that each that begins also ends.
#[derive(Clone, Debug, Default)]
struct Imp {
    touching: Vec<ActorId>,
    whim: f32,
}

fn spawn_imp(world: &mut World) {
    let (size, at) =
        (world.random(4.0..40.0), vec2(world.random(0.0..200.0), world.random(0.0..200.0)));
    let body =
        if world.dice().chance(0.5) { Body::circle(size / 2.0) } else { Body::rect(size, size) };
    let kind = *world.dice().pick(&[
        Body::ghost,
        Body::solid,
        Body::one_way,
        Body::dynamic,
        Body::dynamic,
        |body| body,
    ]);
    let edge = *world.dice().pick(&[Edge::Bounce, Edge::Stop, Edge::Wrap, Edge::Remove]);
    let velocity =
        Vec2::from_angle(world.random(0.0..7.0)) * *world.dice().pick(&[0.0, 80.0, 2000.0]);
    let id = world.spawn(
        Imp::default(),
        kind(body).at(at).moving(velocity).edge(edge).bounce(0.5).friction(0.3).lifetime(3.0),
    );
    world.shared_mut::<Known>().ids.push(id);
}

fn meddle(world: &mut World, chance: f32) {
    if !world.dice().chance(chance) {
        return;
    }
    let Known { ids, handles } = world.shared::<Known>();
    let recent =
        |world: &World| ids.get(world.random(ids.len().saturating_sub(40)..=ids.len())).copied();
    let (Some(a), Some(b)) = (recent(world), recent(world)) else { return };
    let handle = handles.iter().rev().nth(world.random(0..10)).copied();
    let (child, parent) = (a.max(b), a.min(b));
    match world.random(0..16) {
        0..=3 if world.count::<AnyKind>() < 60 => spawn_imp(world),
        4 => world.remove(a),
        5 | 6 => {
            let wander = move_by(vec2(9.0, -9.0), 0.2).ease(Ease::OutBack).and(turn_by(1.0, 0.1));
            let handle = world.schedule(
                a,
                wander.then(call(|_: &mut Imp, _, world| meddle(world, 0.9))).forever(),
            );
            world.shared_mut::<Known>().handles.push(handle);
        }
        7 => handle.into_iter().for_each(|handle| world.cancel(handle)),
        8 => world.cancel_actions(a),
        9 => world.publish(0u8),
        10 => world.later(a, |_: &mut Imp, _, world| meddle(world, 0.5)),
        11 if a != b => world.attach(child, parent, vec2(5.0, 0.0)),
        12 if a != b => world.stow(child, parent),
        13 => world.detach(a),
        14 => world.carry(a),
        15 if world.dice().chance(0.05) => world.go(Den).fade(0.2),
        _ => {}
    }
}

impl Actor for Imp {
    fn create(&mut self, _: &mut Body, world: &mut World) {
        meddle(world, 0.3);
    }

    fn think(&mut self, _: &Body, world: &Mind) {
        self.whim = world.random(-50.0..50.0);
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        body.acceleration.x = self.whim;
        meddle(world, 0.02);
    }

    fn touch(&mut self, _: &mut Body, contact: Contact, world: &mut World) {
        assert!(!self.touching.contains(&contact.other), "a contact began twice");
        self.touching.push(contact.other);
        meddle(world, 0.1);
    }

    fn touch_ended(&mut self, _: &mut Body, other: ActorId, world: &mut World) {
        assert_eq!(
            self.touching.extract_if(.., |id| *id == other).count(),
            1,
            "a contact ended without beginning"
        );
        meddle(world, 0.1);
    }

    fn hear(&mut self, _: &mut Body, _: &Message, world: &mut World) {
        meddle(world, 0.02);
    }

    fn removed(&mut self, _: &mut Body, world: &mut World) {
        meddle(world, 0.5);
    }
}

#[derive(Clone, Debug)]
struct Den;

impl Scene for Den {
    fn create(&mut self, world: &mut World) {
        world.set_gravity(vec2(0.0, 300.0));
        world.set_bounds(Rect::new(0.0, 0.0, 200.0, 200.0));
        (0..20).for_each(|_| spawn_imp(world));
    }

    fn update(&mut self, world: &mut World) {
        if world.count::<Imp>() < 20 {
            spawn_imp(world);
        }
    }
}

fn den(seed: u64) -> Playtest {
    game().size(200, 200).share(Known::default()).seed(seed).test(Den)
}

#[test]
fn spawning_removing_and_cancelling_from_any_callback_is_safe() {
    for seed in 0..40 {
        let mut game = den(seed);
        for _ in 0..400 {
            game.run(1);
            for (imp, _) in game.actors::<Imp>() {
                assert!(
                    imp.touching.iter().all(|&other| game.exists(other)),
                    "seed {seed}: a contact never ended"
                );
            }
        }
        assert!(game.shared::<Known>().ids.len() > 50);
    }
}

#[test]
fn a_snapshot_from_any_tick_continues_to_the_same_checksums() {
    for seed in 0..6 {
        let mut game = den(seed);
        let history: Vec<_> = (0..200).map(|_| (game.clone(), game.run(1).checksum())).collect();
        for (tick, (snapshot, _)) in history.iter().enumerate() {
            let mut snapshot = snapshot.clone();
            // Drawing must change nothing.
            snapshot.texts();
            for (_, checksum) in history[tick..].iter().take(if tick % 50 == 0 { 200 } else { 8 }) {
                assert_eq!(snapshot.run(1).checksum(), *checksum, "seed {seed}, from tick {tick}");
            }
        }
        assert_ne!(game.checksum(), den(seed + 1).run(200).checksum());
    }
}
