//! Things that send Wren back to her last lamp.

use crate::platforms::Trip;
use crate::style::{DUST, draw_glow};
use crate::{sounds, wren::State, wren::Wren};
use retake::draw::Light;
use retake::prelude::*;

/// In pixels a second.
const CRAB_SPEED: f32 = 32.0;
const STOMP_SPEED: f32 = 290.0;
const SECONDS_IN_SHELL: f32 = 3.0;
const BLUE: Color = Color::hex(0x8cd0ff);

/// It paces between two places, and hides for a while if it is landed on.
#[derive(Clone, Debug)]
pub struct Crab {
    /// The one that it is heading for comes first.
    ends: [f32; 2],
    hides_until: f32,
}

impl Crab {
    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let from = entity.position();
        let to = entity.properties().point("to").unwrap_or(from);
        let body = Body::rect(16.0, 12.0).look(world.sheet("beacon/crab.aseprite")).at(from);
        let glow = Light::point(36.0, Color::hex(0xc08070)).shadows(false);
        (Self { ends: [to.x, from.x], hides_until: 0.0 }, body.layer(1).light(glow))
    }

    fn meet(&mut self, body: &Body, wren: &mut Wren, hers: &mut Body, world: &mut World) {
        if hers.on_ground() || hers.position.y > body.position.y - 6.0 {
            wren.tumble(hers, world);
        } else if hers.velocity.y > 0.0 {
            self.hides_until = world.time() + SECONDS_IN_SHELL;
            wren.launch(hers, STOMP_SPEED);
            world.emit(&DUST, body.position);
            world.play(sounds::STOMP);
        }
    }
}

impl Actor for Crab {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        if world.time() < self.hides_until {
            return body.play("hide");
        }
        body.play("walk");
        body.position.x = math::approach(body.position.x, self.ends[0], CRAB_SPEED * world.dt());
        if body.position.x == self.ends[0] {
            self.ends.reverse();
        }
        // `touch` would not tell of someone who was already there when it woke.
        let wren = world.contacts(body.id()).map(|it| it.other).find(|&it| world.is::<Wren>(it));
        if let Some(wren) = wren {
            world.with(wren, |wren, hers, world| self.meet(body, wren, hers, world));
        }
    }
}

/// Ball lightning.
#[derive(Clone, Debug)]
pub struct Spark(Trip);

impl Spark {
    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let body = Body::circle(5.0).at(entity.position()).layer(3);
        (Self(Trip::of(entity, world)), body.light(Light::point(64.0, BLUE).shadows(false)))
    }
}

impl Actor for Spark {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        world.schedule(body.id(), self.0.action());
        world.schedule(body.id(), sounds::BUZZ.at_owner().range(170.0));
    }

    fn touch(&mut self, _: &mut Body, contact: Contact, world: &mut World) {
        world.with(contact.other, Wren::tumble);
    }

    fn draw(&self, _: &Body, canvas: &mut Canvas, world: &View) {
        draw_glow(canvas, world, Vec2::ZERO, 26.0, BLUE);
        let flicker = (14.0 * canvas.time()).floor();
        for bolt in 0..5 {
            let way = Vec2::from_angle(2.4 * flicker + 1.26 * bolt as f32);
            let kink = math::sin(flicker + 2.0 * bolt as f32) * 0.5;
            canvas.polyline(&[way * 3.0, way.turned(kink) * 7.0, way * 11.0], 1.0, BLUE);
        }
        canvas.circle(Vec2::ZERO, 4.0, Color::WHITE);
    }
}

#[derive(Clone, Debug)]
pub struct Water;

impl Water {
    pub fn make(entity: &Object, _: &World) -> (Self, Body) {
        let size = entity.bounds().size();
        (Self, Body::rect(size.x, size.y).at(entity.position()).ghost().layer(4))
    }
}

impl Actor for Water {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        const SPLASH: Particles = Particles::new(22)
            .direction(-math::PI / 2.0, 1.1)
            .speed(70.0..190.0)
            .acceleration(vec2(0.0, 600.0))
            .lifetime(0.3..0.6)
            .sizes(3.0, 1.0)
            .color(BLUE)
            .squares();
        world.each::<Wren>(|wren, hers, world| {
            if body.bounds().contains(hers.position) && wren.state != State::Tumbling {
                world.emit(&SPLASH, hers.position);
                world.play(sounds::SPLASH);
                wren.tumble(hers, world);
            }
        });
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        const STRIP: f32 = 4.0;
        let view = world.camera().visible_area().grown(16.0);
        let Some(seen) = body.bounds().intersection(view) else { return };
        let (pool, time) = (body.bounds(), canvas.time());
        canvas.in_world(|canvas| {
            for strip in (seen.x / STRIP) as i32..(seen.right() / STRIP) as i32 {
                let x = strip as f32 * STRIP;
                let swell = math::sin(x / 19.0 + 2.0 * time) + math::sin(x / 47.0 - 1.3 * time);
                let y = (pool.y + 3.0 + 1.5 * swell).round();
                let deep = Color::hex(0x2c4a94).faded(0.72);
                canvas.rect(Rect::new(x, y, STRIP, pool.bottom() - y), deep);
                canvas.rect(Rect::new(x, y, STRIP, 1.0), Color::hex(0xc8e4ff).faded(0.8));
            }
        });
    }
}
