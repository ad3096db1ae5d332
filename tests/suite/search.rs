//! Searching a game's input for a way to win.

use crate::support::*;
use retake::testing::{Playtest, Search};
use retake::{Jump, prelude::*};

#[derive(Clone, Debug)]
struct Hero {
    jump: Jump,
    has_key: bool,
}

impl Actor for Hero {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        body.velocity.x = 120.0 * world.input().axis(Key::Left, Key::Right);
        self.jump.update(body, world, Key::Space);
        self.has_key |= body.position.x < 30.0;
        assert!(!(world.input().held(Key::P) && body.position.x > 150.0), "a fault far in");
    }
}

/// The key is at the left end and the door at the right, beyond a gap. A jump carries 96 pixels.
fn course(gap: f32) -> Playtest {
    let mut game = empty();
    game.act(|world| world.set_gravity(vec2(0.0, 800.0)));
    for floor in [Rect::new(0.0, 400.0, 300.0, 20.0), Rect::new(300.0 + gap, 400.0, 300.0, 20.0)] {
        game.add(Thing, Body::rect(floor.width, floor.height).at(floor.center()).solid());
    }
    let hero = Hero { jump: Jump::new(64.0, 0.4), has_key: false };
    game.add(hero, square(10.0, 100.0, 390.0).walker().edge(Edge::Remove));
    game
}

fn progress(game: &Playtest) -> f32 {
    let hero = game.actors::<Hero>().find(|(hero, body)| hero.has_key && body.on_ground());
    hero.map_or(0.0, |(_, body)| body.position.x)
}

fn search(game: &Playtest) -> Search<'_> {
    let search = Search::new(game, |game| progress(game) > 600.0).budget(200_000);
    search.score(|game| f32::from(game.actors::<Hero>().any(|(hero, _)| hero.has_key)))
}

#[test]
fn a_search_fetches_the_key_and_jumps_the_gap_and_its_script_does_the_same() {
    let mut game = course(95.0);
    game.run(7);
    let route = search(&game).find();
    assert!(route.reaches_goal && route.score == 1.0, "{route}");
    assert_eq!(search(&game).run(), route.script);
    assert!(progress(game.play_script(&route.script)) > 600.0);
    assert_eq!(game.tick(), 7 + route.ticks);
}

#[test]
fn a_gap_that_is_too_wide_gives_the_closest_try() {
    let mut game = course(140.0);
    let route = search(&game).score(progress).find();
    assert!(!route.reaches_goal && (295.0..306.0).contains(&route.score), "{route}");
    assert_eq!(progress(game.clone().play_script(&route.script)), route.score);
    assert_panics(|| search(&game).budget(1).run(), &["No way to the goal", "closest try"]);

    game.act(World::quit);
    assert!(!search(&game).budget(500).find().reaches_goal);
    assert_eq!(Search::new(&game, |game| game.is_over()).run(), "");
}

#[test]
fn a_panic_in_a_search_comes_with_its_script() {
    let game = course(0.0);
    let search = search(&game).control(Key::Right).control(Key::P);
    assert_panics(|| search.find(), &["panicked on this script", "press P"]);
}

#[test]
fn a_search_takes_over_from_the_middle_of_a_take() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let take = file.path().to_str().unwrap();
    game().args(&["--headless", "--ticks", "600", "--record", take]).run(Empty).unwrap();
    let mut game = game().args(&["--replay", take]).test(Empty);
    let search = Search::new(game.run(10), |game| game.input().held(Key::Space));
    let route = search.budget(1).find();
    assert!(route.reaches_goal && route.ticks < 590, "{route}");
}
