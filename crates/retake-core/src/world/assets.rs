//! Loading files by name.

use super::View;
use crate::Result;
use crate::draw::{Font, Image, Sheet};
use crate::error::abandon;
use crate::map::Map;
use crate::sound::Sound;

macro_rules! loaders {
    ($($(#[$doc:meta])+ $load:ident, $try_load:ident: $method:ident -> $asset:ty;)+) => {$(
        $(#[$doc])+
        pub fn $load(&self, path: &str) -> $asset {
            self.$try_load(path).unwrap_or_else(|error| abandon(error))
        }

        #[doc = concat!("As [`", stringify!($load), "`](Self::", stringify!($load), ").")]
        pub fn $try_load(&self, path: &str) -> Result<$asset> {
            self.globals.assets.$method(path)
        }
    )+};
}

/// These load a file from the game's `assets` folder the first time, and cost next to nothing
/// after that. If the file is missing or damaged, the plain forms end the game with a message,
/// and the `try_` forms return it.
impl View {
    loaders! {
        /// A PNG, JPEG, GIF, BMP or Aseprite picture; of an animation, the first frame.
        image, try_image: image -> Image;
        /// The frames of an Aseprite or GIF file, with their times. Each Aseprite tag is a clip; a
        /// file with no tags has one clip, named `all`.
        sheet, try_sheet: sheet -> Sheet;
        /// A WAV, Ogg, MP3, FLAC or MIDI file, as an effect or as music.
        sound, try_sound: sound -> Sound;
        /// A TTF or OTF font, or a BMFont file with its pictures beside it.
        font, try_font: font -> Font;
        /// A map that was drawn in Tiled, in TMX or JSON. Each call gives it as it is in its files.
        load_map, try_load_map: map -> Map;
    }
}
