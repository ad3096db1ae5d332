//! The files of a web build, which fit only one another.

use super::{order, pages, printing};
use crate::ship::card::Card;
use crate::{Result, cargo::Program};
use flate2::{Compression, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter};
use retake_pack::{Pack, name_in};
use serde_json::{Value, json};
use std::{fs, io::Write, path::Path};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

/// In the order in which the page expects them.
const NEEDED_TO_START: [&str; 3] = ["game.js", "game_bg.wasm", "assets.pack"];

/// A game's assets, and apart from them the contents of those that its page fetches after it has started.
pub struct Assets {
    pub files: Vec<(String, Vec<u8>)>,
    pub late: Vec<Vec<u8>>,
}

/// Writes the page, the glue, the wasm and the assets into a new folder, which will be at `address`.
pub fn write(
    program: &Program,
    card: &Card,
    assets: &Assets,
    address: &str,
    relay: &str,
    folder: &Path,
) -> Result {
    write_program(program, folder)?;
    fs::write(folder.join("assets.pack"), Pack::write(&assets.files))?;
    fs::write(folder.join("icon.png"), &card.icon)?;
    card.preview.iter().try_for_each(|preview| fs::write(folder.join("preview.png"), preview))?;
    fs::write(folder.join("manifest.json"), pages::manifest(card))?;
    fs::write(folder.join("worker.js"), include_str!("page/worker.js"))?;

    let (mut files, mut late) = (Vec::new(), Vec::new());
    for name in NEEDED_TO_START {
        files.push(listing(name, &fs::read(folder.join(name))?));
    }
    for bytes in &assets.late {
        let name = format!("music-{:08x}-{:x}.bin", crc(bytes), bytes.len());
        fs::write(folder.join(&name), bytes)?;
        late.push(listing(&name, bytes));
    }
    let mut build = json!({"version": env!("CARGO_PKG_VERSION"), "files": files, "late": late});
    if fs::read_to_string(folder.join("game.js"))?.contains("retakeRoom") {
        build["relay"] = relay.into();
    } else if !relay.is_empty() {
        eprintln!("Warning: `{}` cannot use a relay without Retake's feature `net`", program.name);
    }
    build["id"] =
        format!("build-{:08x}", crc(pages::game(card, &build, address).as_bytes())).into();
    Ok(fs::write(folder.join("index.html"), pages::game(card, &build, address))?)
}

fn write_program(program: &Program, folder: &Path) -> Result {
    let mut glue = Bindgen::new();
    glue.input_path(&program.path).out_name("game");
    glue.remove_producers_section(true);
    let written = glue.web(true).and_then(Bindgen::generate_output).and_then(|mut output| {
        if !printing::redirect(output.wasm_mut()) {
            eprintln!(
                "Warning: in this build of `{}`, `println!` cannot be sent to the console",
                program.name
            );
        }
        output.emit(folder)
    });
    written.map_err(|why| {
        let why = format!("{why:#}");
        match why.contains("schema version") {
            true => "this tool and the game use different versions of Retake; \
                install the `retake-cli` that matches the game's `retake`"
                .into(),
            false => format!("cannot make the game's JavaScript: {why}"),
        }
    })?;
    let wasm = folder.join("game_bg.wasm");
    Ok(fs::write(&wasm, order::sorted_by_name(&fs::read(&wasm)?)?)?)
}

/// What the page checks a file against.
fn listing(name: &str, bytes: &[u8]) -> Value {
    json!({"name": name, "bytes": bytes.len(), "crc": crc(bytes)})
}

fn crc(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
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
