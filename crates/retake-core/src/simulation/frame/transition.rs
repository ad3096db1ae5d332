//! The picture while one scene gives way to another.

use crate::draw::Canvas;
use crate::world::TransitionEffect;
use crate::{Color, Simulation, actions::Ease};

/// A change of scene in progress.
#[derive(Clone)]
pub(in crate::simulation) struct RunningTransition {
    /// The game as it was just before the change.
    before: Box<Simulation>,
    effect: TransitionEffect,
    ticks: u64,
    ticks_done: u64,
}

impl RunningTransition {
    pub fn before(&self) -> &Simulation {
        &self.before
    }

    pub fn new(before: Simulation, effect: TransitionEffect, ticks: u64) -> Option<Self> {
        (ticks > 0).then(|| Self { before: Box::new(before), effect, ticks, ticks_done: 0 })
    }

    /// Lets a tick pass. False once it is over.
    pub fn advance(&mut self) -> bool {
        self.ticks_done += 1;
        self.ticks_done <= self.ticks
    }

    pub(super) fn draw(&mut self, after: &mut Simulation, canvas: &mut Canvas, fraction: f32) {
        let through =
            ((self.ticks_done as f32 - 1.0 + fraction) / self.ticks as f32).clamp(0.0, 1.0);
        let (before, there_and_back) = (&mut *self.before, 1.0 - (2.0 * through - 1.0).abs());
        let whole = |game: &mut Simulation, canvas: &mut Canvas| {
            canvas.rect(canvas.screen(), game.background());
            game.draw_screen(canvas, fraction);
        };
        match &self.effect {
            TransitionEffect::Fade => {
                whole(if through < 0.5 { before } else { after }, canvas);
                canvas.fill(Color::BLACK.faded(there_and_back));
            }
            TransitionEffect::Slide(direction) => {
                let (span, through) =
                    (*direction * canvas.screen().size(), Ease::InOutCubic.at(through));
                canvas.transformed(span * through, |canvas| whole(before, canvas));
                canvas.transformed(span * (through - 1.0), |canvas| whole(after, canvas));
            }
            TransitionEffect::Through(shader) => {
                canvas.fill(Color::BLACK);
                let game = if through < 0.5 { before } else { after };
                canvas.shaded(&shader.partly(there_and_back), |canvas| whole(game, canvas));
            }
            TransitionEffect::Reveal(shader) => {
                whole(after, canvas);
                canvas.shaded(&shader.partly(through), |canvas| whole(before, canvas));
            }
        }
    }
}
