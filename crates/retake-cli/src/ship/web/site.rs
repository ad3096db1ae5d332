//! The files of a web build, which fit only one another.

use crate::{Result, cargo::Program, ship::card::Card};
use flate2::{Compression, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter};
use retake_pack::name_in;
use std::{fs, io::Write, path::Path};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

/// Writes the page, the glue, the wasm and the assets into a new folder.
pub fn write(program: &Program, card: &Card, pack: &[u8], folder: &Path) -> Result {
    let mut glue = Bindgen::new();
    glue.input_path(&program.path).out_name("game");
    glue.remove_name_section(true).remove_producers_section(true);
    glue.web(true).and_then(|glue| glue.generate(folder)).map_err(|why| {
        let why = format!("{why:#}");
        match why.contains("schema version") {
            true => "this tool and the game use different versions of Retake; \
                install the `retake-cli` that matches the game's `retake`"
                .into(),
            false => format!("cannot make the game's JavaScript: {why}"),
        }
    })?;
    let wasm = fs::read(folder.join("game_bg.wasm"))?;
    fs::write(folder.join("assets.pack"), pack)?;
    Ok(fs::write(folder.join("index.html"), page(&card.title, &wasm, pack))?)
}

fn page(name: &str, wasm: &[u8], pack: &[u8]) -> String {
    // In each file's address, so that no cache can mix two builds.
    let mut build = flate2::Crc::new();
    [wasm, pack].iter().for_each(|part| build.update(part));
    include_str!("index.html")
        .replace("{build}", &format!("{:08x}", build.sum()))
        .replace("{bytes}", &(wasm.len() + pack.len()).to_string())
        .replace("{loader}", include_str!("loader.js"))
        .replacen("{name}", &name.replace('&', "&amp;").replace('<', "&lt;"), 1)
}

/// With the page at its top, as itch.io wants it.
pub fn zip(folder: &Path, path: &Path) -> Result {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for file in WalkDir::new(folder).sort_by_file_name() {
        let file = file?.into_path();
        if file.is_file() {
            let name = name_in(folder, &file).ok_or("a name is not Unicode")?;
            let entry = archive.new_file(&name).compression_method(CompressionMethod::DEFLATE);
            let (mut entry, checks) = entry.start()?;
            let mut writer = checks.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
            writer.write_all(&fs::read(&file)?)?;
            let (encoder, descriptor) = writer.finish()?;
            encoder.finish()?;
            entry.finish(descriptor)?;
        }
    }
    archive.finish()?;
    Ok(fs::write(path, bytes)?)
}

#[test]
fn a_name_stays_text() {
    let page = page("</title><b>{loader}&", &[], &[]);
    assert!(page.contains("<title>&lt;/title>&lt;b>{loader}&amp;</title>"), "{page}");
}
