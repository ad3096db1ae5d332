//! The score, the gauges and the announcements: a listener that is attached to the play.

use crate::boss::Boss;
use crate::play::{News, Tally};
use crate::ship::{FULL_HULL, Ship};
use crate::style::{self, BODY, CONTROLS, CYAN, GOLD, HINT, LIME, PINK};
use crate::waves::WAVES;
use retake::prelude::*;

const MIDDLE: Vec2 = vec2(240.0, 250.0);

#[derive(Clone, Debug, Default)]
pub struct Hud {
    stage: String,
}

impl Scene for Hud {
    fn hear(&mut self, message: &Message, world: &mut World) {
        match message.get() {
            Some(&News::Scored { points, at }) => {
                world.spawn(Points(points), Body::circle(1.0).at(at).ghost().layer(4));
            }
            Some(News::WaveBegan(number)) => {
                self.stage = format!("Wave {number} of {}", WAVES.len());
                announce(world, format!("WAVE {number}"), CYAN);
            }
            Some(News::BossComing) => {
                self.stage = "Mothership".into();
                announce(world, "WARNING".into(), PINK);
            }
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let Tally { score, lives, .. } = world.shared();
        canvas.text(format!("{score:06}"), vec2(14.0, 22.0), &BODY.align(Align::Left));
        canvas.text(&self.stage, vec2(240.0, 22.0), &canvas.readable(&HINT));
        if !canvas.by_touch() {
            canvas.text(world.input().hint(CONTROLS), vec2(240.0, 586.0), &HINT);
        }

        let icon = world.image("galactic/ship.png").crop(0, 0, 48, 44);
        for life in 0..*lives {
            canvas.image(&icon, Transform::at(vec2(454.0 - 26.0 * life as f32, 20.0)).scaled(0.5));
        }
        if let Some((ship, _)) = world.actors::<Ship>().next() {
            let color = if ship.hull > 1 { LIME } else { PINK };
            canvas.bar(
                Rect::new(391.0, 37.0, 74.0, 5.0),
                ship.hull as f32 / FULL_HULL as f32,
                color,
            );
        }
        if let Some((boss, _)) = world.actors::<Boss>().next() {
            canvas.bar(Rect::new(130.0, 37.0, 220.0, 5.0), boss.health(), PINK);
        }
    }
}

fn announce(world: &mut World, text: String, color: Color) {
    let body = Body::circle(1.0).at(MIDDLE - vec2(400.0, 0.0)).ghost().layer(4);
    let banner = world.spawn(Banner { text, color }, body);
    let arrive = move_to(MIDDLE, 0.5).ease(Ease::OutBack);
    let leave = move_by(vec2(400.0, 0.0), 0.4).ease(Ease::InCubic);
    world.schedule(banner, arrive.then(wait(1.0)).then(leave).then(remove()));
}

#[derive(Clone, Debug)]
struct Banner {
    text: String,
    color: Color,
}

impl Actor for Banner {
    fn draw(&self, _: &Body, canvas: &mut Canvas, _: &View) {
        canvas.text(&self.text, Vec2::ZERO, &style::heading(44.0, self.color));
    }
}

/// A number that floats up from whatever earned it.
#[derive(Clone, Debug)]
struct Points(u32);

impl Actor for Points {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        let rise = move_by(vec2(0.0, -36.0), 0.8).ease(Ease::OutCubic);
        world.schedule(body.id(), rise.and(fade_to(0.0, 0.8).ease(Ease::InCubic)).then(remove()));
    }

    fn draw(&self, _: &Body, canvas: &mut Canvas, _: &View) {
        canvas.text(self.0, Vec2::ZERO, &HINT.bold().color(GOLD));
    }
}
