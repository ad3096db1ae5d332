//! Hearts, the reactor's heat, prompts and notices: a listener that is attached to each level.

use crate::backpack;
use crate::cooler::Cooler;
use crate::hero::{HEARTS, Hero, Job};
use crate::item::{Heart, Item};
use crate::reactor::Reactor;
use crate::style::{self, BODY, CYAN, GOLD, HINT, LABEL, ORANGE, RED};
use retake::prelude::*;

const NOTICE_SECONDS: f32 = 3.0;

/// Publish one to tell the player something.
#[derive(Clone, Debug)]
pub struct Notice(pub String);

#[derive(Clone, Debug, Default)]
pub struct Hud {
    notice: String,
    /// In the scene's seconds.
    notice_ends: f32,
}

impl Scene for Hud {
    fn hear(&mut self, message: &Message, world: &mut World) {
        if let Some(Notice(text)) = message.get() {
            self.notice = text.clone();
            self.notice_ends = world.time() + NOTICE_SECONDS;
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        for (reactor, _) in world.actors::<Reactor>() {
            draw_heat(reactor.heat, canvas, world);
        }
        for (hero, body) in world.actors::<Hero>() {
            draw_hearts(hero, canvas, world);
            // Behind the hero, where it does not hide the machine.
            let side = if hero.facing.y < 0.0 { Vec2::DOWN } else { Vec2::UP };
            let at = world.camera().to_screen(canvas.position_of(body) + side * 17.0);
            draw_prompt(hero, at, canvas, world);
        }
        if world.time() < self.notice_ends {
            style::caption(canvas, &self.notice, vec2(480.0, 500.0), &BODY);
        }
    }
}

fn draw_hearts(hero: &Hero, canvas: &mut Canvas, world: &View) {
    canvas.panel(Rect::new(768.0, 12.0, 180.0, 58.0));
    for index in 0..HEARTS {
        let place = Transform::at(vec2(798.0 + 40.0 * index as f32, 42.0)).scaled(3.0);
        canvas.image(&Heart::picture(world, index < hero.hearts), place);
    }
}

fn draw_heat(heat: f32, canvas: &mut Canvas, world: &View) {
    let running = world.actors::<Cooler>().filter(|(cooler, _)| cooler.is_running()).count();
    let coolers = format!("COOLERS {running} / {}", world.count::<Cooler>());
    let alarm = (heat - 0.5).max(0.0) * (0.3 + 0.15 * math::sin(math::PI * canvas.time()));
    canvas.fill(RED.faded(alarm));
    canvas.panel(Rect::new(364.0, 12.0, 392.0, 58.0));
    let label = canvas.readable(&LABEL);
    canvas.text("REACTOR HEAT", vec2(378.0, 28.0), &label.clone().color(ORANGE));
    canvas.text(coolers, vec2(742.0, 28.0), &label.color(CYAN).align(Align::Right));
    canvas.bar(Rect::new(378.0, 43.0, 364.0, 14.0), heat, GOLD.lerp(RED, heat));
}

fn draw_prompt(hero: &Hero, at: Vec2, canvas: &mut Canvas, world: &View) {
    let prompt = match hero.job {
        None => return,
        Some(_) if hero.progress > 0.0 => {
            let bar = Rect::centered(at, vec2(72.0, 10.0));
            canvas.panel(bar.grown(4.0));
            return canvas.bar(bar, hero.progress, CYAN);
        }
        Some(Job::Pull(_)) => "{use}: pull",
        Some(Job::Repair(_)) if backpack::holds(world, Item::Wrench) => "Hold {use}: repair",
        Some(Job::Repair(_)) => "It needs a wrench",
    };
    style::caption(canvas, &world.input().hint(prompt).to_string(), at, &HINT);
}
