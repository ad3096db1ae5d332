//! Drawing the physics, to see what it is doing.

use super::{Contact, Space};
use crate::collide::{Partition, Walls};
use crate::draw::Canvas;
use crate::{Color, Rect, Solidity};

const CELL: Color = Color::hex(0x5080ff).faded(0.35);
const WALL: Color = Color::WHITE.faded(0.5);
const CONTACT: Color = Color::hex(0xff4060);

/// Draws the partition's cells, every shape and wall, and each contact with its normal.
pub(crate) fn draw_xray(space: &Space, walls: Option<&dyn Walls>, canvas: &mut Canvas) {
    let active = || space.bodies.iter().zip(&space.states).filter(|(_, state)| state.is_active());
    let tangible =
        || active().map(|(body, _)| body).filter(|body| body.solidity != Solidity::Ghost);
    // Dims the scene, so that the lines show on a bright one.
    canvas.fill(Color::BLACK.faded(0.35));
    let mut partition = Partition::default();
    partition.rebuild(tangible().map(|body| (0, body.hull().bounds())));
    for cell in partition.cells() {
        canvas.rect(Rect::between(cell.min, cell.max), CELL.outline(1.0));
    }
    if let Some(walls) = walls {
        walls.each_wall(canvas.visible(), &mut |wall| {
            let area = Rect::centered(wall.hull.center, wall.hull.reach() * 2.0);
            canvas.rounded_rect(area, wall.hull.radius, WALL.outline(1.0));
        });
    }
    for body in tangible() {
        let color = match body.solidity {
            Solidity::Dynamic => Color::hex(0x60ff80),
            Solidity::Sensor => Color::hex(0xffe060),
            _ => Color::WHITE,
        };
        canvas.rounded_rect(body.bounds(), body.hull().radius, color.outline(1.0));
    }
    for pair in space.contacts.pairs() {
        let [older, younger] = pair.map(|slot| &space.bodies[slot as usize]);
        let Contact { point, normal, .. } = Contact::between(younger, older);
        canvas.line(point, point + normal * 8.0, 1.0, CONTACT);
        canvas.circle(point, 2.0, CONTACT);
    }
}
