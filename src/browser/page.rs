//! The page that `retake web` puts round the game, as its script `main.js` offers it.

use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlCanvasElement, js_sys::Promise};

#[wasm_bindgen(js_namespace = retakePage)]
extern "C" {
    /// Takes the place of the loading bar, unless it is of another version. From then on it calls
    /// `hear` with each [`Signal`](super::signals::Signal).
    pub fn open(version: &str, name: &str, width: f32, height: f32, hear: JsValue) -> bool;

    /// The pack of assets. It can be had only once.
    pub fn pack() -> Option<Vec<u8>>;

    #[wasm_bindgen(js_name = lateFile)]
    pub fn late_file(id: u64, must_wait: bool) -> Option<Vec<u8>>;

    /// The arguments in the address that have these names. A NUL follows each of both.
    #[wasm_bindgen(js_name = flagsInAddress)]
    pub fn flags_in_address(names: &str) -> String;

    #[wasm_bindgen(js_name = askForFrame)]
    pub fn ask_for_frame();

    /// Gets ready for a session to be played.
    pub fn begin(has_tools: bool);

    /// Covers the game with how it ended, and links to start again and to save the take.
    pub fn end(words: &str, is_failure: bool);

    /// Says why something that the player asked for cannot be done, and lets them go on.
    pub fn refuse(words: &str);

    #[wasm_bindgen(js_name = warnOfStorage)]
    pub fn warn_of_storage();

    /// The element that the picture fills.
    pub fn picture() -> Element;

    /// A canvas keeps the first kind of context that it is asked for, so each renderer needs its own.
    #[wasm_bindgen(js_name = newCanvas)]
    pub fn new_canvas() -> HtmlCanvasElement;

    /// If the player is using a touch screen, the least size of text that they can read.
    #[wasm_bindgen(js_name = leastText)]
    pub fn least_text() -> Option<f32>;

    /// Zooms a small screen in on a rectangle of the game's, which is followed by the size of its
    /// text. With no numbers, all of the picture shows.
    pub fn magnify(focus: &[f32]);

    /// Accepts text at a left, top and height that are shares of the picture, or with none stops.
    #[wasm_bindgen(js_name = placeCaret)]
    pub fn place_caret(caret: &[f32]);

    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);

    #[wasm_bindgen(js_name = isFullScreen)]
    pub fn is_full_screen() -> bool;

    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();

    /// `name` is CSS's, or `captured`. The picture may be empty.
    #[wasm_bindgen(js_name = setCursor)]
    pub fn set_cursor(name: &str, rgba: &[u8], width: u32, tip_x: u32, tip_y: u32);

    /// Adds to the next set of touch buttons. `parts` has the number that each part reports, and
    /// `asked` a bit for each that shows.
    #[wasm_bindgen(js_name = addButton)]
    pub fn add_button(
        label: &str,
        place: &str,
        x: f32,
        y: f32,
        is_stick: bool,
        parts: &[u32],
        asked: u32,
    );

    /// Shows that set in place of the last.
    #[wasm_bindgen(js_name = showButtons)]
    pub fn show_buttons();

    /// Makes this the take that the links save.
    #[wasm_bindgen(js_name = offerTake)]
    pub fn offer_take(bytes: &[u8]);

    /// Gives the bytes of a file on the page's own site.
    #[wasm_bindgen(js_name = fetchTake)]
    pub fn fetch_take(path: &str) -> Promise;

    /// The bytes of the file that the player has picked.
    #[wasm_bindgen(js_name = pickedTake)]
    pub fn picked_take() -> Vec<u8>;

    /// Shows how far a replay has got, in ticks.
    #[wasm_bindgen(js_name = showReplay)]
    pub fn show_replay(tick: f64, length: f64, tick_rate: u32, is_paused: bool);
}
