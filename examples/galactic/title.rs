//! The menu. It stays on the stack beneath the play, and is uncovered when that ends.

use crate::play::Play;
use crate::scores::Scores;
use crate::ship;
use crate::style::{self, BODY, CYAN, HINT, PINK};
use retake::prelude::*;

const CONTROLS: &str = "Arrows, mouse or gamepad: steer     Space: fire\nP: pause     Esc: leave";

#[derive(Clone, Copy, Debug)]
enum Choice {
    Launch,
    Quit,
}

#[derive(Clone, Debug)]
pub struct Title {
    menu: Menu<Choice>,
}

impl Title {
    pub fn new() -> Self {
        let menu = Menu::new(vec2(240.0, 250.0)).style(BODY).accent(CYAN);
        Self { menu: menu.item("Launch", Choice::Launch).item("Quit", Choice::Quit) }
    }
}

impl Scene for Title {
    fn create(&mut self, world: &mut World) {
        style::add_sky(world, 50.0);
        world.play_music(world.sound("music/galactic-menu.mid"));
        world.spawn(Mascot, Body::sprite(ship::sheet(world)).at(vec2(240.0, 660.0)).ghost());
    }

    fn uncovered(&mut self, world: &mut World) {
        world.play_music(world.sound("music/galactic-menu.mid")).fade(1.0);
    }

    fn input(&mut self, world: &mut World) {
        match self.menu.update(world) {
            Some(Choice::Launch) => {
                world.play(Sound::SELECT);
                world.push(Play).slide(Vec2::DOWN, 0.6);
            }
            Some(Choice::Quit) => world.quit(),
            None if world.input().pressed("leave") => world.quit(),
            None => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        style::heading(canvas, "GALACTIC", vec2(240.0, 84.0), 68.0, PINK);
        self.menu.draw(canvas);
        Scores::load(world).draw(canvas, 328.0, None);
        canvas.text(CONTROLS, vec2(240.0, 558.0), &HINT.line_spacing(1.2));
    }
}

/// The ship that hovers under the game's name.
#[derive(Clone, Debug)]
struct Mascot;

impl Actor for Mascot {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        let bob = |pixels| move_by(vec2(0.0, pixels), 1.2).ease(Ease::InOutSine);
        let arrive = move_to(vec2(240.0, 168.0), 1.0).ease(Ease::OutCubic);
        world.schedule(body.id(), arrive.then(bob(12.0).then(bob(-12.0)).forever()));
    }
}
