use crate::brazier::Brazier;
use crate::game;
use crate::keeper::Keeper;
use crate::night::{Ending, Night};
use crate::wraith::Wraith;
use retake::prelude::*;
use retake::testing::Playtest;

fn start() -> Playtest {
    game().seed(1).test(Night::new())
}

fn ending(game: &Playtest) -> Option<Ending> {
    game.scene::<Night>().unwrap().ending
}

/// Holds the keys that lead toward a point, for a tick.
fn walk_toward(game: &mut Playtest, point: Vec2) {
    let offset = point - game.first::<Keeper>().unwrap().position;
    for (key, along) in [
        (Key::Right, offset.x),
        (Key::Left, -offset.x),
        (Key::Down, offset.y),
        (Key::Up, -offset.y),
    ] {
        if along > 3.0 {
            game.press(key)
        } else {
            game.release(key)
        };
    }
    game.run(1);
}

#[test]
fn a_keeper_who_faces_the_wraiths_sees_the_dawn() {
    let mut game = start();
    while ending(&game).is_none() {
        let from = game.first::<Keeper>().unwrap().position;
        let is_threat =
            |it: &&Body| it.velocity != Vec2::ZERO && game.map().can_see(from, it.position);
        let threat = game.near::<Wraith>(from, 110.0).find(is_threat).map(|it| it.position);
        let unlit = game.actors::<Brazier>().filter(|(it, _)| !it.is_lit);
        let paths =
            unlit.map(|(_, body)| (game.map().path(from, body.position).unwrap(), body.position));
        let (path, _) = paths.min_by_key(|(_, goal)| goal.distance_to(from) as u32).unwrap();
        walk_toward(&mut game, threat.unwrap_or(path[0]));
    }
    assert_eq!(ending(&game), Some(Ending::Dawn));
}

#[test]
fn standing_in_the_dark_freezes_and_space_starts_again() {
    let mut game = start();
    assert_eq!(ending(game.run(31 * 60)), Some(Ending::Frozen));
    assert_eq!(ending(game.tap(Key::Space).run(1)), None);
}

#[test]
fn footprints_rewind() {
    let mut game = start();
    let before = game.keep_history().press(Key::Left).run(20).picture();
    game.run(60).seek(20);
    assert!(game.picture() == before);
}
