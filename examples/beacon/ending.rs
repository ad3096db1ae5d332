//! The boat comes home.

use crate::progress::{FIREFLIES, Progress, SAVE_KEY};
use crate::style::{FLAME, LIME, draw_beam, draw_glow};
use crate::{sounds, talk, title::Title};
use retake::draw::Backdrop;
use retake::prelude::*;
use retake::ui::{Card, Dialogue};

/// The top of the lighthouse, in the picture of the night.
const LAMP: Vec2 = vec2(392.0, 90.0);

#[derive(Clone, Debug, Default)]
pub struct Ending {
    dialogue: Option<Dialogue<Option<String>>>,
}

#[derive(Clone, Debug)]
struct Boat;

impl Actor for Boat {
    fn update(&mut self, body: &mut Body, world: &mut World) {
        body.angle = 0.06 * math::sin(1.8 * world.time());
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        canvas.body(body);
        draw_glow(canvas, world, vec2(19.0, 9.0), 14.0, FLAME);
    }
}

impl Ending {
    fn greet(&mut self, world: &mut World) {
        self.dialogue = Some(talk::dialogue("home", world));
    }
}

fn tally(progress: &Progress) -> Card {
    let seconds = progress.seconds as u32;
    let card = Card::new("Safe home")
        .highlight(format!("{} of {FIREFLIES} fireflies", progress.fireflies.len()))
        .text(format!("Time: {}:{:02}", seconds / 60, seconds % 60))
        .text(format!("Tumbles: {}", progress.tumbles));
    card.go("The end", Title).delay(1.0).width(160.0).within(Rect::new(20.0, 115.0, 230.0, 150.0))
}

impl Scene for Ending {
    fn create(&mut self, world: &mut World) {
        world.unsave(SAVE_KEY);
        world.add_backdrop(Backdrop::new(world.image("beacon/night-sky.png")));
        sounds::start_surf(world);
        let boat = Body::sprite(world.image("beacon/boat.png")).at(vec2(-10.0, 196.0));
        let boat = world.spawn(Boat, boat);
        world.schedule(boat, move_to(vec2(330.0, 172.0), 14.0).ease(Ease::OutSine));
        world.schedule(None, wait(5.0).then(call_scene(Self::greet)));
    }

    fn update(&mut self, world: &mut World) {
        if self.dialogue.as_mut().and_then(|it| it.update(world)).is_some() {
            self.dialogue = None;
            world.add_listener(tally(world.shared()));
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        let time = canvas.time();
        draw_beam(canvas, LAMP, 34.0, time);
        draw_glow(canvas, world, LAMP, 26.0, FLAME);
        // The fireflies that she caught dance round the tower.
        for firefly in 0..world.shared::<Progress>().fireflies.len() {
            let phase = 2.4 * firefly as f32;
            let swing = vec2(math::sin(0.7 * time + phase), math::sin(0.9 * time + 1.7 * phase));
            let at = LAMP + vec2(0.0, 18.0) + swing * vec2(46.0, 24.0);
            draw_glow(canvas, world, at, 5.0, LIME);
            canvas.circle(at, 0.8, LIME);
        }
        if let Some(dialogue) = &self.dialogue {
            dialogue.draw(canvas);
        }
    }
}
