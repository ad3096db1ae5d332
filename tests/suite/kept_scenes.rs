//! Scenes that are left and visited again, and that hear who comes and goes.

use crate::support::*;
use retake::prelude::*;

#[derive(Clone, Debug)]
struct Place(&'static str);

impl Scene for Place {
    fn create(&mut self, world: &mut World) {
        world.spawn(Thing, square(1.0, 0.0, 0.0).named(self.0));
        log(world, format!("+{}", self.0));
    }

    fn uncovered(&mut self, world: &mut World) {
        log(world, format!("={}", self.0));
    }

    fn dispose(&mut self, world: &mut World) {
        assert!(world.named(self.0).is_some(), "a scene ends in its own world");
        log(world, format!("-{}", self.0));
    }
}

type Change = fn(&mut World);

/// Makes each change, and checks what the scenes then log.
#[track_caller]
fn check(steps: &[(Change, &str)]) {
    let mut game = game().test(Place("first"));
    game.take_log();
    for (number, (change, wanted)) in steps.iter().enumerate() {
        game.act(change);
        assert_eq!(game.run(1).take_log(), *wanted, "step {number}");
    }
}

fn visit(world: &mut World, name: &'static str) {
    world.visit(name, Place(name));
}

#[test]
fn only_a_scene_with_a_name_is_kept_and_only_by_a_visit() {
    check(&[
        (|world| visit(world, "a"), "-first +a"),
        (|world| visit(world, "b"), "+b"),
        (|world| visit(world, "a"), "=a"),
        (|world| visit(world, "a"), "=a"),
        (|world| _ = world.go(Place("c")), "-a +c"),
        (|world| assert!(world.is_kept("b") && !world.is_kept("a")), ""),
        (|world| visit(world, "a"), "-c +a"),
        (|world| _ = world.start_over(Place("d")), "-a -b +d"),
        (|world| visit(world, "b"), "-d +b"),
    ]);
}

#[test]
fn a_scene_that_loses_its_name_ends_unless_it_is_on_the_stack() {
    check(&[
        (|world| world.keep_as("home"), ""),
        (|world| visit(world, "a"), "+a"),
        (|world| visit(world, "b"), "+b"),
        (|world| world.keep_as("home"), "-first"),
        (|world| assert!(!world.is_kept("b")), ""),
        (|world| (world.discard("a"), visit(world, "a")).1, "-a +a"),
        (|world| world.discard("a"), ""),
        (|world| visit(world, "home"), "-a =b"),
        (|world| (world.discard("home"), visit(world, "home")).1, "-b +home"),
    ]);
}

#[test]
fn a_visit_down_the_stack_leaves_all_that_are_above() {
    check(&[
        (|world| world.keep_as("first"), ""),
        (|world| _ = world.push(Place("a")), "+a"),
        (|world| world.keep_as("a"), ""),
        (|world| _ = world.push(Place("b")), "+b"),
        (|world| _ = world.push(Place("c")), "+c"),
        (|world| visit(world, "first"), "-c -b =first"),
        (|world| visit(world, "a"), "=a"),
    ]);
}

#[test]
fn kept_scenes_end_with_the_game() {
    static ENDED: std::sync::Mutex<Vec<u32>> = std::sync::Mutex::new(Vec::new());

    #[derive(Clone, Debug)]
    struct Stop(u32);

    impl Scene for Stop {
        fn update(&mut self, world: &mut World) {
            world.visit(&self.0.to_string(), Stop(self.0 + 1));
        }

        fn dispose(&mut self, _: &mut World) {
            ENDED.lock().unwrap().push(self.0);
        }
    }

    game().args(&["--headless", "--ticks", "3"]).run(Stop(0)).unwrap();
    assert_eq!(*ENDED.lock().unwrap(), [0, 3, 1, 2]);
}

#[test]
fn a_kept_scenes_sounds_wait_and_can_be_cancelled_from_another() {
    let mut game = game().test(Place("first"));
    let [_, second] = [220.0, 330.0]
        .map(|pitch| game.act(|world| world.schedule(None, Sound::tone(pitch, 1.0).looped())));
    game.act(|world| world.keep_as("first"));
    game.run(6).act(|world| visit(world, "a"));
    assert!(game.run(20).playing().is_empty());
    let mut snapshot = game.clone();
    game.act(|world| world.cancel(second));
    for (game, count) in [(game.run(1), 1), (&mut snapshot, 2)] {
        game.act(|world| visit(world, "first"));
        let playing = game.run(7).playing();
        assert_eq!(playing.len(), count);
        assert_near(playing[0].position, 0.2, 0.02);
    }
}

/// Logs comings and goings by name.
#[derive(Clone, Debug)]
struct Porter(&'static str);

impl Scene for Porter {
    fn actor_added(&mut self, id: ActorId, world: &mut World) {
        let name = world.body(id).unwrap().name().to_owned();
        log(world, format!("{}+{name}", self.0));
        if name == "rabbit" {
            world.spawn(Thing, square(1.0, 0.0, 0.0).named("rabbit"));
        }
    }

    fn actor_removed(&mut self, id: ActorId, world: &mut World) {
        assert!(world.is::<Thing>(id));
        let name = world.body(id).unwrap().name().to_owned();
        log(world, format!("{}-{name}", self.0));
    }
}

#[test]
fn a_scene_and_its_listeners_hear_of_each_actor_that_comes_or_goes() {
    let mut game = game().test(Porter("s"));
    let named = |name: &str| square(1.0, 0.0, 0.0).named(name);
    let [bag, key] = ["bag", "key"].map(|name| game.add(Thing, named(name)));
    game.act(|world| {
        let moth = world.spawn(Thing, named("moth"));
        world.add_listener(Porter("l"));
        world.remove(moth);
    });
    assert_eq!(game.take_log(), "s+bag s+key s+moth l+moth s-moth l-moth");
    game.act(|world| {
        world.stow(key, bag);
        world.carry(bag);
        world.push(Porter("t"));
    });
    assert_eq!(game.take_log(), "s-bag l-bag s-key l-key t+bag t+key");
    game.act(|world| _ = world.schedule(bag, remove()));
    assert_eq!(game.run(1).take_log(), "t-bag t-key");
    game.add(Thing, named("left"));
    game.act(|world| _ = world.pop());
    assert_eq!(game.take_log(), "t+left");
}

#[test]
fn hooks_that_spawn_without_end_are_stopped() {
    let mut game = game().test(Porter("s"));
    let rabbit = square(1.0, 0.0, 0.0).named("rabbit");
    assert_panics(|| game.add(Thing, rabbit), &["`actor_added`", "without end", "`Thing`"]);
}
