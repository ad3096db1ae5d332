//! What widgets are drawn with. A game's own displays can use it too.

use super::{Layout, Theme};
use crate::draw::{Align, Image, Text, TextStyle};
use crate::{Canvas, Color, Rect, Vec2, vec2};

/// Text that does not fit shrinks to no less than this share of its size.
const SMALLEST: f32 = 0.3;
/// On a phone it grows to no more than this, which keeps it clear of the next row.
pub(super) const LARGEST: f32 = 1.35;

impl Canvas<'_> {
    /// Draws the [theme](Theme)'s backing for words and widgets.
    pub fn panel(&mut self, area: impl Into<Layout>) {
        Theme::of(self).draw_panel(self, area.into().rect);
    }

    /// Draws a bar that is filled to a share from 0 to 1, in a colour or, with `None`, the
    /// [theme](Theme)'s accent.
    #[doc(alias("progress_bar", "health_bar", "gauge"))]
    pub fn bar(&mut self, area: impl Into<Layout>, share: f32, color: impl Into<Option<Color>>) {
        let theme = Theme::of(self);
        let colors = [theme.text.color.faded(0.15), color.into().unwrap_or(theme.accent)];
        theme.draw_bar(self, area.into(), share, colors);
    }

    /// Draws text at the point of an area that the style's `align` names, and smaller if it would not
    /// fit. Its lines are broken only if the style [wraps](TextStyle::wrap) at the area's width or less.
    /// On a phone, small text is made larger as far as it fits.
    pub fn label(&mut self, text: impl Text, area: impl Into<Layout>, style: &TextStyle) {
        self.label_at_most(text, area.into(), self.enlarged(style.clone(), LARGEST));
    }

    pub(super) fn label_at_most(&mut self, text: impl Text, area: Layout, style: TextStyle) {
        let align = area.turn(style.align);
        let style = self.fitted(&text, area.rect, style.align(align));
        self.text(text, area.rect.top_left() + area.rect.size() * style.align.anchor(), &style);
    }

    /// Draws a picture in the middle of an area, as large as fits.
    pub fn icon(&mut self, image: &Image, area: impl Into<Layout>) {
        let rect = area.into().rect;
        let scale = rect.size() / image.size();
        self.image_in(image, Rect::centered(rect.center(), image.size() * scale.x.min(scale.y)));
    }

    /// The style, at a size at which the text fits. The room between lines may stick out.
    pub(super) fn fitted(
        &mut self,
        text: &dyn Text,
        rect: Rect,
        mut style: TextStyle,
    ) -> TextStyle {
        let smallest = SMALLEST * style.size;
        loop {
            let size = self.measure(text, &style) - vec2(0.01, 0.5 * style.size);
            let sticks_out = size.x > rect.width || size.y > rect.height;
            if !(sticks_out && style.size > smallest && smallest > 0.0) {
                return style;
            }
            style.size *= 0.92;
        }
    }
}

impl Theme {
    pub(super) fn draw_panel(&self, canvas: &mut Canvas, rect: Rect) {
        if let Some((image, border)) = &self.frame {
            return canvas.nine_slice(image, rect, *border);
        }
        let radius = self.rounding * (0.6 * self.em()).min(rect.height / 4.0);
        canvas.rounded_rect(rect, radius, self.panel);
        canvas.rounded_rect(rect, radius, self.border.outline((self.em() / 11.0).round().max(1.0)));
    }

    pub(super) fn draw_bar(
        &self,
        canvas: &mut Canvas,
        area: Layout,
        share: f32,
        colors: [Color; 2],
    ) {
        let radius = area.rect.height * (self.rounding / 2.0).min(0.5);
        let filled = area.anchor(Align::Left, area.rect.size() * vec2(share.max(0.0), 1.0));
        canvas.rounded_rect(area.rect, radius, colors[0]);
        canvas.clipped(filled.rect, |canvas| canvas.rounded_rect(area.rect, radius, colors[1]));
    }

    /// Draws the back of a button, and gives the colour for what is on it.
    pub(super) fn draw_plate(&self, canvas: &mut Canvas, rect: Rect, selected: bool) -> Color {
        let (fill, ink) = self.button_colors(selected);
        canvas.rounded_rect(rect, self.rounding * rect.height / 4.0, fill);
        ink
    }

    pub(super) fn draw_button(
        &self,
        canvas: &mut Canvas,
        rect: Rect,
        label: &str,
        ems: f32,
        selected: bool,
    ) {
        let ink = self.draw_plate(canvas, rect, selected);
        let room = Rect::centered(rect.center(), rect.size() - vec2(0.3 * ems * self.em(), 0.0));
        canvas.label(label, room, &self.lettering(ems, ink, Align::Center));
    }
}

/// Draws dimly, unless what is drawn can be used.
pub(super) fn dimmed_unless(enabled: bool, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
    canvas.tinted(Color::WHITE.faded(if enabled { 1.0 } else { 0.35 }), |canvas| draw(canvas));
}

/// Draws a small triangle that points along `way`, whose length is its size.
pub(super) fn draw_arrow(canvas: &mut Canvas, center: Vec2, way: Vec2, color: Color) {
    let (base, side) = (center - way / 2.0, way.perpendicular() * 0.7);
    canvas.polygon(&[center + way / 2.0, base + side, base - side], color);
}
