//! A box in which someone speaks, and the player answers.

use super::command::Command;
use super::menu::Place;
use super::parts::draw_arrow;
use super::{ClickTracker, FILL, Layout, Menu, Theme};
use crate::draw::{Align, Image, Reach, RichText};
use crate::{Canvas, Rect, Vec2, View, math, vec2};

/// A box that types out lines one at a time, and then offers answers, each of which stands for a
/// value of your own. Enter, Space, a gamepad's south button, or a click or tap on the box shows the
/// rest of a line, and then the next.
#[derive(Clone, Debug)]
pub struct Dialogue<T> {
    speech: Speech,
    answers: Menu<T>,
    sequel: Option<T>,
}

#[derive(Clone, Debug, Default)]
struct Speech {
    area: Layout,
    lines: Vec<(Speaker, RichText)>,
    /// Who says the next line that is added.
    speaker: Speaker,
    line: usize,
    /// How many characters of it show.
    typed: f32,
    /// In characters a second.
    speed: f32,
    clicks: ClickTracker,
}

#[derive(Clone, Debug, Default)]
struct Speaker {
    name: String,
    portrait: Option<Image>,
}

impl<T: Clone> Dialogue<T> {
    /// An empty box that fills an area. Its answers will stand above it, or below if there is more room.
    pub fn new(area: impl Into<Layout>) -> Self {
        let speech = Speech { area: area.into(), speed: 45.0, ..Speech::default() };
        Self { speech, answers: Menu::new(Vec2::ZERO), sequel: None }
    }

    /// With the name of whoever says the lines that follow, and their picture or `None`.
    pub fn speaker(mut self, name: &str, portrait: impl Into<Option<Image>>) -> Self {
        self.speech.speaker = Speaker { name: name.into(), portrait: portrait.into() };
        self
    }

    /// With one more line. It is wrapped to the box, and made smaller if it would not fit.
    pub fn line(mut self, text: RichText) -> Self {
        self.speech.lines.push((self.speech.speaker.clone(), text));
        self
    }

    /// With one more answer to the last line.
    pub fn item(mut self, label: &str, value: T) -> Self {
        self.answers = self.answers.item(label, value);
        self
    }

    /// With the value to give when the player goes on from a last line that has no answers.
    pub fn then(self, value: T) -> Self {
        Self { sequel: Some(value), ..self }
    }

    /// Typed at so many characters a second, in place of 45.
    pub fn speed(mut self, speed: f32) -> Self {
        self.speech.speed = speed;
        self
    }

    /// Follows the input, and gives a value in the tick that the player answers or goes on.
    pub fn update(&mut self, world: &View) -> Option<T> {
        if self.is_asking() {
            let area =
                self.speech.answers_area(self.answers.list.ems(), world.theme(), world.screen());
            self.answers.place = Place::Within(area.padding(ANSWERS_PADDING * world.theme().em()));
            self.answers.update(world)
        } else {
            self.speech.update(world).then(|| self.sequel.clone())?
        }
    }

    /// Draws it on the screen.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (theme, list) = (Theme::of(canvas), &self.answers.list);
        let leads_on = !self.is_asking() && (!self.speech.is_over() || self.sequel.is_some());
        canvas.on_screen(|canvas| self.speech.draw(canvas, &theme, leads_on));
        if self.is_asking() {
            let area = self.speech.answers_area(list.ems(), &theme, canvas.screen());
            canvas.on_screen(|canvas| canvas.panel(area));
            list.draw(Place::Within(area.padding(ANSWERS_PADDING * theme.em())), canvas, None);
        } else {
            let skip = Reach::After(self.speech.area.rect.center());
            list.labels().for_each(|label| canvas.target(label, skip));
        }
    }

    fn is_asking(&self) -> bool {
        self.speech.is_over() && self.answers.selected().is_some()
    }
}

/// In ems.
const ANSWERS_PADDING: f32 = 0.45;

impl Speech {
    fn is_typed(&self) -> bool {
        self.lines.get(self.line).is_none_or(|(_, text)| self.typed >= text.characters() as f32)
    }

    fn is_over(&self) -> bool {
        self.is_typed() && self.line + 1 >= self.lines.len()
    }

    /// True when the player goes on from the last line.
    fn update(&mut self, world: &View) -> bool {
        let input = world.input().of_anyone();
        let goes_on = self.clicks.update(&input, [self.area.rect].into_iter(), &mut 0)
            | Command::all(&input).any(|command| command == Command::Choose);
        if !self.is_typed() {
            self.typed = if goes_on { f32::INFINITY } else { self.typed + self.speed * world.dt() };
        } else if self.is_over() {
            return goes_on;
        } else if goes_on {
            (self.line, self.typed) = (self.line + 1, 0.0);
        }
        false
    }

    /// The panel for answers that are so many ems tall.
    fn answers_area(&self, ems: f32, theme: &Theme, screen: Rect) -> Layout {
        let (em, rect, mut room) = (theme.em(), self.area.rect, self.area);
        let (above, below) = (rect.y - screen.y, screen.bottom() - rect.bottom());
        let (y, height, align) = match above >= below {
            true => (screen.y, above, Align::BottomRight),
            false => (rect.bottom(), below, Align::TopRight),
        };
        room.rect = Rect { y: y + em / 2.0, height: height - em, ..rect };
        room.anchor(align, vec2(13.0, ems + 2.0 * ANSWERS_PADDING) * em)
    }

    fn draw(&self, canvas: &mut Canvas, theme: &Theme, leads_on: bool) {
        let Some((speaker, text)) = self.lines.get(self.line) else { return };
        let em = theme.em();
        theme.draw_panel(canvas, self.area.rect);
        let mut words = self.area.padding(0.7 * em).gap(0.7 * em);
        if let Some(portrait) = &speaker.portrait {
            let frame;
            [frame, words] = words.row([words.rect.height.min(words.rect.width / 3.0), FILL]);
            canvas.icon(portrait, frame);
        }
        if !speaker.name.is_empty() {
            let name;
            [name, words] = words.gap(0.2 * em).column([1.2 * em, FILL]);
            canvas.label(
                &speaker.name,
                name,
                &theme.lettering(0.9, theme.accent, Align::Left).bold(),
            );
        }
        let [words, corner] = words.gap(0.0).row([FILL, 0.8 * em]);
        let style = canvas.readable(&theme.text).align(Align::TopLeft).wrap(words.rect.width);
        let style = canvas.fitted(&text, words.rect, style).reveal(self.typed as usize);
        canvas.text_in(text, words.rect, &style);
        if leads_on && self.is_typed() {
            let at = corner.anchor(Align::Bottom, Vec2::ONE * 0.6 * em).rect.center();
            let bob = vec2(0.0, 0.12 * em * math::sin(6.0 * canvas.time()));
            draw_arrow(canvas, at + bob, Vec2::DOWN * 0.45 * em, theme.accent);
        }
    }
}
