//! Text. The `shaper` turns a paragraph into glyphs, the `typesetter` puts them on lines, `layouts`
//! keeps the result from frame to frame, and `paint` adds it to the draw list.

mod bitmap;
mod font;
mod font_file;
mod layouts;
mod markup;
mod paint;
mod rich;
mod shaper;
mod style;
mod typesetter;

pub(crate) use bitmap::{BitmapFont, BitmapGlyph};
pub use font::Font;
pub use font_file::FontFile;
pub(super) use paint::Lettering;
pub use rich::{RichText, Text};
pub use style::{Align, TextStyle};
pub(crate) use typesetter::is_right_to_left;
