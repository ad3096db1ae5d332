//! Walls: shapes that belong to no actor, and never move.

use super::Piece;
use crate::Vec2;
use crate::geometry::{Bounds, Cell};

/// How a tile or a cell meets bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Wall {
    /// It is no wall.
    Open = 1,
    /// It stops only what lands on it from above. Paths and sight go through it.
    OneWay,
    /// It stops dynamic bodies, paths and sight.
    Solid,
}

/// Where a body or a ray met a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallHit {
    /// The cell that the wall belongs to.
    pub cell: Cell,
    /// The point on its surface.
    pub point: Vec2,
    /// The way its surface faces there, with length 1: up, for the floor.
    pub normal: Vec2,
}

/// One piece of a wall, in the world.
#[derive(Clone, Copy)]
pub(crate) struct WallShape<'a> {
    pub cell: Cell,
    pub piece: &'a Piece,
    pub wall: Wall,
}

/// What a map offers to the physics. Walls are always visited in the same order.
pub(crate) trait Walls: Sync {
    /// Visits the walls whose boxes meet an area, as bodies meet them: slopes may be steps.
    fn each_wall(&self, area: Bounds, visit: &mut dyn FnMut(WallShape));

    /// The same, as they were drawn.
    fn each_drawn_wall(&self, area: Bounds, visit: &mut dyn FnMut(WallShape));
}
