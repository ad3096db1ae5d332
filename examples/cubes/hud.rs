//! Hearts, gems, score and time: a listener that is attached to the arena.

use crate::arena::{HEARTS, Tally};
use crate::fox::Fox;
use crate::goal::{Door, Gem};
use crate::style::{BODY, CONTROLS, GOLD, HINT, INK};
use retake::prelude::*;

/// With so few gems left, an arrow at the edge of the screen points the way.
const FEW_GEMS: usize = 2;

#[derive(Clone, Debug)]
pub struct Hud;

impl Scene for Hud {
    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let Tally { score, hearts, gems } = *world.shared();
        let (gems_left, body) = (world.count::<Gem>(), canvas.readable(&BODY));
        canvas.rect(Rect::new(0.0, 0.0, 768.0, 34.0), INK.faded(0.9));

        let heart = world.image("cubes/heart.png");
        for index in 0..HEARTS {
            let tint = Color::WHITE.faded(if index < hearts { 1.0 } else { 0.2 });
            canvas.tinted(tint, |canvas| {
                canvas.image(&heart, vec2(24.0 + 24.0 * index as f32, 17.0))
            });
        }
        let gem = world.image("cubes/gem.png").crop(0, 0, 28, 28);
        canvas.image(&gem, vec2(146.0, 17.0));
        canvas.text(
            format!("{gems} / {}", gems + gems_left),
            vec2(166.0, 17.0),
            &body.clone().align(Align::Left),
        );

        let seconds = world.time() as u32;
        let clock = format!("{}:{:02}", seconds / 60, seconds % 60);
        canvas.text(clock, vec2(660.0, 17.0), &canvas.readable(&HINT));
        canvas.text(score, vec2(754.0, 17.0), &body.clone().align(Align::Right));
        if gems_left == 0 {
            canvas.text("The door is open!", vec2(384.0, 17.0), &body.color(GOLD));
        }
        if let Some(fox) = world.first::<Fox>().filter(|_| gems_left <= FEW_GEMS)
            && let Some(goal) = world.nearest::<Gem>(fox.position).or(world.first::<Door>())
        {
            point_at(canvas, world.camera().to_screen(goal.position));
        }
        if !canvas.by_touch() {
            canvas.rect(Rect::new(0.0, 454.0, 768.0, 26.0), INK.faded(0.9));
            canvas.text(world.input().hint(CONTROLS), vec2(384.0, 467.0), &HINT);
        }
    }
}

fn point_at(canvas: &mut Canvas, target: Vec2) {
    if !canvas.screen().contains(target) {
        let at = canvas.screen().grown(-52.0).clamp(target);
        let arrow = [vec2(14.0, 0.0), vec2(-8.0, 10.0), vec2(-3.0, 0.0), vec2(-8.0, -10.0)];
        let place = Transform::at(at).turned((target - at).angle());
        canvas.transformed(place, |canvas| canvas.polygon(&arrow, GOLD));
    }
}
