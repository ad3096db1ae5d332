//! The player's ship.

use crate::explosion::explode;
use crate::play::News;
use crate::shots::{Photon, Target};
use crate::style::CYAN;
use retake::draw::Blend;
use retake::prelude::*;

/// The hits that it takes to lose a life.
pub const FULL_HULL: u32 = 3;
/// In pixels a second. The mouse can move it faster than the keys, up to the top speed.
const SPEED: f32 = 260.0;
const TOP_SPEED: f32 = 900.0;
/// Much smaller than the picture, so that a near miss is a miss.
const RADIUS: f32 = 9.0;
const SECONDS_TO_RELOAD: f32 = 0.2;
const SECONDS_OF_SHIELD: f32 = 2.0;

/// For each level of the guns, how far to the side each barrel is, and how it leans in radians.
const GUNS: [&[(f32, f32)]; 3] =
    [&[(0.0, 0.0)], &[(-9.0, 0.0), (9.0, 0.0)], &[(-16.0, -0.1), (0.0, 0.0), (16.0, 0.1)]];

const EXHAUST: Particles = Particles::new(2)
    .direction(math::PI / 2.0, 0.4)
    .speed(120.0..220.0)
    .lifetime(0.15..0.35)
    .sizes(5.0, 1.0)
    .color(CYAN)
    .squares()
    .blend(Blend::Add);

pub fn sheet(world: &View) -> Sheet {
    Sheet::grid(&world.image("galactic/ship.png"), 48, 56)
        .clip("level", 0..2, 10.0)
        .clip("left", 2..4, 10.0)
        .clip("right", 4..6, 10.0)
}

#[derive(Clone, Debug)]
pub struct Ship {
    pub hull: u32,
    /// An index into `GUNS`.
    guns: usize,
    loaded: bool,
    /// The seconds for which nothing can hurt it.
    shield: f32,
}

impl Ship {
    pub fn launch(world: &mut World) {
        let ship = Ship { hull: FULL_HULL, guns: 0, loaded: true, shield: SECONDS_OF_SHIELD };
        let body = Body::circle(RADIUS).look(sheet(world)).at(vec2(240.0, 590.0)).layer(2);
        let id = world.spawn(ship, body.top_speed(TOP_SPEED).edge(Edge::Stop));
        world.schedule(id, move_by(vec2(0.0, -80.0), 0.6).ease(Ease::OutCubic));
    }

    pub fn upgrade(&mut self, _: &mut Body, _: &mut World) {
        self.guns = (self.guns + 1).min(GUNS.len() - 1);
    }

    pub fn repair(&mut self, _: &mut Body, _: &mut World) {
        self.hull = FULL_HULL;
    }

    pub fn damage(&mut self, body: &mut Body, world: &mut World) {
        if self.shield > 0.0 {
            return;
        }
        self.hull -= 1;
        if self.hull == 0 {
            explode(world, body.position, 2.0);
            world.remove(body.id());
            world.publish(News::ShipLost);
        } else {
            self.shield = SECONDS_OF_SHIELD;
            world.play(Sound::HIT);
            world.camera_mut().shake(7.0, 0.3);
            world.schedule(body.id(), blink(3, 0.6));
        }
    }

    fn fire(&mut self, body: &Body, world: &mut World) {
        for &(side, lean) in GUNS[self.guns] {
            Photon::fire(world, body.position + vec2(side, -8.0), Vec2::UP.turned(lean));
        }
        world.play(Sound::LASER.volume(0.3).pitch(world.random(0.95..1.05)));
        self.loaded = false;
        let reload = call(|ship: &mut Ship, _, _| ship.loaded = true);
        world.schedule(body.id(), wait(SECONDS_TO_RELOAD).then(reload));
    }
}

impl Actor for Ship {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        let input = world.input();
        body.velocity = input.direction("steer") * SPEED + input.motion() / world.dt();
        body.play(match body.velocity.x {
            ..-60.0 => "left",
            60.0.. => "right",
            _ => "level",
        });
        // A quick tap can be over between two ticks, and then it is pressed but not held.
        if self.loaded && (input.held("fire") || input.pressed("fire")) {
            self.fire(body, world);
        }
        self.shield -= world.dt();
        world.emit(&EXHAUST, body.position + vec2(0.0, 20.0));
    }

    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        let rammed = world.with::<dyn Target, _>(contact.other, Target::damage);
        if rammed.is_some() {
            self.damage(body, world);
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        canvas.body(body);
        if self.shield > 0.0 {
            let strength = self.shield.min(1.0);
            canvas.circle(Vec2::ZERO, 32.0, CYAN.faded(0.15 * strength));
            canvas.circle(Vec2::ZERO, 32.0, CYAN.faded(strength).outline(2.0));
        }
    }
}
