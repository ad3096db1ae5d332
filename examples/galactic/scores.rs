//! The table of high scores, which is saved from one run to the next.

use crate::style::{BODY, GOLD, HINT, MIST, SLATE};
use retake::prelude::*;

pub const SAVE_KEY: &str = "high scores";
const PLACES: usize = 5;
const ROW_HEIGHT: f32 = 28.0;

/// Names and scores, best first.
#[derive(Clone, Debug)]
pub struct Scores(Vec<(String, u32)>);

impl Scores {
    pub fn load(world: &View) -> Self {
        Self(world.saved(SAVE_KEY).unwrap_or_default())
    }

    /// The row that a score would take, if it is good enough for one.
    pub fn row_for(&self, score: u32) -> Option<usize> {
        let row = self.0.iter().take_while(|(_, other)| *other >= score).count();
        (row < PLACES && score > 0).then_some(row)
    }

    /// Saves a score if it is good enough, and gives its row.
    pub fn record(world: &mut World, name: &str, score: u32) -> Option<usize> {
        let mut scores = Self::load(world);
        let row = scores.row_for(score)?;
        scores.0.insert(row, (name.into(), score));
        scores.0.truncate(PLACES);
        world.save(SAVE_KEY, scores.0.clone());
        Some(row)
    }

    pub fn draw(&self, canvas: &mut Canvas, top: f32, highlighted: Option<usize>) {
        canvas.rounded_rect(Rect::new(90.0, top, 300.0, 190.0), 10.0, SLATE.faded(0.5));
        canvas.text("HIGH SCORES", vec2(240.0, top + 22.0), &HINT.bold());
        for row in 0..PLACES {
            let y = top + 52.0 + ROW_HEIGHT * row as f32;
            canvas.text(row + 1, vec2(116.0, y), &BODY.color(MIST));
            let Some((name, score)) = self.0.get(row) else {
                canvas.line(vec2(140.0, y), vec2(368.0, y), 2.0, SLATE);
                continue;
            };
            let style = BODY.color(if highlighted == Some(row) { GOLD } else { Color::WHITE });
            canvas.text(name, vec2(140.0, y), &style.clone().align(Align::Left));
            canvas.text(score, vec2(368.0, y), &style.align(Align::Right));
        }
    }
}
