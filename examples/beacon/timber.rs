//! Woodwork on hinges: a seesaw, a drawbridge and a rope bridge.

use crate::sounds;
use crate::style::{DUST, INK, ROPE};
use retake::{Handle, Joint, prelude::*};

const THICKNESS: f32 = 8.0;

fn draw_beam(body: &Body, canvas: &mut Canvas, world: &View) {
    let beam = Rect::centered(Vec2::ZERO, body.size());
    canvas.nine_slice(&world.image("beacon/board.png"), beam, 3);
}

fn draw_pin(canvas: &mut Canvas, at: Vec2) {
    canvas.circle(at, 3.5, INK);
    canvas.circle(at, 2.0, Color::hex(0xb0b0d0));
}

#[derive(Clone, Debug)]
pub struct Seesaw;

impl Seesaw {
    /// In radians, each way.
    const TILT: f32 = 0.4;

    pub fn make(entity: &Object, _: &World) -> (Self, Body) {
        let body = Body::rect(entity.bounds().width, THICKNESS).at(entity.position());
        (Self, body.rigid().mass(2.0).drag(2.0).grip(3.0))
    }
}

impl Actor for Seesaw {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        let hinge = Joint::hinge(body.position).limits(-Self::TILT..=Self::TILT);
        // A weak motor brings it back, so that the far end is low until the near one is weighed down.
        world.join(body.id(), None, hinge.motor(1.0, 12_000.0));
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        draw_beam(body, canvas, world);
        draw_pin(canvas, Vec2::ZERO);
    }
}

/// It stands on end until it is shoved.
#[derive(Clone, Debug, Default)]
pub struct Drawbridge {
    is_down: bool,
}

impl Drawbridge {
    pub fn make(entity: &Object, _: &World) -> (Self, Body) {
        // It is sunk so as to lie level with the ground, and its corner must clear the bank as it turns.
        let centre = entity.position() + vec2(2.0, THICKNESS);
        let body = Body::rect(entity.bounds().height, THICKNESS).at(centre).angle(-math::PI / 2.0);
        (Self::default(), body.rigid().mass(1.5))
    }

    fn hinge(body: &Body) -> Vec2 {
        vec2((THICKNESS - body.size().x) / 2.0, 0.0)
    }
}

impl Actor for Drawbridge {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        let hinge = Joint::hinge(body.position + Self::hinge(body).turned(body.angle));
        world.join(body.id(), None, hinge.limits(0.0..=math::PI / 2.0).motor(-1.0, 1_000.0));
    }

    fn update(&mut self, body: &mut Body, world: &mut World) {
        if !self.is_down && body.angle > -0.05 {
            self.is_down = true;
            world.emit(&DUST, body.position - Self::hinge(body));
            world.play(sounds::THUD);
            world.camera_mut().shake(4.0, 0.3);
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        draw_beam(body, canvas, world);
        draw_pin(canvas, Self::hinge(body));
    }
}

/// It hangs a chain of planks between two banks, and draws their handrail.
#[derive(Clone, Debug)]
pub struct Bridge {
    banks: [Vec2; 2],
    hinges: Vec<Handle>,
}

#[derive(Clone, Debug)]
struct Plank;

impl Actor for Plank {}

impl Bridge {
    const PLANK: f32 = 16.0;
    const SAG: f32 = 7.0;
    const RAIL: Vec2 = vec2(0.0, -20.0);

    pub fn make(entity: &Object, _: &World) -> (Self, Body) {
        let span = entity.bounds();
        let banks = [span.x, span.right()].map(|x| vec2(x, span.y + THICKNESS / 2.0));
        let body = Body::rect(span.width, span.height).at(entity.position()).ghost().layer(-1);
        (Self { banks, hinges: Vec::new() }, body)
    }
}

impl Actor for Bridge {
    fn create(&mut self, _: &mut Body, world: &mut World) {
        let [west, east] = self.banks;
        let planks = ((east.x - west.x) / Self::PLANK) as u32;
        let knot = |place: u32| {
            let along = place as f32 / planks as f32;
            west.lerp(east, along) + Vec2::DOWN * 4.0 * Self::SAG * along * (1.0 - along)
        };
        let plank = Body::capsule(Self::PLANK, THICKNESS).look(world.image("beacon/plank.png"));
        let plank = plank.rigid().mass(1.0).drag(2.0);

        let mut last = None;
        for place in 0..planks {
            let (from, to) = (knot(place), knot(place + 1));
            let body = plank.clone().at(from.lerp(to, 0.5)).angle((to - from).angle());
            let next = world.spawn(Plank, body);
            self.hinges.push(world.join(next, last, Joint::hinge(from)));
            last = Some(next);
        }
        self.hinges.extend(last.map(|last| world.join(last, None, Joint::hinge(east))));
    }

    fn draw(&self, _: &Body, canvas: &mut Canvas, world: &View) {
        canvas.in_world(|canvas| {
            let mut rail = self.banks[0] + Self::RAIL;
            for [knot, _] in self.hinges.iter().filter_map(|&hinge| world.joint_ends(hinge)) {
                canvas.line(knot, knot + Self::RAIL, 1.0, ROPE.faded(0.6));
                canvas.line(rail, knot + Self::RAIL, 1.5, ROPE);
                rail = knot + Self::RAIL;
            }
            for bank in self.banks {
                canvas.line(bank, bank + Self::RAIL * 1.2, 4.0, Color::hex(0x8a5440));
            }
        });
    }
}
