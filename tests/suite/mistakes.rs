//! A beginner's likely mistakes, and the lawful games that look most like them.

use crate::support::*;
use retake::draw::Light;
use retake::prelude::*;
use retake::testing::{Monkey, Playtest};

#[derive(Clone, Debug)]
struct Hero(fn(&mut Body, &mut World));

impl Actor for Hero {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.0(body, world);
    }
}

const IDLE: Hero = Hero(|_, _| {});

fn hero() -> Body {
    square(10.0, 100.0, 100.0)
}

fn with(gravity: f32, actor: Hero, body: Body) -> Playtest {
    let mut game = game().dev_tools(true).test(Empty);
    game.act(|world| world.set_gravity(vec2(0.0, gravity)));
    game.add(actor, body);
    game
}

#[track_caller]
fn assert_warns_once(mut game: Playtest, parts: &[&str]) {
    let warnings = game.run(700).warnings();
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert_says(&warnings[0], parts);
}

#[track_caller]
fn assert_quiet(mut game: Playtest) {
    assert_eq!(game.run(700).warnings(), [""; 0]);
}

#[test]
fn gravity_with_nothing_dynamic() {
    assert_warns_once(with(900.0, IDLE, hero()), &["`Hero`", "gravity", "`.dynamic()`"]);
    assert_warns_once(with(900.0, IDLE, hero().solid()), &["`Hero`", "gravity"]);
    assert_quiet(with(900.0, IDLE, hero().dynamic().edge(Edge::Remove)));
    assert_quiet(with(0.0, IDLE, hero()));
}

#[test]
fn a_solid_hero_that_goes_into_a_wall() {
    let walks = Hero(|body, _| body.velocity.x = 90.0);
    let mut tiled = with(0.0, walks.clone(), hero().solid());
    let rock = [('#', Tile::colored(Color::GRAY).solid())];
    tiled.act(|world| world.set_map(Map::from_rows(&["..#..#"], 128, &rock)));
    assert_warns_once(tiled, &["`Hero`", "`.solid()`", "`.dynamic()`"]);

    let wall = square(40.0, 200.0, 100.0).solid();
    let (mut boxed, mut door) = (with(0.0, walks, hero().solid()), with(0.0, IDLE, wall.clone()));
    boxed.add(Thing, wall);
    assert_warns_once(boxed, &["`Hero`", "into a wall"]);
    let id = door.add(Thing, hero().solid());
    door.act(|world| world.schedule(id, move_by(vec2(100.0, 0.0), 1.0)));
    assert_quiet(door);
}

#[test]
fn a_dynamic_body_that_is_placed_in_every_tick() {
    let by_hand = [
        Hero(|body, _| body.position.x += 2.0),
        Hero(|body, _| body.teleport(body.position + Vec2::RIGHT)),
    ];
    for actor in by_hand {
        assert_warns_once(
            with(0.0, actor, hero().dynamic()),
            &["`Hero`", "teleported", "velocity"],
        );
    }
    let clamped = Hero(|body, _| {
        body.velocity.x = 200.0;
        body.position.x = body.position.x.min(150.0);
    });
    assert_quiet(with(0.0, clamped, hero().dynamic()));
    let mut led = with(0.0, IDLE, hero());
    let id = led.add(Thing, square(9.0, 9.0, 9.0).dynamic());
    led.act(|world| world.schedule(id, move_by(vec2(300.0, 0.0), 3.0)));
    assert_quiet(led);
}

#[test]
fn masks_that_keep_overlapping_bodies_apart() {
    let meeting = |own: Body, other: Body| {
        let mut game = with(0.0, IDLE, own.moving(vec2(30.0, 0.0)));
        game.add(Thing, other.at(vec2(140.0, 100.0)));
        game
    };
    let forgotten = meeting(hero().mask(0b01), hero().groups(0b10));
    assert_warns_once(
        forgotten,
        &["`Hero` overlaps `Thing`", "mask 0b1,", "groups 0b10 and mask all"],
    );
    let coin = || hero().groups(0b10).moving(vec2(1.0, 0.0));
    assert_warns_once(meeting(hero().mask(0b10), coin().mask(0b100)), &["masks keep them apart"]);
    assert_quiet(meeting(hero().mask(0b01), coin()));
    assert_quiet(meeting(hero(), hero().mask(0)));
}

#[test]
fn what_is_added_in_every_tick() {
    let adders = [
        (Hero(|body, world| _ = world.schedule(body.id(), turn_by(1.0, 0.2))), "actions"),
        (Hero(|_, world| _ = world.show(Overlay::Game, |_, _| {})), "drawings on overlays"),
        (Hero(|_, world| _ = world.add_listener(Empty)), "listeners"),
        (Hero(|_, world| world.add_light(Light::point(1.0, Color::RED))), "lights"),
    ];
    for (actor, what) in adders {
        assert_warns_once(
            with(0.0, actor, hero()),
            &["`Hero` adds", what, "every tick", "`create`"],
        );
    }
    let restarts = Hero(|body, world| {
        world.cancel_actions(body.id());
        world.schedule(body.id(), wait(5.0));
        let spark = world.spawn(Thing, hero().ghost().lifetime(1.0));
        world.schedule(spark, turn_by(1.0, 1.0));
        world.show_for(Overlay::Map, world.dt(), |_, _| {});
    });
    assert_quiet(with(0.0, restarts, hero()));
}

#[test]
fn an_actor_that_falls_for_ever() {
    let mut many = with(900.0, IDLE, hero().dynamic());
    many.add(IDLE, square(9.0, 9.0, 9.0).dynamic());
    assert_warns_once(many, &["`Hero`", "falling for ever", "Edge::Remove"]);
    let mut well = with(100.0, IDLE, hero().dynamic());
    well.add(Thing, square(99.0, 100.0, 3000.0).solid());
    assert_quiet(well);
}

#[test]
fn wrong_units_and_forgotten_shots() {
    assert_warns_once(with(0.0, IDLE, hero().angle(90.0)), &["`Hero`", "radians"]);
    assert_warns_once(with(9.81, IDLE, hero().dynamic().edge(Edge::Stop)), &["pixels", "9.8"]);
    let gun = Hero(|_, world| _ = world.spawn(Thing, hero().moving(vec2(3000.0, 0.0))));
    assert_warns_once(with(0.0, gun, hero()), &["`Thing`", "out of sight", "Edge::Remove"]);
}

#[test]
fn the_warnings_change_nothing_can_be_turned_off_and_can_fail_the_monkey() {
    let mut games = [true, false].map(|is_on| {
        let mut game = game().dev_tools(is_on).test(Empty);
        game.add(IDLE, hero().angle(90.0));
        game
    });
    let [on, off] = games.each_mut().map(|game| (game.run(60).checksum(), game.warnings().len()));
    assert_eq!((on.1, off), (1, (on.0, 0)));
    let monkey = Monkey::new(|_| with(900.0, IDLE, hero())).seeds(0..1).ticks(60).forbid_warnings();
    assert_says(monkey.find().unwrap(), &["the game warned", "gravity"]);
}

#[test]
fn a_solid_box_that_only_looks_like_a_ramp_is_named() {
    let plank = Body::rect(300.0, 10.0).solid();
    for (ramp, count) in [(plank.clone().angle(0.5), 1), (plank.turned(0.5), 0)] {
        let mut game = empty();
        game.add(Thing, ramp);
        let warnings = game.run(40).warnings();
        assert_eq!(warnings.iter().filter(|it| it.contains("`.turned(angle)`")).count(), count);
    }
}
