//! What the hero carries. Items are stowed in the hero, so they go along from level to level.

use crate::hero::Hero;
use crate::item::Item;
use crate::style::LABEL;
use retake::prelude::*;
use retake::ui::{FILL, Inventory};

const POCKETS: usize = 3;

pub fn holds(world: &View, item: Item) -> bool {
    let mut contents = world.bodies::<Hero>().flat_map(|hero| world.stowed(hero.id()));
    contents.any(|id| world.get(id) == Some(&item))
}

/// Puts it on the game's overlay, which stays up when the scene changes.
pub fn show(world: &mut World) {
    world.clear_overlay(Overlay::Game);
    world.show(Overlay::Game, draw);
}

fn draw(canvas: &mut Canvas, world: &View) {
    // A menu is a scene with no hero in it.
    let Some(hero) = world.first::<Hero>() else { return };
    let panel = world.layout().padding(12.0).anchor(Align::BottomLeft, vec2(192.0, 94.0));
    let [caption, pockets] = panel.padding(12.0).column([18.0, FILL]);
    canvas.panel(panel);
    canvas.label("BACKPACK", caption, &LABEL.align(Align::TopLeft));
    Inventory::new(pockets, POCKETS).draw(canvas, world, hero.id());
}
