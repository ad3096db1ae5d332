//! One line of text to type in.

use super::{ClickTracker, OwnStyle, Theme, pad_pressed, pad_repeated, stepped};
use crate::draw::{Align, Reach, is_right_to_left};
use crate::input::{Button, Event, Key, Pad};
use crate::{Canvas, Color, Input, Rect, Vec2, View, vec2};
use unicode_segmentation::UnicodeSegmentation;

/// The longest emoji have 35 bytes. Without a limit, accents could be piled on a letter for ever.
const MOST_BYTES_A_CHARACTER: usize = 40;
const COLUMNS: usize = 10;
const ROWS: usize = 4;
/// The keys on the screen. The last three stand for a space, rubbing out, and being done.
const KEYS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789- \u{8}\n";

/// One line of text to type in, with keys on the screen beneath it for players who have none.
/// It is sized to match its text, and takes pasted text and input methods. A character is what a
/// reader sees as one, such as a letter with its accents.
#[derive(Clone, Debug)]
pub struct TextField {
    text: String,
    /// In bytes.
    cursor: usize,
    /// While an input method is composing: the text with that at the cursor.
    preview: String,
    most_characters: usize,
    center: Vec2,
    style: OwnStyle,
    /// The key on the screen that is selected, once a pointer or a gamepad has gone to one.
    selected: Option<usize>,
    clicks: ClickTracker,
}

impl TextField {
    /// An empty field for up to so many characters, centred on a point of the screen.
    pub fn new(center: Vec2, most_characters: usize) -> Self {
        let (text, preview, style, clicks) = Default::default();
        Self { text, cursor: 0, preview, most_characters, center, style, selected: None, clicks }
    }

    super::style_setters!(style);

    /// What has been typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces the text, as far as it fits.
    pub fn set_text(&mut self, text: &str) {
        (self.text, self.preview, self.cursor) = Default::default();
        text.chars().for_each(|character| self.insert(character));
    }

    /// Follows the input, and gives the text in the tick that it is entered.
    pub fn update(&mut self, world: &View) -> Option<&str> {
        let input = &world.input().of_anyone();
        let mut entered = false;
        let repeat = input.repeating().map(Event::Press);
        for event in input.events().iter().chain(&repeat) {
            match *event {
                Event::Text(character) => self.insert(character),
                Event::Press(Button::Key(Key::Enter | Key::NumpadEnter)) => {
                    entered |= Some(*event) != repeat
                }
                Event::Press(Button::Key(key)) => self.edit(key),
                _ => {}
            }
        }
        match self.chosen_key(input, self.style.em(world.theme())) {
            Some('\n') => entered = true,
            Some('\u{8}') => self.edit(Key::Backspace),
            Some(character) => self.insert(character),
            None => {}
        }
        self.preview.clear();
        if !input.composing().is_empty() {
            let (before, after) = self.text.split_at(self.cursor);
            self.preview.extend([before, input.composing(), after]);
        }
        (entered || pad_pressed(input, Pad::Start)).then_some(&self.text)
    }

    /// Draws it on the screen.
    pub fn draw(&self, canvas: &mut Canvas) {
        let theme = &self.style.theme(canvas);
        let (em, accent) = (theme.em(), theme.accent);
        let rect = Rect::centered(self.center, vec2(1.5 * COLUMNS as f32 - 0.15, 1.8) * em);
        canvas.on_screen(|canvas| {
            canvas.rounded_rect(rect, theme.rounding * em / 3.0, Color::BLACK.faded(0.5));
            canvas.rounded_rect(rect, theme.rounding * em / 3.0, accent.outline(em / 12.0));
            canvas.clipped(rect.grown(-em / 6.0), |canvas| self.draw_text(canvas, rect, theme));
            for (index, key) in self.keys(em).enumerate() {
                let (label, size) = match &KEYS[index..=index] {
                    " " => ("space", 0.42),
                    "\u{8}" => ("del", 0.55),
                    "\n" => ("OK", 0.6),
                    letter => (letter, 0.75),
                };
                theme.draw_button(canvas, key, label, size, self.selected == Some(index));
                canvas.target(label, Reach::Click(key.center()));
            }
        });
    }

    /// The text starts from the side that it is read from, and scrolls to keep the caret in view.
    fn draw_text(&self, canvas: &mut Canvas, rect: Rect, theme: &Theme) {
        let style = theme.text.clone().align(Align::Left).wrap(f32::INFINITY);
        let text = if self.preview.is_empty() { &self.text } else { &self.preview };
        let (em, cursor) = (style.size, self.cursor + text.len() - self.text.len());
        let (width, caret) = style.caret(text, cursor);
        let (left, right) = (rect.x + em / 2.0, rect.right() - em / 2.0);
        let x = if is_right_to_left(text) { right - width } else { left };
        let start = vec2(x.min(right - caret).max(left - caret), rect.center().y);
        canvas.text(text, start, &style);
        if !self.preview.is_empty() {
            let from = vec2(style.caret(text, self.cursor).1, 0.55 * em);
            let underline = Rect::between(from, vec2(caret, from.y + em / 12.0));
            canvas.rect(underline.moved(start), theme.accent);
        }
        let caret = Rect::centered(start + vec2(caret + 1.0, 0.0), vec2(em / 12.0, 1.1 * em));
        canvas.accept_text(caret);
        if canvas.time().fract() < 0.6 {
            canvas.rect(caret, theme.accent);
        }
    }

    fn chosen_key(&mut self, input: &Input, em: f32) -> Option<char> {
        let going = |pad: Pad, stick: Pad| pad_repeated(input, &[pad, stick]);
        let (left, right) =
            (going(Pad::Left, Pad::LeftStickLeft), going(Pad::Right, Pad::LeftStickRight));
        let (up, down) = (going(Pad::Up, Pad::LeftStickUp), going(Pad::Down, Pad::LeftStickDown));
        let before = self.selected.unwrap_or(0);
        let mut at = stepped(before / COLUMNS, ROWS, up, down) * COLUMNS
            + stepped(before % COLUMNS, COLUMNS, left, right);
        let mut clicks = self.clicks;
        let chosen = clicks.update(input, self.keys(em), &mut at) || pad_pressed(input, Pad::South);
        self.clicks = clicks;
        if at != before || chosen {
            self.selected = Some(at);
        }
        if pad_repeated(input, &[Pad::East]) {
            Some('\u{8}')
        } else {
            KEYS.chars().nth(at).filter(|_| chosen)
        }
    }

    fn keys(&self, em: f32) -> impl Iterator<Item = Rect> {
        (0..KEYS.len()).map(move |index| {
            let cell = vec2(
                (index % COLUMNS) as f32 - (COLUMNS - 1) as f32 / 2.0,
                (index / COLUMNS) as f32 + 1.35,
            );
            Rect::centered(self.center + cell * (1.5 * em), Vec2::ONE * (1.35 * em))
        })
    }

    fn insert(&mut self, character: char) {
        if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') {
            return;
        }
        self.text.insert(self.cursor, character);
        if self.text.graphemes(true).count() <= self.most_characters
            && self.text.len() <= self.most_characters.saturating_mul(MOST_BYTES_A_CHARACTER)
        {
            self.cursor += character.len_utf8();
        } else {
            self.text.remove(self.cursor);
        }
    }

    fn edit(&mut self, key: Key) {
        let starts = || self.text.grapheme_indices(true).map(|(start, _)| start);
        let previous = starts().take_while(|&start| start < self.cursor).last().unwrap_or(0);
        let next = starts().find(|&start| start > self.cursor).unwrap_or(self.text.len());
        let [left, right] =
            if is_right_to_left(&self.text) { [next, previous] } else { [previous, next] };
        match key {
            Key::Left => self.cursor = left,
            Key::Right => self.cursor = right,
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = self.text.len(),
            Key::Backspace => {
                self.text.replace_range(previous..std::mem::replace(&mut self.cursor, previous), "")
            }
            Key::Delete => self.text.replace_range(self.cursor..next, ""),
            _ => {}
        }
    }
}
