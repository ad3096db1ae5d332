use crate::boss::Boss;
use crate::drone::{Drone, Model};
use crate::ending::Ending;
use crate::game;
use crate::pickup::Pickup;
use crate::play::{LIVES, Play, SCORES, Tally};
use crate::ship::{FULL_HULL, Ship};
use crate::shots::{Photon, Plasma, Target};
use crate::title::Title;
use retake::input::Event;
use retake::prelude::*;
use retake::testing::{Monkey, Playtest};
use retake::ui::Pause;

type Table = Vec<(String, u32)>;

/// A battle in which the ship has just flown in.
fn launched(game: Game) -> Playtest {
    let mut game = game.test(Title);
    game.tap(Key::Space).run(15);
    game
}

fn ship_position(game: &Playtest) -> Vec2 {
    game.first::<Ship>().unwrap().position
}

/// Plays one tick at the speed of the keys: dodges, or else goes for a pickup or under a target.
fn fly(game: &mut Playtest) {
    let dt = game.dt();
    if let Some(ship) = game.first::<Ship>().map(|ship| ship.position) {
        let prize = game.nearest::<Pickup>(ship).or(game.nearest::<dyn Target>(ship));
        let goal = vec2(prize.map_or(240.0, |prize| prize.position.x), 520.0);
        let cost = |step: &Vec2| {
            let threats = game.bodies::<Plasma>().chain(game.bodies::<Drone>());
            let near_misses = threats.flat_map(|threat| {
                (1..6).filter(move |&ticks| {
                    let there = threat.position + threat.velocity * dt * ticks as f32;
                    there.distance_to(ship + *step * ticks as f32) < threat.size().x / 2.0 + 16.0
                })
            });
            near_misses.count() as f32 * 100.0 + (ship + *step).distance_to(goal)
        };
        let steps =
            [Vec2::ZERO, Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN].map(|way| way * 13.0);
        let best = steps.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap();
        game.send(Event::Motion(best));
    }
    game.run(1);
}

#[test]
fn escape_pauses_and_a_run_that_is_left_keeps_its_score() {
    let mut game = launched(game().with_saved("high scores", vec![("Ace".to_string(), 500)]));
    assert!(game.is_in::<Play>() && game.shows("Wave 1 of 6"));
    game.act(|world| world.shared_mut::<Tally>().score = 300);
    assert!(game.tap(Key::Escape).is_in::<Pause>());
    assert!(game.choose("Back to title").is_in::<Title>());
    assert_eq!(
        game.saved("high scores"),
        Some::<Table>(vec![("Ace".into(), 500), ("Player".into(), 300)])
    );
}

#[test]
fn a_window_that_opens_under_the_pointer_still_starts_with_space() {
    let mut game = game().test(Title);
    let over_quit = vec2(240.0, 434.0);
    assert!(game.send(Event::Pointer(over_quit)).run(1).tap(Key::Space).is_in::<Play>());
}

#[test]
fn keys_and_mouse_both_steer() {
    let mut game = launched(game());
    let start = ship_position(&game);
    game.send(Event::Motion(vec2(30.0, -10.0))).run(2);
    assert!(ship_position(&game).distance_to(start + vec2(30.0, -10.0)) < 0.01);
    game.press(Key::Left).run(10);
    assert!(ship_position(&game).x < start.x - 90.0);
}

#[test]
fn shooting_a_drone_scores() {
    let mut game = launched(game());
    let ahead = ship_position(&game) - vec2(0.0, 90.0);
    let drone = game.act(|world| Drone::launch(world, Model::Weaver, ahead));
    game.tap(Key::Space).run(4);
    assert!(!game.exists(drone) && game.shows("000100"));
}

#[test]
fn a_pickup_adds_a_gun() {
    let mut game = launched(game());
    let ship = ship_position(&game);
    game.act(|world| Pickup::Guns.drop_at(world, ship));
    game.run(2).tap(Key::Space);
    assert_eq!(game.count::<Photon>(), 2);
}

#[test]
fn a_volley_costs_only_one_point_of_hull() {
    let mut game = launched(game());
    let above = ship_position(game.run(30)) - vec2(0.0, 30.0);
    game.act(|world| (0..3).for_each(|_| Plasma::fire(world, above, Vec2::DOWN)));
    game.run(5);
    assert_eq!(game.actors::<Ship>().next().unwrap().0.hull, FULL_HULL - 1);
    assert_eq!(game.shared::<Tally>().lives, LIVES);
}

#[test]
fn an_idle_pilot_loses_and_misses_a_full_table() {
    let table: Table = vec![("Ace".into(), 90_000); 5];
    let mut game = launched(game().with_saved(SCORES, table.clone()));
    game.run_until(Playtest::is_in::<Ending>).run(20);
    assert!(game.shows("GAME OVER") && !game.shows("your name"));
    assert!(game.tap(Key::Escape).is_in::<Title>());
    assert_eq!(game.saved(SCORES), Some(table));
}

#[test]
fn a_bot_beats_the_boss_and_its_name_is_saved() {
    let mut game = launched(game().with_saved(SCORES, vec![("Ace".to_string(), 500)]));
    game.press(Key::Space);
    let mut met_the_boss = false;
    while game.is_in::<Play>() && game.time() < 300.0 {
        fly(&mut game);
        met_the_boss |= game.count::<Boss>() == 1;
    }
    assert!(met_the_boss && game.run(20).shows("VICTORY"));

    let score = game.shared::<Tally>().score;
    game.type_text(" ").run(1).type_text("Bot").tap(Key::Enter);
    let table: Table = vec![("Bot".into(), score), ("Ace".into(), 500)];
    assert_eq!(game.saved(SCORES), Some(table));
    assert!(game.choose("Back to title").choose("High scores").run(20).shows("Bot"));
}

#[test]
fn the_seed_decides_where_drones_come_from() {
    let leader = |seed| launched(game().seed(seed)).run(30).first::<Drone>().unwrap().position;
    assert_eq!(leader(1), leader(1));
    assert_ne!(leader(1), leader(2));
}

#[test]
fn random_play_never_panics_and_is_deterministic() {
    let monkey = || Monkey::new(|seed| game().seed(seed).test(Title)).forbid_warnings();
    monkey().run();
    monkey().seeds(10..13).ticks(900).verify().run();
}
