//! The result, which is shown over the arena. It saves the best score.

use crate::arena::{Arena, Tally};
use crate::style::{self, BODY, CREAM, GOLD, HINT, INK};
use crate::title::Title;
use retake::prelude::*;

pub const BEST_SCORE: &str = "best score";

const CONFETTI: Particles = Particles::new(10)
    .area(vec2(768.0, 0.0))
    .direction(math::PI / 2.0, 0.8)
    .speed(100.0..200.0)
    .lifetime(2.0..3.0)
    .sizes(9.0, 5.0)
    .spin(6.0)
    .colors(GOLD, CREAM.faded(0.0))
    .squares();

#[derive(Clone, Copy, Debug)]
enum Choice {
    Again,
    Leave,
}

#[derive(Clone, Debug)]
pub struct Ending {
    won: bool,
    earlier_best: u32,
    menu: Menu<Choice>,
}

impl Ending {
    pub fn new(won: bool) -> Self {
        let menu =
            style::menu(288.0).item("Play again", Choice::Again).item("Main menu", Choice::Leave);
        Self { won, earlier_best: 0, menu }
    }
}

impl Scene for Ending {
    const SHOWS_BENEATH: bool = true;

    fn create(&mut self, world: &mut World) {
        let score = world.shared::<Tally>().score;
        self.earlier_best = world.saved(BEST_SCORE).unwrap_or(0);
        if score > self.earlier_best {
            world.save(BEST_SCORE, score);
        }
        if self.won {
            world.schedule(
                None,
                every(0.15, run(|world| world.emit(&CONFETTI, vec2(384.0, -10.0)))),
            );
        }
    }

    fn input(&mut self, world: &mut World) {
        let backed_out = world.input().pressed("pause").then_some(Choice::Leave);
        match self.menu.update(world).or(backed_out) {
            Some(Choice::Again) => world.start_over(Arena::default()).fade(0.5),
            Some(Choice::Leave) => world.start_over(Title::new()).slide(Vec2::RIGHT, 0.5),
            None => {}
        }
    }

    fn draw_behind(&self, canvas: &mut Canvas, _: &View) {
        canvas.fill(INK.faded(canvas.time().min(0.4)));
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let score = world.shared::<Tally>().score;
        let record = match score > self.earlier_best {
            true => "A new best!".into(),
            false => format!("Best score: {}", self.earlier_best),
        };
        style::panel(canvas, vec2(384.0, 240.0), vec2(360.0, 250.0));
        style::heading(
            canvas,
            if self.won { "You escaped!" } else { "Cubed!" },
            vec2(384.0, 158.0),
            42.0,
        );
        canvas.text(format!("{score} points"), vec2(384.0, 216.0), &BODY);
        canvas.text(record, vec2(384.0, 242.0), &HINT.color(GOLD));
        self.menu.draw(canvas);
    }
}
