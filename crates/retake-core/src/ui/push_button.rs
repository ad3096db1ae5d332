//! One button, anywhere on the screen.

use super::parts::dimmed_unless;
use super::{ClickTracker, OwnStyle, pad_pressed};
use crate::draw::Reach;
use crate::input::{Button, Mouse};
use crate::{Canvas, Rect, View};
use std::fmt;

/// One button for the mouse, a finger or a shortcut, anywhere on the screen. It lights up under the pointer.
#[derive(Clone)]
#[non_exhaustive]
pub struct PushButton {
    /// Its text.
    pub label: String,
    /// Where it is on the screen.
    pub bounds: Rect,
    /// While false, it is dim and cannot be clicked.
    pub enabled: bool,
    /// While true, it stays lit, as the chosen tool of a toolbar does.
    pub selected: bool,
    style: OwnStyle,
    shortcuts: Vec<Button>,
    clicks: ClickTracker,
    hovered: bool,
}

/// Brief, so that a toolbar does not fill the inspector.
impl fmt::Debug for PushButton {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { label, enabled, selected, .. } = self;
        write!(f, "PushButton({label:?}, enabled: {enabled}, selected: {selected})")
    }
}

impl PushButton {
    /// A button that fills a rectangle or a [layout](super::Layout).
    pub fn new(label: &str, bounds: impl Into<Rect>) -> Self {
        let (style, shortcuts, clicks, hovered) = Default::default();
        let (label, bounds) = (label.into(), bounds.into());
        Self { label, bounds, enabled: true, selected: false, style, shortcuts, clicks, hovered }
    }

    super::style_setters!(style);

    /// With one more key that presses it, or a button on any gamepad.
    pub fn shortcut(mut self, button: impl Into<Button>) -> Self {
        self.shortcuts.push(button.into());
        self
    }

    /// Follows the input. True in the tick that a click on it ends, or a shortcut goes down.
    pub fn update(&mut self, world: &View) -> bool {
        let input = world.input().of_anyone();
        let is_pressed = |&button: &Button| match button {
            Button::Pad(_, button) => pad_pressed(&input, button),
            // Not by `pressed`, which would give it a second button on a touch screen.
            _ => input.presses().contains(&button),
        };
        let is_clicked =
            self.clicks.update(&input, self.enabled.then_some(self.bounds).into_iter(), &mut 0);
        let is_dragged_over = input.held(Mouse::Left) && self.clicks.0.is_none();
        self.hovered = self.bounds.contains(input.pointer()) && !is_dragged_over;
        is_clicked || self.enabled && self.shortcuts.iter().any(is_pressed)
    }

    /// Draws it on the screen.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (mut theme, lit) =
            (self.style.theme(canvas), self.selected || self.enabled && self.hovered);
        if self.style.text.is_none() {
            theme.text.size = self.bounds.height / 2.0;
        }
        canvas.on_screen(|canvas| {
            dimmed_unless(self.enabled, canvas, |canvas| {
                theme.draw_button(canvas, self.bounds, &self.label, 1.0, lit);
            });
        });
        let click = Reach::Click(self.bounds.center());
        canvas.target(&self.label, if self.enabled { click } else { Reach::Disabled });
    }
}
