//! The rules that programs and takes rely on for ever.

use crate::support::*;
use retake::prelude::*;

#[derive(Clone, Debug)]
struct Drone {
    life: u32,
}

impl Drone {
    fn fire(&mut self, body: &mut Body, world: &mut World) {
        world.spawn(Photon, Body::circle(2.0).at(body.position).moving(vec2(0.0, 200.0)));
    }

    fn damage(&mut self, body: &mut Body, world: &mut World) {
        self.life -= 1;
        if self.life == 0 {
            world.remove(body.id());
        }
    }
}

impl Actor for Drone {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        let patrol = move_by(vec2(0.0, 20.0), 0.5).then(wait(1.0)).then(call(Drone::fire));
        world.schedule(body.id(), patrol.forever());
    }
}

#[derive(Clone, Debug)]
struct Photon;

impl Actor for Photon {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.with(contact.other, Drone::damage).is_some() {
            world.remove(body.id());
        }
    }
}

#[test]
fn a_drone_patrols_and_shoots_another_but_not_itself() {
    let mut game = empty();
    let [shooter, target] = [0.0, 100.0].map(|y| game.add(Drone { life: 1 }, square(20.0, 0.0, y)));
    assert_eq!((game.run(89).count::<Photon>(), game.at(shooter).y), (0, 20.0));
    assert_eq!(game.run(1).count::<Photon>(), 2);
    game.run(60);
    assert!(game.exists(shooter) && !game.exists(target));
}

#[test]
fn queries_include_the_running_actor_as_it_was_lent() {
    let mut game = empty();
    let [own, other] = [0.0, 100.0].map(|x| game.add(Thing, square(10.0, x, 0.0)));
    game.act(|world| {
        world.with(own, |_: &mut Thing, body, world| {
            body.position.x = 500.0;
            assert!(world.count::<Thing>() == 2 && world.is::<Thing>(own));
            assert_eq!(world.body(own).unwrap().position, Vec2::ZERO);
            assert_eq!(world.near::<Thing>(Vec2::ZERO, 1.0).count(), 1);
            assert!(world.actors::<Thing>().map(|(_, body)| body.id()).eq([other]));
            world.each(|_: &mut Thing, body, _| body.position.y = 1.0);
        })
    });
    assert_eq!([game.at(own), game.at(other)], [vec2(500.0, 0.0), vec2(100.0, 1.0)]);
}

#[test]
fn borrowing_a_running_actor_panics_and_later_reaches_it_in_the_same_tick() {
    let mut game = empty();
    let [a, b] = ["a", "b"].map(|name| game.add(Thing, square(1.0, 0.0, 0.0).named(name)));
    let through_b = |back: fn(ActorId, &mut World)| {
        call(move |_: &mut Thing, _, world| {
            _ = world.with(b, |_: &mut Thing, _, world| back(a, world))
        })
    };
    let mut rude = game.clone();
    rude.act(|world| {
        world.schedule(a, through_b(|a, world| _ = world.with(a, |_: &mut Thing, _, _| ())))
    });
    assert_panics(|| rude.run(1), &["`Thing`", "\"a\"", "world.later"]);

    game.act(|world| {
        world.schedule(
            a,
            through_b(|a, world| {
                world.later(a, |_: &mut Thing, _, world| log(world, world.tick()))
            }),
        )
    });
    assert_eq!(game.run(1).take_log(), "0");
}

#[test]
fn calling_a_method_of_another_type_panics() {
    let mut game = empty();
    let thing = game.add(Thing, square(1.0, 0.0, 0.0));
    game.act(|world| world.schedule(thing, call(Drone::fire)));
    assert_panics(|| game.run(1), &["`Drone`", "`Thing`"]);
}

#[test]
fn a_removed_actor_is_skipped_at_once_and_readable_until_the_tick_ends() {
    let mut game = empty();
    let drone = game.add(Drone { life: 1 }, square(20.0, 0.0, 0.0));
    game.clone().act(|world| {
        world.remove(drone);
        assert!(world.with(drone, Drone::damage).is_none());
        assert_eq!(world.count::<Drone>() + world.near::<Drone>(Vec2::ZERO, 5.0).count(), 0);
        assert!(
            world.is::<Drone>(drone)
                && world.body(drone).is_some()
                && world.get::<Drone>(drone).is_some()
        );
    });
    for x in [-8.0, 8.0] {
        game.add(Photon, square(2.0, x, 0.0));
    }
    assert_eq!(game.run(1).count::<Photon>(), 1, "the second photon finds no drone");
    assert!(game.body(drone).is_none());
}

#[test]
fn a_contact_begins_once_ends_once_and_spares_the_spawner_until_they_have_parted() {
    let mut game = empty();
    let mother = game.add(Thing, square(20.0, 0.0, 0.0).named("mother"));
    let child = game
        .act(|world| {
            world.with(mother, |_: &mut Thing, _, world| {
                world.spawn(Spy::default(), square(4.0, 0.0, 0.0))
            })
        })
        .unwrap();
    let out_and_back = move_by(vec2(30.0, 0.0), 0.5).then(move_by(vec2(-30.0, 0.0), 0.5));
    game.act(|world| world.schedule(child, out_and_back.repeat(2)));
    assert_eq!(game.run(30).take_log(), "");
    assert_eq!(game.run(30).take_log(), "+mother");
    assert!(game.contacts(child).map(|contact| contact.other).eq([mother]));
    assert_eq!(game.run(30).take_log(), "-mother");
    assert_eq!(game.contacts(child).count(), 0);
}

#[test]
fn ids_are_unique_across_scenes_and_outlast_a_new_body() {
    let mut game = empty();
    let old = game.add(Thing, square(1.0, 0.0, 0.0));
    game.act(|world| world.with(old, |_: &mut Thing, body, _| *body = Body::circle(9.0)));
    assert_eq!(game.body(old).map(|body| (body.id(), body.is_round())), Some((old, true)));
    game.act(|world| *world.body_mut(old).unwrap() = Body::rect(3.0, 3.0));
    assert_eq!(game.run(1).body(old).map(|body| (body.id(), body.is_round())), Some((old, false)));

    game.act(|world| _ = world.go(Empty));
    let new = game.add(Thing, square(1.0, 0.0, 0.0));
    assert!(new != old && game.body(old).is_none());
}

#[test]
fn joins_cost_no_time_and_a_handle_cancels() {
    let mut game = empty();
    let ten = (1..10).fold(wait(0.1).boxed(), |all, _| all.then(wait(0.1)).boxed());
    let handles =
        game.act(|world| [world.schedule(None, ten), world.schedule(None, wait(0.1).repeat(10))]);
    let cancelled = game.act(|world| world.schedule(None, wait(0.5).then(mark())));
    game.run(29).act(|world| world.cancel(cancelled));
    assert_eq!(handles.map(|handle| game.clone().run(30).is_running(handle)), [true; 2]);
    assert_eq!(handles.map(|handle| game.clone().run(31).is_running(handle)), [false; 2]);
    assert_eq!(game.run(60).take_log(), "");
}

#[test]
fn random_numbers_can_be_taken_inside_a_spawn_and_follow_the_seed() {
    let place = |seed| {
        let mut game = game().seed(seed).test(Empty);
        let rock = game.act(|world| {
            world.spawn(Thing, Body::circle(2.0).at(vec2(world.random(0.0..640.0), 0.0)))
        });
        game.at(rock)
    };
    assert!(place(1) == place(1) && place(1) != place(2));
}

trait Switchable {
    fn toggle(&mut self) -> bool;
}

#[derive(Clone, Debug)]
struct Lamp(bool);

impl Switchable for Lamp {
    fn toggle(&mut self) -> bool {
        self.0 ^= true;
        self.0
    }
}

impl Actor for Lamp {
    roles!(Switchable, std::fmt::Debug);
}

#[test]
fn an_actor_is_used_and_found_through_its_roles() {
    let mut game = empty();
    let (thing, lamp) =
        (game.add(Thing, square(9.0, 0.0, 0.0)), game.add(Lamp(false), square(9.0, 50.0, 0.0)));
    let toggled = [thing, lamp]
        .map(|id| game.act(|world| world.with::<dyn Switchable, _>(id, |it, _, _| it.toggle())));
    assert_eq!(toggled, [None, Some(true)]);
    assert_eq!(game.count::<dyn Switchable>(), 1);
    assert_eq!(game.nearest::<dyn Switchable>(Vec2::ZERO).unwrap().id(), lamp);
    assert_eq!(game.ray::<dyn Switchable>(vec2(-20.0, 0.0), vec2(99.0, 0.0)).unwrap().id, lamp);
    assert_eq!(format!("{:?}", game.get::<dyn std::fmt::Debug>(lamp).unwrap()), "Lamp(true)");
}
