//! When two moments of a game count as the same place.

use crate::testing::Playtest;
use crate::tools::digest_of;

/// A place is a square, of which so many fit down the screen.
const SQUARES_DOWN: f32 = 24.0;
/// In screens a second. What is faster has fallen out of the world, or is a shot.
const TOP_SPEED: f32 = 6.0;

/// One for the scene, and one for each body in sight: its type, its square, and whether it is rising,
/// falling or neither. Each is another once one of the scene's first actors has gone, as when a key is taken.
pub(super) fn of(game: &Playtest, first_actors: u64) -> impl Iterator<Item = u64> {
    let census = || game.simulation.census(first_actors);
    let firsts = census().filter(|&(.., is_first)| is_first);
    let cast = firsts.fold(0u64, |sum, (_, name, _)| sum.wrapping_add(digest_of(name)));
    let size: [f32; 2] = game.bounds().size().into();
    let scene = digest_of((game.simulation.scene_kind(), size.map(f32::to_bits), cast));

    let view = game.camera().visible_area();
    let (side, sight) = (view.height / SQUARES_DOWN, view.grown(view.height / 4.0));
    let shown = census().filter(move |(body, ..)| {
        sight.contains(body.position) && body.velocity.length() < TOP_SPEED * view.height
    });
    let places = shown.map(move |(body, name, _)| {
        let square = [body.position.x, body.position.y].map(|along| (along / side).floor() as i32);
        let rise = if body.on_ground() { 0.0 } else { body.velocity.y };
        digest_of((scene, name, square, rise.partial_cmp(&0.0)))
    });
    places.chain([scene])
}
