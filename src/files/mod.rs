//! Reading and writing files, with errors that name them.

mod assets;
mod saves;

cfg_select! {
    target_family = "wasm" => {
        mod browser;
        use browser as system;
        pub(crate) use browser::give;
    }
    _ => {
        mod disk;
        use disk as system;
    }
}

pub(crate) use assets::AssetFiles;
pub(crate) use saves::SaveFile;

use crate::{Error, Result};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use retake_core::draw::Texture;
use std::io::{self, BufWriter, Write};
use std::{fmt::Display, fs::File, path::Path};

/// A whole file, unless it has more than `most` bytes.
pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::other(format!("it is larger than the limit of {} MiB", most >> 20));
    system::read(path, most)?.ok_or_else(too_large)
}

/// A text file in UTF-8, or in whatever its byte-order mark says.
pub(crate) fn read_text(path: &Path, most: u64) -> io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read(path, most)?).0.into_owned())
}

/// A new file, in a folder that is made if need be.
pub(crate) fn create(path: &Path) -> Result<BufWriter<File>> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder.and_then(|()| File::create(path)).map(BufWriter::new).map_err(cannot("write", path))
}

pub(crate) fn write_png(path: &Path, picture: &Texture) -> Result {
    let (mut file, rgba) = (create(path)?, picture.to_rgba());
    let encoder = PngEncoder::new(&mut file);
    encoder
        .write_image(&rgba, picture.width, picture.height, ExtendedColorType::Rgba8)
        .map_err(cannot("write", path))?;
    file.flush().map_err(cannot("write", path))
}

pub(crate) fn cannot<E: Display>(verb: &str, path: &Path) -> impl FnOnce(E) -> Error {
    move |cause| Error::new(format!("cannot {verb} `{}`: {cause}", path.display()))
}
