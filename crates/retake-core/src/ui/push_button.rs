//! One button, anywhere on the screen.

use super::{ClickTracker, Theme};
use crate::draw::TextStyle;
use crate::{Canvas, Color, Rect, View};

/// One button for the mouse or a finger, anywhere on the screen. It lights up under the pointer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PushButton {
    /// Its text.
    pub label: String,
    /// Where it is on the screen.
    pub bounds: Rect,
    /// While false, it is dim and cannot be clicked.
    pub enabled: bool,
    theme: Theme,
    clicks: ClickTracker,
    hovered: bool,
}

impl PushButton {
    /// A button that fills a rectangle of the screen.
    pub fn new(label: &str, bounds: Rect) -> Self {
        let theme = Theme { text: TextStyle::new(bounds.height / 2.0), ..Theme::default() };
        let (label, clicks) = (label.into(), ClickTracker::default());
        Self { label, bounds, enabled: true, theme, clicks, hovered: false }
    }

    super::theme_setters!();

    /// Follows the pointer. True in the tick that a click on it ends.
    pub fn update(&mut self, world: &View) -> bool {
        let input = world.input();
        self.hovered = self.bounds.contains(input.pointer());
        self.clicks.update(&input, self.enabled.then_some(self.bounds).into_iter(), &mut 0)
    }

    /// Draws it on the screen.
    pub fn draw(&self, canvas: &mut Canvas) {
        let tint = Color::WHITE.faded(if self.enabled { 1.0 } else { 0.35 });
        let (size, lit) = (self.theme.text.size, self.enabled && self.hovered);
        canvas.on_screen(|canvas| {
            canvas.tinted(tint, |canvas| {
                self.theme.button(canvas, self.bounds, &self.label, size, lit)
            });
        });
    }
}
