//! Drawing the physics, to see what it is doing.

use super::{Contact, Space};
use crate::collide::{Partition, Piece, Walls};
use crate::draw::Canvas;
use crate::{Color, Rect, Solidity, Vec2};

const CELL: Color = Color::hex(0x5080ff).faded(0.35);
const WALL: Color = Color::WHITE.faded(0.5);
const JOINT: Color = Color::hex(0xffa030);
const CONTACT: Color = Color::hex(0xff4060);

/// Draws the partition's cells, every shape, wall and joint, and each contact with its normal.
pub(crate) fn draw_xray(space: &Space, walls: Option<&dyn Walls>, canvas: &mut Canvas) {
    let active = || space.bodies.iter().zip(&space.states).filter(|(_, state)| state.is_active());
    let tangible =
        || active().map(|(body, _)| body).filter(|body| body.solidity != Solidity::Ghost);
    // Dims the scene, so that the lines show on a bright one.
    canvas.fill(Color::BLACK.faded(0.35));
    let mut partition = Partition::default();
    partition.rebuild(tangible().map(|body| (0, body.outer().bounds())));
    for cell in partition.cells() {
        canvas.rect(Rect::between(cell.min, cell.max), CELL.outline(1.0));
    }
    if let Some(walls) = walls {
        walls.each_wall(canvas.visible(), &mut |wall| draw_piece(wall.piece, WALL, canvas));
    }
    for body in tangible() {
        let color = match body.solidity {
            Solidity::Dynamic => Color::hex(0x60ff80),
            Solidity::Sensor => Color::hex(0xffe060),
            Solidity::Rigid if body.is_asleep() => Color::hex(0x8098c0),
            Solidity::Rigid => Color::hex(0x50e0ff),
            _ => Color::WHITE,
        };
        body.pieces().for_each(|piece| draw_piece(&piece, color, canvas));
        if body.solidity == Solidity::Rigid && body.is_round() {
            let spoke = Vec2::from_angle(body.angle) * body.hull().radius;
            canvas.line(body.position, body.position + spoke, 1.0, color);
        }
    }
    for [from, to] in space.joints.iter().filter_map(|joined| joined.ends(space)) {
        canvas.line(from, to, 1.0, JOINT);
        [from, to].into_iter().for_each(|end| canvas.circle(end, 3.0, JOINT.outline(1.0)));
    }
    for pair in space.contacts.pairs() {
        let [older, younger] = pair.map(|slot| &space.bodies[slot as usize]);
        let Contact { point, normal, .. } = Contact::between(younger, older);
        canvas.line(point, point + normal * 8.0, 1.0, CONTACT);
        canvas.circle(point, 2.0, CONTACT);
    }
}

fn draw_piece(piece: &Piece, color: Color, canvas: &mut Canvas) {
    match piece {
        Piece::Upright(hull) => {
            let area = Rect::centered(hull.center, hull.reach() * 2.0);
            canvas.rounded_rect(area, hull.radius, color.outline(1.0));
        }
        Piece::Convex(_) => canvas.polygon(&piece.outline(), color.outline(1.0)),
    }
}
