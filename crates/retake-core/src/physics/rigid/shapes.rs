//! From pieces to rapier's colliders.

use super::{rapier, vector};
use crate::Vec2;
use crate::collide::Piece;
use rapier2d::parry::shape::{ConvexPolygon, RoundShape};

/// In pixels. A shape of no size would have no direction to be pushed in.
const SMALLEST: f32 = 0.01;

/// It has no mass of its own. `None` if the piece is too thin to have sides.
pub(super) fn collider(piece: &Piece) -> Option<rapier::ColliderBuilder> {
    let (center, radius, corners) = (piece.center(), piece.radius(), piece.corners());
    let local = |corner: Vec2| vector(corner - center);
    let shape = match (piece, &corners[..]) {
        (Piece::Upright(hull), _) if radius == 0.0 => {
            rapier::SharedShape::cuboid(hull.half.x.max(SMALLEST), hull.half.y.max(SMALLEST))
        }
        (_, [_]) => rapier::SharedShape::ball(radius.max(SMALLEST)),
        (_, &[from, to]) => rapier::SharedShape::capsule(local(from), local(to), radius),
        _ => {
            let points = corners.iter().copied().map(local).collect();
            // Parry would otherwise drop the corners of a gentle curve, and leave a dent.
            let inner_shape = ConvexPolygon::from_convex_polyline_unmodified(points)?;
            match radius == 0.0 {
                true => rapier::SharedShape::new(inner_shape),
                false => {
                    rapier::SharedShape::new(RoundShape { inner_shape, border_radius: radius })
                }
            }
        }
    };
    // Of two bodies the larger number counts, as it does for dynamic ones.
    let larger = rapier::CoefficientCombineRule::Max;
    let collider = rapier::ColliderBuilder::new(shape).translation(vector(center)).density(0.0);
    Some(collider.friction(0.0).friction_combine_rule(larger).restitution_combine_rule(larger))
}
