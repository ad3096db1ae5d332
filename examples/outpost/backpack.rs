//! What the hero carries. Items are stowed in the hero, so they go along from level to level.

use crate::hero::Hero;
use crate::item::Item;
use crate::style::{self, LABEL, STEEL};
use retake::prelude::*;

const POCKETS: usize = 3;

pub fn holds(world: &View, item: Item) -> bool {
    contents(world).any(|id| world.get(id) == Some(&item))
}

/// Puts it on the game's overlay, which stays up when the scene changes.
pub fn show(world: &mut World) {
    world.clear_overlay(Overlay::Game);
    world.show(Overlay::Game, draw);
}

fn contents(world: &View) -> impl Iterator<Item = ActorId> {
    world.bodies::<Hero>().flat_map(|hero| world.stowed(hero.id()))
}

fn draw(canvas: &mut Canvas, world: &View) {
    // A menu is a scene with no hero in it.
    if world.count::<Hero>() == 0 {
        return;
    }
    style::panel(canvas, Rect::new(12.0, 440.0, 192.0, 88.0));
    canvas.text("BACKPACK", vec2(26.0, 455.0), &LABEL);
    let mut pictures = contents(world).filter_map(|id| world.body(id)?.image());
    for index in 0..POCKETS {
        let pocket = Rect::new(24.0 + 58.0 * index as f32, 467.0, 52.0, 52.0);
        canvas.rounded_rect(pocket, 6.0, STEEL.faded(0.2));
        if let Some(picture) = pictures.next() {
            canvas.image_in(picture, pocket.grown(-2.0));
        }
    }
}
