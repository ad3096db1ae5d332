//! Things to pick up.

use crate::hero::Hero;
use crate::hud::Notice;
use crate::mission::News;
use crate::style::{self, GOLD, RED, SPARKS};
use retake::prelude::*;

/// What goes in the backpack, in the order of the pictures in `items.png`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    BlueKeycard,
    RedKeycard,
    Wrench,
}

impl Item {
    pub fn from_object(object: &Object, world: &World) -> (Self, Body) {
        let item = Self::named(object.name());
        (item, object.body().look(picture(world, item as u32)))
    }

    pub fn named(name: &str) -> Self {
        let all = [Self::BlueKeycard, Self::RedKeycard, Self::Wrench];
        all.into_iter().find(|item| item.name() == name).expect("no item has that name")
    }

    /// What the maps and the player call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::BlueKeycard => "blue keycard",
            Self::RedKeycard => "red keycard",
            Self::Wrench => "wrench",
        }
    }
}

impl Actor for Item {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.is::<Hero>(contact.other) {
            world.stow(body.id(), contact.other);
            world.emit(&SPARKS, body.position);
            world.play(Sound::COIN);
            world.publish(Notice(format!("You found the {}.", self.name())));
            world.publish(News::Found(*self));
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        draw_hovering(body, GOLD, canvas, world);
    }
}

/// It heals at once, and waits for later if the hero is unhurt.
#[derive(Clone, Debug)]
pub struct Heart;

impl Heart {
    pub fn from_object(object: &Object, world: &World) -> (Self, Body) {
        (Self, object.body().look(Self::picture(world, true)))
    }

    pub fn picture(world: &View, is_full: bool) -> Image {
        picture(world, if is_full { 3 } else { 4 })
    }
}

impl Actor for Heart {
    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if world.get::<Hero>(contact.other).is_some_and(Hero::is_hurt) {
            world.with(contact.other, Hero::heal);
            world.remove(body.id());
        }
    }

    fn draw(&self, body: &Body, canvas: &mut Canvas, world: &View) {
        draw_hovering(body, RED, canvas, world);
    }
}

fn picture(world: &View, frame: u32) -> Image {
    world.image("outpost/items.png").crop(16 * frame, 0, 16, 16)
}

fn draw_hovering(body: &Body, light: Color, canvas: &mut Canvas, world: &View) {
    let bob = vec2(0.0, 1.5 * math::sin(4.0 * canvas.time()));
    style::glow(canvas, world, 26.0, light.faded(0.5));
    canvas.transformed(bob, |canvas| canvas.body(body));
}
