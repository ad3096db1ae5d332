//! The first screen, where crates rain down behind the menu.

use crate::arena::{Arena, GRAVITY};
use crate::crates::Crate;
use crate::ending::BEST_SCORE;
use crate::style::{self, GOLD, HINT};
use crate::{fox, hud, terrain};
use retake::prelude::*;

const CRATES: u32 = 36;

#[derive(Clone, Copy, Debug)]
enum Choice {
    Play,
    Quit,
}

#[derive(Clone, Debug)]
pub struct Title {
    menu: Menu<Choice>,
}

impl Title {
    pub fn new() -> Self {
        Self { menu: style::menu(222.0).item("Play", Choice::Play).item("Quit", Choice::Quit) }
    }
}

impl Scene for Title {
    fn create(&mut self, world: &mut World) {
        style::add_sky(world);
        world.set_gravity(GRAVITY);
        terrain::ground(world, Rect::new(0.0, 416.0, 768.0, 32.0), "grass", 1.0);
        terrain::ground(world, Rect::new(0.0, 448.0, 768.0, 32.0), "rock", 1.0);
        world.spawn(Mascot, Body::sprite(fox::sheet(world)).at(vec2(384.0, 388.0)).scaled(2.0));

        let drop_a_crate = run(|world| {
            let side = *world.dice().pick(&[-1.0, 1.0]);
            let x = 384.0 + side * (216.0 + 36.0 * world.random(0..5) as f32);
            world.dice().pick(&Crate::ALL).place(world, vec2(x, -20.0));
        });
        world.schedule(None, drop_a_crate.then(wait(0.3)).repeat(CRATES));
    }

    fn input(&mut self, world: &mut World) {
        match self.menu.update(world) {
            Some(Choice::Play) => {
                world.play(Sound::SELECT);
                world.go(Arena::default()).fade(0.5);
            }
            Some(Choice::Quit) => world.quit(),
            None if world.input().pressed(Key::Escape) => world.quit(),
            None => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        style::panel(canvas, vec2(384.0, 184.0), vec2(340.0, 280.0));
        style::heading(canvas, "CUBES", vec2(384.0, 104.0), 76.0);
        canvas.text("Gather every gem to open the door.", vec2(384.0, 172.0), &HINT);
        self.menu.draw(canvas);
        if let Some(best) = world.saved::<u32>(BEST_SCORE) {
            canvas.text(format!("Best score: {best}"), vec2(384.0, 298.0), &HINT.color(GOLD));
        }
        hud::draw_controls(canvas);
    }
}

#[derive(Clone, Debug)]
struct Mascot;

impl Actor for Mascot {}
