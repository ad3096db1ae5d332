//! Points, rectangles and transforms.

mod bounds;
mod rect;
mod transform;
mod vec2;

pub use bounds::Bounds;
pub use rect::Rect;
pub use transform::{Affine, Transform};
pub use vec2::{Vec2, vec2};
