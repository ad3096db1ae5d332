//! A fireball, with its debris, noise and shake.

use crate::style::{GOLD, PINK};
use retake::actions::play_clip;
use retake::draw::Playback;
use retake::prelude::*;

#[derive(Clone, Debug)]
struct Explosion;

impl Actor for Explosion {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        world.schedule(body.id(), play_clip("burst").then(remove()));
    }
}

/// A drone's explosion has a `size` of 1.
pub fn explode(world: &mut World, at: Vec2, size: f32) {
    let sheet = Sheet::grid(&world.image("galactic/explosion.png"), 64, 64)
        .clip("burst", 0..8, 20.0 / size.sqrt())
        .playback("burst", Playback::Once);
    world.spawn(Explosion, Body::sprite(sheet).at(at).scaled(size).ghost().layer(2));

    let debris = Particles::new((16.0 * size * size) as u32).speed(60.0..260.0 * size).drag(2.5);
    world.emit(
        &debris.lifetime(0.3..0.8 * size).sizes(5.0, 1.0).colors(GOLD, PINK).squares().layer(2),
        at,
    );
    world.camera_mut().shake(2.0 * size * size.sqrt(), 0.25 * size);

    let pan = at.x / world.screen().width - 0.5;
    let pitch = world.random(1.1..1.4) / size.sqrt();
    world.play(Sound::EXPLOSION.volume(0.4 * size.sqrt()).pitch(pitch).pan(pan));
}
