//! The order of a tick, and the stack of scenes.

use crate::support::*;
use retake::prelude::*;

#[derive(Clone, Debug)]
struct Diarist(&'static str);

macro_rules! logging {
    ($($hook:ident)+) => {$(
        fn $hook(&mut self, world: &mut World) {
            log(world, format!("{}.{}", self.0, stringify!($hook)));
        }
    )+};
}

impl Scene for Diarist {
    logging!(create input update uncovered dispose);
}

impl Actor for Diarist {
    const THINK_RATE: u32 = 60;

    fn think(&mut self, _: &Body, _: &Mind) {
        self.0 = "thoughtful";
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        log(world, format!("{}.update@{}", self.0, body.position.x));
    }

    fn touch(&mut self, body: &mut Body, _: Contact, world: &mut World) {
        log(world, format!("touch@{}", body.position.x));
        world.remove(body.id());
    }

    fn removed(&mut self, _: &mut Body, world: &mut World) {
        log(world, "removed");
    }
}

#[test]
fn a_tick_keeps_its_order_and_a_pause_leaves_only_input() {
    let mut game = game().test(Diarist("scene"));
    game.add(Diarist("actor"), square(9.0, 0.0, 0.0).moving(vec2(60.0, 0.0)));
    game.add(Thing, square(9.0, 0.0, 0.0));
    game.act(|world| {
        world.add_listener(Diarist("listener"));
        world.schedule(None, run(|world| log(world, "action")));
        world.pause();
    });
    assert_eq!(game.run(1).take_log(), "scene.create listener.create scene.input listener.input");
    game.act(World::resume);
    let tick = "scene.input listener.input action thoughtful.update@0 touch@1 scene.update listener.update removed";
    assert_eq!(game.run(1).take_log(), tick);
}

#[test]
fn scenes_are_pushed_popped_and_replaced() {
    let mut game = game().test(Diarist("a"));
    let drifter = game.add(Thing, square(1.0, 0.0, 0.0).moving(vec2(60.0, 0.0)));
    game.act(|world| _ = world.push(Diarist("b")));
    assert_eq!(game.run(1).take_log(), "a.create b.create b.input b.update");
    assert!(!game.exists(drifter));
    game.act(|world| _ = world.go(Diarist("c")));
    game.act(|world| _ = world.pop());
    assert_eq!(
        (game.take_log(), game.at(drifter)),
        ("b.dispose c.create c.dispose a.uncovered".into(), Vec2::ZERO)
    );

    game.act(|world| _ = world.push(Diarist("d")));
    game.act(|world| _ = world.start_over(Diarist("e")));
    game.act(|world| _ = world.pop());
    assert_eq!(game.take_log(), "d.create d.dispose a.dispose e.create e.dispose");
    assert!(game.is_over());
}

#[derive(Clone, Debug)]
struct Restless;

impl Scene for Restless {
    fn create(&mut self, world: &mut World) {
        world.go(Restless);
    }
}

#[test]
fn scenes_that_change_without_end_are_reported() {
    assert_panics(|| game().test(Restless), &["without end", "limit of 1000"]);

    let mut game = crate::support::empty();
    let mut push = || game.act(|world| _ = world.push(retake::ui::Options::new()));
    (1..1000).for_each(|_| push());
    assert_panics(push, &["pushed", "limit of 1000"]);
}

#[test]
fn a_key_released_under_another_scene_is_up_on_return() {
    let mut game = empty();
    game.press(Key::Space).run(1).act(|world| _ = world.push(Empty));
    game.release(Key::Space).run(1).act(|world| _ = world.pop());
    assert!(!game.run(1).input().held(Key::Space));
    game.press(Key::Space);
    assert_eq!([(); 3].map(|()| game.run(1).input().pressed(Key::Space)), [true, false, false]);
}

#[test]
fn a_wait_that_never_ends_fails_with_the_tick_and_the_screen() {
    let mut game = empty();
    game.act(|world| {
        world.show(Overlay::Game, |canvas, _| {
            canvas.text("Press Space", Vec2::ZERO, &TextStyle::new(9.0))
        })
    });
    assert_panics(|| game.run_until(|_| false), &["tick 36000", "Press Space"]);
}

#[test]
fn actions_actors_and_tests_can_reach_the_scene_and_its_listeners() {
    #[derive(Clone, Debug)]
    struct Waves(u32);

    impl Scene for Waves {}

    impl Waves {
        fn next(&mut self, world: &mut World) {
            self.0 += 1;
            log(world, world.tick());
            world.play(Sound::ALARM);
        }
    }

    let mut own = game().test(Waves(0));
    let mut listening = empty();
    listening.act(|world| world.add_listener(Waves(0)));
    for game in [&mut own, &mut listening] {
        game.act_scene(|waves: &mut Waves, world| {
            waves.0 = 10;
            world.schedule(None, every(0.5, call_scene(Waves::next)));
        });
        assert!(game.run(60).heard(Sound::ALARM) && !game.heard(Sound::COIN));
        assert_eq!((game.take_log(), game.scene::<Waves>().unwrap().0), ("29 59".into(), 12));
    }
    assert_panics(|| empty().act(|world| world.later_scene(Waves::next)), &["`Waves` is needed"]);
}
