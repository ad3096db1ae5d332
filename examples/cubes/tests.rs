use crate::arena::{Arena, BEST_SCORE, HEARTS, POINTS_FOR_A_CUBE, Tally};
use crate::crates::Crate;
use crate::cube::Cube;
use crate::ending::Ending;
use crate::fox::Fox;
use crate::game;
use crate::goal::{Door, Gem};
use crate::level::TILE;
use crate::title::Title;
use retake::prelude::*;
use retake::testing::{Monkey, Playtest};
use retake::ui::Pause;
use std::collections::BTreeSet;

/// The arena with no cubes in it.
fn peaceful() -> Playtest {
    let mut game = game().test(Arena::default());
    game.act(|world| world.each::<Cube>(|_, cube, world| world.remove(cube.id())));
    game.run(10);
    game
}

fn fox(game: &Playtest) -> &Body {
    game.first::<Fox>().unwrap()
}

fn tile(column: u32, row: u32) -> Vec2 {
    vec2(column as f32 + 0.5, row as f32 + 0.5) * TILE
}

fn put_fox(game: &mut Playtest, at: Vec2) -> &mut Playtest {
    game.act(|world| world.each::<Fox>(|_, body, _| body.teleport(at)));
    game.run(1)
}

/// Puts a crate on the open grass to the right of where the fox starts.
fn crate_ahead(game: &mut Playtest, material: Crate) -> ActorId {
    game.act(|world| material.place(world, tile(4, 18)));
    game.run(2).bodies::<Crate>().last().unwrap().id()
}

#[test]
fn space_starts_and_escape_pauses() {
    let mut game = game().test(Title);
    assert!(game.tap(Key::Space).is_in::<Arena>());
    assert!(game.tap(Key::Escape).run(1).is_in::<Pause>());
    assert!(game.tap(Key::Escape).is_in::<Arena>());
}

#[test]
fn holding_the_button_jumps_higher_than_tapping_it() {
    let height = |ticks| {
        let mut game = peaceful();
        let floor = fox(&game).position.y;
        game.press(Key::Space).run(ticks).release(Key::Space);
        floor - fox(game.run_until(|game| fox(game).velocity.y >= 0.0)).position.y
    };
    assert!(height(2) < 1.5 * TILE);
    assert!((2.5 * TILE..3.0 * TILE).contains(&height(18)));
}

#[test]
fn a_jump_works_just_after_leaving_a_ledge() {
    let jumps_after = |ticks| {
        let mut game = peaceful();
        put_fox(&mut game, tile(4, 14)).run(10).press(Key::Right);
        game.run_until(|game| !fox(game).on_ground()).run(ticks).tap(Key::Space);
        fox(&game).velocity.y < 0.0
    };
    assert!(jumps_after(3));
    assert!(!jumps_after(9));
}

#[test]
fn a_jump_works_just_before_landing() {
    let jumps_from = |height| {
        let mut game = peaceful();
        let start = fox(&game).position;
        put_fox(&mut game, start - vec2(0.0, 90.0));
        game.run_until(|game| fox(game).position.y > start.y - height).press(Key::Space);
        fox(game.run_until(|game| fox(game).on_ground()).run(2)).velocity.y < 0.0
    };
    assert!(jumps_from(30.0));
    assert!(!jumps_from(85.0));
}

#[test]
fn the_same_shove_moves_ice_furthest_and_metal_least() {
    let distances = [Crate::Metal, Crate::Wood, Crate::Ice].map(|material| {
        let mut game = peaceful();
        let id = crate_ahead(&mut game, material);
        game.press(Key::Right).run(25).release(Key::Right).run(40);
        game.body(id).unwrap().position.x - tile(4, 18).x
    });
    assert!(distances[0] > 2.0 && distances.is_sorted_by(|a, b| 1.5 * a < *b), "{distances:?}");
}

#[test]
fn a_crate_can_be_carried_and_set_on_another() {
    let mut game = peaceful();
    let id = crate_ahead(&mut game, Crate::Wood);
    game.tap(Key::X).run(2);
    assert_eq!(game.parent(id), Some(fox(&game).id()));
    crate_ahead(&mut game, Crate::Metal);
    game.press(Key::Down).tap(Key::X).run(60);
    assert!((game.body(id).unwrap().position.y - tile(4, 17).y).abs() < 1.0);
}

#[test]
fn landing_on_a_cube_scores() {
    let mut game = peaceful();
    game.act(|world| Cube::place(world, tile(2, 18)));
    put_fox(&mut game, tile(2, 17)).run(20);
    let tally = game.shared::<Tally>();
    assert_eq!((game.count::<Cube>(), tally.score, tally.hearts), (0, POINTS_FOR_A_CUBE, HEARTS));
}

#[test]
fn a_cube_gives_chase_and_hurts() {
    let mut game = peaceful();
    game.act(|world| Cube::place(world, tile(9, 18)));
    assert_eq!(game.run(150).shared::<Tally>().hearts, HEARTS - 1);
}

#[test]
fn staying_on_the_spikes_loses() {
    let mut game = peaceful();
    put_fox(&mut game, tile(29, 17)).run_until(Playtest::is_in::<Ending>);
    assert!(game.shows("Cubed!"));
    assert!(game.choose("Play again").is_in::<Arena>());
    assert_eq!(game.shared::<Tally>().hearts, HEARTS);
}

#[test]
fn the_seed_decides_where_cubes_start() {
    let dens = |seed| -> Vec<Vec2> {
        game()
            .seed(seed)
            .test(Arena::default())
            .bodies::<Cube>()
            .map(|cube| cube.position)
            .collect()
    };
    assert_eq!(dens(1), dens(1));
    assert_ne!(dens(1), dens(2));
}

/// The tiles of the gems, in an order that is quick for the bot.
const ROUTE: [(u32, u32); 8] =
    [(8, 15), (11, 4), (25, 2), (32, 4), (49, 11), (40, 13), (26, 13), (20, 11)];

/// Waits, then holds some keys, and then waits to land.
fn attempt(game: &mut Playtest, delay: u64, keys: &[Key], ticks: u64) {
    game.run(delay);
    keys.iter().for_each(|&key| _ = game.press(key));
    game.run(ticks);
    keys.iter().for_each(|&key| _ = game.release(key));
    let deadline = game.tick() + 90;
    game.run(1)
        .run_until(|game| game.tick() > deadline || game.first::<Fox>().is_none_or(Body::on_ground))
        .run(1);
}

/// Plays on, unhurt, until one more gem is taken or the fox is out. As a clone of a game is a
/// snapshot, it can try every move from the most promising place that it has stood in.
fn reach_next_goal(start: Playtest) -> Playtest {
    let gems = start.count::<Gem>();
    let here = fox(&start).position;
    let next_gem = ROUTE.iter().find_map(|&(x, y)| start.near::<Gem>(tile(x, y), 0.0).next());
    let goal = next_gem.or(start.first::<Door>()).unwrap().position;
    let (mut open, mut seen) = (vec![start], BTreeSet::new());
    while let Some(from) = open.pop() {
        for way in [Key::Left, Key::Right] {
            for (keys, ticks) in [
                (&[way][..], 12),
                (&[way, Key::Space], 16),
                (&[way, Key::Space], 34),
                (&[Key::Space], 18),
            ] {
                for delay in [0, 100] {
                    let mut game = from.clone();
                    attempt(&mut game, delay, keys, ticks);
                    if game.shared::<Tally>().hearts < HEARTS {
                        continue;
                    }
                    if game.count::<Gem>() < gems || game.count::<Fox>() == 0 {
                        return game;
                    }
                    let cell = (fox(&game).position / 24.0).round();
                    if seen.insert((cell.x as i32, cell.y as i32)) {
                        open.push(game);
                    }
                }
            }
        }
        open.sort_by_key(|game| -fox(game).position.distance_to(goal) as i32);
    }
    panic!("there is no way from {here:?} to {goal:?}");
}

#[test]
fn a_bot_gathers_every_gem_by_touch_and_escapes_with_a_best_score() {
    let mut game = peaceful();
    game.by_touch().act(|world| world.save(BEST_SCORE, 500));
    while game.count::<Fox>() == 1 {
        game = reach_next_goal(game);
    }
    assert!(game.run_until(Playtest::is_in::<Ending>).shows("You escaped!"));
    assert_eq!(game.saved(BEST_SCORE), Some(game.shared::<Tally>().score));
    assert!(game.choose("Play again").run(60).is_in::<Arena>());
}

#[test]
fn a_run_that_is_left_from_the_pause_menu_keeps_its_score() {
    for (way_out, score, best) in
        [("Back to title", 800, 800), ("New game", 800, 800), ("New game", 50, 500)]
    {
        let mut game = game().with_saved("best score", 500).test(Arena::default());
        game.act(|world| world.shared_mut::<Tally>().score = score);
        assert_eq!(game.tap(Key::Escape).choose(way_out).saved("best score"), Some(best));
    }
}

#[test]
fn random_play_never_panics_and_is_deterministic() {
    let monkey = || Monkey::new(|seed| game().seed(seed).test(Title)).forbid_warnings();
    monkey().run();
    monkey().seeds(10..13).ticks(900).verify().run();
}
