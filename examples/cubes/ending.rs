//! The result, which is shown over the arena. It saves the best score.

use crate::arena::{Arena, BEST_SCORE, Tally};
use crate::style::{CREAM, GOLD};
use crate::title::Title;
use retake::{prelude::*, ui::Card};

const CONFETTI: Particles = Particles::new(10)
    .area(vec2(768.0, 0.0))
    .direction(math::PI / 2.0, 0.8)
    .speed(100.0..200.0)
    .lifetime(2.0..3.0)
    .sizes(9.0, 5.0)
    .spin(6.0)
    .colors(GOLD, CREAM.faded(0.0))
    .squares();

#[derive(Clone, Debug)]
pub struct Ending {
    pub won: bool,
}

impl Scene for Ending {
    const SHOWS_BENEATH: bool = true;

    fn create(&mut self, world: &mut World) {
        let score = world.shared::<Tally>().score;
        let record = match world.save_best(BEST_SCORE, score) {
            true => "New best score!".into(),
            false => format!("Best score: {}", world.saved(BEST_SCORE).unwrap_or(0)),
        };
        let card = Card::new(if self.won { "You escaped!" } else { "Cubed!" });
        let card = card.text(format!("{score} points")).highlight(record).delay(0.6);
        world.add_listener(
            card.go("Play again", Arena::default()).go("Back to title", Title).on_escape(),
        );
        if self.won {
            world.schedule(
                None,
                every(0.15, run(|world| world.emit(&CONFETTI, vec2(384.0, -10.0)))),
            );
        }
    }
}
