//! What a game asks of its window. It cannot read the answer, so no tick depends on a window.

use super::World;
use crate::Vec2;
use crate::draw::Image;
use std::sync::Arc;

/// What the mouse's cursor does over the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// It shows, as an arrow.
    #[default]
    Visible,
    /// It does not show.
    Hidden,
    /// It neither shows nor leaves the window, for steering by [`motion`](crate::Input::motion).
    Captured,
    /// A pointing hand, for what can be clicked.
    Hand,
    /// A bar, for text.
    Text,
    /// A cross, for aiming.
    Crosshair,
    /// An open hand, for what can be dragged.
    Grab,
    /// A closed hand, for dragging.
    Grabbing,
    /// Arrows every way.
    Move,
    /// A sign that something cannot be done here.
    Forbidden,
    /// A sign that the game is busy.
    Wait,
}

impl Cursor {
    pub(crate) fn shows(self) -> bool {
        !matches!(self, Self::Hidden | Self::Captured)
    }

    /// As CSS calls it, and so the desktops' library too.
    #[doc(hidden)]
    pub fn css_name(self) -> &'static str {
        match self {
            Self::Visible => "default",
            Self::Hidden | Self::Captured => "none",
            Self::Hand => "pointer",
            Self::Text => "text",
            Self::Crosshair => "crosshair",
            Self::Grab => "grab",
            Self::Grabbing => "grabbing",
            Self::Move => "move",
            Self::Forbidden => "not-allowed",
            Self::Wait => "wait",
        }
    }
}

/// A picture in place of the arrow.
#[derive(Clone, Debug, PartialEq)]
pub struct CursorImage {
    /// No side is longer than [`LARGEST`](Self::LARGEST).
    pub image: Image,
    /// The pixel of it that points.
    pub tip: [u32; 2],
}

impl CursorImage {
    /// In pixels. Browsers show no larger cursor.
    pub const LARGEST: u32 = 128;
}

/// What the game has asked of its window so far.
#[derive(Clone, Debug, PartialEq)]
pub struct WindowRequests {
    /// In place of the game's name.
    pub title: Option<Arc<str>>,
    /// What the cursor should do.
    pub cursor: Cursor,
    /// What it looks like, if it is not the system's.
    pub cursor_image: Option<CursorImage>,
    /// How many times it has asked to enter or leave full screen.
    pub fullscreen_toggles: u32,
    /// Whether the options ask for full screen, once they have asked either way.
    pub fullscreen: Option<bool>,
    /// Game time for each unit of real time.
    pub speed: f32,
}

impl Default for WindowRequests {
    fn default() -> Self {
        Self {
            title: None,
            cursor: Cursor::Visible,
            cursor_image: None,
            fullscreen_toggles: 0,
            fullscreen: None,
            speed: 1.0,
        }
    }
}

impl WindowRequests {
    /// Whether the options have newly asked for full screen or for a window, and the game is not so.
    pub fn wants_other_screen(&self, before: &Self, is_full: bool) -> bool {
        self.fullscreen != before.fullscreen && self.fullscreen == Some(!is_full)
    }
}

impl World {
    /// Sets the text in the window's title bar.
    pub fn set_title(&mut self, title: &str) {
        self.view.globals.window.title = Some(title.into());
    }

    /// Hides or captures the mouse's cursor, or shows one of the system's shapes. A shape belongs to
    /// the scene, so a menu on top has the arrow. The rest last from scene to scene.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.view.stage.scenery.cursor = if cursor.shows() { cursor } else { Cursor::Visible };
        let window = &mut self.view.globals.window;
        (window.cursor, window.cursor_image) = (cursor, None);
    }

    /// Gives the cursor the shape of the scene that is now running.
    pub(crate) fn restore_cursor(&mut self) {
        let window = &mut self.view.globals.window;
        if window.cursor.shows() && window.cursor_image.is_none() {
            window.cursor = self.view.stage.scenery.cursor;
        }
    }

    /// Shows a picture as the mouse's cursor, with the pixel at `tip` on the pointer. The system draws
    /// it, so it never lags. It is enlarged with the game, by a whole factor.
    ///
    /// # Panics
    /// If it is over 128 pixels either way.
    #[track_caller]
    pub fn set_cursor_image(&mut self, image: Image, tip: Vec2) {
        let (largest, [width, height]) = (CursorImage::LARGEST, [image.width(), image.height()]);
        assert!(
            width.max(height) <= largest,
            "a cursor is up to {largest} pixels each way, not {image:?}"
        );
        let tip = [(tip.x as u32).min(width - 1), (tip.y as u32).min(height - 1)];
        let window = &mut self.view.globals.window;
        (window.cursor, window.cursor_image) = (Cursor::Visible, Some(CursorImage { image, tip }));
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
