//! Rigid bodies that are grabbed, driven and knocked.

use crate::support::Thing;
use retake::{Checksum, Handle, Joint, prelude::*};

#[derive(Clone, Debug, Default)]
pub struct Dockyard {
    hand: Option<Handle>,
    impacts: Vec<f32>,
}

impl Scene for Dockyard {
    fn create(&mut self, world: &mut World) {
        world.set_gravity(vec2(0.0, 500.0));
        world.spawn(Thing, Body::rect(2000.0, 20.0).at(vec2(160.0, 230.0)).solid());
        let mut add = |body: Body, x, y| world.spawn(Thing, body.at(vec2(x, y)).rigid());
        add(Body::rect(8.0, 90.0).angle(0.2), 200.0, 174.0);
        let (load, bob) = (
            add(Body::rect(20.0, 20.0).mass(3.0), 40.0, 100.0),
            add(Body::circle(6.0), 90.0, 60.0),
        );
        let winch = add(Body::capsule(60.0, 8.0), 120.0, 170.0);
        world.join(winch, None, Joint::hinge(vec2(120.0, 170.0)).motor(2.0, 20_000.0));
        world.join(bob, None, Joint::spring(vec2(90.0, 60.0), vec2(90.0, 60.0)));
        self.hand = Some(world.join(load, None, Joint::grab(vec2(45.0, 95.0))));
    }

    fn update(&mut self, world: &mut World) {
        let target = vec2(160.0, 160.0) + Vec2::from_angle(world.time()) * 90.0;
        match self.hand {
            Some(hand) if world.tick() < 600 => world.move_anchor(hand, target),
            Some(hand) => world.cancel(hand),
            None => {}
        }
        self.impacts = world.bodies::<Thing>().map(|body| world.impact(body.id())).collect();
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.impacts);
    }
}
