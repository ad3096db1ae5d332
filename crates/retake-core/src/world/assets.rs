//! Loading files by name.

use super::View;
use crate::Result;
use crate::draw::{Font, Image, Sheet};
use crate::error::abandon;
use crate::map::Map;
use crate::sound::Sound;

/// These load a file from the game's `assets` folder the first time, and cost next to nothing
/// after that. If the file is missing or damaged, the plain forms end the game with a message,
/// and the `try_` forms return it.
impl View {
    /// A PNG, JPEG, GIF, BMP or Aseprite picture; of an animation, the first frame.
    pub fn image(&self, path: &str) -> Image {
        self.try_image(path).unwrap_or_else(|error| abandon(error))
    }

    /// As [`image`](Self::image).
    pub fn try_image(&self, path: &str) -> Result<Image> {
        self.globals.assets.image(path)
    }

    /// The frames of an Aseprite or GIF file, with their times. Each Aseprite tag is a clip; a
    /// file with no tags has one clip, named `all`.
    pub fn sheet(&self, path: &str) -> Sheet {
        self.try_sheet(path).unwrap_or_else(|error| abandon(error))
    }

    /// As [`sheet`](Self::sheet).
    pub fn try_sheet(&self, path: &str) -> Result<Sheet> {
        self.globals.assets.sheet(path)
    }

    /// A WAV, Ogg, MP3, FLAC or MIDI file, as an effect or as music.
    pub fn sound(&self, path: &str) -> Sound {
        self.try_sound(path).unwrap_or_else(|error| abandon(error))
    }

    /// As [`sound`](Self::sound).
    pub fn try_sound(&self, path: &str) -> Result<Sound> {
        self.globals.assets.sound(path)
    }

    /// A TTF or OTF font.
    pub fn font(&self, path: &str) -> Font {
        self.try_font(path).unwrap_or_else(|error| abandon(error))
    }

    /// As [`font`](Self::font).
    pub fn try_font(&self, path: &str) -> Result<Font> {
        self.globals.assets.font(path)
    }

    /// A map that was drawn in Tiled, in TMX or JSON, from the game's `assets` folder. Its files are
    /// read once, and each call gives the map as it is there. If any is missing or damaged, the
    /// game ends with a message.
    pub fn load_map(&self, path: &str) -> Map {
        self.try_load_map(path).unwrap_or_else(|error| abandon(error))
    }

    /// As [`load_map`](Self::load_map), but it returns the message.
    pub fn try_load_map(&self, path: &str) -> Result<Map> {
        self.globals.assets.map(path)
    }
}
