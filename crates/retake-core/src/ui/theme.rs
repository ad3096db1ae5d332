//! What every widget looks and sounds like.

use crate::draw::{Align, Image, TextStyle};
use crate::sound::Sound;
use crate::{Canvas, Color};
use std::sync::LazyLock;

/// The look of every widget and ready-made screen. Give one to `Game::theme`.
///
/// Widgets are sized to match the size of its text.
#[derive(Clone, Debug)]
pub struct Theme {
    pub(super) text: TextStyle,
    pub(super) heading: TextStyle,
    pub(super) note: TextStyle,
    pub(super) accent: Color,
    pub(super) panel: Color,
    pub(super) border: Color,
    pub(super) shade: Color,
    pub(super) rounding: f32,
    /// With the width of its border.
    pub(super) frame: Option<(Image, u32)>,
    /// For moving, and for choosing.
    pub(super) sounds: [Sound; 2],
}

impl Default for Theme {
    fn default() -> Self {
        Self::new(TextStyle::new(22.0))
    }
}

impl Theme {
    /// With this lettering, and headings and notes to match.
    pub fn new(text: TextStyle) -> Self {
        let (mut heading, mut note) = (text.clone().bold(), text.clone());
        heading.size *= 2.0;
        (note.size, note.color) = (0.75 * note.size, note.color.faded(0.7));
        Self {
            text,
            heading,
            note,
            accent: Color::hex(0xffd24a),
            panel: Color::hex(0x14141e),
            border: Color::hex(0x3a3a52),
            shade: Color::BLACK.faded(0.55),
            rounding: 1.0,
            frame: None,
            sounds: [Sound::CLICK.volume(0.4), Sound::SELECT],
        }
    }

    /// With other lettering for the headings of screens.
    pub fn heading(self, heading: TextStyle) -> Self {
        Self { heading, ..self }
    }

    /// With other lettering for small print.
    pub fn note(self, note: TextStyle) -> Self {
        Self { note, ..self }
    }

    /// With another colour for what is selected or stands out.
    pub fn accent(self, accent: Color) -> Self {
        Self { accent, ..self }
    }

    /// With other colours for panels and their borders.
    pub fn panel(self, panel: Color, border: Color) -> Self {
        Self { panel, border, ..self }
    }

    /// With panels drawn as a [nine-slice](Canvas::nine_slice) picture.
    pub fn frame(self, image: Image, border: u32) -> Self {
        Self { frame: Some((image, border)), ..self }
    }

    /// With another colour over the game behind a ready-made screen.
    pub fn shade(self, shade: Color) -> Self {
        Self { shade, ..self }
    }

    /// With corners from square, at 0, to fully round, at 2. It starts at 1.
    pub fn rounding(self, rounding: f32) -> Self {
        Self { rounding, ..self }
    }

    /// With other sounds for moving and for choosing on a ready-made screen.
    pub fn sounds(self, moving: Sound, choosing: Sound) -> Self {
        Self { sounds: [moving, choosing], ..self }
    }

    /// Its lettering, for words of your own to match.
    pub fn text(&self) -> &TextStyle {
        &self.text
    }

    /// That of a game which sets none.
    pub(crate) fn plain() -> &'static Self {
        static PLAIN: LazyLock<Theme> = LazyLock::new(Theme::default);
        &PLAIN
    }

    /// The game's, in the frame that is being drawn.
    pub(super) fn of(canvas: &Canvas) -> Self {
        canvas.theme().unwrap_or_else(|| Self::plain()).clone()
    }

    /// The unit that widgets are measured in.
    pub(super) fn em(&self) -> f32 {
        self.text.size
    }

    /// The lettering, at so many ems.
    pub(super) fn lettering(&self, ems: f32, color: Color, align: Align) -> TextStyle {
        let mut style = self.text.clone().color(color).align(align);
        style.size *= ems;
        style
    }

    /// The colours of a button, and of what is on it.
    pub(super) fn button_colors(&self, selected: bool) -> (Color, Color) {
        let Color { r, g, b, .. } = self.accent;
        match selected {
            false => (self.text.color.faded(0.1), self.text.color),
            true if 3 * u32::from(r) + 6 * u32::from(g) + u32::from(b) > 1280 => {
                (self.accent, Color::hex(0x14141e))
            }
            true => (self.accent, Color::WHITE),
        }
    }
}

/// Where one widget departs from the theme.
#[derive(Clone, Debug, Default)]
pub(super) struct OwnStyle {
    pub text: Option<TextStyle>,
    pub accent: Option<Color>,
}

impl OwnStyle {
    pub fn em(&self, theme: &Theme) -> f32 {
        self.text.as_ref().unwrap_or(&theme.text).size
    }

    pub fn theme(&self, canvas: &Canvas) -> Theme {
        let theme = Theme::of(canvas);
        let text = self.text.clone().unwrap_or(theme.text);
        Theme { text, accent: self.accent.unwrap_or(theme.accent), ..theme }
    }
}

/// The methods that set a widget's [`OwnStyle`], which is at this path.
macro_rules! style_setters {
    ($($field:ident).+) => {
        /// With another size, colour or font of text than the [theme](super::Theme)'s.
        pub fn style(mut self, style: crate::draw::TextStyle) -> Self {
            self.$($field).+.text = Some(style);
            self
        }

        /// With another colour for what is selected, or under the pointer.
        pub fn accent(mut self, color: crate::Color) -> Self {
            self.$($field).+.accent = Some(color);
            self
        }
    };
}
pub(super) use style_setters;
