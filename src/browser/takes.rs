//! Takes in and out of a page: downloaded, picked from the player's files, or fetched.

use super::page::{self, part};
use super::{failure, signals};
use crate::shell::TakeSoFar;
use crate::{Error, Result, files};
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::{Blob, File, HtmlInputElement, RequestInit, RequestMode, Response, Url};

/// The links that download a take: in the menu, and in the notice.
const LINKS: [&str; 2] = ["save", "save-last"];

thread_local! {
    /// Here so that a panic's hook can reach it.
    static RUNNING: RefCell<Option<TakeSoFar>> = const { RefCell::new(None) };
}

/// Makes the menu's items for takes work.
pub(super) fn listen(game: &str) {
    for link in LINKS {
        _ = part(link).set_attribute("download", &format!("{game}.take"));
    }
    part("save").set_hidden(true);
    signals::listen(&part("save"), "click", |_| _ = offer());
    signals::listen(&part("play"), "click", |_| part("picker").click());
}

/// Makes this the take that the menu saves.
pub(super) fn follow(take: TakeSoFar) {
    RUNNING.set(Some(take));
    part("save").set_hidden(false);
}

/// Leaves the take in the links for good, so that saving it needs nothing more of this program.
pub(super) fn offer_last() {
    let is_offered = offer().is_some();
    LINKS.into_iter().for_each(|link| part(link).set_hidden(!is_offered));
    RUNNING.set(None);
}

fn offer() -> Option<()> {
    let bytes = RUNNING.with_borrow(|take| take.as_ref()?.bytes())?;
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&*bytes))).ok()?;
    let address = Url::create_object_url_with_blob(&blob).ok()?;
    _ = Url::revoke_object_url(&part("save").get_attribute("href")?);
    LINKS.into_iter().try_for_each(|link| part(link).set_attribute("href", &address).ok())
}

/// The file in the picker, which is emptied so that the same one can be picked again.
pub(super) fn picked() -> Option<File> {
    let picker: HtmlInputElement = part("picker").unchecked_into();
    picker.files()?.get(0).inspect(|_| picker.set_value(""))
}

/// Reads a picked file, and gives the path that it can be replayed from.
pub(super) async fn open(file: File) -> Result<PathBuf> {
    let (path, contents) = (PathBuf::from(file.name()), JsFuture::from(file.array_buffer()).await);
    give(&path, contents.map_err(failure)).map(|()| path)
}

/// Makes a take on the page's own site ready to replay.
pub(super) async fn fetch(path: &Path) -> Result {
    let request = RequestInit::new();
    request.set_mode(RequestMode::SameOrigin);
    let contents = async {
        let response = page::window().fetch_with_str_and_init(&path.to_string_lossy(), &request);
        let response: Response = JsFuture::from(response).await.map_err(failure)?.unchecked_into();
        if !response.ok() {
            return Err(Error::new(format!("the server answered {}", response.status())));
        }
        JsFuture::from(response.array_buffer().map_err(failure)?).await.map_err(failure)
    };
    give(path, contents.await)
}

fn give(path: &Path, contents: Result<JsValue>) -> Result {
    let contents = contents.map_err(files::cannot("read", path))?;
    files::give(path, Uint8Array::new(&contents).to_vec());
    Ok(())
}
