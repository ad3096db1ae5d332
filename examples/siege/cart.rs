//! A cart on two driven wheels, each of which hangs from a sprung slider.

use crate::style::{CART, DARK_WOOD, IRON, WOOD};
use retake::{Handle, Joint, prelude::*};

const WHEEL_RADIUS: f32 = 18.0;
/// In radians a second.
const WHEEL_SPEED: f32 = 13.0;
/// The torque of each wheel. With much more, the cart would rear up.
const STRENGTH: f32 = 220_000.0;
/// Where the catapult's arm is hinged, from the cart's centre.
pub const PIVOT: Vec2 = vec2(16.0, -26.0);

#[derive(Clone, Debug, Default)]
pub struct Cart {
    axles: Vec<Handle>,
}

#[derive(Clone, Debug)]
struct Hub;

impl Actor for Hub {}

#[derive(Clone, Debug)]
struct Wheel;

/// Makes a shape into a part of the cart.
pub fn part(shape: Body, position: Vec2, mass: f32) -> Body {
    shape.at(position).rigid().mass(mass).groups(CART).mask(!CART)
}

pub fn spawn(world: &mut World, position: Vec2) -> ActorId {
    world.spawn(Cart::default(), part(Body::rect(110.0, 14.0), position, 30.0))
}

impl Actor for Cart {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        for side in [-42.0, 42.0] {
            let axle = body.position + vec2(side, 14.0);
            let hub = world.spawn(Hub, part(Body::circle(9.0), axle, 4.0).visible(false));
            let wheel = part(Body::circle(WHEEL_RADIUS), axle, 4.0).friction(1.3).layer(2);
            let wheel = world.spawn(Wheel, wheel);
            world.join(
                hub,
                body.id(),
                Joint::slider(Vec2::DOWN).limits(-9.0..=4.0).springy(7.0, 0.7),
            );
            self.axles.push(world.join(wheel, hub, Joint::hinge(axle)));
        }
    }

    fn update(&mut self, _: &mut Body, world: &mut World) {
        // With no key held, the motors are the brakes.
        let speed = WHEEL_SPEED * world.input().axis("drive.left", "drive.right");
        self.axles.iter().for_each(|&axle| world.set_motor(axle, speed, STRENGTH));
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        canvas.polyline(&[vec2(-8.0, 0.0), PIVOT, vec2(40.0, 0.0)], 6.0, DARK_WOOD);
        canvas.rounded_rect(Rect::centered(Vec2::ZERO, body.size()), 3.0, WOOD);
        canvas.rounded_rect(Rect::centered(Vec2::ZERO, body.size()), 3.0, DARK_WOOD.outline(2.0));
    }
}

impl Actor for Wheel {
    fn draw(&self, _: &Body, canvas: &mut Canvas, _: &View) {
        for third in 0..3 {
            let spoke = Vec2::from_angle(third as f32 * math::PI / 3.0) * (WHEEL_RADIUS - 3.0);
            canvas.line(-spoke, spoke, 3.0, DARK_WOOD);
        }
        canvas.circle(Vec2::ZERO, WHEEL_RADIUS, IRON.outline(4.0));
        canvas.circle(Vec2::ZERO, 4.0, IRON);
    }
}
