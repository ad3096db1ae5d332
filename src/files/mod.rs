//! Reading and writing files, with errors that name them.

mod assets;
mod saves;
mod sounds;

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
pub(crate) use sounds::Sounds;

use crate::{Error, Result};
use retake_core::draw::Texture;
use std::io::{self, BufWriter, Write};
use std::{fmt::Display, fs::File, path::Path};

/// A whole file, unless it has more than `most` bytes.
pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::other(format!("it is larger than the limit of {} MiB", most >> 20));
    system::read(path, most)?.ok_or_else(too_large)
}

pub(crate) fn read_text(path: &Path, most: u64) -> io::Result<String> {
    read(path, most).map(|bytes| system::decode(&bytes))
}

/// A new file, in a folder that is made if need be.
pub(crate) fn create(path: &Path) -> Result<BufWriter<File>> {
    // Said outright, so that the encoders of pictures and sound are left out of a web build.
    if cfg!(target_family = "wasm") {
        return Err(cannot("write", path)("a page cannot write files"));
    }
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder.and_then(|()| File::create(path)).map(BufWriter::new).map_err(cannot("write", path))
}

pub(crate) fn write_png(path: &Path, picture: &Texture) -> Result {
    let mut file = create(path)?;
    let mut encoder = png::Encoder::new(&mut file, picture.width, picture.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header().map_err(cannot("write", path))?;
    let written = writer.write_image_data(&picture.to_rgba());
    written.and_then(|()| writer.finish()).map_err(cannot("write", path))?;
    file.flush().map_err(cannot("write", path))
}

pub(crate) fn cannot<E: Display>(verb: &str, path: &Path) -> impl FnOnce(E) -> Error {
    move |cause| Error::new(format!("cannot {verb} `{}`: {cause}", path.display()))
}
