//! What a game asks of its window. It cannot read the answer, so no tick depends on a window.

use super::World;
use std::sync::Arc;

/// What the mouse's cursor does over the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// It shows.
    #[default]
    Visible,
    /// It does not show.
    Hidden,
    /// It neither shows nor leaves the window, for steering by [`motion`](crate::Input::motion).
    Captured,
}

/// What the game has asked of its window so far.
#[derive(Clone, Debug, PartialEq)]
pub struct WindowRequests {
    /// In place of the game's name.
    pub title: Option<Arc<str>>,
    /// What the cursor should do.
    pub cursor: Cursor,
    /// How many times it has asked to enter or leave full screen.
    pub fullscreen_toggles: u32,
    /// Game time for each unit of real time.
    pub speed: f32,
}

impl Default for WindowRequests {
    fn default() -> Self {
        Self { title: None, cursor: Cursor::Visible, fullscreen_toggles: 0, speed: 1.0 }
    }
}

impl World {
    /// Sets the text in the window's title bar.
    pub fn set_title(&mut self, title: &str) {
        self.view.globals.window.title = Some(title.into());
    }

    /// Shows, hides or captures the mouse's cursor.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.view.globals.window.cursor = cursor;
    }

    /// Enters or leaves full screen, as F11 does.
    pub fn toggle_fullscreen(&mut self) {
        let toggles = &mut self.view.globals.window.fullscreen_toggles;
        *toggles = toggles.wrapping_add(1);
    }

    /// Slow motion and fast forward: ticks keep their length, and come `speed` times as often.
    ///
    /// # Panics
    /// Unless `speed` is from 0.01 to 100. To stop the game, [`pause`](Self::pause) it.
    #[track_caller]
    pub fn set_speed(&mut self, speed: f32) {
        assert!((0.01..=100.0).contains(&speed), "a game's speed is from 0.01 to 100, not {speed}");
        self.view.globals.window.speed = speed;
    }
}
