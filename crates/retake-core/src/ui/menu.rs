//! A column of buttons.

use super::{ClickTracker, Theme, stepped};
use crate::input::{Button, Key, Pad};
use crate::{Canvas, Rect, Vec2, View, vec2};

/// A column of buttons, each of which stands for a value of your own, such as an enum's.
/// It works by keyboard, any gamepad, mouse and touch, and is sized to match its text.
#[derive(Clone, Debug)]
pub struct Menu<T> {
    items: Vec<(String, T)>,
    selected: usize,
    top: Vec2,
    width: Option<f32>,
    theme: Theme,
    clicks: ClickTracker,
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
            clicks: ClickTracker::default(),
        }
    }

    /// With one more button.
    pub fn item(mut self, label: &str, value: T) -> Self {
        self.items.push((label.into(), value));
        self
    }

    super::theme_setters!();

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
    pub fn update(&mut self, world: &View) -> Option<T> {
        let input = &world.input();
        // In order, as a slow tick can hold both a choice and a move that came after it.
        let presses = input.presses().iter().map(|&button| (button, false));
        for (button, is_repeat) in presses.chain(input.repeating().map(|button| (button, true))) {
            match command_of(button) {
                Some(MenuCommand::Choose) if !is_repeat => return self.selected().cloned(),
                Some(way @ (MenuCommand::Up | MenuCommand::Down)) => {
                    let (count, up) = (self.items.len().max(1), way == MenuCommand::Up);
                    self.selected = stepped(self.selected, count, up, !up);
                }
                _ => {}
            }
        }
        let (mut selected, mut clicks) = (self.selected, self.clicks);
        let clicked = clicks.update(input, self.buttons(), &mut selected);
        (self.selected, self.clicks) = (selected, clicks);
        self.selected().filter(|_| clicked).cloned()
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

#[derive(Clone, Copy, PartialEq)]
enum MenuCommand {
    Up,
    Down,
    Choose,
}

fn command_of(button: Button) -> Option<MenuCommand> {
    Some(match button {
        Button::Key(Key::Up | Key::W) | Button::Pad(_, Pad::Up | Pad::LeftStickUp) => {
            MenuCommand::Up
        }
        Button::Key(Key::Down | Key::S) | Button::Pad(_, Pad::Down | Pad::LeftStickDown) => {
            MenuCommand::Down
        }
        Button::Key(Key::Enter | Key::NumpadEnter | Key::Space) | Button::Pad(_, Pad::South) => {
            MenuCommand::Choose
        }
        _ => return None,
    })
}
