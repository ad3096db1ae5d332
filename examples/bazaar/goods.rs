//! The things that are traded, and the traveller who carries them.

use retake::{Saveable, prelude::*};
use std::sync::Arc;

/// The supplies that it takes to cross the desert.
const ENOUGH: u32 = 10;

/// A row of `goods.csv`. Its name is a key of `words.csv`.
#[derive(Clone, Debug, PartialEq, Saveable)]
pub struct Good {
    pub name: String,
    pub price: u32,
    pub supplies: u32,
    /// Whether the traveller arrives with it. The rest are for sale.
    #[saved(default)]
    pub owned: bool,
}

impl Actor for Good {}

impl Good {
    pub fn all(world: &View) -> Arc<Vec<Good>> {
        world.load_data("bazaar/goods.csv")
    }

    pub fn picture(&self, world: &View) -> Image {
        world.image(&format!("bazaar/{}.png", self.name))
    }

    /// What the merchant pays for it.
    pub fn offer(&self) -> u32 {
        self.price / 2
    }

    pub fn give(&self, holder: ActorId, world: &mut World) {
        let body = Body::sprite(self.picture(world)).named(&self.name).ghost();
        let item = world.spawn(self.clone(), body);
        world.stow(item, holder);
    }
}

/// An actor only so that goods can be stowed in it.
#[derive(Clone, Debug)]
pub struct Traveller;

impl Actor for Traveller {
    fn create(&mut self, body: &mut Body, world: &mut World) {
        for good in Good::all(world).iter().filter(|good| good.owned) {
            good.give(body.id(), world);
        }
    }

    fn draw(&self, _: &Body, _: &mut Canvas, _: &View) {}
}

pub fn traveller(world: &View) -> ActorId {
    world.first::<Traveller>().expect("the stall has spawned one").id()
}

pub fn carried(world: &View) -> impl Iterator<Item = &Good> {
    world.stowed(traveller(world)).filter_map(|item| world.get(item))
}

/// It is 1 or more when the traveller has enough.
pub fn readiness(world: &View) -> f32 {
    carried(world).map(|good| good.supplies).sum::<u32>() as f32 / ENOUGH as f32
}
