//! Trying a body's shape somewhere, without moving it.

use super::View;
use crate::collide::{Piece, Wall, Walls};
use crate::geometry::Bounds;
use crate::{ActorId, Body, Solidity, Vec2};
use std::any::Any;

/// Where a [swept](View::sweep) shape was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepHit {
    /// Where its centre got to.
    pub position: Vec2,
    /// Where it touches what stopped it.
    pub point: Vec2,
    /// The way that surface faces, with length 1.
    pub normal: Vec2,
    /// The actor that stopped it; `None` for a wall of the map.
    pub other: Option<ActorId>,
}

/// These go by what would stop the body if it were dynamic: the map's walls as they were drawn, and
/// the solid, dynamic and rigid bodies that its groups meet. It need not have been spawned.
impl View {
    /// The first thing in the way, if a body went from where it is straight to `to`. What it is in
    /// already, and what it would only slide along, do not count.
    #[doc(alias("shape_cast", "cast", "move_and_collide"))]
    pub fn sweep(&self, body: &Body, to: Vec2) -> Option<SweepHit> {
        let (travel, mut first) = (to - body.position, None::<(f32, SweepHit)>);
        for own in body.pieces() {
            self.each_obstacle(body, own.bounds().swept(travel), &mut |piece, other, one_way| {
                if let Some(impact) = own.sweep(travel, piece)
                    && (!one_way || impact.normal.y < -0.5)
                    && first.is_none_or(|(time, _)| impact.deep_time < time)
                {
                    let (gone, normal) = (travel * impact.time, impact.normal);
                    let (position, point) =
                        (body.position + gone, own.moved(gone).meeting_point(piece, normal));
                    first = Some((impact.deep_time, SweepHit { position, point, normal, other }));
                }
            });
        }
        first.map(|(_, hit)| hit)
    }

    /// Whether there is room for a body with its centre at a place. Touching leaves room, and so
    /// does a one-way platform.
    #[doc(alias("place_free", "place_meeting", "overlaps"))]
    pub fn is_free(&self, body: &Body, place: Vec2) -> bool {
        let mut is_free = true;
        for own in body.pieces().map(|piece| piece.moved(place - body.position)) {
            self.each_obstacle(body, own.bounds(), &mut |piece, _, one_way| {
                is_free &=
                    one_way || own.gap_to(piece).distance >= -1.5 * own.slop().max(piece.slop());
            });
        }
        is_free
    }

    /// Visits each piece with its actor, and whether it is one-way.
    fn each_obstacle(
        &self,
        body: &Body,
        area: Bounds,
        visit: &mut dyn FnMut(&Piece, Option<ActorId>, bool),
    ) {
        if let Some(map) = self.stage.map.as_ref().filter(|_| body.mask != 0) {
            map.each_drawn_wall(area, &mut |it| visit(it.piece, None, it.wall == Wall::OneWay));
        }
        let space = &self.stage.space;
        for other in self.candidates::<dyn Any>(area) {
            let solidity = space.index_of(other.id()).map(|at| space.states[at].solidity(other));
            let stops = !matches!(solidity, Some(Solidity::Ghost | Solidity::Sensor))
                && body.filter().meets(other.filter())
                // A shape that is only being tried stands for the actor that is trying it.
                && (body.id.or(self.acting))
                    .is_none_or(|id| id != other.id() && !space.hierarchy.are_related(id, other.id()));
            for piece in other.pieces_near(other.position, area).filter(|_| stops) {
                visit(&piece, other.id, other.solidity == Solidity::OneWay);
            }
        }
    }
}
