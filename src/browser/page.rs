//! The page round the game: its menu, notices, title, icon, cursor and full screen.

use super::{failure, signals::listen};
use crate::shell::CursorPixels;
use crate::{Cursor, Game, Result, Vec2, vec2};
use retake_core::{WindowRequests, assets::Assets};
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::js_sys::{Function, Promise, Reflect};
use web_sys::{Document, Element, HtmlCanvasElement, HtmlElement, MouseEvent, Window};

/// The only markup. All else, such as the game's name, goes into the page as text.
const MARKUP: &str =
    concat!("<style>", include_str!("page.css"), "</style>", include_str!("page.html"));

pub(super) struct Page {
    /// Holds the canvas, and hears its events.
    pub stage: HtmlElement,
    pub controls: HtmlElement,
    name: String,
    granted: WindowRequests,
    /// How many times the cursor's picture has been enlarged, if it has one.
    cursor_factor: Option<u32>,
}

impl Page {
    /// Takes the place of the loading bar.
    pub fn open(name: &str) -> std::result::Result<Self, JsValue> {
        let document = document();
        document.set_title(name);
        document.get_element_by_id("loading").iter().for_each(Element::remove);
        document.body().ok_or("the page has no body")?.insert_adjacent_html("beforeend", MARKUP)?;
        part("fullscreen").set_hidden(!document.fullscreen_enabled());
        listen(&part("fullscreen"), "click", |_| toggle_fullscreen());
        listen(&part("items"), "click", |_| close_menu());
        let (stage, controls) = (part("stage"), part("controls"));
        stage.set_attribute("aria-label", name)?;
        Ok(Self {
            stage,
            controls,
            name: name.into(),
            granted: WindowRequests::default(),
            cursor_factor: None,
        })
    }

    /// Gets ready for a session to be played.
    pub fn dress(&self, game: &Game, assets: &Assets, has_tools: bool) -> Result {
        _ = self.stage.toggle_attribute_with_force("data-tools", has_tools);
        close_menu();
        let Some(path) = &game.icon else { return Ok(()) };
        let (rgba, [width, height]) = crate::shell::icon(assets, path)?;
        set_icon(&rgba, width, height).map_err(failure)
    }

    /// Called as the player presses on the game, which is when a browser lets the cursor be captured.
    pub fn take_focus(&self) {
        close_menu();
        if self.granted.cursor == Cursor::Captured {
            ask(&self.stage, "requestPointerLock");
        }
    }

    /// Does what the game has newly asked for. It is shown at `scale`.
    pub fn grant(&mut self, requests: &WindowRequests, scale: f32) {
        let before = std::mem::replace(&mut self.granted, requests.clone());
        if requests.title != before.title {
            document().set_title(requests.title.as_deref().unwrap_or(&self.name));
        }
        if requests.fullscreen_toggles % 2 != before.fullscreen_toggles % 2 {
            toggle_fullscreen();
        }
        if requests.wants_other_screen(&before, document().fullscreen_element().is_some()) {
            toggle_fullscreen();
        }
        let image = requests.cursor_image.as_ref();
        let factor =
            image.map(|it| CursorPixels::factor(it, scale / window().device_pixel_ratio() as f32));
        let is_resized = std::mem::replace(&mut self.cursor_factor, factor) != factor;
        if is_resized || (requests.cursor, image) != (before.cursor, before.cursor_image.as_ref()) {
            let pictured = image.zip(factor).and_then(|(image, factor)| {
                let CursorPixels { rgba, size: [width, height], tip: [x, y] } =
                    CursorPixels::new(image, factor);
                Some(format!("url({}) {x} {y}, ", data_url(&rgba, width, height).ok()?))
            });
            // Until a click lets it be captured, the player needs to see it.
            let shown =
                if requests.cursor == Cursor::Captured { Cursor::Visible } else { requests.cursor };
            let style = format!("cursor: {}{}", pictured.unwrap_or_default(), shown.css_name());
            _ = self.stage.set_attribute("style", &style);
        }
        if requests.cursor != before.cursor {
            match requests.cursor {
                Cursor::Captured => ask(&self.stage, "requestPointerLock"),
                _ => ask(&document(), "exitPointerLock"),
            };
        }
    }

    /// Undoes the requests of a session that has ended, but for full screen.
    pub fn forget_requests(&mut self) {
        self.granted.fullscreen_toggles = 0;
        self.grant(&WindowRequests::default(), 1.0);
    }
}

pub(super) fn window() -> Window {
    web_sys::window().expect("a game runs in a page")
}

pub(super) fn document() -> Document {
    window().document().expect("a page has a document")
}

/// An element of [`MARKUP`].
pub(super) fn part(id: &str) -> HtmlElement {
    document().get_element_by_id(id).expect("it is in the markup").unchecked_into()
}

/// A new element, last in its parent.
pub(super) fn add(parent: &Element, tag: &str) -> Element {
    let element = document().create_element(tag).expect("the tag is a plain name");
    parent.append_child(&element).expect("an element takes a new child");
    element
}

/// Where a pointer is on an element, from 0 to 1 each way.
pub(super) fn share_of(element: &Element, event: &MouseEvent) -> Vec2 {
    let bounds = element.get_bounding_client_rect();
    let x = (f64::from(event.client_x()) - bounds.left()) / bounds.width();
    let y = (f64::from(event.client_y()) - bounds.top()) / bounds.height();
    vec2(x as f32, y as f32)
}

pub(super) fn toggle_fullscreen() {
    match document().fullscreen_element() {
        Some(_) => ask(&document(), "exitFullscreen"),
        None => ask(&part("game"), "requestFullscreen"),
    };
}

/// Covers the game with some words, and links to start again and to save the take.
pub(super) fn show_notice(words: &str) {
    part("words").set_text_content(Some(words));
    part("notice").set_hidden(false);
    ask(&document(), "exitPointerLock");
}

pub(super) fn show_failure(words: &str) {
    // The loader has told of a trap, and whatever fails after that is only its wreckage.
    if part("notice").has_attribute("data-final") {
        return;
    }
    web_sys::console::error_1(&words.into());
    show_notice(words);
}

pub(super) fn hide_notice() {
    part("notice").set_hidden(true);
}

pub(super) fn shows_notice() -> bool {
    !part("notice").hidden()
}

fn close_menu() {
    _ = part("menu").remove_attribute("open");
    super::typing::focus();
}

fn set_icon(rgba: &[u8], width: u32, height: u32) -> std::result::Result<(), JsValue> {
    let link = document().query_selector("link[rel=icon]")?;
    link.iter().try_for_each(|link| link.set_attribute("href", &data_url(rgba, width, height)?))
}

fn data_url(rgba: &[u8], width: u32, height: u32) -> std::result::Result<String, JsValue> {
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    super::screen::resize(&canvas, [width, height]);
    let image = web_sys::ImageData::new_with_u8_clamped_array(Clamped(rgba), width)?;
    super::screen::context_2d(&canvas)?.put_image_data(&image, 0.0, 0.0)?;
    canvas.to_data_url()
}

/// Calls a method that a browser may lack or refuse. Neither is an error.
fn ask(target: &JsValue, method: &str) -> Option<()> {
    let method: Function = Reflect::get(target, &method.into()).ok()?.dyn_into().ok()?;
    let answer: Promise = method.call0(target).ok()?.dyn_into().ok()?;
    wasm_bindgen_futures::spawn_local(async {
        _ = wasm_bindgen_futures::JsFuture::from(answer).await
    });
    Some(())
}
