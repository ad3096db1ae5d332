//! From a game to a list of things to draw. No pixels are made here.

mod animation;
mod backdrop;
mod camera;
mod canvas;
mod font;
mod image;
mod list;
mod particles;
mod shapes;
mod sheet;
mod sprites;
mod text;
mod tiles;
mod typesetter;

pub use animation::Animation;
pub use backdrop::Backdrop;
pub use camera::Camera;
pub use canvas::{Blend, Canvas};
pub use font::{Font, FontFile};
pub use image::{Filter, Image, MAX_IMAGE_SIDE, Texture};
pub use list::{Area, DrawList, Glyph, Item, Quad, Run, TextRun, Viewport};
pub(crate) use particles::Burst;
pub use particles::Particles;
pub use shapes::Paint;
pub use sheet::{Playback, Sheet};
pub use text::{Align, TextStyle};
pub(crate) use tiles::{Snapping, TileImage};
