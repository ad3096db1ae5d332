//! What stands for files in a browser: local storage, and a take that the page has been given.

use crate::browser::page;
use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use wasm_bindgen::JsValue;

thread_local! {
    static GIVEN: RefCell<Option<(PathBuf, Vec<u8>)>> = const { RefCell::new(None) };
}

/// Makes a file readable, in place of the last one that was given.
pub(crate) fn give(path: &Path, bytes: Vec<u8>) {
    GIVEN.set(Some((path.into(), bytes)));
}

/// A whole file, or `None` if it has more than `most` bytes.
pub(super) fn read(path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
    let bytes = match GIVEN.with_borrow(|given| given.as_ref().filter(|g| g.0 == path).cloned()) {
        Some((_, bytes)) => bytes,
        None => stored(path)?.ok_or(ErrorKind::NotFound)?.into_bytes(),
    };
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}

/// Local storage gives only UTF-8.
pub(super) fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub(super) fn replace(path: &Path, text: &str) -> io::Result<()> {
    storage()?.set_item(&path.to_string_lossy(), text).map_err(refused)
}

/// Local storage has no lock to take. A page reads and writes it in one go.
pub(super) fn lock(_: &Path) -> io::Result<impl Sized + use<>> {
    Ok(())
}

pub(super) fn exists(path: &Path) -> io::Result<bool> {
    Ok(stored(path)?.is_some())
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    replace(to, &stored(from)?.ok_or(ErrorKind::NotFound)?)?;
    storage()?.remove_item(&from.to_string_lossy()).map_err(refused)
}

pub(super) fn data_folder() -> Option<PathBuf> {
    Some(PathBuf::new())
}

/// The pack that the page of `retake web` has fetched. It can be had only once.
pub(super) fn own_pack() -> Option<Vec<u8>> {
    page::pack()
}

/// A file that the page fetches while the game runs, if it has come or the page `must_wait` for it.
pub(super) fn late_file(id: u64, must_wait: bool) -> Option<Vec<u8>> {
    page::late_file(id, must_wait)
}

fn stored(path: &Path) -> io::Result<Option<String>> {
    storage()?.get_item(&path.to_string_lossy()).map_err(refused)
}

fn storage() -> io::Result<web_sys::Storage> {
    let storage = web_sys::window().map_or(Ok(None), |window| window.local_storage());
    storage.map_err(refused)?.ok_or_else(|| refused("this browser has no local storage".into()))
}

fn refused(why: JsValue) -> io::Error {
    page::warn_of_storage();
    io::Error::other(crate::browser::failure(why))
}
