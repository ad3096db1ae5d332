//! The player, with a lantern that shines the way that they walk.

use crate::brazier::Brazier;
use crate::night::Footprint;
use retake::draw::Light;
use retake::prelude::*;

const SPEED: f32 = 125.0;
/// In radians a second.
const TURN_SPEED: f32 = 9.0;
/// The pixels between two footprints.
const STRIDE: f32 = 13.0;
const BEAM: Light = Light::cone(250.0, 1.15, Color::hex(0xffe2a8)).intensity(1.5);
const GLOW: Light = Light::point(80.0, Color::hex(0xd8a878));
/// The seconds from warm to frozen, and back beside a fire.
const FREEZING: f32 = 30.0;
const THAWING: f32 = 2.5;
const FIRESIDE: f32 = 90.0;

#[derive(Clone, Debug, Default)]
pub struct Keeper {
    /// From 0 to 1, which is frozen.
    pub cold: f32,
    walked: f32,
}

/// A body has one light, so the glow round the keeper has an actor of its own.
#[derive(Clone, Debug)]
struct Glow;

impl Actor for Glow {}

impl Keeper {
    pub fn spawn(world: &mut World, position: Vec2) -> ActorId {
        let keeper = world
            .spawn(Self::default(), Body::circle(9.0).at(position).dynamic().layer(1).light(BEAM));
        let glow = world.spawn(Glow, Body::circle(0.0).at(position).ghost().light(GLOW));
        world.attach(glow, keeper, Vec2::ZERO);
        keeper
    }

    /// Lights are only for the eye, so the game works out for itself what is in the beam.
    pub fn shines_on(body: &Body, point: Vec2, world: &View) -> bool {
        let offset = point - body.position;
        offset.length() < BEAM.radius * 0.7
            && math::turn_between(body.angle, offset.angle()).abs() < BEAM.spread / 2.0
            && world.map().can_see(body.position, point)
    }
}

impl Actor for Keeper {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        let way = if self.cold < 1.0 { world.input().direction("walk") } else { Vec2::ZERO };
        body.velocity = way * SPEED;
        if way != Vec2::ZERO {
            let most = TURN_SPEED * world.dt();
            body.angle += math::turn_between(body.angle, way.angle()).clamp(-most, most);
        }

        let steps = (self.walked / STRIDE) as u32;
        self.walked += body.velocity.length() * world.dt();
        if (self.walked / STRIDE) as u32 > steps {
            let side =
                Vec2::from_angle(body.angle).perpendicular() * [3.5, -3.5][steps as usize % 2];
            world.publish(Footprint(Transform::at(body.position + side).turned(body.angle)));
        }

        let is_lit = |fire: &Body| world.get::<Brazier>(fire.id()).is_some_and(|it| it.is_lit);
        let is_warm = world.near::<Brazier>(body.position, FIRESIDE).any(is_lit);
        let change = if is_warm && self.cold < 1.0 { -1.0 / THAWING } else { 1.0 / FREEZING };
        self.cold = (self.cold + change * world.dt()).clamp(0.0, 1.0);
    }

    fn draw(&self, _: &Body, canvas: &mut Canvas, _: &View) {
        let swing = math::sin(self.walked / STRIDE * math::PI) * 2.5;
        canvas.circle(vec2(2.0 - swing, -9.0), 3.0, Color::hex(0x5a2030));
        canvas.circle(vec2(11.0 + swing, 6.0), 4.0, Color::hex(0xfff4c0));
        canvas.circle(vec2(11.0 + swing, 6.0), 4.5, Color::hex(0x403020).outline(1.2));
        canvas.ellipse(Vec2::ZERO, vec2(7.5, 11.0), Color::hex(0xb83246));
        canvas.circle(vec2(1.0, 0.0), 6.5, Color::hex(0xe0525c));
        canvas.arc(vec2(1.0, 0.0), 5.5, -1.1..1.1, 2.6, Color::WHITE);
    }
}
