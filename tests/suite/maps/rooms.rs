//! Walking from one level into the next.

use super::*;
use serde_json::json;

#[derive(Clone, Debug)]
struct Hero;

impl Actor for Hero {}

#[derive(Clone, Debug)]
struct Room(String);

impl Scene for Room {
    fn create(&mut self, world: &mut World) {
        world.set_map(world.load_map(&self.0));
        world.keep_as(&self.0);
        let hero = world.first::<Hero>().map(Body::id);
        let hero = hero.unwrap_or_else(|| world.spawn(Hero, square(4.0, 150.0, 50.0).dynamic()));
        world.camera_mut().follow(hero);
        world.camera_mut().smoothing = 0.01;
        world.spawn(Thing, square(1.0, 0.0, 0.0).moving(vec2(60.0, 0.0)).named("clock"));
    }

    fn update(&mut self, world: &mut World) {
        let hero = world.first::<Hero>().unwrap().id();
        if let Some(exit) = world.exit_taken(hero) {
            log(world, format!("{}:{},{}", &exit.path[13..], exit.direction.x, exit.direction.y));
            world.carry_through(hero, &exit);
            world.visit(&exit.path, Room(exit.path.clone())).slide(-exit.direction, 0.2);
        }
    }
}

/// In the hall, which has the yard to its right and lower, and the cellar below both.
fn castle() -> (Playtest, ActorId, Folder) {
    let folder = Folder::new();
    let places = [("hall", 0, 0, 80), ("yard", 160, 20, 40), ("cellar", 0, 100, 120)];
    let maps = places.map(|(name, x, y, columns)| {
        let rows = if name == "yard" { 40 } else { 50 };
        folder.write(&format!("{name}.tmx"), tmx([columns, rows], 2, "", ""));
        json!({"fileName": format!("{name}.tmx"), "x": x, "y": y})
    });
    folder.write("castle.world", json!({"maps": maps}).to_string());
    let mut game = folder.start(game().size(20, 20));
    game.act(|world| _ = world.go(Room("castle.world#hall".into())));
    let hero = game.first::<Hero>().unwrap().id();
    (game, hero, folder)
}

fn walk(game: &mut Playtest, hero: ActorId, velocity: Vec2) -> String {
    let before = game.map().level().clone();
    game.act(|world| world.body_mut(hero).unwrap().velocity = velocity * 60.0);
    game.run_until(|game| *game.map().level() != before).take_log()
}

#[test]
fn an_actor_walks_on_into_the_next_room_with_what_it_holds() {
    let (mut game, hero, _folder) = castle();
    let lamp = game.add(Thing, square(1.0, 0.0, 0.0));
    game.act(|world| world.attach(lamp, hero, vec2(3.0, -1.0)));
    assert_eq!(walk(&mut game, hero, Vec2::RIGHT), "yard:1,0");
    assert_eq!((game.at(hero), game.at(lamp)), (vec2(0.0, 30.0), vec2(3.0, 29.0)));
    assert_eq!((game.run(2).at(hero), game.at(lamp)), (vec2(2.0, 30.0), vec2(5.0, 29.0)));
    assert_eq!(walk(&mut game, hero, Vec2::LEFT), "hall:-1,0");
    assert_eq!((game.at(hero), game.at(lamp)), (vec2(159.0, 50.0), vec2(162.0, 49.0)));
}

#[test]
fn a_room_is_as_it_was_left_and_its_camera_cuts_to_another_door() {
    let (mut game, hero, _folder) = castle();
    walk(&mut game, hero, Vec2::RIGHT);
    assert_eq!(walk(&mut game, hero, Vec2::DOWN), "cellar:0,1");
    game.act(|world| world.body_mut(hero).unwrap().teleport(vec2(40.0, 5.0)));
    assert_eq!(walk(&mut game, hero, Vec2::UP), "hall:0,-1");
    assert_eq!((game.named("clock").unwrap().position.x, game.count::<Hero>()), (10.0, 1));
    assert_eq!(game.act(|world| world.camera_mut().position), vec2(40.0, 90.0));
}

#[test]
fn an_edge_with_no_level_beyond_it_is_no_exit() {
    let (mut game, hero, _folder) = castle();
    game.act(|world| world.body_mut(hero).unwrap().teleport(vec2(170.0, 5.0)));
    assert_eq!(game.exit_taken(hero), None);
}

#[test]
fn a_change_of_rooms_rewinds() {
    let (mut game, hero, _folder) = castle();
    game.act(|world| world.body_mut(hero).unwrap().velocity = vec2(60.0, 0.0));
    let (start, last) = (game.keep_history().tick(), game.run(30).checksum());
    assert!(!game.seek(start + 5).is_kept("castle.world#yard"));
    assert_eq!(game.run(25).checksum(), last);
}

#[test]
#[cfg(feature = "rigid")]
fn a_rigid_body_goes_through_and_back() {
    let (mut game, hero, _folder) = castle();
    game.act(|world| world.remove(hero));
    let hero = game.add(Hero, square(4.0, 150.0, 50.0).rigid());
    game.act(|world| world.camera_mut().follow(hero));
    walk(&mut game, hero, Vec2::RIGHT);
    assert_near(game.run(5).at(hero).x, 5.0, 1.1);
    walk(&mut game, hero, Vec2::LEFT);
    assert_near(game.run(5).at(hero).x, 154.0, 1.1);
}
