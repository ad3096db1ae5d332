//! The table of high scores, and the entry of a name for it.

use super::{Card, card::Page};
use crate::draw::Align;
use crate::ui::{FILL, Layout, TextField};
use crate::{Canvas, Scene, Vec2, View, World, input::Key, vec2};

const LONGEST_NAME: usize = 10;
/// In ems: a row of the table, and a text field with its keys.
const ROW: Vec2 = vec2(15.0, 1.5);
const FIELD: Vec2 = vec2(15.0, 8.1);
/// In seconds, in case the player is still hammering a button.
const DELAY: f32 = 0.6;

/// A table of names and scores that is saved under a key, as a `Vec<(String, u32)>` with the best first.
///
/// `world.push(HighScores::new("scores").with_score(points))` asks for a name if the score has earned a
/// place, and then shows the table.
#[derive(Clone, Debug)]
pub struct HighScores {
    key: String,
    places: usize,
    score: Option<u32>,
    card: Card,
    table: Vec<(String, u32)>,
    new_row: Option<usize>,
    /// While a name is being entered.
    entry: Option<(Card, TextField)>,
}

impl HighScores {
    /// The table under this key, with five places.
    pub fn new(key: &str) -> Self {
        let (score, table, new_row, entry) = Default::default();
        let card = Card::new("High scores").back("Back");
        Self { key: key.into(), places: 5, score, card, table, new_row, entry }
    }

    /// With so many places.
    pub fn places(self, places: usize) -> Self {
        Self { places, ..self }
    }

    /// With a new score. It is saved as the screen begins, so it is kept even if no name is entered.
    pub fn with_score(self, score: u32) -> Self {
        Self { score: Some(score), ..self }
    }

    /// On a card of your own, such as an ending, between its lines and its menu.
    pub fn card(self, card: Card) -> Self {
        Self { card, ..self }
    }

    /// Saves a score with no screen, under the name `Player`, if it has earned a place. That is for
    /// a run that is left early. It gives the place, counted from 0.
    pub fn record(&self, world: &mut World, score: u32) -> Option<usize> {
        let mut table = self.load(world);
        let row = table.iter().take_while(|(_, other)| *other >= score).count();
        if row >= self.places || score == 0 {
            return None;
        }
        let length = table.len().max(self.places);
        table.insert(row, (world.translate("Player").into(), score));
        table.truncate(length);
        world.save(&self.key, table);
        Some(row)
    }

    fn load(&self, world: &View) -> Vec<(String, u32)> {
        world.saved(&self.key).unwrap_or_default()
    }

    fn page(&self, world: &View) -> Page {
        self.card.page(world, ROW * vec2(1.0, self.places as f32))
    }

    fn enter_name(&mut self, world: &mut World) {
        let Some(((card, field), row)) = self.entry.as_mut().zip(self.new_row) else { return };
        if !card.wait(world) {
            return;
        }
        let escapes = world.input().of_anyone().presses().contains(&Key::Escape.into());
        let is_done = field.update(world).is_some() || escapes;
        // Space may be a fire button that is still held.
        if field.text().trim().is_empty() {
            field.set_text("");
        }
        let name =
            if field.text().is_empty() { world.translate("Player") } else { field.text().trim() };
        if self.table[row].0 != name {
            self.table[row].0 = name.into();
            world.save(&self.key, self.table.clone());
        }
        if is_done {
            self.entry = None;
            world.play(world.theme().sounds[1].clone());
        }
    }

    fn draw_table(&self, canvas: &mut Canvas, area: Layout, world: &View) {
        let (theme, em) = (world.theme(), world.theme().em());
        let area = area.anchor(Align::Top, vec2(ROW.x * em, FILL)).gap(0.0);
        for (index, row) in area.grid(1, self.places).enumerate() {
            let is_new = self.new_row == Some(index);
            let color = if is_new { theme.accent } else { theme.text.color };
            if is_new || index % 2 == 0 {
                let stripe = color.faded(if is_new { 0.18 } else { 0.05 });
                canvas.rounded_rect(row.rect, theme.rounding * 0.3 * em, stripe);
            }
            let [place, name, score, _] = row.gap(0.6 * em).row([1.4 * em, FILL, 4.5 * em, 0.0]);
            canvas.label(index + 1, place, &theme.lettering(0.8, color.faded(0.55), Align::Right));
            if let Some(entry) = self.table.get(index) {
                canvas.label(&entry.0, name, &theme.lettering(1.0, color, Align::Left));
                canvas.label(entry.1, score, &theme.lettering(1.0, color, Align::Right));
            } else {
                let blank = name.anchor(Align::Left, vec2(1.5, 0.1) * em);
                canvas.rect(blank.rect, color.faded(0.25));
            }
        }
    }
}

impl Scene for HighScores {
    const SHOWS_BENEATH: bool = true;

    fn create(&mut self, world: &mut World) {
        self.new_row = self.score.and_then(|score| self.record(world, score));
        self.table = self.load(world);
        if let Some((score, _)) = self.score.zip(self.new_row) {
            let question = world.translate("A high score! What is your name?");
            let card = Card::new(&self.card.heading).highlight(score).note(question).delay(DELAY);
            let top = card
                .page(world, FIELD)
                .body
                .anchor(Align::Top, Vec2::ONE * 1.8 * world.theme().em());
            self.entry = Some((card, TextField::new(top.rect.center(), LONGEST_NAME)));
        }
    }

    fn input(&mut self, world: &mut World) {
        let is_ready = self.card.wait(world);
        if self.entry.is_some() {
            self.enter_name(world);
        } else if is_ready {
            self.card.work_menu(&self.page(world), world);
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        if let Some((card, field)) = &self.entry {
            card.draw_page(&card.page(world, FIELD), canvas, world, &|canvas| field.draw(canvas));
        } else {
            let page = self.page(world);
            self.card.draw_page(&page, canvas, world, &|canvas| {
                self.draw_table(canvas, page.body, world)
            });
        }
    }
}
