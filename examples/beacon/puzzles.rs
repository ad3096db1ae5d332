//! Rigid bodies to push about, and the plates and gates that they work.

use crate::style::{INK, TEAL};
use crate::{sounds, wren::Wren};
use retake::draw::Light;
use retake::{Handle, prelude::*};

/// In pixels a second. A gate falls too fast for Wren to get there from its plate.
const GATE_RISE: f32 = 60.0;
const GATE_FALL: f32 = 260.0;

/// The role of whatever can hold a plate down.
pub trait Weight {}

impl Weight for Wren {}
impl Weight for Crate {}
impl Weight for Boulder {}

/// A loop that is as loud as something is fast.
#[derive(Clone, Debug, Default)]
struct Rumble(Option<Handle>);

impl Rumble {
    fn follow(&mut self, speed: f32, body: &Body, world: &mut World) {
        let start = || world.schedule(body.id(), sounds::RUMBLE.at_owner());
        let (sound, share) = (*self.0.get_or_insert_with(start), (speed / 120.0).min(1.5));
        world.steer(sound).volume(0.5 * share).pitch(0.7 + 0.5 * share);
    }
}

/// The sounds of something heavy.
#[derive(Clone, Debug, Default)]
struct Din {
    rumble: Rumble,
    /// Its speed downward in the last tick.
    falling: f32,
}

impl Din {
    fn follow(&mut self, body: &Body, world: &mut World) {
        let speed = if body.on_ground() { body.velocity.length() } else { 0.0 };
        self.rumble.follow(speed, body, world);
        if self.falling - body.velocity.y > 140.0 {
            world.play(sounds::THUD.at(body.position));
            world.camera_mut().shake(2.0, 0.2);
        }
        self.falling = body.velocity.y;
    }
}

#[derive(Clone, Debug, Default)]
pub struct Crate(Din);

impl Crate {
    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let body = Body::sprite(world.image("beacon/crate.png")).at(entity.position()).layer(1);
        (Self::default(), body.rigid().mass(4.0).friction(0.4))
    }
}

impl Actor for Crate {
    roles!(Weight);

    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.0.follow(body, world);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Boulder(Din);

impl Boulder {
    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let body = Body::circle(14.0).look(world.image("beacon/boulder.png")).at(entity.position());
        let glow = Light::point(60.0, TEAL).shadows(false);
        (Self::default(), body.rigid().mass(4.0).drag(0.15).layer(1).light(glow))
    }
}

impl Actor for Boulder {
    roles!(Weight);

    fn update(&mut self, body: &mut Body, world: &mut World) {
        self.0.follow(body, world);
    }
}

#[derive(Clone, Debug)]
pub struct Plate {
    /// The IID of the gate that it is linked to in the editor.
    gate: String,
    is_down: bool,
}

impl Plate {
    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let gate = world.map().linked(entity.properties(), "gate");
        let gate = gate.expect("each plate should be linked to a gate").iid().into();
        let body = Body::sprite(world.image("beacon/plate.png")).at(entity.position());
        (Self { gate, is_down: false }, body)
    }
}

impl Actor for Plate {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        let is_down = world.contacts(body.id()).any(|it| world.is::<dyn Weight>(it.other));
        if is_down != self.is_down {
            world.play(sounds::CLUNK.pitch(if is_down { 1.0 } else { 0.7 }));
        }
        self.is_down = is_down;
        body.set_light(Light::point(if is_down { 90.0 } else { 36.0 }, TEAL).shadows(false));
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        let sunk = Transform::at(vec2(0.0, if self.is_down { 3.0 } else { 0.0 }));
        canvas.transformed(sunk, |canvas| canvas.body(body));
    }
}

/// It is open while all its plates are down.
#[derive(Clone, Debug)]
pub struct Gate {
    iid: String,
    doorway: Rect,
    rumble: Rumble,
}

impl Gate {
    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let (iid, doorway) = (entity.iid().into(), entity.bounds());
        let body = Body::sprite(world.image("beacon/gate.png")).at(entity.position());
        (Self { iid, doorway, rumble: Rumble::default() }, body.solid())
    }

    fn plates<'a>(&'a self, world: &'a View) -> impl Iterator<Item = &'a Plate> {
        world.actors::<Plate>().map(|(plate, _)| plate).filter(|plate| plate.gate == self.iid)
    }
}

impl Actor for Gate {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        let is_open = self.plates(world).all(|plate| plate.is_down);
        let (lift, speed) = if is_open { (56.0, GATE_RISE) } else { (0.0, GATE_FALL) };
        let goal = self.doorway.center().y - lift;
        body.position.y = math::approach(body.position.y, goal, speed * world.dt());
        self.rumble.follow(if body.position.y == goal { 0.0 } else { speed }, body, world);
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        // It slides up into the wall.
        canvas.clipped(self.doorway.moved(-canvas.position_of(body)), |canvas| canvas.body(body));
        // A gem over the door for each plate.
        canvas.in_world(|canvas| {
            for (plate, place) in self.plates(world).zip(1..) {
                let gem = vec2(self.doorway.center().x, self.doorway.y - 9.0 * place as f32);
                canvas.circle(gem, 3.0, if plate.is_down { TEAL } else { INK });
                canvas.circle(gem, 3.5, TEAL.outline(1.0));
            }
        });
    }
}
