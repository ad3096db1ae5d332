//! Loading files by name.

use super::View;
use crate::draw::{Font, Image, Sheet};
use crate::error::abandon;
use crate::map::Map;
use crate::sound::Sound;
use crate::{Result, Saveable};
use std::sync::Arc;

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
        /// The frames of an Aseprite file, its JSON export or a GIF, with their times. Each Aseprite
        /// tag is a clip; a file with no tags has one clip, named `all`. `hero.aseprite#body,hat`
        /// draws only those layers, and `hero.aseprite#-shadow` leaves one out.
        sheet, try_sheet: sheet -> Sheet;
        /// A WAV, Ogg, MP3, FLAC or MIDI file, as an effect or as music.
        sound, try_sound: sound -> Sound;
        /// A TTF or OTF font, or a BMFont file with its pictures beside it.
        font, try_font: font -> Font;
        /// A map that was drawn in Tiled, in TMX or JSON; or a level of an LDtk project or a Tiled
        /// world, as `world.ldtk#Cave`. Each call gives it as it is in its files.
        load_map, try_load_map: map -> Map;
        /// A file as it is.
        load_bytes, try_load_bytes: bytes -> Arc<[u8]>;
        /// A text file, in UTF-8 or what its byte-order mark says. Its lines end in `\n`, however
        /// it was saved.
        load_text, try_load_text: text -> Arc<str>;
        /// The path of each file in a folder and in those within it, ready to load. They are in the
        /// same order everywhere: by name, whatever its letter case, and with 2 before 10. Hidden
        /// files are left out. A folder with no files is an error, as a shipped game has none.
        #[doc(alias("read_dir"))]
        list_files, try_list_files: files -> Arc<[String]>;
    }

    /// A JSON file as a `T`. For a CSV file, `T` is a `Vec` of a struct, whose fields the first row
    /// names. A value that does not fit is an error that names its line and its field.
    #[doc(alias("json", "csv"))]
    pub fn load_data<T: Saveable + Send + Sync + 'static>(&self, path: &str) -> Arc<T> {
        self.try_load_data(path).unwrap_or_else(|error| abandon(error))
    }

    /// As [`load_data`](Self::load_data).
    pub fn try_load_data<T: Saveable + Send + Sync + 'static>(&self, path: &str) -> Result<Arc<T>> {
        self.globals.assets.data(path)
    }
}
