//! A bridge of planks, each tied to the next by a rope.

use crate::hills::BANKS;
use crate::style::{BRIDGE, DARK_WOOD, ROPE, WOOD};
use retake::{Handle, Joint, prelude::*};

const PLANKS: usize = 12;
const THICKNESS: f32 = 8.0;
const GAP: f32 = 3.0;
/// How much longer each rope is than the gap that it spans.
const SLACK: f32 = 0.3;
const RAIL: Vec2 = vec2(0.0, -34.0);

#[derive(Clone, Debug)]
pub struct Plank;

impl Actor for Plank {}

/// It only draws the ropes.
#[derive(Clone, Debug)]
pub struct Bridge {
    ropes: Vec<Handle>,
}

pub fn spawn(world: &mut World) {
    let [west, east] = BANKS.map(|bank| bank + vec2(0.0, THICKNESS / 2.0));
    let pitch = (east.x - west.x - GAP) / PLANKS as f32;
    let knot = |place: usize| west + Vec2::RIGHT * (pitch * place as f32);
    let plank = Body::capsule(pitch - GAP, THICKNESS).rigid().mass(4.0).friction(1.0).drag(1.0);
    let plank = plank.groups(BRIDGE).mask(!BRIDGE).color(WOOD);

    let (mut ropes, mut last) = (Vec::new(), None);
    let rope = |from: Vec2, to: Vec2| Joint::rope(from, to).length(GAP + SLACK);
    for place in 0..PLANKS {
        let start = knot(place) + Vec2::RIGHT * GAP;
        let next = world.spawn(Plank, plank.clone().at(start.lerp(knot(place + 1), 0.5)));
        ropes.push(world.join(next, last, rope(start, knot(place))));
        last = Some(next);
    }
    ropes.extend(last.map(|last| world.join(last, None, rope(knot(PLANKS), east))));
    world.spawn(Bridge { ropes }, Body::rect(0.0, 0.0).ghost().layer(-1));
}

impl Actor for Bridge {
    fn draw(&self, _: &Body, canvas: &mut Canvas, world: &View) {
        let mut rail = BANKS[0] + RAIL;
        for [from, to] in self.ropes.iter().filter_map(|&rope| world.joint_ends(rope)) {
            let knot = from.lerp(to, 0.5);
            canvas.line(from, to, 3.0, ROPE);
            canvas.line(knot, knot + RAIL, 1.5, ROPE);
            canvas.line(std::mem::replace(&mut rail, knot + RAIL), rail, 2.5, ROPE);
        }
        for bank in BANKS {
            canvas.line(bank, bank + RAIL * 1.15, 7.0, DARK_WOOD);
        }
    }
}
