//! Finding actors, their ties, their messages and their thoughts.

use crate::support::*;
use retake::prelude::*;
use retake::{AnyKind, Boxable, Checksum, Dice, cloneable_box};

#[test]
fn searches_agree_with_brute_force_while_bodies_are_moved() {
    let (mut game, dice) = (empty(), Dice::new(5));
    let point = || vec2(dice.random(0.0..900.0), dice.random(0.0..900.0));
    let ids: Vec<_> = (0..400)
        .map(|_| game.add(Thing, square(dice.random(1.0..40.0), 0.0, 0.0).at(point())))
        .collect();
    game.act(|world| {
        for _ in 0..300 {
            world.body_mut(*dice.pick(&ids)).unwrap().position = point();
            let (at, area) = (point(), Rect::centered(point(), vec2(120.0, 60.0)));
            let inside = world.bodies::<Thing>().filter(|body| body.bounds().overlaps(area));
            assert!(world.within::<AnyKind>(area).map(Body::id).eq(inside.map(Body::id)));
            let nearest = world
                .bodies::<Thing>()
                .min_by(|a, b| a.position.distance_to(at).total_cmp(&b.position.distance_to(at)));
            assert_eq!(world.nearest::<Thing>(at).map(Body::id), nearest.map(Body::id));
        }
    });
}

#[test]
fn actors_are_found_by_name_and_by_ray() {
    let mut game = empty();
    game.add(Thing, square(10.0, 0.0, 0.0));
    game.add(Thing, square(10.0, 90.0, 0.0));
    let ball = game.add(Thing, Body::circle(5.0).at(vec2(50.0, 3.0)).named("ball"));
    assert_eq!(
        (game.named("ball").map(Body::id), game.named("bell").map(Body::id)),
        (Some(ball), None)
    );
    let hit = game.ray::<Thing>(Vec2::ZERO, vec2(100.0, 0.0)).unwrap();
    assert_eq!(
        (hit.id, hit.point.round(), (hit.normal * 5.0).round()),
        (ball, vec2(46.0, 0.0), vec2(-4.0, -3.0))
    );
    assert!(game.ray::<Thing>(Vec2::ZERO, vec2(45.0, 0.0)).is_none());
}

#[test]
fn an_attached_actor_moves_turns_and_is_removed_with_its_parent() {
    let mut game = empty();
    let ship = game
        .add(Spy::default(), square(30.0, 0.0, 0.0).moving(vec2(60.0, 0.0)).spin(math::PI / 2.0));
    let turret = game.add(Thing, square(30.0, 0.0, 0.0).moving(vec2(0.0, 90.0)));
    game.act(|world| world.attach(turret, ship, vec2(10.0, 0.0)));
    assert_eq!((game.run(60).at(turret).round(), game.take_log()), (vec2(60.0, 10.0), "".into()));
    assert_panics(
        || game.clone().act(|world| world.attach(ship, turret, Vec2::ZERO)),
        &["hang from itself"],
    );
    game.act(|world| world.remove(ship));
    assert_eq!(game.count::<AnyKind>(), 0);
}

#[test]
fn a_stowed_actor_waits_and_is_carried_into_the_next_scene() {
    let mut game = empty();
    let [hero, key, left_behind] = [0.0, 50.0, 99.0].map(|x| game.add(Thing, square(5.0, x, 0.0)));
    game.act(|world| {
        world.schedule(key, wait(0.1).then(mark()));
        world.stow(key, hero);
    });
    assert_eq!((game.run(20).count::<Thing>(), game.take_log()), (2, "".into()));
    game.act(|world| {
        world.carry(hero);
        world.go(Empty);
    });
    assert!(game.stowed(hero).eq([key]) && !game.exists(left_behind));
    game.act(|world| world.bring_out(key, vec2(7.0, 7.0)));
    assert_eq!((game.run(10).at(key), game.take_log()), (vec2(7.0, 7.0), "25".into()));
}

#[derive(Clone, Debug)]
struct Chatty(&'static str);

impl Actor for Chatty {
    fn create(&mut self, _: &mut Body, world: &mut World) {
        log(world, format!("{}.create", self.0));
    }

    fn hear(&mut self, _: &mut Body, message: &Message, world: &mut World) {
        match message.get::<u32>() {
            Some(number) => log(world, format!("{}.{number}", self.0)),
            None => world.publish(()),
        }
    }

    fn removed(&mut self, _: &mut Body, world: &mut World) {
        log(world, format!("{}.removed@{}", self.0, world.tick()));
    }
}

impl Scene for Chatty {
    fn hear(&mut self, message: &Message, world: &mut World) {
        message
            .get::<u32>()
            .into_iter()
            .for_each(|number| log(world, format!("{}.{number}", self.0)));
    }
}

#[test]
fn messages_reach_actors_then_the_scene_then_its_listeners() {
    let mut game = game().test(Chatty("scene"));
    let listener = game.act(|world| world.add_listener(Chatty("listener")));
    game.add(Chatty("a"), square(1.0, 0.0, 0.0));
    game.add(Chatty("b"), square(1.0, 0.0, 0.0).lifetime(0.5));
    game.act(|world| [1u32, 2].map(|number| world.publish(number)));
    assert_eq!(
        game.take_log(),
        "a.create b.create a.1 b.1 scene.1 listener.1 a.2 b.2 scene.2 listener.2"
    );
    game.run(60).act(|world| {
        world.cancel(listener);
        world.publish(3u32);
    });
    assert_eq!(game.take_log(), "b.removed@29 a.3 scene.3");
}

#[derive(Clone, Debug)]
struct Phoenix;

impl Phoenix {
    fn again(&mut self, body: &mut Body, world: &mut World) {
        world.later(body.id(), Self::again);
    }
}

impl Actor for Phoenix {
    fn removed(&mut self, body: &mut Body, world: &mut World) {
        let next = world.spawn(Phoenix, body.clone());
        world.remove(next);
    }
}

#[derive(Clone, Debug)]
struct Breeder;

impl Actor for Breeder {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        world.spawn(Breeder, body.clone());
    }
}

#[test]
fn endless_chains_are_reported() {
    for echoes in [1, 3] {
        let mut game = empty();
        (0..echoes).for_each(|_| _ = game.add(Chatty("echo"), square(1.0, 0.0, 0.0)));
        assert_panics(
            || game.act(|world| world.publish(())),
            &["without end", "limit of 1000", "the message `()`"],
        );
    }
    let mut game = empty();
    let phoenix = game.add(Phoenix, square(1.0, 0.0, 0.0));
    assert_panics(
        || game.clone().act(|world| world.later(phoenix, Phoenix::again)),
        &["without end", "`Phoenix`"],
    );
    assert_panics(
        || game.clone().act(|world| world.remove(phoenix)),
        &["without end", "`Phoenix`"],
    );
    assert_panics(|| game.add(Breeder, square(1.0, 0.0, 0.0)), &["without end", "`Breeder`"]);
}

#[test]
fn the_deepest_spawn_fits_the_small_stack_of_windows_and_browsers() {
    let breed = || {
        assert_panics(|| empty().add(Breeder, square(1.0, 0.0, 0.0)), &["500 times over"]);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(breed).unwrap().join().unwrap();
}

trait Tactic: Boxable {
    fn aim(&mut self, body: &Body, world: &Mind) -> Vec2;
}

cloneable_box!(Tactic);

#[derive(Clone, Debug)]
struct Flock;

impl Tactic for Flock {
    fn aim(&mut self, body: &Body, world: &Mind) -> Vec2 {
        let neighbour =
            world.nearest_to::<Bird>(body).and_then(|other| world.get::<Bird>(other.id()));
        neighbour.map_or(Vec2::ZERO, |bird| bird.aim / 2.0)
            + Vec2::from_angle(world.random(0.0..math::TAU)) * 40.0
    }
}

#[derive(Clone, Debug)]
struct Bird {
    tactic: Box<dyn Tactic>,
    aim: Vec2,
    thoughts: u32,
}

impl Actor for Bird {
    fn think(&mut self, body: &Body, world: &Mind) {
        (self.aim, self.thoughts) = (self.tactic.aim(body, world), self.thoughts + 1);
    }

    fn update(&mut self, body: &mut Body, _: &mut World) {
        body.velocity = self.aim;
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.thoughts);
    }
}

#[test]
fn thinking_keeps_its_rate_is_spread_over_ticks_and_ignores_the_thread_count() {
    let checksums = ["1", "2", "7"].map(|threads| {
        let mut game = game().tick_rate(20).args(&["--threads", threads]).test(Empty);
        for index in 0..400 {
            let bird = Bird { tactic: Box::new(Flock), aim: Vec2::ZERO, thoughts: 0 };
            game.add(bird, square(2.0, (index % 20 * 9) as f32, (index / 20 * 9) as f32));
        }
        let first_tick: u32 = game.run(1).actors::<Bird>().map(|(bird, _)| bird.thoughts).sum();
        assert!((90..=110).contains(&first_tick), "{first_tick} of 400 thought at once");
        assert!(game.run(39).actors::<Bird>().all(|(bird, _)| bird.thoughts == 10));
        game.checksum()
    });
    assert_eq!(checksums, [checksums[0]; 3]);
}

#[test]
fn a_blast_lends_each_living_actor_in_reach_once() {
    let mut game = empty();
    let ids = [0.0, 30.0, 40.0, 200.0].map(|x| game.add(Spy::default(), square(10.0, x, 0.0)));
    game.add(Thing, square(10.0, 20.0, 0.0));
    game.act(|world| {
        world.each_near(Vec2::ZERO, 50.0, |_: &mut Spy, body, world| {
            log(world, body.position.x);
            world.remove(ids[1]);
        });
        assert!(world.get_mut::<Spy>(ids[1]).is_none() && world.get_mut::<Thing>(ids[0]).is_none());
        assert!(world.get_mut::<Spy>(ids[0]).is_some());
    });
    assert_eq!(game.take_log(), "0 40");
}

/// Swaps its world for one that has so many actors of another type: in `update`, or when it hears.
#[derive(Clone, Debug)]
struct Portal(u32, bool);

impl Portal {
    fn open(&self, world: &mut World) {
        let mut other = empty();
        (0..self.0).for_each(|_| _ = other.add(Spy::default(), square(1.0, 0.0, 0.0)));
        other.act(|there| std::mem::swap(there, world));
    }
}

impl Actor for Portal {
    fn update(&mut self, _: &mut Body, world: &mut World) {
        if self.1 { self.open(world) } else { world.publish(()) }
    }

    fn hear(&mut self, _: &mut Body, _: &Message, world: &mut World) {
        self.open(world);
    }
}

#[test]
fn swapping_worlds_under_a_running_actor_is_a_panic_and_no_crash() {
    for (others, in_update) in [(0, true), (1, true), (3, true), (1, false)] {
        let mut game = empty();
        game.add(Portal(others, in_update), square(1.0, 0.0, 0.0));
        assert_panics(|| _ = game.run(3), &["swapped"]);
    }
}
