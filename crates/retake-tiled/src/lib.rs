//! Internal to Retake; games depend on the `retake` crate.
//!
//! Reads the [Tiled](https://www.mapeditor.org) editor's maps, with their tilesets, templates,
//! projects and worlds, into plain data. JSON is first put into the shape of TMX, so one reader
//! serves both and any mixture. It opens no file itself, and decodes no picture.

pub mod limits;

mod blend;
mod cells;
mod error;
mod json;
mod layers;
mod model;
mod node;
mod objects;
mod project;
mod properties;
mod reader;
#[cfg(test)]
mod tests;
mod tilesets;
mod world;
mod xml;

pub use blend::BlendMode;
pub use error::{Error, Result};
pub use model::*;
pub use node::parse_color;
pub use project::Project;
pub use reader::{Files, beside, read_map};
pub use world::{PlacedMap, read_world};
