//! What a game asks of its window: a title, a cursor and full screen.

use super::page;
use crate::{Cursor, shell::CursorPixels};
use retake_core::WindowRequests;

#[derive(Default)]
pub(super) struct Granted {
    requests: WindowRequests,
    /// How many times the cursor's picture has been enlarged, if it has one.
    cursor_factor: Option<u32>,
}

impl Granted {
    /// Does what the game has newly asked for. `scale` is in the page's pixels. A replay is not
    /// let take the whole screen.
    pub fn follow(&mut self, requests: &WindowRequests, name: &str, scale: f32, is_replay: bool) {
        let before = std::mem::replace(&mut self.requests, requests.clone());
        if requests.title != before.title {
            page::set_title(requests.title.as_deref().unwrap_or(name));
        }
        let toggles = requests.fullscreen_toggles % 2 != before.fullscreen_toggles % 2;
        if !is_replay && (toggles || requests.wants_other_screen(&before, page::is_full_screen())) {
            page::toggle_full_screen();
        }
        let image = requests.cursor_image.as_ref();
        let factor = image.map(|image| CursorPixels::factor(image, scale));
        let is_resized = std::mem::replace(&mut self.cursor_factor, factor) != factor;
        if is_resized || (requests.cursor, image) != (before.cursor, before.cursor_image.as_ref()) {
            let name = match requests.cursor {
                Cursor::Captured => "captured",
                other => other.css_name(),
            };
            match image.zip(factor).map(|(image, factor)| CursorPixels::new(image, factor)) {
                Some(CursorPixels { rgba, size, tip: [x, y] }) => {
                    page::set_cursor(name, &rgba, size[0], x, y)
                }
                None => page::set_cursor(name, &[], 0, 0, 0),
            }
        }
    }
}
