//! Points, rectangles, transforms and cells.

mod bounds;
mod cell;
mod rect;
mod transform;
mod vec2;

pub use bounds::Bounds;
pub use cell::Cell;
pub(crate) use cell::CellRange;
pub use rect::Rect;
pub use transform::{Affine, Transform};
pub use vec2::{Vec2, vec2};
