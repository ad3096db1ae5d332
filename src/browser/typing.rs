//! Input methods, a phone's keyboard and pasting. A browser offers these only to a field of the
//! page, so an invisible one has the focus while the game accepts text.

use super::page;
use crate::shell::Inbox;
use crate::{Rect, Vec2};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, CompositionEvent, HtmlInputElement, InputEvent, KeyboardEvent};

/// What the field hears.
pub(super) const EVENTS: [&str; 4] =
    ["compositionupdate", "compositionend", "beforeinput", "paste"];
/// The code of a key that an input method has taken.
const TAKEN: u32 = 229;

/// The field, as the game's caret last placed it.
#[derive(Default)]
pub(super) struct Field(Option<Rect>);

impl Field {
    /// `caret` is on a surface of this size.
    pub fn follow(&mut self, caret: Option<Rect>, surface: [u32; 2]) {
        let before = std::mem::replace(&mut self.0, caret);
        if caret == before {
            return;
        }
        field().set_hidden(caret.is_none());
        if let Some(Rect { x, y, height, .. }) = caret {
            let percent = Vec2::from(surface.map(|side| 100.0 / side as f32));
            let (left, top, height) = (x * percent.x, y * percent.y, height * percent.y);
            _ = field()
                .set_attribute("style", &format!("left:{left}%;top:{top}%;height:{height}%"));
        }
        if caret.is_some() != before.is_some() {
            focus();
        }
    }
}

impl Drop for Field {
    fn drop(&mut self) {
        self.follow(None, [1, 1]);
    }
}

fn field() -> HtmlInputElement {
    page::part("typing").unchecked_into()
}

/// Gives the keys to the field if it is in use, and else to the stage.
pub(super) fn focus() {
    _ = page::part(if field().hidden() { "stage" } else { "typing" }).focus();
}

/// Whether the browser must have a key to itself, to compose or to paste.
pub(super) fn needs(key: &KeyboardEvent) -> bool {
    let pastes = key.shift_key() && key.key() == "Insert";
    let composes = key.is_composing() || key.key_code() == TAKEN || key.key() == "Dead";
    (pastes || composes) && !field().hidden()
}

/// What one of the field's events comes to.
pub(super) enum Typing {
    Composed(String),
    Typed(String),
    Pasted(String),
}

impl Typing {
    /// Called within the event, as its clipboard cannot be read later.
    pub fn of(event: &web_sys::Event) -> Option<Self> {
        match &*event.type_() {
            "compositionupdate" => event.dyn_ref::<CompositionEvent>()?.data().map(Self::Composed),
            "compositionend" => {
                field().set_value("");
                Some(Self::Typed(event.dyn_ref::<CompositionEvent>()?.data().unwrap_or_default()))
            }
            "paste" => {
                event.prevent_default();
                let clipboard = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?;
                clipboard.get_data("text/plain").ok().map(Self::Pasted)
            }
            // A key that the game has heard causes none of these.
            _ => {
                let input =
                    event.dyn_ref::<InputEvent>().filter(|it| it.input_type() == "insertText")?;
                event.prevent_default();
                input.data().map(Self::Typed)
            }
        }
    }

    pub fn enter(&self, inbox: &mut Inbox) {
        inbox.compose(if let Self::Composed(text) = self { text } else { "" });
        match self {
            Self::Composed(_) => {}
            Self::Typed(text) => inbox.type_text(text),
            Self::Pasted(text) => inbox.paste(text),
        }
    }
}
