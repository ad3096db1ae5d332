//! Things that bear Wren up.

use crate::style::{DUST, ROPE, SPORES};
use crate::{sounds, wren::Wren};
use retake::{Solidity, prelude::*};
use retake::{actions::play_clip, draw::Light};

/// In pixels a second. It throws her eight cells high.
const BOUNCE_SPEED: f32 = 480.0;
const WARM_AIR: Color = Color::hex(0xffe0a8);

/// The way from an entity to the cell in its field `to`, and back, for ever.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    from: Vec2,
    offset: Vec2,
    seconds: f32,
    /// The seconds that it waits at each end.
    rest: f32,
}

impl Trip {
    pub fn of(entity: &Object, world: &View) -> Self {
        let (fields, map, from) = (entity.properties(), world.map(), entity.position());
        let start = map.center_of(map.cell_at(from));
        let offset = fields.point("to").unwrap_or(start) - start;
        let [seconds, rest] = ["seconds", "rest"].map(|name| fields.number(name).unwrap_or(1.0));
        Self { from, offset, seconds, rest }
    }

    pub fn action(self) -> impl Action {
        let leg =
            |offset| wait(self.rest).then(move_by(offset, self.seconds).ease(Ease::InOutSine));
        leg(self.offset).then(leg(-self.offset)).forever()
    }
}

#[derive(Clone, Debug)]
pub struct Lift(Trip);

impl Lift {
    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let body = Body::sprite(world.image("beacon/lift.png")).at(entity.position());
        (Self(Trip::of(entity, world)), body.one_way())
    }
}

impl Actor for Lift {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        world.schedule(body.id(), self.0.action());
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        // Its cable shows where it will go.
        let (from, to) = (self.0.from, self.0.from + self.0.offset);
        canvas.in_world(|canvas| {
            canvas.line(from, to, 1.0, ROPE.faded(0.7));
            for end in [from, to] {
                canvas.circle(end, 2.5, ROPE.outline(1.0));
            }
        });
        canvas.body(body);
    }
}

/// It crumbles under her, and later grows back.
#[derive(Clone, Debug, Default)]
pub struct Ledge {
    is_cracking: bool,
}

impl Ledge {
    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let body = Body::sprite(world.image("beacon/ledge.png")).at(entity.position());
        (Self::default(), body.one_way())
    }

    fn crumble(&mut self, body: &mut Body, world: &mut World) {
        (body.solidity, body.opacity) = (Solidity::Ghost, 0.15);
        world.emit(&DUST.area(body.size()).acceleration(world.gravity()), body.position);
        world.play(sounds::CRUMBLE.at(body.position));
    }

    fn mend(&mut self, body: &mut Body, _: &mut World) {
        (body.solidity, self.is_cracking) = (Solidity::OneWay, false);
    }
}

impl Actor for Ledge {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.is::<Wren>(contact.other) && !self.is_cracking {
            self.is_cracking = true;
            let fall = wait(0.65).then(call(Self::crumble)).then(wait(1.6));
            world.schedule(body.id(), fall.then(fade_to(1.0, 0.2)).then(call(Self::mend)));
            world.play(sounds::CRUMBLE.pitch(2.0).volume(0.15));
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        let shakes = self.is_cracking && body.solidity == Solidity::OneWay;
        let shiver = if shakes { math::sin(70.0 * canvas.time()) } else { 0.0 };
        canvas.transformed(Transform::at(vec2(shiver, 0.0)), |canvas| canvas.body(body));
    }
}

#[derive(Clone, Debug)]
pub struct Mushroom;

impl Mushroom {
    pub fn make(entity: &Object, world: &World) -> (Self, Body) {
        let glow = Light::point(70.0, Color::hex(0xff8ad8)).shadows(false);
        let body = Body::rect(28.0, 16.0).look(world.sheet("beacon/mushroom.aseprite"));
        (Self, body.at(entity.position()).light(glow))
    }
}

impl Actor for Mushroom {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        let bounce = |wren: &mut Wren, it: &mut Body, _: &mut World| wren.launch(it, BOUNCE_SPEED);
        if world.with(contact.other, bounce).is_some() {
            world.schedule(body.id(), play_clip("bounce").then(play_clip("still")));
            world.emit(&SPORES, body.position);
            world.play(sounds::BOING.pitch(world.random(0.9..1.1)));
        }
    }
}

/// Rising air, which Wren feels for as she glides.
#[derive(Clone, Debug)]
pub struct Draught;

impl Draught {
    pub fn make(entity: &Object, _: &World) -> (Self, Body) {
        let size = entity.bounds().size();
        let glow = Light::point(size.y * 0.6, WARM_AIR).intensity(0.6).shadows(false);
        (Self, Body::rect(size.x, size.y).at(entity.position()).light(glow))
    }
}

impl Actor for Draught {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        world.schedule(body.id(), sounds::DRAUGHT.at_owner().range(260.0));
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, _: &View) {
        let size = body.size();
        canvas.rounded_rect(Rect::centered(Vec2::ZERO, size), 20.0, WARM_AIR.faded(0.09));
        for wisp in 0..size.y as u32 / 7 {
            // Steps of the golden ratio scatter the wisps evenly, with no dice.
            let wisp = wisp as f32;
            let speed = (110.0 + 13.0 * (wisp % 5.0)) / size.y;
            let height = (0.1234 * wisp * wisp + speed * canvas.time()).fract();
            let x = ((0.618 * wisp).fract() - 0.5) * size.x + 2.0 * math::sin(12.0 * height);
            let strength = (6.0 * height.min(1.0 - height)).min(1.0);
            let streak = Rect::centered(vec2(x, (0.5 - height) * size.y), vec2(1.0, 12.0));
            canvas.rect(streak, WARM_AIR.faded(0.85 * strength));
        }
    }
}
