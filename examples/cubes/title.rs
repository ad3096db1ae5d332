//! The first screen, where crates rain down behind the menu.

use crate::arena::{Arena, BEST_SCORE, GRAVITY};
use crate::crates::Crate;
use crate::{fox, style, terrain};
use retake::prelude::*;
use retake::ui::{Card, Options};

const CRATES: u32 = 36;

#[derive(Clone, Debug)]
pub struct Title;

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

        let mut card = Card::new("CUBES").note("Gather every gem to open the door.");
        if let Some(best) = world.saved::<u32>(BEST_SCORE) {
            card = card.highlight(format!("Best score: {best}"));
        }
        let card = card.go("Play", Arena::default()).push("Options", Options::new());
        let card = card.item("Quit", World::quit).on_escape().footer(style::CONTROLS);
        world.add_listener(card.within(Rect::new(0.0, 0.0, 768.0, 360.0)));
    }
}

#[derive(Clone, Debug)]
struct Mascot;

impl Actor for Mascot {}
