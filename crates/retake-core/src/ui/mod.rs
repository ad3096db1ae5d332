//! A menu, a text field and a button. Each is a plain value: keep it in a scene, call its `update` in
//! each tick, and its `draw` in each frame.

mod menu;
mod push_button;
mod text_field;

pub use menu::Menu;
pub use push_button::PushButton;
pub use text_field::TextField;

use crate::draw::{Align, TextStyle};
use crate::input::{Mouse, Pad, PlayerId};
use crate::{Canvas, Color, Input, Rect};

/// The methods that change a widget's [`Theme`].
macro_rules! theme_setters {
    () => {
        /// With another size, colour or font of text.
        pub fn style(mut self, style: crate::draw::TextStyle) -> Self {
            self.theme.text = style;
            self
        }

        /// With another colour for what is selected, or under the pointer.
        pub fn accent(mut self, color: crate::Color) -> Self {
            self.theme.accent = color;
            self
        }
    };
}
use theme_setters;

/// What a widget looks like.
#[derive(Clone, Debug)]
struct Theme {
    text: TextStyle,
    accent: Color,
}

impl Default for Theme {
    fn default() -> Self {
        Self { text: TextStyle::new(22.0), accent: Color::hex(0xffd24a) }
    }
}

impl Theme {
    fn button(&self, canvas: &mut Canvas, rect: Rect, label: &str, size: f32, selected: bool) {
        let Color { r, g, b, .. } = self.accent;
        let on_accent = if 3 * u32::from(r) + 6 * u32::from(g) + u32::from(b) > 1280 {
            Color::hex(0x14141e)
        } else {
            Color::WHITE
        };
        let (fill, ink) = if selected {
            (self.accent, on_accent)
        } else {
            (self.text.color.faded(0.1), self.text.color)
        };
        let mut style = self.text.clone().align(Align::Center).color(ink);
        style.size = size;
        canvas.rounded_rect(rect, rect.height / 4.0, fill);
        canvas.text(label, rect.center(), &style);
    }
}

/// Which of some buttons the pointer has pressed on and not yet let go.
#[derive(Clone, Copy, Debug, Default)]
struct ClickTracker(Option<usize>);

impl ClickTracker {
    /// Selects the button that the pointer goes to. True when it is pressed and released on one.
    fn update(
        &mut self,
        input: &Input,
        mut buttons: impl Iterator<Item = Rect>,
        selected: &mut usize,
    ) -> bool {
        let under = buttons.position(|rect| rect.contains(input.pointer()));
        if input.pressed(Mouse::Left) {
            self.0 = under;
        }
        if let Some(under) = under.filter(|_| input.pointer_moved() || input.pressed(Mouse::Left)) {
            *selected = under;
        }
        input.released(Mouse::Left) && self.0.take().is_some_and(|pressed| under == Some(pressed))
    }
}

fn pad_pressed(input: &Input, button: Pad) -> bool {
    PlayerId::ALL.iter().any(|&player| input.player(player).pressed(button))
}

fn pad_repeated(input: &Input, buttons: &[Pad]) -> bool {
    PlayerId::ALL
        .iter()
        .any(|&player| buttons.iter().any(|&button| input.player(player).repeated(button)))
}

/// One step either way round a ring of `count` places.
fn stepped(at: usize, count: usize, back: bool, forward: bool) -> usize {
    (at + count + usize::from(forward) - usize::from(back)) % count
}
