//! Maps in memory, and the helpers that the tests share.

mod formats;
mod refusals;

use crate::*;
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use std::io::Read;

/// One map with nearly every feature, in both formats.
const SAMPLES: [(&str, &str); 6] = [
    ("maps/all.tmx", include_str!("all.tmx")),
    ("maps/all.tmj", include_str!("all.tmj")),
    ("sets/props.tsx", include_str!("props.tsx")),
    ("sets/props.tsj", include_str!("props.tsj")),
    ("maps/chest.tx", include_str!("chest.tx")),
    ("maps/chest.tj", include_str!("chest.tj")),
];

/// Reads the first file, which can lead to the others and to the samples.
fn read<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Result<Map> {
    let own = files.iter().map(|(name, bytes)| (*name, bytes.as_ref()));
    let all = own.chain(SAMPLES.map(|(name, text)| (name, text.as_bytes())));
    let find = |path: &str| {
        let found = all.clone().find(|(name, _)| *name == path);
        found.map(|(_, bytes)| bytes.to_vec()).ok_or("there is no such file".into())
    };
    read_map(files[0].0, &find, &Project::default())
}

/// A map of 3 x 2 cells, whose contents begin on line 2.
fn tmx(contents: &str) -> String {
    format!("<map width='3' height='2' tilewidth='8' tileheight='8'>\n{contents}</map>")
}

fn read_tmx(contents: &str) -> Result<Map> {
    read(&[("maps/a.tmx", tmx(contents))])
}

fn packed(bytes: &[u8], compression: &str) -> String {
    let mut packed = Vec::new();
    match compression {
        "gzip" => _ = GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap(),
        "zlib" => {
            _ = ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap()
        }
        "zstd" => packed = compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => packed = bytes.into(),
    }
    STANDARD.encode(packed)
}

fn packed_layer(cells: &[u32], compression: &str) -> String {
    let bytes = Vec::from_iter(cells.iter().flat_map(|cell| cell.to_le_bytes()));
    let data = packed(&bytes, compression);
    format!(
        "<layer name='ground'><data encoding='base64' compression='{compression}'>\n {data}\n</data></layer>"
    )
}
