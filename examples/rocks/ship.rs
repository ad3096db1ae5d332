//! A player's ship.

use crate::shot::Shot;
use crate::target::{self, HOSTILE, PRIZES, Target};
use crate::{effects, style};
use retake::{Handle, prelude::*, sound::Synth};

/// Smaller than it looks, so that a near miss is a miss.
const RADIUS: f32 = 11.0;
/// From its centre to its nose or tail, in pixels.
const REACH: f32 = 16.0;
/// In radians a second. It takes a moment to get there, so that a tap makes a fine adjustment.
const TURN_SPEED: f32 = 4.6;
const TURN_ACCELERATION: f32 = 45.0;
/// In pixels a second, each second.
const THRUST: f32 = 420.0;
const DRAG: f32 = 0.7;
const TOP_SPEED: f32 = 360.0;
pub const SHOT_SPEED: f32 = 580.0;
const RELOAD_SECONDS: f32 = 0.22;
pub const SHIELD_SECONDS: f32 = 3.0;
const TRIPLE_SECONDS: f32 = 10.0;
/// The radians between the shots of a triple.
const TRIPLE_ANGLE: f32 = 0.18;
pub const HUM: Sound =
    Sound::synth("hum", Synth::saw(55.0, 1.0).vibrato(0.4, 13.0).low_pass(420.0, 420.0));
/// The seconds that the engine takes to be heard at full thrust, or to fall back to idle.
const REVVING_SECONDS: f32 = 0.25;

/// Published when a ship is destroyed.
pub struct Wrecked(pub PlayerId);

/// Each `_left` is in seconds, and counts down.
#[derive(Clone, Debug)]
pub struct Ship {
    pub player: PlayerId,
    shield_left: f32,
    reload_left: f32,
    triple_left: f32,
    hum: Option<Handle>,
    /// From 0, for an engine that idles, to 1.
    revs: f32,
}

impl Ship {
    pub fn spawn(world: &mut World, player: PlayerId, position: Vec2) {
        let body = Body::circle(RADIUS)
            .look(style::ship_of(player, world))
            .scaled(0.0)
            .at(position)
            .angle(Vec2::UP.angle())
            .drag(DRAG)
            .top_speed(TOP_SPEED)
            .edge(Edge::Wrap)
            .layer(1);
        let ship = Ship {
            player,
            shield_left: SHIELD_SECONDS,
            reload_left: 0.0,
            triple_left: 0.0,
            hum: None,
            revs: 0.0,
        };
        let id = world.spawn(ship, target::friendly(body));
        world.schedule(id, scale_to(style::SPRITE_SCALE, 0.5).ease(Ease::OutBack));
        effects::ring(world, position, style::color_of(player));
    }

    pub fn raise_shield(&mut self, _: &mut Body, _: &mut World) {
        self.shield_left = SHIELD_SECONDS;
    }

    pub fn arm_triple(&mut self, _: &mut Body, _: &mut World) {
        self.triple_left = TRIPLE_SECONDS;
    }

    fn rev(&mut self, thrust: f32, world: &mut World) {
        self.revs = math::approach(self.revs, thrust, world.dt() / REVVING_SECONDS);
        if let Some(hum) = self.hum {
            world.steer(hum).volume(math::lerp(0.1, 0.8, self.revs)).pitch(1.0 + self.revs);
        }
    }

    fn fire(&mut self, body: &Body, world: &mut World) {
        self.reload_left = RELOAD_SECONDS;
        let nose = body.position + Vec2::from_angle(body.angle) * REACH;
        let turns: &[f32] =
            if self.triple_left > 0.0 { &[-TRIPLE_ANGLE, 0.0, TRIPLE_ANGLE] } else { &[0.0] };
        for turn in turns {
            let velocity = Vec2::from_angle(body.angle + turn) * SHOT_SPEED;
            Shot { by: Some(self.player) }.fire(world, nose, velocity);
        }
        world.play(Sound::LASER.volume(0.35).pitch(world.random(0.95..1.05)));
    }
}

fn is_thrusting(ship: &Body) -> bool {
    ship.acceleration != Vec2::ZERO
}

impl Actor for Ship {
    roles!(Target);

    fn create(&mut self, body: &mut Body, world: &mut World) {
        // Its range is wide enough that its place only pans it.
        let hum = HUM.looped().volume(0.0).at_owner().range(4000.0).fade_out(0.2);
        self.hum = Some(world.schedule(body.id(), hum));
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        let (input, dt) = (world.input().player(self.player), world.dt());
        let (turn, thrust) = (input.axis("fly.left", "fly.right"), input.strength("fly.up"));
        let forward = Vec2::from_angle(body.angle);
        body.spin = math::approach(body.spin, turn * TURN_SPEED, TURN_ACCELERATION * dt);
        body.acceleration = forward * THRUST * thrust;
        self.rev(thrust, world);

        if input.pressed("fire") || (input.held("fire") && self.reload_left <= 0.0) {
            self.fire(body, world);
        }
        if is_thrusting(body) {
            effects::exhaust(world, body.position - forward * REACH, body);
        }

        for seconds in [&mut self.shield_left, &mut self.reload_left, &mut self.triple_left] {
            *seconds -= dt;
        }
        body.mask = if self.shield_left > 0.0 { PRIZES } else { PRIZES | HOSTILE };
    }

    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if target::strike(world, contact.other, Some(self.player)) {
            self.destroy(body, world, None);
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        let color = style::color_of(self.player);
        style::draw_glow(canvas, world, Vec2::ONE * 150.0, color.faded(0.3));
        if is_thrusting(body) {
            let tip = -58.0 - 8.0 * math::sin(50.0 * canvas.time());
            canvas.polygon(&[vec2(-26.0, -7.0), vec2(tip, 0.0), vec2(-26.0, 7.0)], style::AMBER);
        }
        canvas.body(body);

        let is_flickering = self.shield_left < 1.0 && math::sin(35.0 * self.shield_left) < 0.0;
        if self.shield_left > 0.0 && !is_flickering {
            canvas.circle(Vec2::ZERO, 54.0, color.faded(0.12));
            canvas.circle(Vec2::ZERO, 54.0, color.outline(3.0));
        }
    }
}

impl Target for Ship {
    fn destroy(&mut self, body: &mut Body, world: &mut World, _: Option<PlayerId>) {
        world.remove(body.id());
        world.publish(Wrecked(self.player));
        effects::explosion(world, body.position, style::color_of(self.player));
    }
}
