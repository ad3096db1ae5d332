//! A column of buttons.

use super::{Clicker, Theme, pad_pressed, pad_repeated, stepped};
use crate::draw::TextStyle;
use crate::input::{Key, Pad};
use crate::{Canvas, Color, Input, Rect, Vec2, vec2};

/// A column of buttons, each of which stands for a value of your own, such as an enum's.
#[derive(Clone, Debug)]
pub struct Menu<T> {
    items: Vec<(String, T)>,
    selected: usize,
    top: Vec2,
    width: Option<f32>,
    theme: Theme,
    clicker: Clicker,
}

impl<T: Clone> Menu<T> {
    /// An empty menu, whose first button will be centred on a point of the screen.
    pub fn new(top: Vec2) -> Self {
        Self {
            items: Vec::new(),
            selected: 0,
            top,
            width: None,
            theme: Theme::default(),
            clicker: Clicker::default(),
        }
    }

    /// With one more button.
    pub fn item(mut self, label: &str, value: T) -> Self {
        self.items.push((label.into(), value));
        self
    }

    /// With another size, colour or font of text. The buttons are sized to match.
    pub fn style(mut self, style: TextStyle) -> Self {
        self.theme.text = style;
        self
    }

    /// With another colour for the selected button.
    pub fn accent(mut self, color: Color) -> Self {
        self.theme.accent = color;
        self
    }

    /// With buttons this wide.
    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// The value of the selected button, unless the menu is empty.
    pub fn selected(&self) -> Option<&T> {
        self.items.get(self.selected).map(|(_, value)| value)
    }

    /// Changes the text on the button that has a value.
    pub fn relabel(&mut self, value: &T, label: &str)
    where
        T: PartialEq,
    {
        self.items
            .iter_mut()
            .filter(|item| item.1 == *value)
            .for_each(|item| item.0 = label.into());
    }

    /// Follows the input, and gives a button's value in the tick that it is chosen.
    pub fn update(&mut self, input: &Input) -> Option<T> {
        let going = |keys: [Key; 2], pad: [Pad; 2]| {
            keys.iter().any(|&key| input.repeated(key)) || pad_repeated(input, &pad)
        };
        let up = going([Key::Up, Key::W], [Pad::Up, Pad::LeftStickUp]);
        let down = going([Key::Down, Key::S], [Pad::Down, Pad::LeftStickDown]);
        let (mut selected, mut clicker) =
            (stepped(self.selected, self.items.len().max(1), up, down), self.clicker);
        let clicked = clicker.update(input, self.buttons(), &mut selected);
        (self.selected, self.clicker) = (selected, clicker);

        let by_key =
            [Key::Enter, Key::NumpadEnter, Key::Space].iter().any(|&key| input.pressed(key));
        self.selected().filter(|_| clicked || by_key || pad_pressed(input, Pad::South)).cloned()
    }

    /// Draws it on the screen.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.on_screen(|canvas| {
            for (index, ((label, _), rect)) in self.items.iter().zip(self.buttons()).enumerate() {
                self.theme.button(
                    canvas,
                    rect,
                    label,
                    self.theme.text.size,
                    index == self.selected,
                );
            }
        });
    }

    fn buttons(&self) -> impl Iterator<Item = Rect> {
        let em = self.theme.text.size;
        let size = vec2(self.width.unwrap_or(10.0 * em), 1.7 * em);
        (0..self.items.len())
            .map(move |row| Rect::centered(self.top + vec2(0.0, 2.0 * em * row as f32), size))
    }
}
