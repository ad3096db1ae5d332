//! A wall that can open: for the item that its `key` property names, or else for a switch.

use crate::backpack;
use crate::hero::Hero;
use crate::hud::Notice;
use crate::item::Item;
use crate::machine::{self, Switchable};
use retake::draw::Playback;
use retake::prelude::*;

#[derive(Clone, Debug)]
pub struct Door {
    key: Option<Item>,
    is_open: bool,
}

impl Door {
    pub fn from_object(object: &Object, world: &World) -> (Self, Body) {
        let key = object.properties().text("key").map(Item::named);
        let first_frame = match key {
            Some(Item::BlueKeycard) => 0,
            Some(Item::RedKeycard) => 4,
            _ => 8,
        };
        let sheet = Sheet::grid(&world.image("outpost/doors.png"), 32, 16)
            .clip("shut", [first_frame], 1.0)
            .clip("open", first_frame..first_frame + 4, 12.0)
            .playback("open", Playback::Once);
        (Self { key, is_open: false }, machine::body(object, sheet).layer(-1))
    }

    fn open(&mut self, body: &mut Body, world: &mut World) {
        self.is_open = true;
        machine::set_walls(body, Wall::Open, world);
        body.play("open");
        world.play(Sound::WHOOSH);
    }
}

impl Switchable for Door {
    fn switch_on(&mut self, body: &mut Body, world: &mut World) {
        self.open(body, world);
        world.publish(Notice(format!("The {} slides open.", body.name())));
    }
}

impl Actor for Door {
    roles!(Switchable);

    fn create(&mut self, body: &mut Body, world: &mut World) {
        machine::set_walls(body, Wall::Solid, world);
    }

    fn touch(&mut self, body: &mut Body, contact: Contact, world: &mut World) {
        if self.is_open || !world.is::<Hero>(contact.other) {
            return;
        }
        let needed = match self.key {
            Some(key) if backpack::holds(world, key) => return self.open(body, world),
            Some(key) => key.name(),
            None => "switch nearby",
        };
        world.play(Sound::DENY.volume(0.5));
        world.publish(Notice(format!("Locked. It opens with the {needed}.")));
    }
}
