//! A heading, a few lines and a menu, on a panel.

use super::work;
use crate::draw::{Align, TextStyle};
use crate::ui::menu::Place;
use crate::ui::parts::LARGEST;
use crate::ui::{FILL, Layout, Menu, Theme};
use crate::{Canvas, Color, Rect, Scene, Vec2, View, World, vec2};
use std::{fmt, sync::Arc};

/// In seconds.
const FADE: f32 = 0.5;
/// In ems.
const PADDING: f32 = 1.1;
const GAP: f32 = 0.7;

/// A screen with a heading, a few lines and a menu: a title, an ending or a question.
/// [Push](World::push) it, or [add it as a listener](World::add_listener) to a scene that should go on
/// behind it. It hides while another scene covers it.
///
/// Its heading, items and footer are [translated](View::translate), and its lines show as they are given.
#[derive(Clone, Debug)]
pub struct Card {
    pub(super) heading: String,
    lines: Vec<(Line, String)>,
    pub(super) menu: Menu<Callback>,
    footer: String,
    area: Option<Layout>,
    /// In pixels.
    width: Option<f32>,
    is_bare: bool,
    /// In seconds.
    delay: f32,
    age: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Line {
    Text,
    Note,
    Highlight,
}

/// What an item does.
#[derive(Clone)]
pub(super) struct Callback(Arc<dyn Fn(&mut World) + Send + Sync>);

impl fmt::Debug for Callback {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}

/// Where a card's parts are.
pub(super) struct Page {
    panel: Layout,
    heading: Layout,
    lines: Layout,
    /// For a screen that has more than a card does.
    pub body: Layout,
    menu: Layout,
}

impl Card {
    /// A card with only a heading, which can be empty.
    pub fn new(heading: &str) -> Self {
        let (lines, footer, area, width, is_bare, delay, age) = Default::default();
        let (heading, menu) = (heading.into(), Menu::new(Vec2::ZERO));
        Self { heading, lines, menu, footer, area, width, is_bare, delay, age }
    }

    /// With one more line of text.
    pub fn text(self, text: impl fmt::Display) -> Self {
        self.line(Line::Text, &text)
    }

    /// With one more line of small print.
    pub fn note(self, text: impl fmt::Display) -> Self {
        self.line(Line::Note, &text)
    }

    /// With one more line in the theme's accent.
    pub fn highlight(self, text: impl fmt::Display) -> Self {
        self.line(Line::Highlight, &text)
    }

    /// With one more button, and what it does: `item("Quit", World::quit)`.
    pub fn item(
        mut self,
        label: &str,
        callback: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        self.menu = self.menu.item(label, Callback(Arc::new(callback)));
        self
    }

    /// With a button that ends every scene, and fades to this one.
    pub fn go(self, label: &str, scene: impl Scene) -> Self {
        self.item(label, move |world| world.start_over(scene.clone()).fade(FADE))
    }

    /// With a button that pushes a scene, such as [`Options`](super::Options).
    pub fn push(self, label: &str, scene: impl Scene) -> Self {
        self.item(label, move |world| _ = world.push(scene.clone()))
    }

    /// With a button that pops this scene, as Escape then does too.
    pub fn back(self, label: &str) -> Self {
        self.item(label, |world| _ = world.pop()).on_escape()
    }

    /// With the last button also chosen by Escape, or a gamepad's east button.
    #[track_caller]
    pub fn on_escape(mut self) -> Self {
        self.menu = self.menu.on_escape();
        self
    }

    /// With a [hint](crate::Input::hint) at the foot of the screen. One that names controls is left
    /// out on a touch screen, whose buttons bear their names.
    pub fn footer(self, hint: &str) -> Self {
        Self { footer: hint.into(), ..self }
    }

    /// In the middle of this area, in place of the screen's.
    pub fn within(self, area: impl Into<Layout>) -> Self {
        Self { area: Some(area.into()), ..self }
    }

    /// So many pixels wide.
    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// With no panel, and no shade over what is behind it.
    pub fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    /// With a menu that waits so many seconds, in case the player is still hammering a button.
    pub fn delay(self, seconds: f32) -> Self {
        Self { delay: seconds, ..self }
    }

    fn line(mut self, kind: Line, text: &dyn fmt::Display) -> Self {
        self.lines.extend(text.to_string().lines().map(|line| (kind, line.into())));
        self
    }

    /// Lets a tick pass. True once the delay is over.
    pub(super) fn wait(&mut self, world: &View) -> bool {
        self.age = (self.age + world.dt()).min(self.delay.max(0.0));
        self.is_ready()
    }

    pub(super) fn is_ready(&self) -> bool {
        self.age >= self.delay.max(0.0)
    }

    /// With a body of this size in ems, which shrinks to fit the screen before the rest does.
    pub(super) fn page(&self, world: &View, body: Vec2) -> Page {
        let (theme, screen) = (world.theme(), world.layout());
        let em = theme.em();
        let lines = self.lines.iter().map(|(kind, _)| kind.height(theme)).sum();
        let heading = if self.heading.is_empty() { 0.0 } else { 1.2 * theme.heading.size };
        let mut heights = [heading, lines, body.y * em, self.menu.list.ems() * em];
        let gaps = heights.iter().filter(|&&height| height > 0.0).count().saturating_sub(1);
        let padding = if self.is_bare { 0.0 } else { PADDING * em };
        let height = heights.iter().sum::<f32>() + GAP * em * gaps as f32 + 2.0 * padding;
        let least_width = if self.lines.is_empty() { 12.0 } else { 17.0 };
        let width = self.width.unwrap_or(body.x.max(least_width) * em + 2.0 * padding);

        let mut room = screen.padding(em / 2.0);
        room.rect = self.area.map_or(room.rect, Into::into);
        let panel = room.anchor(Align::Center, vec2(width, height));
        let longest = if body.y > 0.0 { 2 } else { 3 };
        heights[longest] = (heights[longest] - (height - panel.rect.height)).max(0.0);
        let mut rest = panel.padding(padding);
        // Each part is followed by a gap, which the last has no room for.
        rest.rect.height += GAP * em;
        let [heading, lines, body, menu] = heights.map(|height| {
            let part;
            [part, rest] =
                rest.gap(if height > 0.0 { GAP * em } else { 0.0 }).column([height, FILL]);
            part
        });
        Page { panel, heading, lines, body, menu: menu.anchor(Align::Top, vec2(12.0 * em, FILL)) }
    }

    pub(super) fn work_menu(&mut self, page: &Page, world: &mut World) {
        if let Some(Callback(callback)) = work(&mut self.menu, page.menu, world) {
            callback(world);
        }
    }

    /// Draws the card, and has its body drawn, unless it is covered.
    pub(super) fn draw_page(
        &self,
        page: &Page,
        canvas: &mut Canvas,
        world: &View,
        draw_body: &dyn Fn(&mut Canvas),
    ) {
        if canvas.widgets().is_covered {
            return;
        }
        let theme = world.theme();
        if !self.is_bare {
            canvas.fill(theme.shade);
            canvas.panel(page.panel);
            canvas.widgets().focus = Some((page.panel.rect.grown(theme.em() / 2.0), theme.em()));
        }
        if !self.heading.is_empty() {
            let style = theme.heading.clone().align(Align::Center);
            canvas.label(world.translate(&self.heading), page.heading, &style);
        }
        let mut rest = page.lines.gap(0.0);
        for (kind, text) in &self.lines {
            let line;
            [line, rest] = rest.column([kind.height(theme), FILL]);
            let mut style = kind.style(theme);
            style.size = self.size_of_lines(*kind, &style, line.rect, canvas);
            canvas.label_at_most(text, line, style);
        }
        self.draw_footer(page, canvas, world);

        let draw_widgets = |canvas: &mut Canvas| {
            draw_body(canvas);
            self.menu.list.draw(Place::Within(page.menu), canvas, Some(world));
        };
        if self.is_ready() {
            draw_widgets(canvas);
        } else {
            let tint = Color::WHITE.faded(0.2 + 0.8 * self.age / self.delay);
            canvas.tinted(tint, |canvas| canvas.unready(|canvas| draw_widgets(canvas)));
        }
    }

    /// On a phone, the lines of a kind all grow by as much as the longest can.
    fn size_of_lines(&self, kind: Line, style: &TextStyle, room: Rect, canvas: &mut Canvas) -> f32 {
        let mut large = canvas.enlarged(style.clone(), LARGEST);
        if large.size > style.size {
            for (_, text) in self.lines.iter().filter(|line| line.0 == kind) {
                large = canvas.fitted(text, room, large);
            }
        }
        large.size.max(style.size)
    }

    /// A phone zooms in on a panel, so there it hangs from that.
    fn draw_footer(&self, page: &Page, canvas: &mut Canvas, world: &View) {
        if self.footer.is_empty() || canvas.by_touch() && self.footer.contains('{') {
            return;
        }
        let (input, mut style) = (world.input(), canvas.readable(&Line::Note.style(world.theme())));
        let (hint, panel) = (input.hint(world.translate(&self.footer)), page.panel.rect);
        let hangs = canvas.by_touch() && !self.is_bare;
        if hangs {
            style = Line::Text.style(world.theme());
            style = style.clone().wrap(panel.width - 2.0 * style.size);
        }
        let size = canvas.measure(&hint, &style) + vec2(2.0, 0.9) * style.size;
        let mut area = world.layout().padding(style.size / 2.0).anchor(Align::Bottom, size);
        if hangs {
            let top = area.rect.y.min(panel.bottom() + style.size / 2.0);
            area.rect = Rect::new(panel.x, top, panel.width, size.y);
            if let Some((focus, _)) = &mut canvas.widgets().focus {
                focus.height = focus.height.max(area.rect.bottom() + style.size / 2.0 - focus.y);
            }
        }
        canvas.panel(area);
        canvas.label(hint, area.padding(0.4 * style.size), &style);
    }
}

impl Line {
    fn style(self, theme: &Theme) -> TextStyle {
        match self {
            Self::Text => theme.text.clone().align(Align::Center),
            Self::Note => theme.note.clone().align(Align::Center),
            Self::Highlight => theme.lettering(1.0, theme.accent, Align::Center),
        }
    }

    fn height(self, theme: &Theme) -> f32 {
        1.5 * if matches!(self, Self::Note) { theme.note.size } else { theme.em() }
    }
}

impl Scene for Card {
    const SHOWS_BENEATH: bool = true;

    fn input(&mut self, world: &mut World) {
        if self.wait(world) {
            self.work_menu(&self.page(world, Vec2::ZERO), world);
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        self.draw_page(&self.page(world, Vec2::ZERO), canvas, world, &|_| {});
    }
}
