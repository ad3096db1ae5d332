//! What each side fires at the other.

use crate::ship::Ship;
use crate::style::CYAN;
use retake::prelude::*;

/// In pixels a second.
const PHOTON_SPEED: f32 = 640.0;
const PLASMA_SPEED: f32 = 190.0;

const SPARKS: Particles = Particles::new(6)
    .speed(60.0..200.0)
    .lifetime(0.1..0.3)
    .sizes(4.0, 2.0)
    .color(CYAN)
    .squares()
    .layer(3);

/// The role of whatever the player can shoot.
pub trait Target {
    fn damage(&mut self, body: &mut Body, world: &mut World);
}

/// The player's shot.
#[derive(Clone, Debug)]
pub struct Photon;

impl Photon {
    pub fn fire(world: &mut World, from: Vec2, direction: Vec2) {
        let body = Body::sprite(world.image("galactic/photon.png")).at(from);
        world.spawn(Photon, body.moving(direction * PHOTON_SPEED).edge(Edge::Remove));
    }
}

impl Actor for Photon {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.with::<dyn Target, _>(contact.other, Target::damage).is_some() {
            world.emit(&SPARKS, contact.point);
            world.remove(body.id());
        }
    }
}

/// The enemy's shot.
#[derive(Clone, Debug)]
pub struct Plasma;

impl Plasma {
    pub fn fire(world: &mut World, from: Vec2, direction: Vec2) {
        let sheet =
            Sheet::grid(&world.image("galactic/plasma.png"), 16, 16).clip("glow", 0..2, 8.0);
        let body = Body::circle(5.0).look(sheet).at(from).layer(3);
        world.spawn(Plasma, body.moving(direction * PLASMA_SPEED).edge(Edge::Remove));
        world.play(Sound::BLIP.volume(0.25).pitch(0.5));
    }
}

impl Actor for Plasma {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.with(contact.other, Ship::damage).is_some() {
            world.remove(body.id());
        }
    }
}

/// The way from a point to the player, or straight down while there is no ship.
pub fn aim(from: Vec2, world: &View) -> Vec2 {
    let way = world.first::<Ship>().map(|ship| from.direction_to(ship.position));
    way.filter(|&way| way != Vec2::ZERO).unwrap_or(Vec2::DOWN)
}

/// So many directions, `gap` radians apart, around a middle one.
pub fn fan(middle: Vec2, count: u32, gap: f32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| middle.turned(gap * (index as f32 - (count - 1) as f32 / 2.0)))
}
