//! Each player's score and ships. It is a listener: a second scene that shares the same world.

use crate::crew::Crew;
use crate::style;
use retake::prelude::*;

/// How long the keys are listed for as a game begins, in seconds.
const HINT_SECONDS: f32 = 8.0;
const MARGIN: f32 = 22.0;
const SCORE_SPACING: f32 = 140.0;
const SHIP_SPACING: f32 = 22.0;

#[derive(Clone, Debug)]
pub struct Hud;

impl Scene for Hud {
    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let pilots = &world.shared::<Crew>().pilots;
        let (left, right) = (MARGIN, canvas.screen().right() - MARGIN);
        // Reversed, to put each score on the side where its ship starts.
        for (place, pilot) in pilots.iter().rev().enumerate() {
            let from_right = pilots.len() - 1 - place;
            let (x, align, inward) = match place <= from_right {
                true => (left + SCORE_SPACING * place as f32, Align::Left, Vec2::RIGHT),
                false => (right - SCORE_SPACING * from_right as f32, Align::Right, Vec2::LEFT),
            };
            let style =
                canvas.readable(&style::STRONG).color(style::color_of(pilot.player)).align(align);
            canvas.text(format!("{:06}", pilot.points), vec2(x, 28.0), &style);

            let ship = style::ship_of(pilot.player, world);
            for index in 0..pilot.ships {
                let position = vec2(x, 56.0) + inward * SHIP_SPACING * (index as f32 + 0.5);
                canvas.image(&ship, Transform::at(position).turned(Vec2::UP.angle()).scaled(0.27));
            }
        }

        let opacity = (HINT_SECONDS - canvas.time()).min(1.0);
        if opacity > 0.0 {
            let fade = Color::WHITE.faded(opacity);
            canvas.tinted(fade, |canvas| style::draw_controls(canvas, pilots.len(), world));
        }
    }
}
